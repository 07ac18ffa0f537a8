import type { Part } from './ledger';
import type { Crossing } from './thresholds';

/**
 * All that a call has taken, in spending order. `leaseEnd` is 0 if that is final. `day` and `share` say where the books
 * have it. Redis may give nothing or 0 for `parts` that a command has not changed, and names a `staleZone` whose stored
 * offsets are due to be written again.
 */
export type Receipt = [
  leaseEnd: number,
  parts?: Part[] | 0,
  day?: number,
  share?: number,
  crossings?: Crossing[],
  staleZone?: string,
];
