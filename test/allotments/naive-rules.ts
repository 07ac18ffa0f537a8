// Each rate algorithm's promise, worked out from a plain list of what was allowed when.
import { fixedWindow, slidingCounter, slidingWindow, tokenBucket } from '@headgate/core';

export type Hit = { at: number; cost: number };

/** Takes hits in the order of their times. */
export interface NaiveCount {
  add(hit: Hit): void;
  used(now: number): number;
}

export interface NaiveRule {
  name: string;
  make(limit: number, window: number, options?: object): unknown;
  count(limit: number, window: number): NaiveCount;
}

function byWindow(
  window: number,
  usedFrom: (sumOf: (index: number) => number, now: number) => number,
): NaiveCount {
  const sums = new Map<number, number>();
  const sumOf = (index: number) => sums.get(index) ?? 0;
  return {
    add: ({ at, cost }) => void sums.set(Math.floor(at / window), sumOf(Math.floor(at / window)) + cost),
    used: (now) => usedFrom(sumOf, now),
  };
}

export const NAIVE_RULES: NaiveRule[] = [
  {
    name: 'slidingWindow',
    make: (limit, window, options) => slidingWindow({ limit, window, ...options }),
    count(_limit, window) {
      const hits: Hit[] = [];
      let [first, sum] = [0, 0];
      return {
        add: (hit) => void (hits.push(hit), (sum += hit.cost)),
        used(now) {
          while (first < hits.length && hits[first].at + window <= now) sum -= hits[first++].cost;
          return sum;
        },
      };
    },
  },
  {
    name: 'fixedWindow',
    make: (limit, window, options) => fixedWindow({ limit, window, align: 'clock', ...options }),
    count: (_limit, window) => byWindow(window, (sumOf, now) => sumOf(Math.floor(now / window))),
  },
  {
    name: 'slidingCounter',
    make: (limit, window, options) => slidingCounter({ limit, window, ...options }),
    count: (_limit, window) =>
      byWindow(window, (sumOf, now) => {
        const index = Math.floor(now / window);
        return sumOf(index) + Math.ceil((sumOf(index - 1) * (window - (now % window))) / window);
      }),
  },
  {
    name: 'tokenBucket',
    make: (limit, window, options) =>
      tokenBucket({ capacity: limit, refill: limit, per: window, ...options }),
    count(limit, window) {
      // In 1/window of a token, so that all is exact.
      let [missing, updatedAt] = [0, 0];
      const missingAt = (now: number) => Math.max(0, missing - (now - updatedAt) * limit);
      return {
        add: ({ at, cost }) => void ([missing, updatedAt] = [missingAt(at) + cost * window, at]),
        used: (now) => Math.ceil(missingAt(now) / window),
      };
    },
  },
];

const inOrder = (hits: Hit[]) => hits.toSorted((a, b) => a.at - b.at);

/** The most that counted at any moment. */
export function mostUsed(count: NaiveCount, hits: Hit[]) {
  return inOrder(hits).reduce((most, hit) => (count.add(hit), Math.max(most, count.used(hit.at))), 0);
}

export function usedAt(count: NaiveCount, hits: Hit[], now: number) {
  for (const hit of inOrder(hits)) count.add(hit);
  return count.used(now);
}

/** The units that the rule allows, if it decides each call at once. */
export function allowedExactly(count: NaiveCount, limit: number, calls: Hit[]) {
  const fitting = inOrder(calls).filter(
    (call) => count.used(call.at) + call.cost <= limit && (count.add(call), true),
  );
  return fitting.reduce((sum, { cost }) => sum + cost, 0);
}
