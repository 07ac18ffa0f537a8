import type { Congestion } from './latency-trend';
import type { Span } from './workload';

/** The sample starts behind this share of the calls that the latest cohort did. A queue makes it as much faster. */
const LOAD_SHARE = 0.6;
/** A sampled call is faster if it takes less than this share of the cohort's median. */
const FASTER_SHARE = 0.95;
/** The sample is the calls that start within this share of a latency, and at least this many. */
const SAMPLE_LATENCY_SHARE = 0.1;
const MIN_SAMPLE = 10;
/** A call that takes less than this share of the cohort's latency is on another route, and is left out. */
const OTHER_ROUTE_SHARE = 0.25;
/** While the sample is under way, the running calls may grow by this factor. */
const GROWTH_FACTOR = 1.3;

/**
 * Tells a queue from a dependency that is merely getting slower. The two look alike until load is taken off, so it
 * holds calls back just long enough to start a sample behind fewer others. Only a queue makes that sample faster.
 */
export class QueueCheck {
  readonly #otherRouteMs: number;
  readonly #fasterMs: number;
  readonly #sampleLimit: number;
  readonly #pending = new Set<Span>();
  #faster = 0;
  #slower = 0;
  #firstStartAt: number | undefined;
  #lastStartAt = 0;
  #isSampleFull = false;

  constructor(private readonly congestion: Congestion) {
    const { cohort, servedPerMs } = congestion;
    const { latencyMs, latencies } = cohort;
    this.#otherRouteMs = OTHER_ROUTE_SHARE * latencyMs;
    const affected = latencies.filter((each) => each >= this.#otherRouteMs);
    this.#fasterMs = FASTER_SHARE * affected[Math.floor(affected.length / 2)];
    // The calls that have yet to finish are the slowest, so they are affected too.
    const affectedShare = 1 - (latencies.length - affected.length) / cohort.measurable;
    // By Little's law. The cohort's own count includes calls on other routes, and to hold those back shortens no queue.
    const affectedRunning = servedPerMs * latencyMs * affectedShare;
    this.#sampleLimit = Math.max(MIN_SAMPLE, LOAD_SHARE * Math.min(cohort.running, affectedRunning));
  }

  /** How many calls may run. Calls that start after the sample cannot delay it in a queue, so they are let in. */
  get limit(): number {
    return Math.ceil(this.#isSampleFull ? GROWTH_FACTOR * this.congestion.running : this.#sampleLimit);
  }

  started(span: Span): void {
    if (this.#isSampleFull || span.running > this.limit) return;
    this.#firstStartAt ??= span.startedAt;
    this.#lastStartAt = span.startedAt;
    this.#pending.add(span);
    this.#isSampleFull =
      this.#pending.size + this.#faster + this.#slower >= MIN_SAMPLE &&
      this.#lastStartAt - this.#firstStartAt >= SAMPLE_LATENCY_SHARE * this.#fasterMs;
  }

  finished(span: Span, latencyMs: number): void {
    if (!this.#pending.delete(span)) return;
    if (latencyMs >= this.#fasterMs) this.#slower++;
    else if (latencyMs >= this.#otherRouteMs) this.#faster++;
  }

  /** Whether at least half of the sample was faster. Undefined until that is known. */
  foundQueue(now: number): boolean | undefined {
    if (!this.#isSampleFull) return undefined;
    if (this.#faster >= this.#slower + this.#pending.size) return true;
    return now - this.#lastStartAt >= this.#fasterMs ? false : undefined;
  }
}
