import { RANKS } from './ranks';

/** What stands in a `RankedQueue`. */
export interface Queued {
  readonly rank: number;
  readonly queuedAt: number;
}

/** Calls by rank, each rank in the order of arrival. */
export class RankedQueue<T extends Queued> {
  size = 0;
  readonly #byRank: T[][] = Array.from({ length: RANKS }, () => []);

  add(call: T): void {
    this.#byRank[call.rank].push(call);
    this.size++;
  }

  /** The call must be in the queue. */
  delete(call: T): void {
    const calls = this.#byRank[call.rank];
    if (calls[0] === call) calls.shift();
    else calls.splice(calls.lastIndexOf(call), 1);
    this.size--;
  }

  /** The oldest or the newest call of the best rank. */
  best(end: 'oldest' | 'newest'): T | undefined {
    return this.#byRank.find((calls) => calls.length > 0)?.at(end === 'oldest' ? 0 : -1);
  }

  /** The oldest call of the worst rank. */
  get worst(): T | undefined {
    return this.#byRank.findLast((calls) => calls.length > 0)?.[0];
  }

  get oldest(): T | undefined {
    let oldest: T | undefined;
    for (const calls of this.#byRank)
      if (calls.length > 0 && (!oldest || calls[0].queuedAt < oldest.queuedAt)) oldest = calls[0];
    return oldest;
  }
}
