import { END_OF_TIME } from '../../../constants';
import { defineCommand } from '../../../model/command';
import { note } from '../books/postings';
import { close, closeById, loadLines } from '../books/statements';
import { periodEnd } from '../calendar/periods';
import type { OffsetTable } from '../calendar/time-zones';
import {
  DEBT_ID,
  FULL,
  GRANTED,
  KNOWN,
  LAST_PRIORITY,
  LEAVES_GAP,
  MAX_LIVE_PACKS,
  MAX_OWED,
  MAX_PACK_LIMIT,
  NO_CEILING,
  NOT_RECLAIMABLE,
  NOTHING_TO_REPLACE,
  START_TOLERANCE_MS,
} from '../constants';
import { allowanceOf } from './allowance';
import { insert, isUsedUp, type Ledger, type Pack, type PackSettings } from './ledger';
import { type PackRow, rowOfPack } from './pack-terms';
import { inSpendingOrder, renewDue } from './spending';
import { catchUp, status, usedAt } from './standing';
import { type Crossing, markReached, takeCrossings } from './thresholds';

export type NewPack = Omit<Pack, 'resetsAt' | 'notified' | 'carried' | 'priority'> & { priority?: number };

/** What a grant needs besides the pack. */
export interface GrantExtras {
  /** The account as JSON if its key holds only a hash, and otherwise empty. */
  readonly name: string;
  readonly replaces?: string;
  /** Whether the pack renews when the one that it replaces would have, if their periods are equal. */
  readonly keepsSchedule?: boolean;
  /** The UTC offsets of the pack's own time zone, if it has one. */
  readonly offsets?: OffsetTable;
}

export type BalanceRow = [
  limit: number,
  remaining: number,
  resetMs: number,
  owed: number,
  live: PackRow[],
  upcoming: PackRow[],
];

/** Records the id, and ends its pack if there is one. */
function remove(state: Ledger, now: number, id: string): Pack | undefined {
  state.unarchive(id, now);
  state.recordId(id);
  const at = state.packs.findIndex((pack) => pack.id === id);
  return at < 0 ? undefined : state.packs.splice(at, 1)[0];
}

/** As `remove`, for a pack whose usage goes into a statement and not to a successor. */
function revoke(state: Ledger, rule: PackSettings, now: number, id: string): Pack | undefined {
  closeById(state, rule, now, id);
  const pack = remove(state, now, id);
  if (pack) note(state, rule, now, 'revoke', '', [[id, 0, 0]], []);
  return pack;
}

/** The pack with the terms that it does not give itself, from the one that it replaces or by default. */
function inherit(given: NewPack, replaced: Pack | undefined, keepsSchedule = false): Pack {
  const { anniversary, timeZone } = keepsSchedule && replaced?.per === given.per ? replaced : given;
  const isUnlimited = given.limit === NO_CEILING;
  const pack: Pack = {
    ...given,
    anniversary,
    timeZone: given.timeZone ?? timeZone,
    priority: given.priority ?? (replaced?.priority || (isUnlimited ? LAST_PRIORITY : 0)),
    rollover: undefined,
    resetsAt: 0,
  };
  const [rollover, carried] = [given.rollover ?? replaced?.rollover ?? 0, replaced?.carried ?? 0];
  if (isUnlimited || rollover + carried === 0) return pack;
  if (pack.per === 'total') return { ...pack, limit: Math.min(pack.limit + carried, MAX_PACK_LIMIT) };
  return { ...pack, limit: pack.limit + carried, rollover, carried };
}

/** Whether the account would have neither pack for a time. */
function leavesGap(pack: NewPack, replaced: Pack, now: number): boolean {
  return pack.expiresAt <= now || pack.startsAt > Math.max(now + START_TOLERANCE_MS, replaced.startsAt);
}

