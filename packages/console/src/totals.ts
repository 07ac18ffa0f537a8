import type { Traffic } from '@headgate/core/operator';

/** A limiter's calls over a whole span. */
export interface Totals {
  allowed: number;
  refused: number;
  degraded: number;
  reasons: Record<string, number>;
}

export function totalsOf({ points }: Traffic): Totals {
  const totals: Totals = { allowed: 0, refused: 0, degraded: 0, reasons: {} };
  for (const point of points) {
    for (const kind of ['allowed', 'refused', 'degraded'] as const) totals[kind] += point[kind];
    for (const [reason, calls] of Object.entries(point.reasons))
      totals.reasons[reason] = (totals.reasons[reason] ?? 0) + calls;
  }
  return totals;
}
