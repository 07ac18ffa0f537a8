import { lastPeerOf, RankCounts } from './ranks';

const MIN_LIMIT = 16;
const ADJUST_EVERY_MS = 500;
const IN_USE_MS = 2000;
/** A higher limit shows its effect only when the bodies have arrived, perhaps seconds later, so it rises slowly. */
const GROWTH_FACTOR = 1.1;

/**
 * Limits the calls that are waiting for their bodies during an overload. Such a call costs nothing when it is let
 * in, and cannot be stopped when its body arrives, so without this a slow body would be a way round the shedder.
 */
export class UploadLimit {
  #reachedAt = -Infinity;
  #limit = MIN_LIMIT;
  #waiting = 0;
  /** Only those that began to wait under overload, since no others are ranked by their subjects. */
  readonly #waitingByRank = new RankCounts();
  #adjustedAt = -Infinity;
  #wasOverrun = false;

  /** Counts a waiting call until the function that it returns is called. */
  add(rank: number, isOverloaded: boolean): () => void {
    const change = (by: number): void => {
      this.#waiting += by;
      if (isOverloaded) this.#waitingByRank.add(rank, by);
    };
    change(1);
    return () => change(-1);
  }

  /** Worse ranks are not counted, so that one subject's stalled uploads do not keep out those of the others. */
  hasRoom(rank: number): boolean {
    return this.#waitingByRank.upTo(lastPeerOf(rank)) < this.#limit;
  }

  /** Whether it has refused an upload of late. */
  isInUse(now: number): boolean {
    return now - this.#reachedAt < IN_USE_MS;
  }

  noteShed(now: number): void {
    this.#reachedAt = now;
  }

  /** An overload begins with room for as many as are waiting already. */
  reset(): void {
    this.#limit = Math.max(MIN_LIMIT, this.#waiting);
  }

  /** Halves the limit if far more work has started than the shedder would allow, and raises it if it is in use. */
  adjust(isOverrun: boolean, now: number): void {
    this.#wasOverrun ||= isOverrun;
    if (now - this.#adjustedAt < ADJUST_EVERY_MS) return;
    if (this.#wasOverrun) this.#limit = Math.max(MIN_LIMIT, this.#limit / 2);
    else if (this.isInUse(now)) this.#limit *= GROWTH_FACTOR;
    this.#wasOverrun = false;
    this.#adjustedAt = now;
  }
}
