import type { LimiterDescription } from '@headgate/core/operator';

/** The attribute that holds the account, for each ledger that a limiter spends from. */
export function ledgersOf(limiters: readonly LimiterDescription[]): Map<string, string> {
  const rules = limiters.flatMap((limiter) => limiter.rules);
  return new Map(rules.flatMap(({ ledger, by }) => (ledger === undefined ? [] : [[ledger, by[0]]])));
}
