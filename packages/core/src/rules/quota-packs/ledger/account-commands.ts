import { defineCommand } from '../../../model/command';
import { type PackPeriod, periodEnd } from '../calendar/periods';
import type { OffsetTable } from '../calendar/time-zones';
import {
  FULL,
  GRANTED,
  KNOWN,
  LEAVES_GAP,
  MAX_LIVE_PACKS,
  NOTHING_TO_REPLACE,
  START_TOLERANCE_MS,
} from '../constants';
import { insert, isUsedUp, type Ledger, type Pack, type PackSettings } from './ledger';
import { inSpendingOrder } from './spending';
import { catchUp, status, usedAt } from './standing';
import { cross, type Crossing, mark } from './thresholds';

export type NewPack = Omit<Pack, 'resetsAt' | 'notified'>;

/** What a grant needs besides the pack. */
export interface GrantExtras {
  /** As in `Ledger`. */
  readonly name: string;
  readonly replaces?: string;
  /** Whether the pack renews when the one that it replaces would have, if their periods are equal. */
  readonly keepsSchedule?: boolean;
  /** Those of the pack's own zone. */
  readonly offsets?: OffsetTable;
}

/** A pack as a balance lists it. */
export type PackRow = [id: string, limit: number, per: PackPeriod, used: number, start: number, end: number];
type BalanceRow = [limit: number, remaining: number, resetMs: number, owed: number, packs: PackRow[]];

/** Records the id, and ends its pack if there is one. */
function remove(state: Ledger, now: number, id: string): Pack | undefined {
  state.takeBack(id, now);
  state.remember(id);
  const at = state.packs.findIndex((pack) => pack.id === id);
  return at < 0 ? undefined : state.packs.splice(at, 1)[0];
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
    if (state.ids?.has(given.id)) return [KNOWN, []];
    catchUp(state, rule, now);
    const { replaces } = extras;
    const listed = state.packs.find(({ id }) => id === replaces);
    const old = listed ?? (replaces ? state.setAside(replaces, now) : undefined);
    if (replaces && !old) return [NOTHING_TO_REPLACE, []];
    if (old && (given.expiresAt <= now || given.startsAt > Math.max(now + START_TOLERANCE_MS, old.startsAt)))
      return [LEAVES_GAP, []];
    if (given.expiresAt > now && !listed && state.packs.length >= MAX_LIVE_PACKS) return [FULL, []];

    state.remember(given.id);
    state.name ||= extras.name;
    const { anniversary, timeZone } = extras.keepsSchedule && old?.per === given.per ? old : given;
    const pack: Pack = { ...given, anniversary, timeZone: given.timeZone ?? timeZone, resetsAt: 0 };
    pack.resetsAt = periodEnd(
      pack,
      rule,
      old ? Math.max(now, Math.min(pack.startsAt, now + START_TOLERANCE_MS)) : now,
    );
    // Usage that comes with the grant was not charged here, so it announces nothing.
    mark(rule, pack, pack.used);
    if (old) remove(state, now, old.id);
    if (old && old.resetsAt > now) {
      pack.used += old.used;
      if (rule.thresholds && isUsedUp(pack) && pack.limit > 0) pack.notified ??= 0;
      state.noteHeir(old, pack);
    }
    if (pack.expiresAt > now) insert(state.packs, pack);
    catchUp(state, rule, now);
    const crossings = cross(state, rule, now);
    state.setAsideSpent(rule);
    return [GRANTED, crossings];
  },
});

/** The result is the number of packs that it ended. */
export const revokePack = defineCommand({
  name: 'revoke',
  isDurable: true,
  delivery: 'write',
  run(state: Ledger, rule: PackSettings, now, id: string, name: string): number {
    catchUp(state, rule, now);
    state.name ||= name;
    return remove(state, now, id) ? 1 : 0;
  },
});

export const readBalance = defineCommand({
  name: 'balance',
  delivery: 'read',
  run(state: Ledger, rule: PackSettings, now): BalanceRow {
    catchUp(state, rule, now);
    const { ruleValue: limit, remaining, resetMs } = status(state, rule, now);
    const rowOf = (pack: Pack): PackRow => [
      pack.id,
      pack.limit,
      pack.per,
      usedAt(pack, now),
      pack.startsAt,
      pack.expiresAt,
    ];
    return [limit, remaining, resetMs, state.owed, inSpendingOrder(state, rule, now).map(rowOf)];
  },
});

/** Stores a zone's offsets with the account. The twin has nothing to do, since it asks `Intl`. */
export const storeZone = defineCommand({
  name: 'zone',
  delivery: 'write',
  run(_state, _rule, _now, _name: string, _offsets: OffsetTable): void {},
});
