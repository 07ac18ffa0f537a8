// What a look-up leads with: what has happened to a subject's calls, and what can be said about its next.
import type { Inspection, RuleInspection, TextAttributes } from '@headgate/core/operator';
import { countInWords, listInWords, numberInWords, waitInWords } from './amounts';
import { UNREAD_CAUSES } from './inspection';
import { reasonInWords } from './rules';
import { attributeInWords, subjectInWords } from './subjects';

const CAUSES = new Map<string, (rules: string) => string>([
  ['cost', (rules) => `the limit of ${rules} is too low for even one call`],
  ['blocked', (rules) => `blocked under ${rules}`],
  ['limit', (rules) => `the limit${rules === '“default”' ? '' : ` of ${rules}`} is used up`],
  ['quota', (rules) => `no credits are left under ${rules}`],
  ['concurrency', (rules) => `too many calls are running at once under ${rules}`],
  ['circuit-open', (rules) => `the circuit ${rules} is open`],
]);

/** What has happened to a subject's calls, whether its next would be refused and why, and what that rests on. */
export function verdictInParts(inspection: Inspection): Record<'past' | 'outcome' | 'provisos', string> {
  return {
    past: pastInWords(inspection),
    outcome: outcomeInWords(inspection),
    provisos: provisosInWords(inspection).filter(Boolean).join(' '),
  };
}

/** The same as one paragraph. */
export function verdictInWords(inspection: Inspection): string {
  return Object.values(verdictInParts(inspection)).filter(Boolean).join(' ');
}

/** The attributes that were asked about, without those that a middleware works out from them. */
export function askedSubject({ subject, takenAs }: Pick<Inspection, 'subject' | 'takenAs'>): TextAttributes {
  if (takenAs !== undefined) return { [takenAs]: subject[takenAs] };
  const isDerived = (name: string): boolean =>
    name === 'userOrIp' ? 'user' in subject || 'ip' in subject : name === 'key' && subject.key === subject.ip;
  return Object.fromEntries(Object.entries(subject).filter(([name]) => !isDerived(name)));
}

/** Whether all that could be asked about the subject was read, and none of it names or refuses the subject. */
export function isStranger({ isKnown, verdict, rules }: Inspection): boolean {
  return !isKnown && verdict === 'unknown' && !rules.some(({ unread }) => unread);
}

function pastInWords(inspection: Inspection): string {
  const { isKnown, recent, rules } = inspection;
  const asked = askedSubject(inspection);
  if (Object.keys(asked).length === 0) return '';
  const whom = subjectInWords(asked);
  if (!isKnown && !rules.some(({ unread }) => unread))
    return `Nothing is known of ${whom}: no recent call, count, block, pack or override.`;
  const why = recent.reasons.length > 0 ? ` (${recent.reasons.map(reasonInWords).join(', ')})` : '';
  const calls = [
    recent.refused > 0 && `${countInWords(recent.refused, 'call')} refused${why}`,
    recent.allowed > 0 && `${countInWords(recent.allowed, 'call')} allowed`,
  ].filter((part) => part !== false);
  return calls.length > 0
    ? `In the last 5 minutes, ${whom} had ${listInWords(calls)}.`
    : `No call of ${whom} was listed in the last 5 minutes.`;
}

function outcomeInWords(inspection: Inspection): string {
  const { verdict, reason, ban, rules, related } = inspection;
  if (verdict === 'unknown') return unreadInWords(inspection).length > 0 ? 'No verdict.' : '';
  if (verdict === 'allowed') return `Allowed: ${roomInWords(rules)}.`;
  const waiting = waitingInWords(inspection);
  if (verdict === 'refused') return `Refused: ${causeInWords(inspection)}.${waiting}`;
  if (ban)
    return `Refused if ${conditionInWords(inspection.assumed)}, as in a recent call: ${causeInWords(inspection)}.${waiting}`;
  if (reason === undefined) {
    const tight = rules.filter((rule) => roomUnder(rule) < rule.costs.most);
    if (tight.length === 0) return `Perhaps allowed: ${roomInWords(rules)}.`;
    const most = listInWords(tight.map(({ costs }) => numberInWords(costs.most)));
    return `Perhaps refused: ${roomInWords(tight)}, and recent calls have cost up to ${most}.`;
  }
  const blocked = related.filter(({ blockedMs }) => blockedMs > 0);
  if (blocked.length === 0) return `Perhaps refused: ${causeInWords(inspection)}.`;
  const others = blocked.length > 1 ? `, and in ${countInWords(blocked.length - 1, 'more case')}` : '';
  const [{ subject, rule, blockedMs }] = blocked;
  return `Refused as ${subjectInWords(subject)}${others}: blocked under “${rule}” for another ${waitInWords(blockedMs)}.`;
}

