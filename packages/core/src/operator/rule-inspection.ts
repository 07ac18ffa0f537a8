// Reads where a subject stands under one rule.
import type { Combination } from '../limiter/overrides/combination';
import { Effects } from '../limiter/overrides/effects';
import type { RuleDescription, RuleSettings } from '../limiter/traffic/types';
import { ownReasonOf } from '../limiter/verdict';
import type { Answer } from '../model/answer';
import { withFingerprints } from '../model/subject';
import type { Balance } from '../rules/quota-packs/balance';
import { distinct } from './distinct';
import { findKey } from './listed';
import { isAbout, type Seen } from './recent-calls';
import { type StandIn, unlessOutage } from './stand-in';
import { parseSubject, pick } from './subjects';
import type { Reading, RuleInspection, TextAttributes } from './types';
import { isShared } from './verdict';

const MAX_GUESSES = 8;

/** `seen` has the recent calls of everybody. */
export async function inspectRule(
  standIn: StandIn,
  description: RuleDescription,
  attributes: TextAttributes,
  combination: Combination,
  seen: readonly Seen[],
): Promise<RuleInspection> {
  const { name, by } = description;
  const missing = by.filter((attribute) => !Object.hasOwn(attributes, attribute));
  const subject = pick(
    attributes,
    by.filter((attribute) => !missing.includes(attribute)),
  );
  const everybody = seen.filter(({ rule }) => rule === name);
  const own = everybody.filter((one) => isAbout(one.subject, subject));
  // The calls on a count do not show their other attributes, so they may not be like the one that is asked about.
  const implied = parseSubject(subject, standIn, Object.keys(attributes));
  const isAlike = Object.keys(attributes).every((attribute) => Object.hasOwn(implied, attribute));
  const effect = combination.byRule.get(name);
  const blank: RuleInspection = {
    rule: name,
    subject,
    missing,
    isOverridden: effect !== undefined,
    isEnforced: effect?.isEnforced ?? true,
    costs: costsOf(own, everybody, isAlike),
    blockedMs: 0,
    readings: [],
    isGuess: false,
  };
  const rule = standIn.rebuild(description);
  if (!rule || missing.length > 0) return blank;

  const keyed = withFingerprints(subject);
  const key = await findKey(standIn, rule, subject);
  const { least } = blank.costs;
  const read = (settings: RuleSettings | undefined): Promise<Answer | undefined> => {
    const rebuilt = standIn.rebuild(description, settings ?? unlimited(description))!;
    const effects = new Effects([rebuilt], () => keyed);
    const [check] = effects.apply(combination, [rebuilt.checkFor(keyed, least)!], keyed, { [name]: least });
    return standIn.peek(check?.rule.isBlockOnly ? undefined : check, key);
  };
  const { candidates, isGuess } = settingsFor(description, own, everybody);
  const found = await unlessOutage(
    Promise.all([
      standIn.peek(rule.blockCheckFor(keyed), key),
      description.ledger === undefined ? undefined : standIn.ledgerOf(description).balance(keyed[by[0]]),
      ...candidates.map(read),
    ]),
  );
  if (!found) return { ...blank, unread: 'outage' };
  const [block, balance, ...answers] = found;
  const blockedMs = block!.waitMs;
  const inspection = {
    ...blank,
    blockedMs,
    readings: answers.flatMap((answer, at) =>
      answer ? readingOf(answer, candidates[at] ?? {}, blockedMs) : [],
    ),
    isGuess: (isGuess || (description.isDynamic && !isAlike)) && !effect?.isExempt,
    circuit: answers[0]?.circuitState,
    balance,
  };
  return key !== undefined || hasTraces(inspection) ? inspection : { ...blank, unread: 'fingerprint' };
}

/** Whether the store has anything of the subject's own under the rule. */
export function hasTraces(rule: RuleInspection): boolean {
  const { blockedMs, readings, circuit = 'closed', balance } = rule;
  const isUsed = readings.some(({ used }) => used) || (balance !== undefined && isInUse(balance));
  return !isShared(rule) && (isUsed || blockedMs > 0 || circuit !== 'closed');
}

/** Whether it differs from that of an account which nobody has heard of. */
export function isInUse({ packs, upcoming, owed }: Balance): boolean {
  return owed > 0 || upcoming.length > 0 || packs.some(({ id, used }) => id !== 'free' || used > 0);
}

/** The settings that the rule may have for the subject. Undefined stands for no limit. */
type Candidates = { candidates: (RuleSettings | undefined)[]; isGuess: boolean };

function settingsFor(rule: RuleDescription, own: readonly Seen[], everybody: readonly Seen[]): Candidates {
  if (!rule.isDynamic) return { candidates: rule.settings, isGuess: false };
  const known = distinct(own.map(({ settings }) => settings ?? undefined));
  if (known.length > 0 && !own.some(({ isMixed }) => isMixed))
    return { candidates: known.slice(-MAX_GUESSES), isGuess: known.length > 1 };
  const guesses = distinct<RuleSettings>([
    ...rule.settings,
    ...everybody.flatMap(({ settings }) => (settings ? [settings] : [])),
  ]);
  return { candidates: guesses.slice(0, MAX_GUESSES), isGuess: true };
}

/** An override can give a limit to a subject that has none. The rule's other settings are then those of others. */
function unlimited({ settings: [usual] }: RuleDescription): RuleSettings | undefined {
  return usual && { ...usual, limit: Infinity };
}

/** With no call of the subject's own to go by, its next may cost as little as any, or as much as those of others. */
function costsOf(
  own: readonly Seen[],
  everybody: readonly Seen[],
  isAlike: boolean,
): RuleInspection['costs'] {
  const costsIn = (sightings: readonly Seen[]): number[] =>
    sightings.filter(({ isBanned }) => !isBanned).flatMap(({ costs = [1] }) => costs);
  const ownCosts = costsIn(own);
  if (ownCosts.length === 0) return { least: 1, most: Math.max(1, ...costsIn(everybody)) };
  return { least: isAlike ? Math.max(1, Math.min(...ownCosts)) : 1, most: Math.max(...ownCosts) };
}

function readingOf(answer: Answer, settings: RuleSettings, blockedMs: number): Reading {
  const { limit, standing } = answer;
  const { remaining, resetMs } = standing;
  const hasLimit = limit !== undefined && limit !== Infinity;
  return {
    settings,
    limit: hasLimit ? limit : undefined,
    used: limit === undefined || blockedMs > 0 ? undefined : (standing.used ?? limit - remaining),
    remaining: hasLimit ? remaining : undefined,
    resetMs,
    reason: answer.refusal && ownReasonOf(answer),
    retryAfterMs: answer.waitMs,
  };
}
