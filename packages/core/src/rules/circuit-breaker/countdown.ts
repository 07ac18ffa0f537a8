import { MAX_TIMER_MS } from '../../values/duration';

/** A timer of any length that can be paused. It does not keep the process alive. */
export class Countdown {
  #timer: NodeJS.Timeout | undefined;
  #startedAt = 0;
  #pauses = 0;

  constructor(
    private leftMs: number,
    private readonly onZero: () => void,
  ) {
    this.#start();
  }

  /** Pauses until `waiting` settles. Pauses may overlap. */
  pauseFor(waiting: Promise<unknown>): void {
    this.#pause();
    const resume = (): unknown => --this.#pauses === 0 && this.#start();
    waiting.then(resume, resume);
  }

  /** A pause that never ends. */
  stop(): void {
    this.#pause();
  }

  #pause(): void {
    if (this.#pauses++ > 0) return;
    clearTimeout(this.#timer);
    this.leftMs -= performance.now() - this.#startedAt;
  }

  #start(): void {
    const stepMs = Math.min(Math.max(this.leftMs, 0), MAX_TIMER_MS);
    this.#startedAt = performance.now();
    const step = (): void => ((this.leftMs -= stepMs) > 0 ? this.#start() : this.onZero());
    this.#timer = setTimeout(step, stepMs).unref();
  }
}
