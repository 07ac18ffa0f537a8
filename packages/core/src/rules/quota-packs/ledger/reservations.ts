// An account does not list its reservations. It keeps their sums for each time at which leases end, and each call's
// receipt says what is that call's share. So 10,000 reservations take the room and the time of 10.
import { FREE_PACK_ID, LEASE_STEPS } from '../constants';
import type { Ledger, PackSettings, Part } from './ledger';

function keyOf([id, , resetsAt]: Part): string {
  return `${resetsAt}:${id}`;
}

/** Marks units that were taken as reserved, and returns the end of their lease. */
export function reserve(state: Ledger, { lease }: PackSettings, now: number, parts: readonly Part[]): number {
  const leaseEnd = now + lease - ((now + lease) % Math.ceil(lease / LEASE_STEPS));
  const sums = (state.reserved ??= new Map()).get(leaseEnd) ?? new Map<string, Part>();
  for (const part of parts)
    sums.set(keyOf(part), [part[0], part[1] + (sums.get(keyOf(part))?.[1] ?? 0), part[2]]);
  state.reserved.set(leaseEnd, sums);
  return leaseEnd;
}

/** Ends a reservation, and leaves its units charged. A part that is gone, as after `forget`, cannot be refunded. */
export function release(state: Ledger, leaseEnd: number, parts: Part[]): void {
  const sums = state.reserved?.get(leaseEnd);
  for (const part of parts) {
    const sum = sums?.get(keyOf(part));
    if (!sum || sum[1] < part[1]) [part[0], part[2]] = [FREE_PACK_ID, 0];
    else if ((sum[1] -= part[1]) === 0) sums!.delete(keyOf(part));
  }
  if (sums?.size === 0) state.reserved!.delete(leaseEnd);
}

/** What is reserved under the leases that end by `time`. */
export function partsUntil({ reserved }: Ledger, time: number): Part[] {
  return [...(reserved ?? [])].flatMap(([leaseEnd, sums]) => (leaseEnd <= time ? [...sums.values()] : []));
}
