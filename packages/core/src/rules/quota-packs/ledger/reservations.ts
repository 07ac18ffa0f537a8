// An account does not list its reservations. It keeps their sums for each time at which leases end, and each call's
// receipt says what is that call's share. So 10,000 reservations take the room and the time of 10.
// A lease's end with no sums under it is closed: calls from before a `forget` have receipts for it, and would find the
// units of later calls there.
import { END_OF_TIME } from '../../../constants';
import { DEBT_ID, FREE_PACK_ID, LEASE_STEPS } from '../constants';
import { type Ledger, type Pack, packsById, type PackSettings, type Part, sumOf } from './ledger';

function keyOf([id, , resetsAt]: Part): string {
  return `${resetsAt}:${id}`;
}

/** Marks units that were taken as reserved, and returns the end of their lease. */
export function reserve(state: Ledger, { lease }: PackSettings, now: number, parts: readonly Part[]): number {
  let leaseEnd = now + lease - ((now + lease) % Math.ceil(lease / LEASE_STEPS));
  while (state.reserved?.get(leaseEnd)?.size === 0) leaseEnd++;
  state.expiresAt = Math.max(state.expiresAt, leaseEnd);
  const sums = (state.reserved ??= new Map()).get(leaseEnd) ?? new Map<string, Part>();
  for (const part of parts)
    sums.set(keyOf(part), [part[0], part[1] + (sums.get(keyOf(part))?.[1] ?? 0), part[2]]);
  state.reserved.set(leaseEnd, sums);
  return leaseEnd;
}

/** Ends a reservation, and leaves its units charged. A part that is gone, as after `forget`, cannot be refunded. */
export function release(state: Ledger, leaseEnd: number, parts: Part[]): void {
  const sums = state.reserved?.get(leaseEnd);
  let foundAll = true;
  for (const part of parts) {
    const sum = sums?.get(keyOf(part));
    if (!sum || sum[1] < part[1]) [part[0], part[2], foundAll] = [FREE_PACK_ID, 0, false];
    else if ((sum[1] -= part[1]) === 0) sums!.delete(keyOf(part));
  }
  if (foundAll && sums?.size === 0) state.reserved!.delete(leaseEnd);
}

/** What is reserved under the leases that end by `time`. */
export function partsUntil({ reserved }: Ledger, time: number): Part[] {
  return [...(reserved ?? [])].flatMap(([leaseEnd, sums]) => (leaseEnd <= time ? [...sums.values()] : []));
}

/**
 * What would go back if all open calls were refunded. That includes what packs have paid of a debt that is only
 * reserved. Those payments are taken off `repayments`, if a copy of the account's is given.
 */
export function heldParts(state: Ledger, repayments?: Part[]): Part[] {
  const parts = partsUntil(state, END_OF_TIME);
  const isDebt = (part: Part): boolean => state.followReplacements(part)[0] === DEBT_ID;
  let paid = sumOf(parts.filter(isDebt)) - state.owed;
  repayments ??= paid > 0 ? [...(state.repayments ?? [])] : [];
  for (let last; paid > 0 && (last = repayments.pop());) {
    // What a pack paid before its chargeback has become debt again, and so is no payment.
    if (isDebt(last)) continue;
    const [id, amount, resetsAt] = last;
    if (resetsAt > 0) parts.push([id, Math.min(paid, amount), resetsAt]);
    if (amount > paid) repayments.push([id, amount - paid, resetsAt]);
    paid -= amount;
  }
  return parts;
}

/**
 * The sums of `parts`, by default all that is reserved, for each pack that holds them now and for the debt. Units from
 * another period than the one that a pack of `packs` is in are summed apart.
 */
export function sumsById(
  state: Ledger,
  packs: readonly Pack[],
  parts: readonly Part[] = partsUntil(state, END_OF_TIME),
): [sums: Map<string, number>, lateSums: Map<string, number>] {
  const byId = packsById(packs);
  const [sums, lateSums] = [new Map<string, number>(), new Map<string, number>()];
  for (const part of parts) {
    const [id, resetsAt] = state.followReplacements(part);
    const into = (byId.get(id)?.resetsAt ?? resetsAt) === resetsAt ? sums : lateSums;
    into.set(id, (into.get(id) ?? 0) + part[1]);
  }
  return [sums, lateSums];
}
