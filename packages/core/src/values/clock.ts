import { END_OF_TIME } from '../constants';
import { invalid } from '../errors';
import { checkCallback } from './options';

/** Wraps a `now` option so that it yields whole epoch milliseconds or a ConfigError. */
export function parseClock(now: (() => number) | undefined): (() => number) | undefined {
  checkCallback('now', now);
  if (!now) return undefined;
  return () => {
    const time: unknown = now();
    if (typeof time === 'number' && time >= 0 && time < END_OF_TIME / 2) return Math.floor(time);
    throw invalid('result of now()', time, 'Return milliseconds since the epoch, as Date.now() does.');
  };
}

/** An injected clock for a store that may put a call off. A test may have moved it on by the time that the call is made. */
export class KeptClock {
  #kept: number | undefined;

  constructor(private readonly clock: () => number) {}

  readonly now = (): number => this.#kept ?? this.clock();

  /** The result runs `step` with the clock as it reads now. */
  readonly keepTime = <T>(step: () => T): (() => T) => {
    const time = this.now();
    return () => {
      this.#kept = time;
      try {
        return step();
      } finally {
        this.#kept = undefined;
      }
    };
  };
}
