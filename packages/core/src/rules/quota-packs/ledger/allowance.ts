// What a pack gives in each period. Its `limit` includes the units that rollover has carried into the present one.
import { nextRenewal } from '../calendar/periods';
import { NO_CEILING, SHORTEST_PERIOD_MS } from '../constants';
import type { Pack, PackSettings } from './ledger';

/** A stored limit as users know it. */
export function shownLimit(limit: number): number {
  return limit >= NO_CEILING ? Infinity : limit;
}

/** The new units of each period. */
export function allowanceOf({ limit, carried = 0 }: Pack): number {
  return limit - carried;
}

export function setCarried(pack: Pack, carried: number): void {
  Object.assign(pack, { limit: allowanceOf(pack) + carried, carried });
}

/** Adds units of an ended period to what the pack has carried, as far as its rollover has room. */
export function carryLate(pack: Pack, units: number): void {
  if (pack.rollover !== undefined && pack.carried! < pack.rollover)
    setCarried(pack, Math.min(pack.rollover, pack.carried! + units));
}

/** The most that the pack can have after any number of renewals, if it has `left` now. */
export function fullest(pack: Pack, left: number): number {
  if (pack.rollover === undefined) return pack.limit;
  return allowanceOf(pack) > 0 ? allowanceOf(pack) + pack.rollover : Math.min(pack.rollover, left);
}

/** The unspent units of the pack's periods that have ended since its last use. The time does not grow with their number. */
export function expiredAllowance(pack: Pack, rule: PackSettings, now: number): number {
  const { limit, used, startsAt, expiresAt, resetsAt, carried = 0 } = pack;
  if (startsAt > now || resetsAt === 0 || Math.min(resetsAt, expiresAt) > now) return 0;
  const leftOver = resetsAt > startsAt ? Math.max(0, limit - used) : carried;
  if (Math.max(resetsAt, startsAt) >= expiresAt) return leftOver;
  const [, first] = nextRenewal(pack, rule, Math.max(startsAt, resetsAt + SHORTEST_PERIOD_MS));
  const [, last] = nextRenewal(pack, rule, Math.min(now, expiresAt - 1));
  return leftOver + allowanceOf(pack) * Math.max(0, last - first + Number(expiresAt <= now));
}
