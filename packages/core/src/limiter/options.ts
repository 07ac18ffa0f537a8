import { ConfigError, invalid, invalidInstance, show } from '../errors';
import type { Rules } from '../model/decision';
import { DefinedRule } from '../model/rule';
import { type By, type Dynamic, parseBy, type StoreErrorPolicy } from '../model/rule-options';
import type { Store, StoreHandle } from '../model/store';
import { isAttributes } from '../model/subject';
import type { RateRule } from '../rules/rate/rate-rule';
import { slidingWindow } from '../rules/sliding-window';
import type { Duration } from '../values/duration';

const MAX_RULES = 32;
const BUILT_IN_ATTRIBUTES = ['key', 'ip', 'user', 'userOrIp', 'route'];

/** The rules of a limiter that was given `limit` and `window`. */
export type DefaultRules = { default: RateRule<never> };

/** The options of `createLimiter`. Give either `rules`, or `limit` and `window`. */
export interface LimiterOptions<R extends Rules = Rules> {
  /** Required with Redis, unless the only rule is a load shedder. Limiters with equal names share their state. */
  name?: string;
  /** Default: a new memory store. */
  store?: Store;
  /** Whom the rules count, unless they say otherwise. Default: `'key'`. */
  by?: By;
  /** Up to 32 rules by name, decided together: a call that one refuses costs nothing under the others. */
  rules?: R;
  /** With `window`, short for `rules: { default: slidingWindow({ limit, window }) }`. */
  limit?: Dynamic<number>;
  /** See `limit`. */
  window?: Dynamic<Duration>;
  /** Counts as if enforcing, in state of its own, but allows everything. Default: false. */
  shadow?: boolean;
  /** What rules with no policy of their own do while Redis is away. */
  onStoreError?: StoreErrorPolicy;
  /**
   * More attributes whose values reach the store only as hashes, or `false` for none at all. Default: those with a name
   * such as `apiKey` or `token`, and a `key` of 20 characters or more that is no address. `user` and `userOrIp` are
   * secret together, and `ip` takes `key` and `userOrIp` with it. A ledger decides for the attribute that it goes by.
   */
  secret?: readonly string[] | false;
}

const RULES_OPTION_NAMES = ['rules', 'limit', 'window'];
export const LIMITER_OPTION_NAMES = [
  'name',
  'store',
  'by',
  ...RULES_OPTION_NAMES,
  'shadow',
  'onStoreError',
  'secret',
];

export function parseRules(options: LimiterOptions, store: StoreHandle): [string, DefinedRule][] {
  const { rules, limit, window } = options;
  const short = limit !== undefined || window !== undefined;
  if (short && rules !== undefined) {
    const fix = 'Give either rules, or limit and window; move these into a slidingWindow() rule.';
    throw invalid('limit', limit, fix);
  }
  const named: unknown = short ? { default: slidingWindow({ limit: limit!, window: window! }) } : rules;
  const entries = isAttributes(named) && !(named instanceof DefinedRule) ? Object.entries(named) : [];
  if (entries.length === 0 || entries.length > MAX_RULES) {
    const example = "rules: { hourly: slidingWindow({ limit: 100, window: '1h' }) }";
    const fix = `Give limit and window, or 1 to ${MAX_RULES} rules by name, as in ${example}.`;
    throw invalid('rules', rules, fix);
  }
  const ledgers = new Set<string>();
  for (const [name, rule] of entries) {
    if (name === '' || name === '__proto__')
      throw invalid('name in rules', name, "Use a name such as 'hourly'.");
    if (!(rule instanceof DefinedRule)) {
      const fix = 'Use the result of a rule function such as slidingWindow({ limit, window }).';
      throw invalidInstance(`rules.${name}`, rule, 'definition', fix);
    }
    if (rule.definition.rate?.countsRefused && entries.length > 1)
      throw new ConfigError(
        `Rule ${show(name)} cannot decide together with others. Give it its own limiter.`,
      );
    const { ledger } = rule.definition;
    if (!ledger) continue;
    if (ledger.store !== store) {
      throw new ConfigError(
        `The packs in rule ${show(name)} live in another store. Give the limiter that same store.`,
      );
    }
    if (ledgers.has(ledger.namespace))
      throw new ConfigError(`Rule ${show(name)} repeats the packs of another rule. Remove it.`);
    ledgers.add(ledger.namespace);
  }
  const [guard, second] = entries.filter(([, rule]) => rule.definition.guard).map(([name]) => show(name));
  if (second)
    throw new ConfigError(`Rules ${guard} and ${second} both guard this process. Keep one of them.`);
  return withDefaultBy(entries, options.by);
}

/**
 * A breaker without a `by` takes the limiter's `by` only if that would otherwise go unused. Where `by` may
 * name a dependency rather than a client, either reading could be meant, so the rule has to say.
 */
function withDefaultBy(entries: [string, DefinedRule][], given: By | undefined): [string, DefinedRule][] {
  const by = given === undefined ? [] : parseBy(given);
  const isOpen = ({ definition }: DefinedRule): boolean => !definition.by && !!definition.circuit;
  const counted = entries.flatMap(([, rule]) =>
    isOpen(rule) || rule.definition.guard ? [] : (rule.definition.by ?? by),
  );
  const sharedBy = by.some((name) => counted.includes(name)) ? [] : by;
  const open = entries.find(([, rule]) => isOpen(rule));
  if (open && sharedBy !== by && !by.every((name) => BUILT_IN_ATTRIBUTES.includes(name))) {
    throw new ConfigError(
      `Rule ${show(open[0])} needs its own "by", since other rules count by ${by.join(' and ')}. ` +
        `Give it by: ${show(given)} for a circuit each, or by: [] for one that all share.`,
    );
  }
  return entries.map(([name, rule]) => [
    name,
    isOpen(rule) ? new DefinedRule(rule.kind, { ...rule.definition, by: sharedBy }) : rule,
  ]);
}
