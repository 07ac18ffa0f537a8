import type { Turn } from '../harness/scenario';
import type { DecisionCounts } from './listener';

export const NO_LIMITER = 'No limiter';
export const REFUSED = -1;
export const HOUR_MS = 3_600_000;

/** One interface for every library's limiter. `call` hands over the library's own promise, so a wrapper adds no cost. */
export interface Gate<Answer = unknown> {
  call(key: string): Promise<Answer>;
  /** What the answer says is left; `REFUSED` or less for a refusal. Throws if it was degraded. */
  left(answer: Answer): number;
  /** For a library that refuses by rejecting. */
  isRefusal?(error: unknown): boolean;
  /** For an approximate rule: how many of a key's calls may rightly have stopped counting. */
  mayHaveExpired?(calls: number): number;
  /** For Headgate: what its `decision` listener has counted. */
  reported?: DecisionCounts;
}

/** Calls per hour, a window that no turn outlasts. The peers also take another window. */
export interface Limit {
  limit: number;
  windowMs?: number;
}

/** Sets up a limiter. Limiters with different `name`s keep separate counts. */
export type Open = (turn: Turn, limit: Limit, name?: string) => Promise<Gate>;
