import { defineCommand } from '../../../model/command';
import type { BookPage } from '../books/book-commands';
import type { OffsetTable } from '../calendar/time-zones';
import { DEBT_ID, FREE_PACK_ID, GRANTED, KNOWN, LACKS_PACKS, MAX_OWED, MAX_REPAYMENTS } from '../constants';
import { carryLate } from '../ledger/allowance';
import type { Ledger, Origin, Pack, PackSettings, Part, Successor } from '../ledger/ledger';
import { type PackRow, rowOfPack } from '../ledger/pack-terms';
import { heldParts, sumsById } from '../ledger/reservations';
import { catchUp } from '../ledger/standing';

/**
 * Some of an account's ids, with what is stored under them. The last page has the cursor `'0'`, and the balance too.
 * To a page that is the only one Redis adds the first pages of the books, which spares most accounts a second command.
 */
export type Page = [
  cursor: string,
  ids: string[],
  revokedEarly: string[],
  successors: [id: string, Successor][],
  archived: PackRow[],
  balance?: [packs: PackRow[], owed: number, repayments: Part[], name: string, firstOwedAt: number],
  bookPages?: BookPage[],
];

/** What an account remembers besides its balance. Only this grows with its age. */
export interface Past {
  readonly ended: readonly { id: string; isRevokedEarly?: boolean; successor?: Successor }[];
  /** Those that go into the archive. */
  readonly spentPacks: readonly Pack[];
}

/** An account as a backup has it. `packs` are in the ledger's order. */
export interface SavedAccount extends Past {
  readonly name: string;
  readonly origin: Origin;
  readonly owed: number;
  readonly repayments: Part[];
  readonly packs: readonly Pack[];
  readonly free: readonly Pack[];
  readonly zones: Record<string, OffsetTable>;
}

function hasUsage({ free }: Ledger, now: number): boolean {
  return Object.values(free).some(({ resetsAt, used }) => resetsAt > now && used > 0);
}

/** Reads one page of an account. Reserved units are left out, since the calls that hold them do not move with a backup. */
export const dumpAccount = defineCommand({
  name: 'dump',
  delivery: 'read',
  run(state: Ledger, rule: PackSettings, now, _cursor: string): Page {
    catchUp(state, rule, now);
    const repayments = structuredClone(state.repayments ?? []);
    const [reserved, reservedLate] = sumsById(state, state.packsWithFree(rule), heldParts(state, repayments));
    const rowOf = (pack: Pack): PackRow => {
      const held = pack.id !== FREE_PACK_ID || pack.per === rule.free?.per ? reserved.get(pack.id) : 0;
      const copy = { ...pack, used: Math.max(0, pack.used - (held ?? 0)) };
      carryLate(copy, reservedLate.get(pack.id) ?? 0);
      return rowOfPack(copy);
    };
    const ids = [...(state.ids?.keys() ?? [])];
    const archived = ids.flatMap((id) => state.findArchived(id, now) ?? []);
    const free = Object.values(state.free).filter(({ resetsAt }) => resetsAt > now);
    const owed = Math.max(0, state.owed - (reserved.get(DEBT_ID) ?? 0));
    return [
      '0',
      ids,
      [...(state.revokedEarly ?? [])],
      [...(state.successors ?? [])],
      archived.map(rowOf),
      [[...state.packs, ...free].map(rowOf), owed, repayments, state.name, state.firstOwedAt],
    ];
  },
});

/** Adds the ids and packs that the account does not know. */
function addPast(state: Ledger, { ended, spentPacks }: Past): void {
  for (const { id, isRevokedEarly, successor } of ended) {
    if (state.ids!.has(id)) continue;
    state.recordId(id);
    if (isRevokedEarly) state.recordRevokedEarly(id);
    if (successor) (state.successors ??= new Map()).set(id, successor);
  }
  for (const pack of spentPacks) if (!state.ids!.has(pack.id)) state.ids!.set(pack.id, pack);
}

/**
 * Writes an account that is not there, or that has only had calls since the data was lost, and keeps what those used
 * or owe. With `hasMore`, pages of `restorePast` must follow. Until the last of them the account counts as importing,
 * so that another import completes it and does not skip it.
 */
export const restoreAccount = defineCommand({
  name: 'restore',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, rule: PackSettings, now, account: SavedAccount, hasMore: boolean): number {
    const { origin, owed, packs, repayments } = account;
    const isPermanent = origin.hasIds || origin.firstOwedAt > 0 || owed > 0 || repayments.length > 0;
    catchUp(state, rule, now);
    if (hasMore && state.isImporting) return GRANTED;
    if (!state.takesBackup(origin) || (!isPermanent && hasUsage(state, now)))
      return packs.some(({ id, expiresAt }) => expiresAt > now && !state.ids!.has(id)) ? LACKS_PACKS : KNOWN;
    if (!state.pinned) state.firstOwedAt = origin.firstOwedAt;
    if (isPermanent) state.pin();
    for (const { id } of packs) state.recordId(id);
    Object.assign(state, {
      isImporting: hasMore,
      owed: Math.min(state.owed + owed, MAX_OWED),
      repayments: [...repayments, ...(state.repayments ?? [])].slice(-MAX_REPAYMENTS),
      name: isPermanent ? account.name : '',
      packs: [...packs],
    });
    for (const pack of account.free) {
      // A debtor's free pack pays for each period since the one in the backup.
      if ((pack.resetsAt <= now && owed === 0) || state.freePack(pack.per).resetsAt >= pack.resetsAt)
        continue;
      state.free[pack.per] = pack;
      state.expiresAt = Math.max(state.expiresAt, pack.resetsAt);
    }
    addPast(state, account);
    state.archiveSpent(rule);
    return GRANTED;
  },
});

/**
 * The result is 0, and nothing is written, if the account is not importing any more: it has been erased, or another
 * import has completed it.
 */
export const restorePast = defineCommand({
  name: 'restorePast',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, rule: PackSettings, now, past: Past, isLast: boolean): number {
    if (!state.isImporting) return 0;
    catchUp(state, rule, now);
    addPast(state, past);
    state.isImporting = !isLast;
    return 1;
  },
});

/** The result is the number of accounts that it erased. Only the ends of open leases stay, closed, until they pass. */
export const forgetAccount = defineCommand({
  name: 'forget',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, _rule, now): number {
    const existed = state.pinned || hasUsage(state, now) || state.keptUntil > now;
    const leaseEnds = [...(state.reserved?.keys() ?? [])].filter((leaseEnd) => leaseEnd > now);
    state.erase();
    state.reserved = new Map(leaseEnds.map((leaseEnd) => [leaseEnd, new Map()]));
    state.expiresAt = Math.max(0, ...leaseEnds);
    return Number(existed);
  },
});
