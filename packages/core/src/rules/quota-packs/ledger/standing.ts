import { END_OF_TIME } from '../../../constants';
import type { Standing } from '../../../model/algorithm';
import { close } from '../books/statements';
import { NO_CEILING } from '../constants';
import { fullest } from './allowance';
import { closePeriod } from './closed-periods';
import { payDebt } from './debt';
import type { Ledger, Pack, PackSettings } from './ledger';
import { refund } from './refunds';
import { partsUntil } from './reservations';
import { renewDue } from './spending';

/**
 * Brings the account up to `now`. Call it first. A debt is paid by whichever comes first, a renewal or the units of a
 * lapsed lease. So a debtor's leases lapse one by one, each at its own time, however late the account is read.
 */
export function catchUp(state: Ledger, rule: PackSettings, now: number): void {
  while (state.owed > 0) {
    const leaseEnd = Math.min(...(state.reserved?.keys() ?? []));
    if (leaseEnd > now) break;
    advance(state, rule, leaseEnd - 1);
    advance(state, rule, leaseEnd);
  }
  advance(state, rule, now);
}

/** Refunds the reservations that have lapsed by `now`, drops expired packs and pays debt. */
function advance(state: Ledger, rule: PackSettings, now: number): void {
  const lapsed = partsUntil(state, now);
  for (const leaseEnd of state.reserved?.keys() ?? []) if (leaseEnd <= now) state.reserved!.delete(leaseEnd);
  if (lapsed.length > 0) refund(state, rule, now, lapsed);
  let count = 0;
  while (state.packs[count]?.expiresAt <= now) count++;
  const ended = state.packs.splice(0, count);
  if (rule.thresholds) for (const pack of ended) closePeriod(state, pack);
  if (state.owed > 0) payDebt(state, rule, now, ended);
  else if (cannotPutOffRenewal(state, rule, now)) renewDue(state, rule, now);
  for (const pack of ended) close(state, rule, now, pack);
}

/** Most packs renew when they are next spent from. A rollover changes the balance, and an open reservation its period's usage. */
function cannotPutOffRenewal(state: Ledger, { thresholds }: PackSettings, now: number): boolean {
  if (state.packs.some(({ rollover }) => rollover !== undefined)) return true;
  return !!thresholds && partsUntil(state, END_OF_TIME).some(([, , resetsAt]) => resetsAt <= now);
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

/**
 * How `remaining` will change if nothing more is spent, in order of time. A pack with a rollover counts as full from its
 * next renewal on. So there are few changes, and a wait that follows from them is never too long.
 */
function timeline(packs: readonly Pack[], now: number): [time: number, change: number][] {
  const changes = new Map<number, number>();
  const change = (time: number, amount: number): void => {
    if (time > now && time < END_OF_TIME) changes.set(time, (changes.get(time) ?? 0) + amount);
  };
  for (const pack of packs) {
    const isInPeriod = pack.resetsAt > pack.startsAt;
    let left = pack.limit - (isInPeriod ? usedAt(pack, now) : 0);
    const renewed = fullest(pack, left);
    if (!isInPeriod) left = renewed;
    change(pack.startsAt, left);
    if (pack.resetsAt < pack.expiresAt) {
      change(pack.resetsAt, renewed - left);
      left = renewed;
    }
    change(pack.expiresAt, -left);
  }
  return [...changes].sort(([a], [b]) => a - b);
}

/** The `limit` is the sum of the live packs' limits. */
export function status(state: Ledger, rule: PackSettings, now: number): Standing & { limit: number } {
  const packs = state.packsWithFree(rule);
  const { limit, remaining } = totals(packs, now);
  if (limit >= NO_CEILING) return { remaining: Infinity, resetMs: 0, limit: Infinity };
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
