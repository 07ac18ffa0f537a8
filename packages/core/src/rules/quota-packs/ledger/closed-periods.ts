// A reservation can become final after its period has ended, and only then reach a threshold. So a ledger with
// thresholds keeps a copy of a pack whose period ends with open reservations, for as long as any of those is open.
import type { Ledger, Pack, Part } from './ledger';
import { sumsById } from './reservations';

/** How much of `parts`, by default all that is reserved, came from that period. */
function unitsIn(state: Ledger, period: Pack, parts?: readonly Part[]): number {
  return sumsById(state, [period], parts)[0].get(period.id) ?? 0;
}

function keepOpenOnes(state: Ledger, periods: readonly Pack[]): void {
  state.closedPeriods = periods.filter((period) => unitsIn(state, period) > 0);
}

/** Call it before a pack renews, and when it expires. */
export function closePeriod(state: Ledger, pack: Pack): void {
  if (pack.resetsAt > 0 && unitsIn(state, pack) > 0)
    keepOpenOnes(state, [...(state.closedPeriods ?? []), { ...pack }]);
}

export function findClosed({ closedPeriods }: Ledger, id: string, resetsAt: number): Pack | undefined {
  return closedPeriods?.find((period) => period.id === id && period.resetsAt === resetsAt);
}

/** The ended periods that a reservation which is now final took from, each with its final usage. */
export function confirmClosed(state: Ledger, confirmed: readonly Part[]): [period: Pack, used: number][] {
  const periods = state.closedPeriods ?? [];
  const charged = periods.filter((period) => unitsIn(state, period, confirmed) > 0);
  if (charged.length > 0) keepOpenOnes(state, periods);
  return charged.map((period) => [period, period.used - unitsIn(state, period)]);
}
