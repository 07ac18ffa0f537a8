import { type Decision, fixedWindow, slidingCounter, slidingWindow, tokenBucket } from '@headgate/core';
import type { Limiter } from '../support/stores';

type Subject = Parameters<Limiter['consume']>[0];
type WindowOptions = Parameters<typeof slidingWindow>[0];

/** Every rate algorithm behind one signature: `limit` per `window`. */
export const ALGORITHMS = Object.entries({
  slidingWindow: (options: WindowOptions) => slidingWindow(options),
  fixedWindow: (options: WindowOptions) => fixedWindow(options),
  'fixedWindow on the clock': (options: WindowOptions) => fixedWindow({ ...options, align: 'clock' }),
  slidingCounter: (options: WindowOptions) => slidingCounter(options),
  tokenBucket: ({ limit, window, ...rest }: WindowOptions) =>
    tokenBucket({ capacity: limit, refill: 1, per: window, ...rest }),
});

/** The algorithms that charge a call to a window. */
export const WINDOWS = ALGORITHMS.filter(([name]) => name !== 'tokenBucket');

/** Makes `calls` calls in one turn of the event loop. */
export function burst(limiter: Limiter, calls: number, subject: Subject = 'a'): Promise<Decision[]> {
  return Promise.all(Array.from({ length: calls }, () => limiter.consume(subject)));
}

/** How many of a burst are allowed. */
export async function admitted(limiter: Limiter, calls: number, subject: Subject = 'a'): Promise<number> {
  return (await burst(limiter, calls, subject)).filter((decision) => decision.allowed).length;
}

/** What the subject has left under the tightest rule. */
export async function left(limiter: Limiter, subject: Subject = 'a'): Promise<number> {
  return (await limiter.peek(subject)).remaining;
}

/** What the subject has left under each rule. */
export async function leftByRule(limiter: Limiter, subject: Subject = 'a'): Promise<Record<string, number>> {
  const { rules } = await limiter.peek(subject);
  return Object.fromEntries(Object.entries(rules).map(([name, status]) => [name, status.remaining]));
}
