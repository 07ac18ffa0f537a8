import { GENERATIONS } from '../../constants';
import type { Algorithm, State } from '../../model/algorithm';
import { exactOrEndless } from '../../model/answer';
import { defineCommand } from '../../model/command';
import type { StoredCharge } from '../../model/hold';
import { blocksOf, fill, type LuaModule } from '../../model/lua';
import type { RateCommands } from '../../model/rule';
import { MAX_USAGE } from './constants';
import lua from './meter.generated';

export interface RateSettings {
  readonly limit: number;
  readonly window: number;
}

/**
 * How usage rises and falls under one rate algorithm. `used` and `waitUntil` change nothing.
 * `now` may be earlier than a stored time, which must then stand in for it.
 */
export interface Meter<S extends State, R extends RateSettings = RateSettings> {
  /** The four functions below in Lua, as meter.lua describes. The file's name is in stored ids, so it never changes. */
  readonly lua: LuaModule;
  /** `'both'` if the Lua also uses a key of its own. */
  readonly storage?: 'record' | 'both';
  /** Whether the wait until usage next falls is the same however much has just been charged. */
  readonly resetIgnoresCost?: boolean;
  /** The settings whose change starts the count afresh. Default: the window. */
  variant?(rule: R): readonly (number | string)[];
  /** The span that the limit refers to, after twice which no usage within the limit is left. Default: the window. */
  windowMs?(rule: R): number;
  /** The settings under another limit, if more than the limit has to change. */
  withLimit?(rule: R, limit: number): R;
  blank(): S;
  /** The usage that counts now. */
  used(state: S, rule: R, now: number): number;
  /** Milliseconds until usage has fallen to `keep`, which is below the present usage. */
  waitUntil(state: S, rule: R, now: number, keep: number): number;
  /** Adds usage, sets `expiresAt` to when none is left, and returns the time that it was charged to. */
  charge(state: S, rule: R, now: number, amount: number): number;
  /** Takes back usage charged at `chargedAt`, if it still counts. */
  refund(state: S, rule: R, now: number, chargedAt: number, amount: number): void;
}

/** A receipt packs two numbers into one: the state's generation, and how far `chargedAt` is ahead of `now`. */
function receiptOf(state: State, now: number, chargedAt: number): number {
  return state.generation + GENERATIONS * (chargedAt - now);
}

/** Turns a meter into a rate algorithm. */
export function meterAlgorithm<S extends State, R extends RateSettings>(meter: Meter<S, R>): Algorithm<S, R> {
  const blocks = { ...blocksOf(lua), ...blocksOf(meter.lua) };
  const expand = (code: string): string => (fill(code, blocks) === code ? code : expand(fill(code, blocks)));
  return {
    lua: { ...meter.lua, source: expand(blocks.MODULE) },
    storage: meter.storage ?? 'record',
    inline: { lua: expand(blocks.INLINE), resetIgnoresCost: meter.resetIgnoresCost ?? false },
    variant: meter.variant ?? (({ window }) => [window]),
    blank: meter.blank,
    check(state, rule, now, cost): number {
      const keep = rule.limit - cost;
      if (keep < 0) return Infinity;
      if (cost === 0 || meter.used(state, rule, now) <= keep) return 0;
      return exactOrEndless(meter.waitUntil(state, rule, now, keep));
    },
    commit: (state, rule, now, cost) => receiptOf(state, now, meter.charge(state, rule, now, cost)),
    status(state, rule, now) {
      const used = Math.min(meter.used(state, rule, now), rule.limit);
      const resetMs = used === 0 ? 0 : exactOrEndless(meter.waitUntil(state, rule, now, used - 1));
      return { remaining: rule.limit - used, resetMs };
    },
  };
}

/** Whether a later charge ends together with an earlier one. A meter shows that by itself, with settings of its own kind. */
export function endsAllAtOnce<S extends State, R extends RateSettings>(
  meter: Meter<S, R>,
  anySettings: R,
): boolean {
  const rule = { ...anySettings, limit: 10, window: 1000 };
  const state = meter.blank();
  for (const now of [0, 1]) meter.charge(state, rule, now, 1);
  return meter.waitUntil(state, rule, 1, 0) === meter.waitUntil(state, rule, 1, 1);
}

export function meterCommands<S extends State, R extends RateSettings>(meter: Meter<S, R>): RateCommands {
  return {
    charge: defineCommand({
      name: 'charge',
      delivery: 'adjustment',
      effect: (_result, _rule, amount) => ({ addedUsage: amount }),
      run(state: S, rule: R, now, amount: number): StoredCharge {
        const cost = Math.min(amount, MAX_USAGE - meter.used(state, rule, now));
        return [receiptOf(state, now, meter.charge(state, rule, now, cost)), now];
      },
    }),
    refund: defineCommand({
      name: 'refund',
      delivery: 'adjustment',
      effect: (_result, _rule, _receipt, _decidedAt, from, to) => ({ addedUsage: to - from }),
      run(state: S, rule: R, now, receipt: number, decidedAt: number, from: number, to: number): unknown {
        if (state.expiresAt <= now || receipt % GENERATIONS !== state.generation) return;
        meter.refund(state, rule, now, decidedAt + Math.floor(receipt / GENERATIONS), from - to);
      },
    }),
    restore: defineCommand({
      name: 'restore',
      delivery: 'write',
      run(state: S, rule: R, _now, used: number, resetMs: number, seenAt: number): void {
        // The oldest unit is placed so that it stops counting when it does in Redis. The others may be as new as the answer.
        meter.charge(state, rule, Math.max(0, seenAt + Math.min(0, resetMs - rule.window)), 1);
        const missing = used - meter.used(state, rule, seenAt);
        if (missing > 0) meter.charge(state, rule, seenAt, missing);
      },
    }),
  };
}
