import { END_OF_TIME } from '../../constants';
import { exactOrEndless } from '../../model/answer';
import { type PackPeriod, periodEnd } from './calendar/periods';
import type { BalanceRow } from './ledger/account-commands';
import { setCarried, shownLimit } from './ledger/allowance';
import type { Pack, PackSettings } from './ledger/ledger';
import { packOfRow } from './ledger/pack-terms';

/** One pack of an account. */
export interface PackBalance {
  /** The id it was granted with, as text. */
  id: string;
  /** The units of the present period, with any that were carried into it. `Infinity` if it has no ceiling. */
  limit: number;
  /** How often the usage resets. */
  per: PackPeriod;
  /** The units spent or reserved in the present period. */
  used: number;
  /** The units left in the present period. */
  remaining: number;
  /** Lower is spent first. */
  priority: number;
  /** The most unused units that a renewal carries. Only a pack with a rollover has this and `carried`. */
  rollover?: number;
  /** The part of `limit` that came from earlier periods. */
  carried?: number;
  /** When it next renews, in epoch milliseconds; undefined for a `total` pack, and for one that expires first. */
  resetsAt: number | undefined;
  /** Epoch milliseconds; undefined if it was granted without a start. */
  startsAt: number | undefined;
  /** Epoch milliseconds; undefined if it never ends. */
  expiresAt: number | undefined;
}

/** What an account has now. */
export interface Balance {
  /** The sum of the live packs' limits. */
  limit: number;
  /** The sum of what is left in them. */
  remaining: number;
  /** Milliseconds until the account next gets credits; 0 when no such time is known. */
  resetMs: number;
  /**
   * What `adjust` charged and no pack could cover. The next credits pay it first. Renewals do so even while the
   * account is idle, and revoking a pack that has paid does not bring the debt back. In debt, `resetMs` and
   * `retryAfterMs` give the time of the next credits, which may not be enough. An account that has owed stays in the
   * store until `forget`.
   */
  owed: number;
  /** The live packs, in spending order. */
  packs: PackBalance[];
  /** The packs that are yet to start, soonest first, each as it will be then. The sums leave them out. */
  upcoming: PackBalance[];
}

export function toBalance(
  [limit, remaining, resetMs, owed, live, later]: BalanceRow,
  rule: PackSettings,
): Balance {
  const packs = live.map(packOfRow).map(toPackBalance);
  const upcoming = later
    .map(packOfRow)
    .sort((a, b) => a.startsAt - b.startsAt)
    .map((pack) => toPackBalance(atItsStart(pack, rule)));
  return {
    limit: exactOrEndless(limit),
    remaining: exactOrEndless(remaining),
    resetMs,
    owed,
    packs,
    upcoming,
  };
}

/** This is worked out here, since Redis knows the offsets of the ledger's zone for only a year ahead. */
function atItsStart(pack: Pack, rule: PackSettings): Pack {
  if (pack.resetsAt > pack.startsAt) return pack;
  if (pack.rollover !== undefined) setCarried(pack, Math.min(pack.rollover, pack.carried!));
  return { ...pack, used: 0, resetsAt: periodEnd(pack, rule, pack.startsAt) };
}

function toPackBalance(pack: Pack): PackBalance {
  const { id, per, priority, rollover, carried } = pack;
  const limit = shownLimit(pack.limit);
  const used = Math.min(pack.used, limit);
  return {
    id,
    limit,
    per,
    used,
    remaining: limit - used,
    priority,
    ...(Boolean(rollover || carried) && { rollover, carried }),
    resetsAt: pack.resetsAt < pack.expiresAt ? pack.resetsAt : undefined,
    startsAt: pack.startsAt === 0 ? undefined : pack.startsAt,
    expiresAt: pack.expiresAt === END_OF_TIME ? undefined : pack.expiresAt,
  };
}
