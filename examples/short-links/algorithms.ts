import {
  createLimiter,
  fixedWindow,
  memoryStore,
  slidingCounter,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';

/** What each algorithm answered to the same calls. */
export interface Comparison {
  /** When each call was made, in seconds. A clock-aligned window ends at 60. */
  seconds: number[];
  algorithms: { name: string; note: string; allowed: boolean[] }[];
}

const ALGORITHMS = [
  {
    name: 'fixedWindow',
    note: 'Starts afresh at the edge',
    rule: fixedWindow({ limit: 10, window: '1m', align: 'clock' }),
  },
  {
    name: 'slidingWindow',
    note: 'Exact in every span of a minute',
    rule: slidingWindow({ limit: 10, window: '1m' }),
  },
  {
    name: 'slidingCounter',
    note: 'Lets the last window fade out',
    rule: slidingCounter({ limit: 10, window: '1m' }),
  },
  {
    name: 'tokenBucket',
    note: 'A burst, then the refill rate',
    rule: tokenBucket({ capacity: 10, refill: 10, per: '1m' }),
  },
];

/** Replays one call a second from 0:45 to 1:24 against each algorithm, on a clock of its own. */
export async function compareAlgorithms(): Promise<Comparison> {
  const seconds = Array.from({ length: 40 }, (_, index) => 45 + index);
  const algorithms = ALGORITHMS.map(async ({ name, note, rule }) => {
    let now = 0;
    const store = memoryStore({ now: () => now });
    const limiter = createLimiter({ store, rules: { rule } });
    const allowed = [];
    for (const second of seconds) {
      now = second * 1000;
      allowed.push((await limiter.consume('visitor')).allowed);
    }
    await store.close();
    return { name, note, allowed };
  });
  return { seconds, algorithms: await Promise.all(algorithms) };
}
