import * as released from 'headgate-core-0.2.0';
import type { Limiter } from '@headgate/core';
import { nodeRedis } from '../../contenders/clients';
import { HOUR_MS, type Open } from '../../contenders/gate';
import { consuming, eachOf, NAME } from '../../contenders/headgate';
import { RATE_LIMIT_REDIS } from '../../contenders/peers';
import { randomShare } from '../../harness/random';
import type { Scenario } from '../../harness/scenario';
import {
  measureThroughput,
  SPEED_COLUMNS,
  throughputContenders,
  type Workload,
} from '../../harness/throughput';
import { address, addresses } from '../../harness/traffic';
import { PEERS, WINDOWS } from '../speed';

const RELEASED = 'Headgate 0.2.0 fixedWindow';

const IN_TURN: Omit<Workload, 'keys'> = {
  inFlight: 1,
  limit: 1e9,
  expect: 'counts',
  yields: true,
  warmUpCalls: 1,
};

/** Seeded draws from `subjects` keys, in which the nth key comes 1/n as often as the first. */
function byZipf(subjects: number, length: number): string[] {
  let total = 0;
  const bounds = Array.from({ length: subjects }, (_, rank) => (total += 1 / (rank + 1)));
  return Array.from({ length }, (_, index) => {
    const draw = randomShare(`${index}`) * total;
    return address(bounds.findIndex((bound) => draw < bound));
  });
}

const releasedFixedWindow: Open = async (turn, { limit }) => {
  const store = released.redisStore(await nodeRedis(turn));
  const rules = { default: released.fixedWindow({ limit, window: HOUR_MS }) };
  return consuming(released.createLimiter({ name: NAME, store, rules }) as unknown as Limiter);
};

export const busyOne: Scenario = {
  name: 'busy-one',
  title: 'One busy subject',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders({ ...IN_TURN, keys: addresses(1) }, { ...PEERS, ...WINDOWS }),
};

export const busyZipf: Scenario = {
  ...busyOne,
  name: 'busy-zipf',
  title: "1,000 keys by Zipf's law",
  contenders: Object.entries({ ...PEERS, ...WINDOWS }).map(([name, open]) => ({
    name,
    async measure(turn) {
      const workload = { ...IN_TURN, keys: byZipf(1000, 50_000) };
      return measureThroughput(await open(turn, workload), workload, turn);
    },
  })),
};

export const busyNone: Scenario = {
  ...busyOne,
  name: 'busy-none',
  title: '100,000 keys, seldom seen',
  contenders: throughputContenders(
    { ...IN_TURN, keys: addresses(100_000) },
    { ...PEERS, [RELEASED]: releasedFixedWindow, ...eachOf(['fixedWindow']) },
  ),
};
