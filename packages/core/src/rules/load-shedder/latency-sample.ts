import { QUICK_MS, type Work } from './workload';

const LEAST_CALLS = 16;
const LEAST_SPAN_MS = 100;

/** The mean latency of the calls that start in a span of time. It waits for the slow ones among them. */
export class LatencySample {
  slowestMs = 0;
  readonly #pending = new Set<Work>();
  #taken = 0;
  #firstAt = 0;
  #lastAt = 0;
  #weights = 0;
  #weightedMs = 0;

  started(work: Work): void {
    if (this.#isFull) return;
    if (this.#taken++ === 0) this.#firstAt = work.startedAt;
    this.#lastAt = work.startedAt;
    this.#pending.add(work);
  }

  /** `latencyMs` is 0 for a call that is to be left out. */
  finished(work: Work, latencyMs: number): void {
    if (!this.#pending.delete(work)) return;
    // Quick calls weigh little, so that their share of the mix does not move the result.
    const weight = Math.min(latencyMs, QUICK_MS) ** 2;
    this.#weights += weight;
    this.#weightedMs += weight * latencyMs;
    this.slowestMs = Math.max(this.slowestMs, latencyMs);
  }

  /** Undefined until every call has finished or is a straggler. */
  meanMs(isStraggler: (work: Work) => boolean): number | undefined {
    if (!this.#isFull) return undefined;
    for (const work of this.#pending) if (!isStraggler(work)) return undefined;
    return this.#weightedMs / this.#weights;
  }

  get #isFull(): boolean {
    return this.#taken >= LEAST_CALLS && this.#lastAt - this.#firstAt >= LEAST_SPAN_MS && this.#weights > 0;
  }
}
