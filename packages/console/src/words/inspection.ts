import type { Inspection, Reading, RuleDescription, RuleInspection } from '@headgate/core/operator';
import { countInWords, listInWords, numberInWords, waitInWords } from './amounts';
import { reasonInWords } from './rules';
import { attributeInWords } from './subjects';

type Verdict = Omit<Inspection, 'related'>;

const CAUSES = new Map<string, (rules: string) => string>([
  ['cost', (rules) => `the limit of ${rules} is too low for even one call`],
  ['blocked', (rules) => `blocked under ${rules}`],
  ['limit', (rules) => `the limit${rules === '“default”' ? '' : ` of ${rules}`} is used up`],
  ['quota', (rules) => `no credits are left under ${rules}`],
  ['concurrency', (rules) => `too many calls are running at once under ${rules}`],
  ['circuit-open', (rules) => `the circuit ${rules} is open`],
]);

function causeInWords({ reason, overrides: [winner], rules }: Verdict): string {
  if (winner?.block) return `blocked by an override from ${winner.author}`;
  const found = reason ?? rules.flatMap((rule) => rule.readings).find((reading) => reading.reason)?.reason;
  if (!found) return 'no rule says why';
  const names = rules
    .filter(
      (rule) =>
        rule.readings.some((reading) => reading.reason === found) ||
        (found === 'blocked' && rule.blockedMs > 0),
    )
    .map(({ rule }) => `“${rule}”`);
  return (names.length > 0 && CAUSES.get(found)?.(listInWords(names))) || reasonInWords(found);
}

/** `plan is free and address is in 198.51.100.0/24`. */
function conditionInWords(attributes: [name: string, value: string][]): string {
  return listInWords(
    attributes.map(
      ([name, value]) =>
        `${attributeInWords(name)} is ${name === 'ip' && value.includes('/') ? 'in ' : ''}${value}`,
    ),
  );
}

/** `if plan is pro, as in a recent call, unless user is ann`. Empty for a verdict with no conditions. */
function conditionsInWords({ overrides, assumed, unless: { items, total } }: Verdict): string {
  const needed = conditionInWords(assumed.map((name) => [name, overrides[0].match[name]]));
  const exceptions = items.map(({ subject }) => conditionInWords(Object.entries(subject)));
  if (total > items.length) exceptions.push(`in ${countInWords(total - items.length, 'more case')}`);
  return [needed && `if ${needed}, as in a recent call`, total > 0 && `unless ${exceptions.join(', or ')}`]
    .filter(Boolean)
    .join(', ');
}

/** Whether a subject is refused, why and for how long, and what could make it otherwise. */
export function verdictInWords(inspection: Verdict): string {
  const { verdict, unless, overrides } = inspection;
  const conditions = conditionsInWords(inspection);
  if (verdict === 'unknown' || !conditions) return outcomeInWords(inspection);
  if (overrides[0]?.block)
    return `Refused ${conditions}: ${causeInWords(inspection)}. ${waitingInWords(inspection)}`.trim();
  const otherwise = `: then ${overrides.length > 0 ? 'another' : 'an'} override applies`;
  return `${outcomeInWords(inspection)} That holds ${conditions}${unless.total > 0 ? otherwise : ''}.`;
}

function outcomeInWords(inspection: Verdict): string {
  const { verdict, rules } = inspection;
  const missing = [...new Set(rules.flatMap((rule) => rule.missing))].map(attributeInWords);
  if (verdict === 'unknown') {
    return `Not known: ${missing.length > 0 ? `the rules count by ${listInWords(missing)}` : 'no rule could be read'}.`;
  }
  if (verdict === 'allowed') {
    return missing.length > 0
      ? `Allowed by the rules that could be read. The others need the ${listInWords(missing)}.`
      : 'Allowed: the next call would pass.';
  }
  if (verdict === 'depends') {
    return `Perhaps refused: ${causeInWords(inspection)}, if the app gives this subject the lower of its limits.`;
  }
  return `Refused: ${causeInWords(inspection)}. ${waitingInWords(inspection)}`.trim();
}

function waitingInWords({ retryAfterMs }: Verdict): string {
  if (!Number.isFinite(retryAfterMs)) return 'Waiting will not help.';
  return retryAfterMs > 0 ? `A call can pass again in ${waitInWords(retryAfterMs)}.` : '';
}

/** A subject's usage under a rule, such as `7 of 10 used, more in 40 seconds`. Empty for a rule with no limit. */
export function readingInWords({ limit, used, resetMs }: Reading): string {
  if (limit === undefined || used === undefined) return '';
  const more = resetMs > 0 && used > 0 ? `, more in ${waitInWords(resetMs)}` : '';
  return `${numberInWords(used)} of ${numberInWords(limit)} used${more}`;
}

/** What stands in place of a rule's readings, or qualifies them. Empty if they speak for themselves. */
export function standingInWords(rule: RuleInspection, description: RuleDescription | undefined): string {
  if (description?.type === 'shedder') return 'not read: each process decides by its own load';
  if (rule.missing.length > 0)
    return `not read: it needs the ${listInWords(rule.missing.map(attributeInWords))}`;
  if (rule.blockedMs > 0) return `blocked for another ${waitInWords(rule.blockedMs)}`;
  if (rule.isGuess) {
    return rule.readings.length > 0
      ? 'the app sets this limit for each call, so these are the limits seen lately'
      : 'the app sets this limit for each call, and none was seen lately';
  }
  if (rule.readings.length > 0 || rule.circuit || rule.balance) return '';
  return rule.isOverridden ? 'exempt by an override' : 'no limit';
}
