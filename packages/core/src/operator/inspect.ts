// Works out what has happened to a subject's calls and why, from the store and from what its limiter has published.
import { StoreError } from '../errors';
import { withCoverage } from '../limiter/overrides/coverage';
import type { OverrideBook } from '../limiter/overrides/override-book';
import type { OverrideIndex } from '../limiter/overrides/override-index';
import { isAttributes } from '../model/subject';
import { overridesFor } from './matching';
import { isAbout, latest, readSeen, type Seen, summarize } from './recent-calls';
import { relatedTo } from './related';
import { hasTraces, inspectRule } from './rule-inspection';
import type { StandIn } from './stand-in';
import { meaningsOf, parseSubject } from './subjects';
import type { Inspection, TextAttributes } from './types';
import { isShared, verdictOf } from './verdict';

const MAX_OVERRIDES = 20;
const WORST_FIRST: readonly Inspection['verdict'][] = ['refused', 'depends', 'allowed', 'unknown'];

/**
 * A bare value is taken for an attribute under which it is known, since user 42 and org 42 are not the same. One that
 * `mayBeSecret` is tried only under the attributes that would keep it so.
 */
export async function inspect(
  standIn: StandIn,
  book: OverrideBook,
  given: unknown,
  mayBeSecret = false,
): Promise<Inspection> {
  const [seen, { index }] = await Promise.all([readSeen(standIn), book.read(standIn.limiter.id)]);
  if (isAttributes(given))
    return inspectSubject(standIn, index, seen, parseSubject(given, standIn, index.attributes));
  const meanings = meaningsOf(given, standIn, index.attributes);
  const untried = meanings.flatMap(([name, subject]) =>
    mayBeSecret && !standIn.secrets.testFor(name)(subject[name]) ? name : [],
  );
  const all = await Promise.all(
    meanings
      .filter(([name]) => !untried.includes(name))
      .map(async ([takenAs, subject]) => ({
        ...(await inspectSubject(standIn, index, seen, subject)),
        takenAs,
      })),
  );
  const known = all
    .filter(({ isKnown }) => isKnown)
    .sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  // An unknown value is not taken for a plan or the like, which would hide the overrides for the real one.
  const likeliest =
    all.find(meetsOutage) ??
    all.find(
      ({ takenAs, rules }) =>
        takenAs === 'ip' || rules.some(({ subject }) => Object.keys(subject).length > 0),
    );
  const [best = likeliest, ...others] = known;
  return {
    ...(best ?? (await inspectSubject(standIn, index, seen, {}))),
    alsoKnownAs: others.map(({ takenAs }) => takenAs),
    untried,
  };
}

/** The same for a change, which must not rest on a look-up that an outage has cut short. */
export async function inspectWhole(...args: Parameters<typeof inspect>): Promise<Inspection> {
  const inspection = await inspect(...args);
  if (!meetsOutage(inspection)) return inspection;
  throw new StoreError('The Redis node that has this subject is out of reach. Nothing was changed.');
}

function meetsOutage({ rules }: Inspection): boolean {
  return rules.some((rule) => rule.unread === 'outage' && !isShared(rule));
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
    untried: [],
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
