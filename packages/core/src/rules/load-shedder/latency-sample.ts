import { QUICK_MS, type Span } from './workload';

const MIN_CALLS = 16;
/** Under a tiny limit a sample needs only this many times the limit, since a probe leaves capacity idle while it lasts. */
const MAX_ROUNDS = 6;
const MIN_PERIOD_MS = 100;

/** What a sample has found. */
export interface Latencies {
  readonly meanMs: number;
  /** The mean with each call weighted by its latency. It follows the slowest route, even if few calls take that. */
  readonly slowMeanMs: number;
  readonly slowestMs: number;
}

/** The latencies of the calls that start in a short period. It waits for the slow ones among them. */
export class LatencySample {
  readonly #pending = new Set<Span>();
  #taken = 0;
  #firstStartAt = 0;
  #lastStartAt = 0;
  #totalWeight = 0;
  #weightedMs = 0;
  #weightedSquares = 0;
  #slowestMs = 0;

  /** `limit` is how many calls may run at once meanwhile. */
  constructor(private readonly limit: number) {}

  started(span: Span): void {
    if (this.#isFull) return;
    if (this.#taken++ === 0) this.#firstStartAt = span.startedAt;
    this.#lastStartAt = span.startedAt;
    this.#pending.add(span);
  }

  /** `latencyMs` is 0 for a span that was not measured. Another then takes its place in the sample. */
  finished(span: Span, latencyMs: number): void {
    if (!this.#pending.delete(span)) return;
    if (latencyMs === 0) this.#taken--;
    // Quick calls weigh little, so that their share of the mix does not move the result.
    const weight = Math.min(latencyMs, QUICK_MS) ** 2;
    this.#totalWeight += weight;
    this.#weightedMs += weight * latencyMs;
    this.#weightedSquares += weight * latencyMs ** 2;
    this.#slowestMs = Math.max(this.#slowestMs, latencyMs);
  }

  /** Undefined until every call has finished or is a straggler. */
  result(isStraggler: (span: Span) => boolean): Latencies | undefined {
    if (!this.#isFull) return undefined;
    for (const span of this.#pending) if (!isStraggler(span)) return undefined;
    return {
      meanMs: this.#weightedMs / this.#totalWeight,
      slowMeanMs: this.#weightedSquares / this.#weightedMs,
      slowestMs: this.#slowestMs,
    };
  }

  get #isFull(): boolean {
    return (
      this.#taken >= Math.min(MIN_CALLS, MAX_ROUNDS * this.limit) &&
      this.#lastStartAt - this.#firstStartAt >= MIN_PERIOD_MS &&
      this.#totalWeight > 0
    );
  }
}
