import { ConfigError, invalid, show } from '../errors';
import type { BoundRule } from '../limiter/bound-rule';
import { isBreaker, type StandIn } from './stand-in';
import { parseSubject, pick, withFingerprints } from './subjects';
import type { TextAttributes } from './types';

/** Clears a subject's counts and blocks. It gives the rules that were reset, and the attributes that they count by. */
export async function resetSubject(
  standIn: StandIn,
  given: unknown,
  names: unknown,
): Promise<{ subject: TextAttributes; rules: string[] }> {
  const attributes = parseSubject(given, standIn);
  const rules = rulesToReset(standIn, attributes, names);
  const checks = rules.map((rule) => rule.targetFor(withFingerprints(attributes)));
  await Promise.all(checks.map((check) => standIn.send(check, check.rule.controls.reset())));
  const countedBy = rules.flatMap(({ by }) => by);
  return { subject: pick(attributes, countedBy), rules: rules.map(({ name }) => name) };
}

/** A count that everybody shares is reset only by name. */
function rulesToReset(standIn: StandIn, attributes: TextAttributes, names: unknown): BoundRule[] {
  if (names !== undefined && (!Array.isArray(names) || names.length === 0))
    throw invalid('rules', names, "Pass a list of rules' names, or leave it out.");
  const all = standIn.rebuildAll();
  const named = names?.map((name) => standIn.describe(name).name);
  const rateRules = all.filter((rule) => rule.definition.behaviour.isDefaultTarget && !isBreaker(rule));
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
