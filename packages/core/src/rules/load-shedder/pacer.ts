import type { Timers } from '../../values/timers';

/** The longest that a batch waits while arrivals are read, so that a flood cannot keep all work from starting. */
const MAX_READ_MS = 20;
/** How long a batch may spend on starting calls before input is read again. */
const SLICE_MS = 2;
/**
 * Under overload a batch may take this share of the time that a call can wait, up to a limit. Reading and refusing cost
 * a quarter less in long runs than in short ones between handlers.
 */
const OVERLOAD_SLICE_SHARE = 0.2;
const MAX_OVERLOAD_SLICE_MS = 20;
/** Where other work fills every turn, a batch may instead take this many times as long as that work did. */
const SLICE_FACTOR = 2;
/** If a turn takes this much more than twice the shortest, the last batch has set off too much work. */
const LONG_TURN_MS = 10;
const MAX_BATCH = 1024;

/** The calls that a pacer starts. */
export interface PacedQueue {
  queued(): number;
  /** How long a call may queue before it is shed. Undefined while there is no overload. */
  maxWaitMs(): number | undefined;
  /** Starts the next call, and says whether there was one that could start. */
  startNext(): boolean;
}

/**
 * Starts queued calls in batches, between the turns of a busy event loop. Before each batch it lets turns pass until
 * one brings no arrival, which moves the backlog out of the kernel and into the queue, where it can be ranked.
 */
export class Pacer {
  #isRunning = false;
  #wasWoken = false;
  #hasArrivals = false;
  #batchLimit = MAX_BATCH;
  #lastBatch = 0;

  constructor(
    private readonly timers: Timers,
    private readonly calls: PacedQueue,
  ) {}

  arrived(): void {
    this.#hasArrivals = true;
    this.wake();
  }

  /** Has `startNext` called soon, and then for as long as it succeeds. */
  wake(): void {
    this.#wasWoken = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#read();
  }

  #read(): void {
    const { timers } = this;
    const since = timers.now();
    let turnBeganAt = since;
    let turns = 0;
    let shortestMs = Infinity;
    let longestMs = 0;
    const endOfTurn = (): void => {
      const now = timers.now();
      turns++;
      shortestMs = Math.min(shortestMs, now - turnBeganAt);
      longestMs = Math.max(longestMs, now - turnBeganAt);
      turnBeganAt = now;
      const keepsReading = this.#hasArrivals && now - since - longestMs < MAX_READ_MS;
      this.#hasArrivals = false;
      if (keepsReading) return timers.nextTurn(endOfTurn);
      // The slice cannot see work that follows an `await`. That shows only now, as a long turn.
      if (longestMs > 2 * shortestMs + LONG_TURN_MS) this.#batchLimit = Math.ceil((this.#lastBatch + 1) / 2);
      this.#startBatch(Math.max(SLICE_MS, this.#overloadSliceMs, SLICE_FACTOR * turns * shortestMs));
    };
    timers.nextTurn(endOfTurn);
  }

  get #overloadSliceMs(): number {
    return Math.min(MAX_OVERLOAD_SLICE_MS, OVERLOAD_SLICE_SHARE * (this.calls.maxWaitMs() ?? 0));
  }

  /** Each start has a callback of its own, so that the work that it sets off has run before the next is weighed. */
  #startBatch(sliceMs: number): void {
    const { timers, calls } = this;
    const size = Math.max(1, Math.min(calls.queued(), this.#batchLimit));
    let endsAt: number | undefined;
    let started = 0;
    let isExhausted = false;
    const startOne = (): void => {
      if (isExhausted || timers.now() >= (endsAt ??= timers.now() + sliceMs)) return;
      this.#wasWoken = false;
      if (calls.startNext()) started++;
      else isExhausted = true;
    };
    for (let index = 0; index < size; index++) timers.nextTurn(startOne);
    timers.nextTurn(() => {
      this.#lastBatch = started;
      if (started === this.#batchLimit || started < size)
        this.#batchLimit = Math.min(MAX_BATCH, 2 * Math.max(1, started));
      if (calls.queued() === 0 || (isExhausted && !this.#wasWoken)) this.#isRunning = false;
      else this.#read();
    });
  }
}