function unreadInWords({ rules, related }: Inspection): string[] {
  const unreadBlocks = related.filter(({ isUnread }) => isUnread).length;
  return [
    ...rules.flatMap(({ rule, unread }) =>
      unread ? `“${rule}” was not read: ${UNREAD_CAUSES[unread]}.` : [],
    ),
    ...(unreadBlocks > 0
      ? [`${countInWords(unreadBlocks, 'possible block')} could not be read: a Redis node is out of reach.`]
      : []),
  ];
}

function provisosInWords(inspection: Inspection): (string | false)[] {
  const { verdict, ban, assumed, unchecked, alsoKnownAs, isKnown, untried, rules } = inspection;
  const named = (names: readonly string[]): string => listInWords([...new Set(names)].map(attributeInWords));
  const missing = rules.flatMap((rule) => rule.missing);
  const guessed = rules
    .filter(({ isGuess, isEnforced }) => isGuess && isEnforced)
    .map(({ rule }) => `“${rule}”`);
  const isWithheld = untried.length > 0 && !isKnown;
  return [
    ...unreadInWords(inspection),
    isWithheld &&
      `This id may be a secret, so it was not sent to Redis as ${named(untried)}. If it is no secret, name its attribute.`,
    !ban &&
      Object.keys(assumed).length > 0 &&
      `That holds if ${conditionInWords(assumed)}, as in a recent call.`,
    verdict !== 'refused' &&
      !isWithheld &&
      missing.length > 0 &&
      `Rules that count by ${named(missing)} were not read.`,
    verdict !== 'unknown' &&
      !ban &&
      unchecked.length > 0 &&
      `Overrides by ${named(unchecked)} may change this.`,
    verdict === 'depends' &&
      guessed.length > 0 &&
      `It depends on the limit that the app gives each call under ${listInWords(guessed)}. Only those seen lately were tried.`,
    alsoKnownAs.length > 0 && `The same id is also known as ${named(alsoKnownAs)}: look that up by name.`,
  ];
}

function causeInWords({ reason, ban, rules }: Inspection): string {
  if (ban) return `blocked by an override from ${ban.author}`;
  const refusing = rules.filter(
    ({ isEnforced, readings, blockedMs }) =>
      isEnforced &&
      (readings.some((one) => one.reason === reason) || (reason === 'blocked' && blockedMs > 0)),
  );
  const tooDear = refusing.find((rule) => roomUnder(rule) > 0 && rule.costs.least > 1);
  if (tooDear) {
    const { least, most } = tooDear.costs;
    const cost = `${least < most ? 'at least ' : ''}${numberInWords(least)}`;
    return `its calls cost ${cost} under “${tooDear.rule}”, and only one of up to ${numberInWords(roomUnder(tooDear))} would pass`;
  }
  const names = listInWords(refusing.map(({ rule }) => `“${rule}”`));
  return (names && CAUSES.get(reason!)?.(names)) || reasonInWords(reason!);
}

/** The highest cost that passes the rule, whichever of its settings the subject has. */
function roomUnder({ isEnforced, readings }: RuleInspection): number {
  return Math.min(...readings.map(({ remaining = Infinity }) => (isEnforced ? remaining : Infinity)));
}

function roomInWords(rules: readonly RuleInspection[]): string {
  const limited = rules.filter((rule) => roomUnder(rule) < Infinity);
  const rooms = limited.map(
    (rule) =>
      `${numberInWords(roomUnder(rule))}${rules.length > 1 || rule.rule !== 'default' ? ` under “${rule.rule}”` : ''}`,
  );
  return limited.length > 0
    ? `a call that costs up to ${listInWords(rooms)} would pass`
    : 'a call would pass';
}

/** `plan is free and address is in 198.51.100.0/24`. */
function conditionInWords(attributes: TextAttributes): string {
  return listInWords(
    Object.entries(attributes).map(
      ([name, value]) =>
        `${attributeInWords(name)} is ${name === 'ip' && value.includes('/') ? 'in ' : ''}${value}`,
    ),
  );
}

function waitingInWords({ retryAfterMs }: Inspection): string {
  if (!Number.isFinite(retryAfterMs)) return ' Waiting will not help.';
  return retryAfterMs > 0 ? ` A call can pass again in ${waitInWords(retryAfterMs)}.` : '';
}
