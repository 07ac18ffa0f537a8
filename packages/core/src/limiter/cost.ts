import { invalid } from '../errors';
import type { Cost } from '../model/decision';
import { isAttributes } from '../model/subject';
import { parseCount } from '../values/count';
import { isPlainObject } from '../values/options';
import type { RuleInfo } from './bound-rule';

type Method = 'consume' | 'adjust';

/** The rule names and units that a cost may have as keys. */
export function costNamesOf(rules: readonly RuleInfo[], method: Method): string[] {
  const charged = rules.filter(({ cost }) => cost === 'units' || (cost === 'places' && method === 'consume'));
  return [...new Set(charged.flatMap(({ name, unit }) => [name, unit ?? name]))];
}

/** Refuses a cost that is no count, or that names a rule which the method cannot charge. */
export function checkCost(cost: unknown, rules: readonly RuleInfo[], method: Method): void {
  if (!isAttributes(cost)) return void parseCount('cost', cost);
  const entries = Object.entries(cost);
  // A Map, a Date or a promise has no entries, and would pass for a record that names no rule.
  if (entries.length === 0 && !isPlainObject(cost))
    throw invalid('cost', cost, 'Use a number, or a plain object such as { tokens: 900 }.');
  const names = costNamesOf(rules, method);
  for (const [name, value] of entries) {
    if (!names.includes(name)) throw invalid('rule in cost', name, `Use any of: ${names.join(', ')}.`);
    parseCount(`cost.${name}`, value);
  }
}

/** What a checked cost gives for one rule, if it gives anything. Adding 0 turns -0 into 0. */
export function costFor({ name, unit, cost: use }: RuleInfo, cost: Cost): number | undefined {
  if (typeof cost === 'number') return use === 'units' ? cost + 0 : undefined;
  if (use !== 'none' && Object.hasOwn(cost, name)) return cost[name]! + 0;
  return unit !== undefined && Object.hasOwn(cost, unit) ? cost[unit]! + 0 : undefined;
}
