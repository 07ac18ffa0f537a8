import { defineCommand } from '../../../model/command';
import type { OffsetTable } from '../calendar/time-zones';
import { DEBT_ID, FREE_PACK_ID, GRANTED, KNOWN } from '../constants';
import { carryLate } from '../ledger/allowance';
import type { Ledger, Pack, PackSettings } from '../ledger/ledger';
import { type PackRow, rowOfPack } from '../ledger/pack-terms';
import { heldParts, sumsById } from '../ledger/reservations';
import { catchUp } from '../ledger/standing';

/** Some of an account's ids. The last page has the cursor `'0'`, and the live packs, the debt and the name too. */
export type Page = [
  cursor: string,
  ids: string[],
  packs: PackRow[],
  owed: number,
  name: string,
  revokedEarly: string[],
];

/** An account as a backup has it. `packs` are in the ledger's order, and `ids` include theirs. */
export interface SavedAccount {
  readonly name: string;
  readonly owed: number;
  readonly ids: readonly string[];
  /** Those of `ids` that were revoked before they were granted. */
  readonly revokedEarly: readonly string[];
  readonly packs: readonly Pack[];
  readonly free: readonly Pack[];
  readonly zones: Record<string, OffsetTable>;
}

/** Part of what a large account has apart from its balance. */
export interface HistoryPage {
  readonly endedIds: readonly string[];
  readonly areRevokedEarly?: boolean;
  readonly spentPacks: readonly Pack[];
  readonly isLast: boolean;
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
    const [reserved, reservedLate] = sumsById(state, state.packsWithFree(rule), heldParts(state));
    const ids = [...(state.ids?.keys() ?? [])];
    const free = Object.values(state.free).filter(({ resetsAt }) => resetsAt > now);
    const rows = [...ids.flatMap((id) => state.findArchived(id, now) ?? []), ...state.packs, ...free].map(
      (pack) => {
        const held = pack.id !== FREE_PACK_ID || pack.per === rule.free?.per ? reserved.get(pack.id) : 0;
        const copy = { ...pack, used: Math.max(0, pack.used - (held ?? 0)) };
        carryLate(copy, reservedLate.get(pack.id) ?? 0);
        return rowOfPack(copy);
      },
    );
    const owed = Math.max(0, state.owed - (reserved.get(DEBT_ID) ?? 0));
    return ['0', ids, rows, owed, state.name, [...(state.revokedEarly ?? [])]];
  },
});

/**
 * Writes an account that is not there, or that has only used the free pack since the data was lost. With `hasHistory`,
 * pages of `restoreHistory` must follow. Until the last of them the account counts as importing, so that another import
 * completes it and does not skip it.
 */
export const restoreAccount = defineCommand({
  name: 'restore',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, rule: PackSettings, now, account: SavedAccount & { hasHistory: boolean }): number {
    const isPermanent = account.ids.length > 0 || account.owed > 0 || account.hasHistory;
    catchUp(state, rule, now);
    if (account.hasHistory && state.isImporting) return GRANTED;
    if (state.pinned || (!isPermanent && hasUsage(state, now))) return KNOWN;
    if (isPermanent) state.pin();
    for (const id of account.ids) state.recordId(id);
    for (const id of account.revokedEarly) state.recordRevokedEarly(id);
    Object.assign(state, {
      isImporting: account.hasHistory,
      owed: account.owed,
      name: isPermanent ? account.name : '',
      packs: [...account.packs],
    });
    for (const pack of account.free) {
      if (pack.resetsAt <= now || state.freePack(pack.per).resetsAt > now) continue;
      state.free[pack.per] = pack;
      state.expiresAt = Math.max(state.expiresAt, pack.resetsAt);
    }
    state.archiveSpent(rule);
    return GRANTED;
  },
});

/**
 * Adds the ids and packs that the account does not know. The result is 0, and nothing is written, if the account is not
 * importing any more: it has been erased, or another import has completed it.
 */
export const restoreHistory = defineCommand({
  name: 'restoreHistory',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, _rule, _now, { endedIds, areRevokedEarly, spentPacks, isLast }: HistoryPage): number {
    if (!state.isImporting) return 0;
    const ids = state.ids!;
    for (const id of endedIds) {
      if (ids.has(id)) continue;
      ids.set(id, undefined);
      if (areRevokedEarly) state.recordRevokedEarly(id);
    }
    for (const pack of spentPacks) if (!ids.has(pack.id)) ids.set(pack.id, pack);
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
