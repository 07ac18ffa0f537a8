import { MAX_ALLOTMENT_MS, SHARES_OF_WHAT_IS_LEFT } from './constants';

/** How much of the highest recent use is still remembered at the next grant. */
const DECAY = 0.9;

/**
 * Estimates what other processes will use of a subject's limit while an allotment lasts, which its holder cannot hear of.
 * It goes by how far what is left fell from one grant to the next, beyond this process's own calls. So it is 0 for a
 * process that is alone.
 */
export class UseByOthers {
  /** What would be left now if nobody else had called since the latest grant. */
  #leftIfAlone = -Infinity;
  #grantedAt = 0;
  #highest = 0;

  countOwn(cost: number): void {
    this.#leftIfAlone -= cost;
  }

  /** Told when this process changes what is left other than by a call. */
  startAfresh(): void {
    this.#leftIfAlone = -Infinity;
  }

  /** Takes what was left at a grant, and returns how much of that the others may use: twice their most of late. */
  estimateAt(remaining: number, now: number): number {
    const lives = Math.max(1, (now - this.#grantedAt) / MAX_ALLOTMENT_MS);
    this.#highest = Math.max((this.#leftIfAlone - remaining) / lives, DECAY * this.#highest);
    this.#leftIfAlone = remaining;
    this.#grantedAt = now;
    return Math.round(Math.min(2 * this.#highest, remaining / SHARES_OF_WHAT_IS_LEFT));
  }
}
