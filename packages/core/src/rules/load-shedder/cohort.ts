/** A cohort is scattered if, without the slowest eighth, its latency would be below this share of what it is. */
const SCATTER_SHARE = 0.88;

/** Calls that started one after another. Their latency is a percentile, so that it need not wait for the slowest. */
export class Cohort {
  /** Known once the cohort has finished. It stays 0 if none of its calls was measured. */
  latencyMs = 0;
  /** Those that had been measured by then, shortest first. */
  readonly latencies: number[] = [];
  #members = 0;
  #unmeasured = 0;
  #hasFinished = false;

  constructor(
    readonly index: number,
    readonly size: number,
    /** The cohort has finished when this share of its calls has, not counting those that cannot be measured. */
    private readonly quantile: number,
    readonly startedAt: number,
    /** How many calls were running when the first of its own started. */
    readonly running: number,
  ) {}

  /** How many of its calls have been measured, or still may be. */
  get measurable(): number {
    return this.size - this.#unmeasured;
  }

  /** Whether its latencies differ widely, as those of a route that is slow by nature do. */
  get isScattered(): boolean {
    const slowestEighth = Math.floor(this.measurable / 8);
    return this.latencies.at(-1 - slowestEighth)! < this.latencyMs * SCATTER_SHARE;
  }

  /** Takes one more call, unless it is full. */
  join(): boolean {
    return this.#members++ < this.size;
  }

  /** Notes the end of one call, with 0 if it was not measured. Says whether the cohort finishes with this one. */
  finish(latencyMs: number): boolean {
    if (this.#hasFinished) return false;
    if (latencyMs > 0) this.latencies.push(latencyMs);
    else this.#unmeasured++;
    if (this.latencies.length < this.quantile * this.measurable) return false;
    this.latencyMs = this.latencies.sort((a, b) => a - b).at(-1) ?? 0;
    this.#hasFinished = true;
    return true;
  }
}
