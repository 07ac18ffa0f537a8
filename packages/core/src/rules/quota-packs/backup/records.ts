import { END_OF_TIME } from '../../../constants';
import { type BookRecords, type PartRecord, toPartRecord } from '../books/records';
import type { PackPeriod } from '../calendar/periods';
import { DEBT_ID, FREE_PACK_ID, NO_CEILING, THRESHOLD_SCALE } from '../constants';
import { allowanceOf } from '../ledger/allowance';
import { isUsedUp, type Pack, type Successor } from '../ledger/ledger';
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
  /** Marks a used-up pack that has left the balance. */
  archived?: true;
}

/** Where refunds go for the period of an ended pack: to the pack that replaced it or, after a chargeback, off the debt. */
export interface SuccessorRecord {
  id: string;
  resetsAt: number;
  replacedBy?: { id: string; resetsAt: number };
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
  /** When it first ran into debt, if that was before any grant. By this an import knows an older state of the account. */
  firstOwedAt?: number;
  /** The packs that have not ended, with those that are spent or yet to start. */
  packs: PackRecord[];
  /** The free pack's usage. */
  free: UsageRecord[];
  /** The ids that have expired, or were revoked or replaced. */
  endedIds: string[];
  /** Those of `endedIds` that were revoked before they were granted, if there are any. */
  revokedEarly?: string[];
  /** For those of `endedIds` whose usage has moved, if there are any. */
  successors?: SuccessorRecord[];
  /** The latest payments of debt, oldest first, if there are any. A refund of that debt goes to these packs. */
  repayments?: PartRecord[];
}

/** The record for the pages of one account. It is undefined if the account holds nothing. */
export function toRecord(
  subjectKey: string,
  pages: readonly Page[],
  books: BookRecords,
): AccountRecord | undefined {
  const [rows, owed, repayments, name, firstOwedAt] = pages.at(-1)![5]!;
  const live = rows.map(packOfRow);
  const archived = pages.flatMap((page) => page[4].map(packOfRow));
  // A pack that a refund unarchived between two pages is in both lists, and the live one is the true one.
  const packs = new Map(
    [
      ...archived.map((pack): PackRecord => ({
        ...toPackRecord(pack),
        ...(isUsedUp(pack) && { archived: true }),
      })),
      ...live.filter(({ id }) => id !== FREE_PACK_ID).map(toPackRecord),
    ].map((pack) => [pack.id, pack]),
  );
  const free = live
    .filter(({ id }) => id === FREE_PACK_ID)
    .map(toUsageRecord)
    .filter(({ used, notified }) => used > 0 || notified || owed > 0)
    .sort((a, b) => order(a.per, b.per));
  const endedIds = [...new Set(pages.flatMap(([, ids]) => ids))].filter((id) => !packs.has(id)).sort();
  const marked = new Set(pages.flatMap((page) => page[2]));
  const successorOf = new Map(pages.flatMap((page) => page[3]));
  const lists = {
    revokedEarly: endedIds.filter((id) => marked.has(id)),
    successors: endedIds
      .filter((id) => successorOf.has(id))
      .map((id) => toSuccessorRecord(id, successorOf.get(id)!)),
    repayments: repayments.map(toPartRecord),
    ...books,
  };
  const filled = Object.entries(lists).filter(([, list]) => list.length > 0);
  if (packs.size + free.length + endedIds.length + owed + firstOwedAt + filled.length === 0) return undefined;
  const account = name ? JSON.parse(name) : subjectKey;
  const owner = name || !subjectKey.startsWith('#') ? { account } : { accountHash: subjectKey };
  return {
    version: 1,
    ...owner,
    owed,
    ...(firstOwedAt > 0 && { firstOwedAt }),
    packs: [...packs.values()].sort((a, b) => order(a.id, b.id)),
    free,
    endedIds,
    ...Object.fromEntries(filled),
  };
}

function toSuccessorRecord(id: string, [resetsAt, nextId, nextResetsAt]: Successor): SuccessorRecord {
  return { id, resetsAt, ...(nextId !== DEBT_ID && { replacedBy: { id: nextId, resetsAt: nextResetsAt } }) };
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
