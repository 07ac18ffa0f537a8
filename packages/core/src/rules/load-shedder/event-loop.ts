import { performance } from 'node:perf_hooks';
import { systemTimers, type Timers } from '../../values/timers';

/** All that a shedder reads from its process. Its tests replace it with a simulation. */
export interface EventLoop extends Timers {
  /** How long the event loop has had nothing to do, in total. */
  idleMs(): number;
  /** From 0 up to 1. */
  random(): number;
}

export const nodeEventLoop: EventLoop = {
  ...systemTimers,
  now: () => performance.now(),
  idleMs: () => performance.nodeTiming.idleTime,
  random: Math.random,
};

/**
 * Tells whether the event loop has time to spare. Its lag would not: Node accepts one connection per turn, so
 * the turns stay short while a backlog grows in the kernel.
 */
export class UtilizationGauge {
  #isBusy: boolean;
  #readAt: number;
  #idleMs: number;

  /** The loop is busy if it idles for less than `idleShare` of a period of at least `periodMs`. */
  constructor(
    private readonly loop: EventLoop,
    private readonly periodMs: number,
    private readonly idleShare: number,
    isBusyAtFirst: boolean,
  ) {
    this.#isBusy = isBusyAtFirst;
    this.#readAt = loop.now();
    this.#idleMs = loop.idleMs();
  }

  isBusy(now: number): boolean {
    if (now - this.#readAt < this.periodMs) return this.#isBusy;
    const idleMs = this.loop.idleMs();
    this.#isBusy = idleMs - this.#idleMs < (now - this.#readAt) * this.idleShare;
    this.#readAt = now;
    this.#idleMs = idleMs;
    return this.#isBusy;
  }
}
