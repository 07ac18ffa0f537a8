import { createLimiter, type Rule, slidingWindow, tokenBucket } from '@headgate/core';
import { HOUR_MS, type Open } from '../contenders/gate';
import {
  acquiring,
  ALGORITHMS,
  consuming,
  eachOf,
  headgate,
  label,
  NAME,
  openStore,
  semaphore,
} from '../contenders/headgate';
import {
  FLEXIBLE,
  flexible,
  flexibleBlocking,
  INCR,
  incr,
  RATE_LIMIT_REDIS,
  rateLimitRedis,
  REDIS_SEMAPHORE,
  redisSemaphore,
  threeInTurn,
} from '../contenders/peers';
import type { Scenario } from '../harness/scenario';
import { IN_FLIGHT, throughputContenders, SPEED_COLUMNS, type Workload } from '../harness/throughput';
import { addresses } from '../harness/traffic';

export const MANY_KEYS: Workload = {
  keys: addresses(10_000),
  inFlight: IN_FLIGHT,
  limit: 1e6,
  expect: 'counts',
};
export const ONE_IN_FLIGHT: Workload = { ...MANY_KEYS, keys: addresses(1000), inFlight: 1 };
const HOT_KEY: Workload = { keys: addresses(1), inFlight: IN_FLIGHT, limit: 1e9, expect: 'counts' };

export const PEERS = { [RATE_LIMIT_REDIS]: rateLimitRedis, [FLEXIBLE]: flexible };
export const WINDOWS = eachOf(['fixedWindow', 'slidingWindow']);
const PERMITS: Record<string, Open> = {
  [REDIS_SEMAPHORE]: redisSemaphore,
  'Headgate concurrency': async (turn, { limit }) => acquiring(await semaphore(turn, limit)),
};

export const oneAtATime: Scenario = {
  name: 'one-at-a-time',
  title: 'One in flight',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(ONE_IN_FLIGHT, { [INCR]: incr, ...PEERS, ...WINDOWS }),
};

export const fourInFlight: Scenario = {
  ...oneAtATime,
  name: 'four-in-flight',
  title: 'Four in flight',
  contenders: throughputContenders({ ...ONE_IN_FLIGHT, inFlight: 4 }, { ...PEERS, ...WINDOWS }),
};

export const manyKeys: Scenario = {
  name: 'many-keys',
  title: '10,000 keys',
  redis: 'single',
  columns: [...SPEED_COLUMNS, 'callsPerKey'],
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(MANY_KEYS, { [INCR]: incr, ...PEERS, ...eachOf(ALGORITHMS) }),
};

function under(rule: Rule): Open {
  return async (turn) =>
    consuming(createLimiter({ name: NAME, store: await openStore(turn), rules: { rule } }));
}

export const manyKeysEnding: Scenario = {
  name: 'many-keys-ending',
  title: 'Usage that keeps ending',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(
    { ...MANY_KEYS, expect: 'allows' },
    {
      [RATE_LIMIT_REDIS]: rateLimitRedis,
      [label('tokenBucket')]: under(tokenBucket({ capacity: 1e6, refill: 1e6, per: HOUR_MS })),
      [label('slidingWindow')]: under(slidingWindow({ limit: 1e6, window: 400 })),
    },
  ),
};

export const threeRules: Scenario = {
  name: 'three-rules',
  title: 'Three rules',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(MANY_KEYS, {
    [RATE_LIMIT_REDIS]: threeInTurn(rateLimitRedis),
    [FLEXIBLE]: threeInTurn(flexible),
    Headgate: headgate('fixedWindow', 'tokenBucket', 'slidingCounter'),
  }),
};

export const hotKey: Scenario = {
  name: 'hot-key',
  title: 'One hot key',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(HOT_KEY, { [INCR]: incr, ...PEERS, ...WINDOWS }),
};

export const flood: Scenario = {
  name: 'flood',
  title: 'One flooded key',
  redis: 'single',
  columns: [...SPEED_COLUMNS, 'reachPercent', 'sentBytes'],
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(
    { ...HOT_KEY, limit: 100, expect: 'caps', yields: true },
    { ...PEERS, [`${FLEXIBLE}, inMemoryBlockOnConsumed`]: flexibleBlocking, ...WINDOWS },
  ),
};

export const permitsHotKey: Scenario = {
  name: 'permits-hot-key',
  title: 'Permits, one key',
  redis: 'single',
  columns: SPEED_COLUMNS,
  reference: REDIS_SEMAPHORE,
  contenders: throughputContenders({ ...HOT_KEY, limit: IN_FLIGHT, expect: 'allows' }, PERMITS),
};

export const permitsManyKeys: Scenario = {
  ...permitsHotKey,
  name: 'permits-many-keys',
  title: 'Permits, 10,000 keys',
  contenders: throughputContenders({ ...MANY_KEYS, limit: 3, expect: 'allows' }, PERMITS),
};

export const memory: Scenario = {
  name: 'memory-store',
  title: 'In memory',
  redis: 'none',
  columns: ['perSecond', 'nodeCpuUs'],
  reference: FLEXIBLE,
  contenders: throughputContenders(
    { ...MANY_KEYS, yields: true },
    { [FLEXIBLE]: flexible, ...eachOf(ALGORITHMS) },
  ),
};

const ON_CLUSTER = { [RATE_LIMIT_REDIS]: rateLimitRedis, ...eachOf(['fixedWindow']) };

export const clusterManyKeys: Scenario = {
  name: 'cluster-many-keys',
  title: 'Cluster, 10,000 keys',
  redis: 'cluster',
  columns: SPEED_COLUMNS,
  reference: RATE_LIMIT_REDIS,
  contenders: throughputContenders(MANY_KEYS, ON_CLUSTER),
};

export const clusterHotKey: Scenario = {
  ...clusterManyKeys,
  name: 'cluster-hot-key',
  title: 'Cluster, one hot key',
  contenders: throughputContenders(HOT_KEY, ON_CLUSTER),
};
