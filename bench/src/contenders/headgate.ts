import {
  concurrency,
  createLimiter,
  type Decision,
  fixedWindow,
  type Limiter,
  memoryStore,
  redisStore,
  slidingCounter,
  slidingWindow,
  type Store,
  tokenBucket,
} from '@headgate/core';
import type { Turn } from '../harness/scenario';
import { nodeRedis, nodeRedisCluster } from './clients';
import { type Gate, HOUR_MS, type Open, REFUSED } from './gate';
import { listenTo } from './listener';

export const NAME = 'api';

/** Options for a store that only builds state, which is not measured and may take long. */
export const PATIENT = { timeout: '30s' };

export const RULES = {
  fixedWindow: (limit: number) => fixedWindow({ limit, window: HOUR_MS }),
  // It gains no whole token within a turn, so that its count can be checked exactly.
  tokenBucket: (capacity: number) => tokenBucket({ capacity, refill: 1, per: HOUR_MS }),
  slidingCounter: (limit: number) => slidingCounter({ limit, window: HOUR_MS }),
  slidingWindow: (limit: number) => slidingWindow({ limit, window: HOUR_MS }),
};

export type Algorithm = keyof typeof RULES;

export const ALGORITHMS = Object.keys(RULES) as Algorithm[];

export function label(algorithm: Algorithm): string {
  return `Headgate ${algorithm}`;
}

/** A store with default settings, on the same kind of client as the peers have. */
export async function openStore(turn: Turn): Promise<Store> {
  if (turn.servers.length === 0) return memoryStore();
  return redisStore(turn.servers.length > 1 ? await nodeRedisCluster(turn) : await nodeRedis(turn));
}

export function left(decision: Decision): number {
  if (decision.degraded) throw new Error('A decision was made without Redis.');
  return decision.allowed ? decision.remaining : REFUSED;
}

export function consuming(limiter: Limiter): Gate<Decision> {
  return { call: (key) => limiter.consume(key), left, reported: listenTo(limiter) };
}

/** One limiter with a rule for each algorithm given. */
export function headgate(...algorithms: Algorithm[]): Open {
  return async (turn, { limit }) => {
    const rules = Object.fromEntries(
      algorithms.map((algorithm, index) => [
        index === 0 ? 'default' : `rule${index}`,
        RULES[algorithm](limit),
      ]),
    );
    const gate = consuming(createLimiter({ name: NAME, store: await openStore(turn), rules }));
    if (!algorithms.includes('slidingCounter')) return gate;
    // When the hour turns, the calls before it start to slide out of view.
    return { ...gate, mayHaveExpired: (calls) => Math.floor((calls * performance.now()) / HOUR_MS) };
  };
}

/** One contender for each algorithm given. */
export function eachOf(algorithms: Algorithm[]): Record<string, Open> {
  return Object.fromEntries(algorithms.map((algorithm) => [label(algorithm), headgate(algorithm)]));
}

export async function semaphore(turn: Turn, limit: number): Promise<Limiter> {
  return createLimiter({
    name: NAME,
    store: await openStore(turn),
    rules: { default: concurrency({ limit }) },
  });
}

/** Acquires a permit and releases it. */
export function acquiring(limiter: Limiter): Gate<Decision> {
  return {
    async call(key) {
      const decision = await limiter.consume(key);
      await decision.settle();
      return decision;
    },
    left,
    reported: listenTo(limiter),
  };
}
