import { END_OF_TIME } from '../../../constants';
import type { Standing } from '../../../model/algorithm';
import { payDebt } from './debt';
import type { Ledger, Pack, PackSettings } from './ledger';
import { refund } from './refunds';
import { partsUntil } from './reservations';

/** Brings the account up to `now`: refunds lapsed reservations, drops expired packs and pays debt. Call it first. */
export function catchUp(state: Ledger, rule: PackSettings, now: number): void {
  const lapsed = partsUntil(state, now);
  if (lapsed.length > 0) {
    for (const leaseEnd of state.reserved!.keys()) if (leaseEnd <= now) state.reserved!.delete(leaseEnd);
    refund(state, rule, now, lapsed);
  }
  let count = 0;
  while (state.packs[count]?.expiresAt <= now) count++;
  const ended = state.packs.splice(0, count);
  if (state.owed > 0) payDebt(state, rule, now, ended);
}

export function usedAt(pack: Pack, now: number): number {
  return pack.resetsAt > now ? Math.min(pack.used, pack.limit) : 0;
}

function totals(packs: readonly Pack[], now: number): { limit: number; remaining: number } {
  const sums = { limit: 0, remaining: 0 };
  for (const pack of packs) {
    if (pack.startsAt > now) continue;
    sums.limit += pack.limit;
    sums.remaining += pack.limit - usedAt(pack, now);
  }
  return sums;
}

/** How `remaining` will change if nothing more is spent, in order of time. */
function timeline(packs: readonly Pack[], now: number): [time: number, change: number][] {
  const changes = new Map<number, number>();
  const change = (time: number, amount: number): void => {
    if (time > now && time < END_OF_TIME) changes.set(time, (changes.get(time) ?? 0) + amount);
  };
  for (const pack of packs) {
    let used = pack.resetsAt > pack.startsAt ? usedAt(pack, now) : 0;
    change(pack.startsAt, pack.limit - used);
    if (pack.resetsAt < pack.expiresAt) {
      change(pack.resetsAt, used);
      used = 0;
    }
    change(pack.expiresAt, used - pack.limit);
  }
  return [...changes].sort(([a], [b]) => a - b);
}

/** The `limit` is the sum of the live packs' limits. */
export function status(state: Ledger, rule: PackSettings, now: number): Standing & { limit: number } {
  const packs = state.packsWithFree(rule);
  const { limit, remaining } = totals(packs, now);
  const nextRise = timeline(packs, now).find(([, change]) => change > 0);
  return { remaining, resetMs: nextRise ? nextRise[0] - now : 0, limit };
}

/** An account in debt is told to wait for its next credits, which may not be enough. */
export function check(state: Ledger, rule: PackSettings, now: number, cost: number): number {
  catchUp(state, rule, now);
  const packs = state.packsWithFree(rule);
  let { remaining } = totals(packs, now);
  if (remaining >= cost) return 0;
  if (state.owed > 0) return status(state, rule, now).resetMs || Infinity;
  for (const [time, change] of timeline(packs, now)) {
    remaining += change;
    if (remaining >= cost) return time - now;
  }
  return Infinity;
}
