import assert from 'node:assert/strict';
import { acquiring, type Algorithm, headgate, label, left, semaphore } from '../contenders/headgate';
import type { Figure } from '../harness/figures';
import type { Contender, Scenario, Target } from '../harness/scenario';
import { measureThroughput } from '../harness/throughput';
import { addresses } from '../harness/traffic';
import { MANY_KEYS } from './speed';

/** "Costs about the same": at most half as much again. */
export function flat(figure: Figure, small: Contender, large: Contender): Target {
  return { contender: large.name, figure, versus: small.name, is: 'at most', bound: 1.5 };
}

function withKeys(algorithm: Algorithm, count: number): Contender {
  return {
    name: `${label(algorithm)}, ${count.toLocaleString('en')} keys`,
    async measure(turn) {
      const workload = { ...MANY_KEYS, keys: addresses(count) };
      return measureThroughput(await headgate(algorithm)(turn, workload), workload, turn);
    },
  };
}

const keyPairs = (['fixedWindow', 'slidingWindow'] as const).map((algorithm) => [
  withKeys(algorithm, 10_000),
  withKeys(algorithm, 100_000),
]);

export const growthKeys: Scenario = {
  name: 'growth-keys',
  title: 'Ten times the keys',
  work: 'Every call is allowed, and every key exists before the timing starts.',
  redis: 'single',
  columns: ['timeUs', 'nodeCpuUs', 'redisCpuUs', 'callsPerKey'],
  contenders: keyPairs.flat(),
  targets: keyPairs.map(([small, large]) => flat('timeUs', small, large)),
};

function withHeld(held: number): Contender {
  return {
    name: `Headgate, ${held.toLocaleString('en')} held`,
    async measure(turn) {
      const keys = addresses(1);
      const limit = held + 1;
      const limiter = await semaphore(turn, limit);
      const holders = await Promise.all(Array.from({ length: held }, () => limiter.consume(keys[0])));
      assert(holders.every((holder) => left(holder) > 0));

      const workload = { keys, limit, inFlight: 1, expect: 'allows' } as const;
      const figures = await measureThroughput(acquiring(limiter), workload, turn);
      assert.equal(left(await limiter.peek(keys[0])), 1, 'The holders did not keep their permits');
      return figures;
    },
  };
}

const fewHeld = withHeld(10);
const manyHeld = withHeld(10_000);

export const growthPermits: Scenario = {
  name: 'growth-permits',
  title: 'A permit while others are held',
  work: 'One caller acquires and releases the last free permit of a key, so that no batch can hide the cost.',
  redis: 'single',
  columns: ['scriptUs', 'timeUs', 'nodeCpuUs', 'redisCpuUs'],
  contenders: [fewHeld, manyHeld],
  targets: [flat('scriptUs', fewHeld, manyHeld)],
};
