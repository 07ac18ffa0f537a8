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
