import { ConfigError, invalid, show } from '../errors';
import type { BoundRule } from '../limiter/bound-rule';
import type { OverrideBook } from '../limiter/overrides/override-book';
import { withFingerprints } from '../model/subject';
import { attributeNeeded } from './conceal';
import { inspectWhole } from './inspect';
import { findKey, keyNotFound } from './listed';
import type { StandIn } from './stand-in';
import { pick } from './subjects';
import type { ResetOutcome, TextAttributes } from './types';

/** Clears a subject's counts and blocks. The `subject` that it gives has the attributes that those rules count by. */
export async function resetSubject(
  standIn: StandIn,
  book: OverrideBook,
  given: unknown,
  names: unknown,
  mayBeSecret: boolean,
): Promise<ResetOutcome & { subject: TextAttributes }> {
  // This comes first, so that its failure cannot hide a reset that was made.
  const {
    subject: attributes,
    ban,
    related,
    untried,
    isKnown,
    rules: found,
  } = await inspectWhole(standIn, book, given, mayBeSecret);
  if (untried.length > 0 && !isKnown) throw attributeNeeded('reset');
  const rules = rulesToReset(standIn, attributes, names);
  const lost = rules.find(({ name }) =>
    found.some(({ rule, unread }) => rule === name && unread === 'fingerprint'),
  );
  if (lost) throw keyNotFound(lost);
  const targets = await Promise.all(
    rules.map(async (rule) => {
      const target = rule.targetFor(withFingerprints(attributes));
      return { ...target, subjectKey: (await findKey(standIn, rule, attributes)) ?? target.subjectKey };
    }),
  );
  await Promise.all(targets.map((target) => standIn.send(target, target.rule.controls.reset())));
  const countedBy = rules.flatMap(({ by }) => by);
  const left = names === undefined ? standIn.rebuildAll().filter(isRateRule) : [];
  const skipped = left
    .map(({ name, by }) => ({ rule: name, missing: by.filter((one) => !Object.hasOwn(attributes, one)) }))
    .filter(({ missing }) => missing.length > 0);
  return {
    subject: pick(attributes, countedBy),
    rules: rules.map(({ name }) => name),
    skipped,
    related: related.filter((top) => skipped.some(({ rule }) => rule === top.rule)),
    ban,
  };
}

function isRateRule(rule: BoundRule): boolean {
  return rule.definition.rate !== undefined;
}

/** A count that everybody shares is reset only by name. */
function rulesToReset(standIn: StandIn, attributes: TextAttributes, names: unknown): BoundRule[] {
  if (names !== undefined && (!Array.isArray(names) || names.length === 0))
    throw invalid('rules', names, "Pass a list of rules' names, or leave it out.");
  const all = standIn.rebuildAll();
  const named = names?.map((name) => standIn.describe(name).name);
  const rateRules = all.filter(isRateRule);
  const rules = named
    ? all.filter(({ name }) => named.includes(name))
    : rateRules.filter((rule) => rule.by.length > 0 && rule.covers(attributes));
  if (rules.length > 0) return rules;
  const known =
    rateRules.map(({ name, by }) => `${name} by { ${by.join(', ')} }`).join('; ') || 'it has none';
  throw new ConfigError(
    `No rate rule counts by ${show(Object.keys(attributes))} (${known}). Nothing was reset.`,
  );
}
