// Works out why a subject is refused, from the store and from what its limiter has published.
import type { BoundRule } from '../limiter/bound-rule';
import { Effects, touches } from '../limiter/overrides/effects';
import type { OverrideBook } from '../limiter/overrides/override-book';
import type { Override } from '../limiter/overrides/types';
import {
  rankSightings,
  readSightings,
  type Sighting,
  TOP_LENGTH,
  trafficTable,
} from '../limiter/traffic/rings';
import type { RuleDescription, RuleSettings, TopSubject } from '../limiter/traffic/types';
import { reasonOf } from '../limiter/verdict';
import type { Answer } from '../model/answer';
import type { Check } from '../model/check';
import { REASONS } from '../model/decision';
import { isAttributes, type UntypedAttributes } from '../model/subject';
import { hashBehind } from '../values/fingerprint';
import { overridesFor } from './matching';
import { type StandIn } from './stand-in';
import { parseSubject, pick, withFingerprints } from './subjects';
import type { Inspection, Reading, RuleInspection, TextAttributes } from './types';

const MAX_GUESSES = 8;

type Seen = Sighting & { at: number; calls: number };

export async function inspect(standIn: StandIn, book: OverrideBook, given: unknown): Promise<Inspection> {
  const { store, limiter } = standIn;
  const table = trafficTable(store, limiter.id);
  const [refused, allowed, { index }] = await Promise.all([
    readSightings(table, 'refused'),
    readSightings(table, 'allowed'),
    book.read(limiter.id),
  ]);
  const subject = parseSubject(given, standIn, index.attributes);
  const everybody = [...refused, ...allowed];
  const own = everybody.filter((seen) => isAbout(seen, subject));
  const asked = { subject, isBare: !isAttributes(given) };
  const { overrides, assumed, unless } = overridesFor(standIn, index, asked, latest(own));
  const rules = await Promise.all(
    limiter.rules.map((rule) =>
      inspectRule(standIn, rule, subject, overrides[0], settingsFor(rule, own, everybody)),
    ),
  );
  const verdict = overrides[0]?.block
    ? verdictOfBan(overrides[0], assumed.length + unless.total === 0, store.backend.now())
    : verdictOf(rules, overrides[0]);
  return { subject, ...verdict, overrides, assumed, unless, rules, related: relatedTo(rules, refused) };
}

/** An operator is told a name or an address, while a rule for logins counts by both. This finds the pairs. */
function relatedTo(rules: readonly RuleInspection[], refused: readonly Seen[]): TopSubject[] {
  const partial = new Map(
    rules.filter(({ missing }) => missing.length > 0).map((one) => [one.rule, one.subject]),
  );
  const related = refused.filter((seen) => {
    const given = partial.get(seen.rule);
    return given && isAbout({ ...seen, subject: pick(seen.subject, Object.keys(given)) }, given);
  });
  return rankSightings(related).slice(0, TOP_LENGTH);
}

function isAbout(seen: Sighting, subject: TextAttributes): boolean {
  const values = Object.entries(seen.subject);
  const fits = ([name, value]: [string, string]): boolean =>
    Object.hasOwn(subject, name) && hashBehind(value) === hashBehind(subject[name]);
  return values.length > 0 && values.every(fits);
}

function latest(sightings: readonly Seen[]): Seen[] {
  const at = Math.max(...sightings.map((seen) => seen.at));
  return sightings.filter((seen) => seen.at === at);
}

/** The settings that the rule may have for the subject. Null stands for no limit. */
type Candidates = { settings: (RuleSettings | null)[]; isGuess: boolean };

function settingsFor(rule: RuleDescription, own: readonly Seen[], everybody: readonly Seen[]): Candidates {
  if (!rule.isDynamic) return { settings: rule.settings, isGuess: false };
  const under = (sightings: readonly Seen[]): Seen[] => sightings.filter((seen) => seen.rule === rule.name);
  const known = distinct(latest(under(own)).map(({ settings }) => settings ?? null));
  if (known.length > 0) return { settings: known, isGuess: known.length > 1 };
  const guesses = distinct<RuleSettings>([
    ...rule.settings,
    ...under(everybody).flatMap(({ settings }) => (settings ? [settings] : [])),
  ]);
  return { settings: guesses.slice(0, MAX_GUESSES), isGuess: true };
}

