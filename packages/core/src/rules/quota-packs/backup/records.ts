import { END_OF_TIME } from '../../../constants';
import type { BookRecords } from '../books/records';
import type { PackPeriod } from '../calendar/periods';
import { FREE_PACK_ID, NO_CEILING, THRESHOLD_SCALE } from '../constants';
import { allowanceOf } from '../ledger/allowance';
import type { Pack } from '../ledger/ledger';
import { packOfRow } from '../ledger/pack-terms';
import type { Page } from './backup-commands';

/** A pack's usage in a backup. */
export interface UsageRecord {
  /** How often the usage resets. */
  per: PackPeriod;
  /** The units spent in the period that ends at `resetsAt`. */
  used: number;
  /** Epoch milliseconds. A `total` pack has none. */
  resetsAt?: number;
  /** The highest threshold that has been announced for that period. */
  notified?: number;
}

/** A pack in a backup. Its other fields are those of the grant. */
export interface PackRecord extends UsageRecord {
  id: string;
  /** The new units of each period. JSON has no `Infinity`. */
  limit: number | 'unlimited';
  rollover?: number;
  /** The units that rollover has carried into the period that ends at `resetsAt`. */
  carried?: number;
  startsAt?: number;
  expiresAt?: number;
  priority?: number;
  timeZone?: string;
  /** The local date and time whose anniversaries renew it, such as `'2027-01-31T09:00:00.000'`. */
  anniversary?: string;
}

/** All that a ledger knows about one account, as plain JSON. */
export interface AccountRecord extends BookRecords {
  /** The version of this layout. */
  version: 1;
  /** The account, as text. */
  account?: string;
  /** In place of `account`, if the key holds only a hash and no grant or revocation has recorded the name. */
  accountHash?: string;
  /** The account's debt. */
  owed: number;
  /** The packs that have not ended, with those that are spent or yet to start. */
  packs: PackRecord[];
  /** The free pack's usage. */
  free: UsageRecord[];
  /** The ids that have expired, or were revoked or replaced. */
  endedIds: string[];
  /** Those of `endedIds` that were revoked before they were granted, if there are any. */
  revokedEarly?: string[];
}

/** The record for the pages of one account. It is undefined if the account holds nothing. */
export function toRecord(
  subjectKey: string,
  pages: readonly Page[],
  books: BookRecords,
): AccountRecord | undefined {
  const [, , , owed, name] = pages.at(-1)!;
  const rows = pages
    .flatMap(([, , packs]) => packs.map(packOfRow))
    .sort((a, b) => order(a.id, b.id) || order(a.per, b.per));
  // A pack that a refund unarchived between two pages is on both, and the later row is the true one.
  const packs = new Map(
    rows.filter(({ id }) => id !== FREE_PACK_ID).map((row) => [row.id, toPackRecord(row)]),
  );
  const free = rows
    .filter(({ id }) => id === FREE_PACK_ID)
    .map(toUsageRecord)
    .filter(({ used, notified }) => used > 0 || notified);
  const endedIds = [...new Set(pages.flatMap(([, ids]) => ids))].filter((id) => !packs.has(id)).sort();
  if (packs.size + free.length + endedIds.length + owed + Object.keys(books).length === 0) return undefined;
  const account = name ? JSON.parse(name) : subjectKey;
  const owner = name || !subjectKey.startsWith('#') ? { account } : { accountHash: subjectKey };
  const record: AccountRecord = {
    version: 1,
    ...owner,
    owed,
    packs: [...packs.values()],
    free,
    endedIds,
    ...books,
  };
  const marked = new Set(pages.flatMap((page) => page[5]));
  const revokedEarly = endedIds.filter((id) => marked.has(id));
  return revokedEarly.length > 0 ? { ...record, revokedEarly } : record;
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function toUsageRecord({ per, used, resetsAt, notified }: Pack): UsageRecord {
  return {
    per,
    used,
    ...(per !== 'total' && { resetsAt }),
    ...(notified !== undefined && { notified: notified / THRESHOLD_SCALE }),
  };
}

function toPackRecord(pack: Pack): PackRecord {
  const { id, limit, startsAt, expiresAt, priority, anniversary, timeZone, rollover, carried } = pack;
  return {
    id,
    limit: limit === NO_CEILING ? 'unlimited' : allowanceOf(pack),
    ...toUsageRecord(pack),
    ...(rollover !== undefined && { rollover, carried }),
    ...(startsAt !== 0 && { startsAt }),
    ...(expiresAt !== END_OF_TIME && { expiresAt }),
    ...(priority !== 0 && { priority }),
    ...(timeZone !== undefined && { timeZone }),
    ...(anniversary !== undefined && { anniversary: new Date(anniversary).toISOString().slice(0, -1) }),
  };
}
