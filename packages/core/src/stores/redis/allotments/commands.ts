// The commands of allotment-commands.lua. They have no twins, since a memory store needs no allotments.
import type { StoredCharge } from '../../../model/hold';
import type { RedisCommand } from '../protocol/command-batch';

/** On what terms an allotment is asked for. */
export interface AllotmentTerms {
  readonly lifeMs: number;
  /** How long after its end it may be settled, before it counts as spent in full. */
  readonly graceMs: number;
  /** For how long after its end its units can count. Without it, they and the allotment end with the rule's window. */
  readonly keptMs: number | undefined;
}

/** `remaining` is what was left for this process, the allotment included. The last is Redis's time. */
export type Granted = [units: number, lifeMs: number, remaining: number, resetMs: number, grantedAt: number];

const ALLOT = { name: 'allot', delivery: 'write' } as const;
const SETTLE = { name: 'settle', delivery: 'release' } as const;
const RECALL = { name: 'recall', delivery: 'report' } as const;

/** Sets aside up to `wanted` units under a new id. The result is 0 if there are none to be had. */
export function allot(id: number, wanted: number, terms: AllotmentTerms): RedisCommand<Granted | 0> {
  return { type: ALLOT, args: [id, wanted, terms] };
}

/** Ends an allotment, and charges what was spent of it. The result is 0 if that is nothing, or no longer counts. */
export function settle(id: number, spent: number): RedisCommand<StoredCharge | 0> {
  return { type: SETTLE, args: [id, spent] };
}

/** Grants no new allotment for a moment, so that a call which waits for those that are out gets its turn. */
export function recall(): RedisCommand<0> {
  return { type: RECALL, args: [] };
}
