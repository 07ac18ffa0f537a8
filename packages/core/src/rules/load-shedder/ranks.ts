import { ownCopy } from '../../values/key-text';
import { PRIORITIES } from './priorities';

/** Subjects are told apart by how much they send, in steps of a factor of two. */
const WEIGHTS = 12;
/** How many ranks there are. Rank 0 is served first and shed last. */
export const RANKS = PRIORITIES.length * WEIGHTS;

const PERIOD_MS = 1000;
const MAX_SUBJECTS = 10_000;

/** The best rank that a priority has. */
export function firstRankOf(priority: number): number {
  return priority * WEIGHTS;
}

export function priorityOf(rank: number): number {
  return Math.floor(rank / WEIGHTS);
}

/** Ranks calls by priority, and within one by what their subject has sent in the last second or two. */
export class Ranking {
  #current = new Map<string, number>();
  #previous = new Map<string, number>();
  #periodStart = -Infinity;

  /** Counts a call and gives its rank. A crowd of subjects ends a period early, which keeps the memory bounded. */
  rank(priority: number, subjectKey: string, now: number): number {
    const elapsed = now - this.#periodStart;
    if (elapsed >= PERIOD_MS || this.#current.size >= MAX_SUBJECTS) {
      this.#previous = elapsed < 2 * PERIOD_MS ? this.#current : new Map();
      this.#current = new Map();
      this.#periodStart = now;
    }
    const count = (this.#current.get(subjectKey) ?? 0) + 1;
    this.#current.set(count === 1 ? ownCopy(subjectKey) : subjectKey, count);
    const sent = count + (this.#previous.get(subjectKey) ?? 0);
    return firstRankOf(priority) + Math.min(WEIGHTS - 1, Math.floor(Math.log2(sent)));
  }
}