function distinct<T>(values: readonly T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

async function inspectRule(
  standIn: StandIn,
  description: RuleDescription,
  attributes: TextAttributes,
  override: Override | undefined,
  { settings, isGuess }: Candidates,
): Promise<RuleInspection> {
  const { name, by } = description;
  const missing = by.filter((attribute) => !Object.hasOwn(attributes, attribute));
  const subject = Object.fromEntries(
    by.flatMap((one) => (missing.includes(one) ? [] : [[one, attributes[one]]])),
  );
  const rule = standIn.rebuild(description);
  const isOverridden = !!rule && !!override && touches(override, rule);
  const unread = { rule: name, subject, missing, isOverridden, blockedMs: 0, readings: [], isGuess: false };
  if (!rule || missing.length > 0) return unread;

  const keyed = withFingerprints(subject);
  const read = (own: RuleSettings): Promise<Answer | undefined> =>
    standIn.peek(checkUnder(standIn.rebuild(description, own)!, keyed, override));
  const limited = settings.filter((own) => own !== null);
  const [block, balance, ...answers] = await Promise.all([
    standIn.peek(rule.blockCheckFor(keyed)),
    description.ledger === undefined ? undefined : standIn.ledgerOf(description).balance(keyed[by[0]]),
    ...limited.map(read),
  ]);
  const blockedMs = block!.waitMs;
  return {
    ...unread,
    blockedMs,
    readings: answers.flatMap((answer, at) => (answer ? readingOf(answer, limited[at], blockedMs) : [])),
    isGuess: isGuess && !(isOverridden && override.exempt),
    circuit: answers[0]?.circuitState,
    balance,
  };
}

function checkUnder(
  rule: BoundRule,
  subject: UntypedAttributes,
  override: Override | undefined,
): Check | undefined {
  const check = rule.checkFor(subject, 1)!;
  return override ? new Effects([rule], () => subject).apply(override, [check], subject, 1)[0] : check;
}

function readingOf(answer: Answer, settings: RuleSettings, blockedMs: number): Reading {
  const { limit, standing } = answer;
  const { remaining, resetMs } = standing;
  const used =
    limit === undefined || remaining === Infinity || blockedMs > 0
      ? undefined
      : (standing.used ?? limit - remaining);
  return {
    settings,
    limit: limit === Infinity ? undefined : limit,
    used,
    resetMs,
    reason: answer.refusal && reasonOf([answer]),
    retryAfterMs: answer.waitMs,
  };
}

type Verdict = Pick<Inspection, 'verdict' | 'reason' | 'retryAfterMs'>;

function verdictOfBan({ expiresAt = Infinity }: Override, isCertain: boolean, now: number): Verdict {
  return {
    verdict: isCertain ? 'refused' : 'depends',
    reason: 'blocked',
    retryAfterMs: expiresAt - now,
  };
}

function verdictOf(rules: readonly RuleInspection[], override: Override | undefined): Verdict {
  const isLifted = override?.exempt || override?.enforce === false;
  const blocks = rules
    .filter(({ blockedMs, isOverridden }) => blockedMs > 0 && !(isOverridden && isLifted))
    .map(({ blockedMs }) => ({ reason: 'blocked', retryAfterMs: blockedMs }));
  const refusalsOf = (isGuess: boolean): Reading[] =>
    rules.flatMap((rule) => (rule.isGuess === isGuess ? rule.readings.filter(({ reason }) => reason) : []));
  const certain = [...blocks, ...refusalsOf(false)];
  const refusals = certain.length > 0 ? certain : refusalsOf(true);
  const reason = REASONS.find((one) => refusals.some((refusal) => refusal.reason === one));
  const retryAfterMs = Math.max(0, ...refusals.map((refusal) => refusal.retryAfterMs));
  if (reason) return { verdict: certain.length > 0 ? 'refused' : 'depends', reason, retryAfterMs };
  const isRead = ({ missing, subject, isGuess, readings }: RuleInspection): boolean =>
    missing.length === 0 && Object.keys(subject).length > 0 && (!isGuess || readings.length > 0);
  const isShared = ({ missing, subject }: RuleInspection): boolean =>
    missing.length + Object.keys(subject).length === 0;
  return { verdict: rules.some(isRead) || rules.every(isShared) ? 'allowed' : 'unknown', retryAfterMs };
}
