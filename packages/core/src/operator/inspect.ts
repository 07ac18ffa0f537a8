// Works out what has happened to a subject's calls and why, from the store and from what its limiter has published.
import { withCoverage } from '../limiter/overrides/coverage';
import type { OverrideBook } from '../limiter/overrides/override-book';
import type { OverrideIndex } from '../limiter/overrides/override-index';
import { isAttributes } from '../model/subject';
import type { Balance } from '../rules/quota-packs/balance';
import { overridesFor } from './matching';
import { isAbout, latest, readSeen, type Seen, summarize } from './recent-calls';
import { relatedTo } from './related';
import { inspectRule } from './rule-inspection';
import type { StandIn } from './stand-in';
import { meaningsOf, parseSubject } from './subjects';
import type { Inspection, RuleInspection, TextAttributes } from './types';
import { isShared, verdictOf } from './verdict';

const MAX_OVERRIDES = 20;
const WORST_FIRST: readonly Inspection['verdict'][] = ['refused', 'depends', 'allowed', 'unknown'];

/** A bare value is taken for an attribute under which it is known, since user 42 and org 42 are not the same. */
export async function inspect(standIn: StandIn, book: OverrideBook, given: unknown): Promise<Inspection> {
  const [seen, { index }] = await Promise.all([readSeen(standIn), book.read(standIn.limiter.id)]);
  if (isAttributes(given))
    return inspectSubject(standIn, index, seen, parseSubject(given, standIn, index.attributes));
  const all = await Promise.all(
    meaningsOf(given, standIn, index.attributes).map(async ([takenAs, subject]) => ({
      ...(await inspectSubject(standIn, index, seen, subject)),
      takenAs,
    })),
  );
  const known = all
    .filter(({ isKnown }) => isKnown)
    .sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  // An unknown value is not taken for a plan or the like, which would hide the overrides for the real one.
  const likeliest = all.find(
    ({ takenAs, rules }) => takenAs === 'ip' || rules.some(({ subject }) => Object.keys(subject).length > 0),
  );
  const [best = likeliest, ...others] = known;
  if (!best) return inspectSubject(standIn, index, seen, {});
  return { ...best, alsoKnownAs: others.map(({ takenAs }) => takenAs) };
}

async function inspectSubject(
  standIn: StandIn,
  index: OverrideIndex,
  seen: readonly Seen[],
  subject: TextAttributes,
): Promise<Inspection> {
  const { limiter, store } = standIn;
  const own = seen.filter((one) => isAbout(one.subject, subject));
  const { overrides, combination, namesSubject, assumed, unchecked } = overridesFor(
    standIn,
    index,
    subject,
    latest(own),
  );
  const rules = await Promise.all(
    limiter.rules.map((rule) => inspectRule(standIn, rule, subject, combination, seen)),
  );
  const related = await relatedTo(standIn, rules, seen);
  const listed = [...new Set([...combination.applied, ...overrides])].slice(0, MAX_OVERRIDES);
  const findings = {
    subject,
    alsoKnownAs: [],
    isKnown: own.length > 0 || namesSubject || related.length > 0 || rules.some(hasTraces),
    recent: summarize(own),
    overrides: listed.map((one) => ({
      ...withCoverage(structuredClone(one), limiter.rules),
      isApplied: combination.applied.includes(one),
    })),
    ban: structuredClone(combination.ban),
    assumed,
    unchecked,
    rules,
    related,
  };
  return { ...findings, ...verdictOf(findings, store.backend.now()) };
}

/** Whether the store has anything of the subject's own under the rule. */
function hasTraces(rule: RuleInspection): boolean {
  const { blockedMs, readings, circuit = 'closed', balance } = rule;
  const isUsed = readings.some(({ used }) => used) || (balance !== undefined && isInUse(balance));
  return !isShared(rule) && (isUsed || blockedMs > 0 || circuit !== 'closed');
}

/** Whether it differs from that of an account which nobody has heard of. */
export function isInUse({ packs, upcoming, owed }: Balance): boolean {
  return owed > 0 || upcoming.length > 0 || packs.some(({ id, used }) => id !== 'free' || used > 0);
}
