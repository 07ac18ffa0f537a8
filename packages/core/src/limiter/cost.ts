import { invalid } from '../errors';
import { parseCount } from '../values/count';
import type { RuleInfo } from './bound-rule';
import type { Cost } from './decision';
import { isAttributes } from './subject';

/** A record may name rate rules and packs and, in `consume`, permits. */
export function checkCost(cost: unknown, rules: readonly RuleInfo[], method: 'consume' | 'adjust'): void {
  if (!isAttributes(cost) || typeof cost.then === 'function') return void parseCount('cost', cost);
  const names = rules
    .filter(({ kind }) => kind !== 'breaker' && (kind !== 'permits' || method === 'consume'))
    .map(({ name }) => name);
  for (const [name, value] of Object.entries(cost)) {
    if (!names.includes(name)) throw invalid('rule in cost', name, `Use any of: ${names.join(', ')}.`);
    parseCount(`cost.${name}`, value);
  }
}

/** What a checked cost means for one rule. Adding 0 turns -0 into 0. */
export function costOf({ name, kind }: RuleInfo, cost: Cost): number {
  if (typeof cost === 'number') return kind === 'rate' || kind === 'packs' ? cost + 0 : 1;
  return Object.hasOwn(cost, name) ? cost[name] + 0 : 1;
}
