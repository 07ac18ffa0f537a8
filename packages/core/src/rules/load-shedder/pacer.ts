import type { Timers } from '../../values/timers';

/** For how long turns may go by only reading arrivals, so that a flood cannot keep all work from starting. */
const LONGEST_READ_MS = 20;
/** How long one turn may spend on starting calls before input is read again. */
const SLICE_MS = 2;
const FORCED_STARTS = 1;
const MOST_STARTS_PER_TURN = 64;

/**
 * Starts queued calls between the turns of a busy event loop. It lets turns pass until one brings no arrival,
 * which moves the backlog out of the kernel and into the queue, where it can be ranked.
 */
export class Pacer {
  #isScheduled = false;
  #wasWoken = false;
  #hasArrivals = false;
  #readingSince = 0;
  #startsPerTurn = 1;

  constructor(
    private readonly timers: Timers,
    /** Starts the next call, and says whether there was one that could start. */
    private readonly startNext: () => boolean,
  ) {}

  arrived(): void {
    this.#hasArrivals = true;
    this.wake();
  }

  /** Has `startNext` called soon, and then for as long as it succeeds. */
  wake(): void {
    this.#wasWoken = true;
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    this.#readingSince = this.timers.now();
    this.#scheduleTurn();
  }

  /** Each start has a callback of its own, so that the work that it sets off has run before the next is weighed. */
  #scheduleTurn(): void {
    const planned = this.#startsPerTurn;
    let state: 'reading' | 'starting' | 'out-of-time' | 'done';
    let beganAt = 0;
    let allowed = planned;
    let started = 0;
    const step = (index: number): void => {
      const now = this.timers.now();
      if (index === 0) {
        beganAt = now;
        state = this.#hasArrivals && now - this.#readingSince < LONGEST_READ_MS ? 'reading' : 'starting';
        // More is waiting to be read. Work that a start sets off may come later, and must not crowd that out.
        if (this.#hasArrivals) allowed = Math.min(planned, FORCED_STARTS);
        this.#hasArrivals = false;
      }
      const isSpent = now - beganAt >= SLICE_MS || (started === allowed && allowed < planned);
      if (state === 'starting' && isSpent) state = 'out-of-time';
      if (index < planned) {
        if (state !== 'starting') return;
        this.#wasWoken = false;
        if (this.startNext()) started++;
        else state = 'done';
        return;
      }
      if (state !== 'reading') {
        this.#startsPerTurn = Math.min(
          MOST_STARTS_PER_TURN,
          state === 'starting' ? 2 * started : started + 1,
        );
        this.#readingSince = now;
      }
      if (state === 'done' && !this.#wasWoken) this.#isScheduled = false;
      else this.#scheduleTurn();
    };
    for (let index = 0; index <= planned; index++) this.timers.nextTurn(() => step(index));
  }
}
