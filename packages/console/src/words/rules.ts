import type { CircuitState } from '@headgate/core';
import type { RuleDescription, RuleSettings } from '@headgate/core/operator';
import {
  countInWords,
  durationInWords,
  listInWords,
  nameInWords,
  numberInWords,
  periodInWords,
  shareInWords,
  waitInWords,
} from './amounts';
import { attributeInWords } from './subjects';

type Rule = Pick<RuleDescription, 'type' | 'unit' | 'ledger'>;
type Numbers = Readonly<Record<string, number>>;

const amountOf = (count: number, { unit }: Rule): string =>
  unit ? `${numberInWords(count)} ${unit}` : countInWords(count, 'call');

const perWindow = (rule: Rule, { limit, window }: Numbers): string =>
  `${amountOf(limit, rule)} per ${periodInWords(window)}`;

const SETTINGS = new Map<string, (rule: Rule, settings: Numbers) => string>([
  ['fixed-window', perWindow],
  [
    'attempt-window',
    (rule, settings) =>
      Number.isFinite(settings.limit)
        ? `${perWindow(rule, settings)} with refused calls counted`
        : 'no limit',
  ],
  ['sliding-window', perWindow],
  ['sliding-counter', perWindow],
  [
    'token-bucket',
    (rule, { limit, refill, window }) =>
      `${amountOf(refill, rule)} per ${periodInWords(window)}, in bursts of up to ${numberInWords(limit)}`,
  ],
  ['concurrency', (_rule, { limit }) => `${countInWords(limit, 'call')} at a time`],
  [
    'circuit-breaker',
    (_rule, { failures, failureRate, window, openFor }) => {
      const cause = failures ? countInWords(failures, 'failure') : `${shareInWords(failureRate)} failures`;
      return `opens for ${durationInWords(openFor)} at ${cause} in ${durationInWords(window)}`;
    },
  ],
  ['quota-packs', ({ ledger }) => (ledger ? `spends from the packs in ${ledger}` : 'spends from packs')],
]);

/** Named values that this code may not know, such as `limit 20, max wait 100 milliseconds, shedding: no`. */
function figuresInWords(figures: Readonly<Record<string, unknown>>): string {
  return Object.entries(figures)
    .filter(([, value]) => value != null)
    .map(([name, value]) => figureInWords(name, value).join(typeof value === 'boolean' ? ': ' : ' '))
    .join(', ');
}

/** One such value, as its label and its text. A name that ends in `Ms` holds a duration. */
export function figureInWords(name: string, value: unknown): [label: string, text: string] {
  const label = nameInWords(name).replace(/^is | ms$/g, '');
  if (typeof value === 'boolean') return [label, value ? 'yes' : 'no'];

  if (typeof value !== 'number') return [label, typeof value === 'string' ? value : JSON.stringify(value)];
  return [label, /(Ms|Wait)$/.test(name) ? durationInWords(value) : numberInWords(value)];
}

/** One set of a rule's settings, such as `100 calls per minute`. */
export function settingsInWords(rule: Rule, settings: RuleSettings): string {
  const describe = SETTINGS.get(rule.type);
  return describe ? describe(rule, settings as Numbers) : figuresInWords(settings) || nameInWords(rule.type);
}

/** All that a rule does, such as `100 calls per minute, for each user; then blocks for 5 minutes`. */
export function ruleInWords(rule: RuleDescription): string {
  if (rule.type === 'shedder') return shedderInWords(rule);
  const known = rule.settings.map((settings) => settingsInWords(rule, settings)).join(' or ');
  const limit = rule.isDynamic
    ? `set by the app for each call${known && ` (lately ${known})`}`
    : known || 'no limit';
  const scope =
    rule.by.length > 0 ? `for each ${listInWords(rule.by.map(attributeInWords))}` : 'shared by everybody';
  const blocks = rule.blockFor?.map(durationInWords).join(', then ');
  return `${limit}, ${scope}${blocks ? `; going over blocks for ${blocks}` : ''}`;
}

/** A shedder publishes its priority as a place in this list. */
const PRIORITIES = ['critical', 'high', 'normal', 'low'];

function shedderInWords({ isDynamic, settings }: RuleDescription): string {
  const priority = isDynamic
    ? 'the priority that the app gives each call'
    : `${PRIORITIES[Number(settings[0]?.priority)]} priority`;
  return `sheds calls while a process is overloaded, at ${priority}`;
}

const REASONS = new Map([
  ['cost', 'costs more than the limit'],
  ['blocked', 'blocked'],
  ['duplicate', 'repeats a charge id'],
  ['limit', 'over the rate limit'],
  ['quota', 'out of credits'],
  ['concurrency', 'too many calls at once'],
  ['circuit-open', 'circuit open'],
  ['overload', 'service overloaded'],
  ['store', 'Redis out of reach'],
]);

/** Why calls are refused, as a label such as `over the rate limit`. */
export function reasonInWords(reason: string): string {
  return REASONS.get(reason) ?? nameInWords(reason);
}

/** What a circuit does to calls. */
export function circuitInWords(state: CircuitState, retryAfterMs = 0): string {
  if (state === 'closed') return 'closed: calls pass';
  if (state === 'half-open') return 'half open: trying a few calls';
  return `open: calls are refused${retryAfterMs > 0 ? ` for another ${waitInWords(retryAfterMs)}` : ''}`;
}
