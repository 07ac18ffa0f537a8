/** Enough to keep a server on a fast link busy. It also bounds what piles up behind a freeze there. */
const MIN_WEIGHT = 1024;
const MAX_WEIGHT = 32_768;
/** With no more than this in flight, a batch waits for the link and not for our own batches. */
const LIGHT_WEIGHT = 256;
const MEASURE_EVERY_MS = 3000;

/**
 * How many checks and commands a channel may have in flight: twice what Redis gets through while one crosses the
 * link. So it grows with the link's delay, but not with a queue at a busy server.
 */
export class SendWindow {
  /** How long the latest batch took to be run and answered. */
  latencyMs = 0;
  #limit = MIN_WEIGHT;
  #linkMs = 0;
  #isLinkStale = false;
  /** When the window first held a batch back after the link was last measured. */
  #fullSince: number | undefined;

  /** Whether another batch may leave. After some time at the limit the window shrinks, so that the link is measured again. */
  hasRoom(weightInFlight: number, now: () => number): boolean {
    if (weightInFlight < (this.#isLinkStale ? LIGHT_WEIGHT : this.#limit)) return true;
    this.#isLinkStale = now() - (this.#fullSince ??= now()) > MEASURE_EVERY_MS;
    return false;
  }

  /** `weightAhead` was in flight before the batch left, and `weightInFlight` afterwards. */
  observe(latencyMs: number, weightAhead: number, weightInFlight: number): void {
    this.latencyMs = latencyMs;
    if (weightAhead < LIGHT_WEIGHT) {
      this.#linkMs = latencyMs;
      this.#isLinkStale = false;
      this.#fullSince = undefined;
    }
    this.#linkMs = Math.min(this.#linkMs, latencyMs);
    const wanted = (2 * weightInFlight * this.#linkMs) / Math.max(1, latencyMs);
    this.#limit = Math.min(MAX_WEIGHT, Math.max(MIN_WEIGHT, wanted));
  }
}
