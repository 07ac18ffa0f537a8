import type { Algorithm, LuaModule, State, Status } from '../algorithm';

/** A 16-bit prime, so that no round span of time repeats a generation. A receipt holds one, and above it how far the charge was ahead of the clock. */
export const GENERATIONS = 65521;

/** An overdraft stops here, about 140 times the largest limit, so that usage fits its stored field. */
const MAX_USAGE = 2 ** 47;

export interface RateSettings {
  readonly limit: number;
  readonly window: number;
}

/**
 * How usage rises and falls under one rate algorithm. `used` and `waitUntil` change nothing.
 * `now` may be earlier than a stored time, which must then stand in for it.
 */
export interface Meter<S extends State, R extends RateSettings = RateSettings> {
  readonly lua: LuaModule;
  readonly storage?: 'record' | 'both';
  readonly resetIgnoresCost?: boolean;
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

function exactOrEndless(waitMs: number): number {
  return waitMs < 2 ** 53 ? waitMs : Infinity;
}

/** Turns a meter into a rate algorithm. */
export function meterAlgorithm<S extends State, R extends RateSettings>(meter: Meter<S, R>): Algorithm<S, R> {
  function commit(state: S, rule: R, now: number, cost: number): number {
    return state.generation + GENERATIONS * (meter.charge(state, rule, now, cost) - now);
  }

  return {
    lua: meter.lua,
    storage: meter.storage,
    resetIgnoresCost: meter.resetIgnoresCost,
    blank: meter.blank,
    check(state: S, rule: R, now: number, cost: number): number {
      const keep = rule.limit - cost;
      if (keep < 0) return Infinity;
      if (cost === 0 || meter.used(state, rule, now) <= keep) return 0;
      return exactOrEndless(meter.waitUntil(state, rule, now, keep));
    },
    commit,
    status(state: S, rule: R, now: number, into: Status): void {
      const used = Math.min(meter.used(state, rule, now), rule.limit);
      into.remaining = rule.limit - used;
      into.resetMs = used === 0 ? 0 : exactOrEndless(meter.waitUntil(state, rule, now, used - 1));
    },
    commands: {
      charge(state: S, rule: R, now: number, amount: number): [receipt: number, decidedAt: number] {
        const cost = Math.min(amount, MAX_USAGE - meter.used(state, rule, now));
        return [commit(state, rule, now, cost), now];
      },
      refund(
        state: S,
        rule: R,
        now: number,
        receipt: number,
        decidedAt: number,
        from: number,
        to: number,
      ): void {
        if (state.expiresAt > now && receipt % GENERATIONS === state.generation) {
          meter.refund(state, rule, now, decidedAt + Math.floor(receipt / GENERATIONS), from - to);
        }
      },
    },
  };
}