export const grantPack = defineCommand({
  name: 'grant',
  isDurable: true,
  delivery: 'write',
  run(
    state: Ledger,
    rule: PackSettings,
    now,
    given: NewPack,
    extras: GrantExtras,
  ): [result: number, Crossing[]] {
    const isKnown = state.ids?.has(given.id);
    if (isKnown && !(extras.replaces && state.revokedEarly?.delete(given.id))) return [KNOWN, []];
    catchUp(state, rule, now);
    const { replaces } = extras;
    const live = state.packs.find(({ id }) => id === replaces);
    const replaced = live ?? (replaces ? state.findArchived(replaces, now) : undefined);
    if (isKnown) {
      // Had the grant come before its revocation, it would have ended the old pack.
      if (replaced && !leavesGap(given, replaced, now)) revoke(state, rule, now, replaced.id);
      return [KNOWN, []];
    }
    if (replaces && !replaced) return [NOTHING_TO_REPLACE, []];
    if (replaced && leavesGap(given, replaced, now)) return [LEAVES_GAP, []];
    if (given.expiresAt > now && !live && state.packs.length >= MAX_LIVE_PACKS) return [FULL, []];

    state.recordId(given.id);
    state.name ||= extras.name;
    const pack = inherit(given, replaced, extras.keepsSchedule);
    pack.resetsAt = periodEnd(
      pack,
      rule,
      replaced ? Math.max(now, Math.min(pack.startsAt, now + START_TOLERANCE_MS)) : now,
    );
    // Usage that comes with the grant was not charged here, so it announces nothing.
    markReached(rule, pack, pack.used);
    if (replaced) remove(state, now, replaced.id);
    if (replaced && replaced.resetsAt > now) {
      pack.used += replaced.used;
      if (rule.thresholds && isUsedUp(pack) && pack.limit > 0) pack.notified ??= 0;
      state.recordSuccessor(replaced, pack);
    } else if (replaced) {
      close(state, rule, now, replaced);
    }
    if (pack.expiresAt > now) insert(state.packs, pack);
    note(state, rule, now, 'grant', '', [[pack.id, allowanceOf(pack), 0]], []);
    catchUp(state, rule, now);
    const crossings = takeCrossings(state, rule, now);
    state.archiveSpent(rule);
    return [GRANTED, crossings];
  },
});

/**
 * Moves what an ended `total` pack has paid for from its statement to the debt, where refunds follow it. That leaves
 * nothing for a second time. The statement of a pack that `hasJustEnded` was never read, and so needs no revision.
 */
function reclaim(state: Ledger, rule: PackSettings, now: number, id: string, hasJustEnded: boolean): boolean {
  const line = loadLines(state, id, now).find(({ resetsAt }) => resetsAt === END_OF_TIME);
  if (!line?.used) return false;
  // Periods that ended before there was a debt must not pay it.
  renewDue(state, rule, now);
  state.owed = Math.min(MAX_OWED, state.owed + line.used);
  Object.assign(line, { used: 0, stated: hasJustEnded ? 0 : line.stated });
  state.recordSuccessor({ id, resetsAt: END_OF_TIME }, { id: DEBT_ID, resetsAt: 0 });
  catchUp(state, rule, now);
  return true;
}

/** The result is 1 if it ended a pack or reclaimed units, and otherwise 0 or `NOT_RECLAIMABLE`. */
export const revokePack = defineCommand({
  name: 'revoke',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, rule: PackSettings, now, id: string, name: string, reclaims: boolean): number {
    catchUp(state, rule, now);
    if (reclaims && state.packs.some((pack) => pack.id === id && pack.per !== 'total'))
      return NOT_RECLAIMABLE;
    state.name ||= name;
    if (!state.ids?.has(id)) state.recordRevokedEarly(id);
    const hasEnded = revoke(state, rule, now, id) !== undefined;
    return Number((reclaims && reclaim(state, rule, now, id, hasEnded)) || hasEnded);
  },
});

export const readBalance = defineCommand({
  name: 'balance',
  delivery: 'read',
  run(state: Ledger, rule: PackSettings, now): BalanceRow {
    catchUp(state, rule, now);
    const { limit, remaining, resetMs } = status(state, rule, now);
    const live = inSpendingOrder(state, rule, now).map((pack) =>
      rowOfPack({ ...pack, used: usedAt(pack, now), resetsAt: periodEnd(pack, rule, now) }),
    );
    const upcoming = state.packs.filter(({ startsAt }) => startsAt > now).map(rowOfPack);
    return [limit, remaining, resetMs, state.owed, live, upcoming];
  },
});

/** Stores a zone's offsets with the account. The twin has nothing to do, since it asks `Intl`. */
export const storeZone = defineCommand({
  name: 'zone',
  delivery: 'write',
  run(_state, _rule, _now, _name: string, _offsets: OffsetTable): void {},
});
