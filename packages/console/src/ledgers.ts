import type { LimiterDescription, PublishedLimiter } from '@headgate/core/operator';

/** The attribute that holds the account, for each ledger that a limiter spends from. */
export function ledgersOf(limiters: readonly LimiterDescription[]): Map<string, string> {
  const rules = limiters.flatMap((limiter) => limiter.rules);
  return new Map(rules.flatMap(({ ledger, by }) => (ledger === undefined ? [] : [[ledger, by[0]]])));
}

/** The options of a ledger that say which books it keeps. */
export interface BookSettings {
  timeZone: string;
  labels?: readonly string[];
  history?: number;
}

/** As the limiter that has last published a rule on that ledger has them. There must be one. */
export function bookSettingsOf(ledger: string, limiters: readonly PublishedLimiter[]): BookSettings {
  const rules = limiters.toSorted((a, b) => b.seenAt - a.seenAt).flatMap((limiter) => limiter.rules);
  return rules.find((rule) => rule.ledger === ledger)!.settings[0] as object as BookSettings;
}
