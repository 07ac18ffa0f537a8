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
  redisSemaphore,
  threeInTurn,
} from '../contenders/peers';
import type { Scenario, Target } from '../harness/scenario';
import { IN_FLIGHT, racing, SPEED_COLUMNS, type Workload } from '../harness/throughput';
import { addresses } from '../harness/traffic';

export const MANY_KEYS: Workload = {
  keys: addresses(10_000),
  inFlight: IN_FLIGHT,
  limit: 1e6,
  expect: 'counts',
};
const HOT_KEY: Workload = { keys: addresses(1), inFlight: IN_FLIGHT, limit: 1e9, expect: 'counts' };

const PEERS = { [RATE_LIMIT_REDIS]: rateLimitRedis, [FLEXIBLE]: flexible };
const WINDOWS = eachOf(['fixedWindow', 'slidingWindow']);
const PERMITS: Record<string, Open> = {
  'redis-semaphore': redisSemaphore,
  'Headgate concurrency': async (turn, { limit }) => acquiring(await semaphore(turn, limit)),
};

function times(bound: number, contender: string, versus = RATE_LIMIT_REDIS): Target {
  return { contender, figure: 'perSecond', versus, is: 'at least', bound };
}

export const manyKeys: Scenario = {
  name: 'many-keys',
  title: '10,000 keys',
  work: 'The limit is 1,000,000 an hour, so every call is allowed. The bucket holds that many and hardly refills, its dearest case: each call moves its key\'s TTL. "Hits per key" is the most that the exact window has in a log.',
  redis: 'single',
  columns: [...SPEED_COLUMNS, 'callsPerKey'],
  contenders: racing(MANY_KEYS, { [INCR]: incr, ...PEERS, ...eachOf(ALGORITHMS) }),
  targets: [
    times(1.5, label('fixedWindow')),
    times(1.25, label('tokenBucket')),
    times(1.25, label('slidingCounter')),
    times(1, label('slidingWindow')),
  ],
};

function under(rule: Rule): Open {
  return async (turn) =>
    consuming(createLimiter({ name: NAME, store: await openStore(turn), rules: { rule } }));
}

export const manyKeysEnding: Scenario = {
  name: 'many-keys-ending',
  title: '10,000 keys whose usage keeps ending',
  work: 'Every call is allowed. The bucket refills faster than it is used, and the exact window is 400 ms long, so that each call finds a hit expired.',
  redis: 'single',
  columns: SPEED_COLUMNS,
  contenders: racing(
    { ...MANY_KEYS, expect: 'allows' },
    {
      [RATE_LIMIT_REDIS]: rateLimitRedis,
      [label('tokenBucket')]: under(tokenBucket({ capacity: 1e6, refill: 1e6, per: HOUR_MS })),
      [label('slidingWindow')]: under(slidingWindow({ limit: 1e6, window: 400 })),
    },
  ),
  targets: [],
};

export const threeRules: Scenario = {
  name: 'three-rules',
  title: 'Three rules on one subject',
  work: '10,000 keys, all allowed. Headgate decides a fixed window, a token bucket and a sliding counter together; a peer makes three calls in turn.',
  redis: 'single',
  columns: SPEED_COLUMNS,
  contenders: racing(MANY_KEYS, {
    [RATE_LIMIT_REDIS]: threeInTurn(rateLimitRedis),
    [FLEXIBLE]: threeInTurn(flexible),
    Headgate: headgate('fixedWindow', 'tokenBucket', 'slidingCounter'),
  }),
  targets: [times(2, 'Headgate')],
};

export const hotKey: Scenario = {
  name: 'hot-key',
  title: 'One hot key',
  work: 'The limit is 1,000,000,000 an hour, so every call is allowed.',
  redis: 'single',
  columns: SPEED_COLUMNS,
  contenders: racing(HOT_KEY, { [INCR]: incr, ...PEERS, ...WINDOWS }),
  targets: Object.keys(WINDOWS).map((name) => times(3, name)),
};

export const flood: Scenario = {
  name: 'flood',
  title: 'One key flooded past its limit',
  work: 'The limit is 100 an hour, so every timed call is refused. The share that reaches Redis is an upper bound: the script calls that Redis counted, each taken to carry all 256 calls in flight.',
  redis: 'single',
  columns: [...SPEED_COLUMNS, 'reachPercent', 'sentBytes'],
  contenders: racing(
    { ...HOT_KEY, limit: 100, expect: 'caps', yields: true },
    { ...PEERS, [`${FLEXIBLE}, inMemoryBlockOnConsumed`]: flexibleBlocking, ...WINDOWS },
  ),
  targets: Object.keys(WINDOWS).flatMap((contender): Target[] => [
    times(8, contender),
    { contender, figure: 'reachPercent', is: 'under', bound: 1 },
  ]),
};

export const oneAtATime: Scenario = {
  name: 'one-at-a-time',
  title: 'One call at a time',
  work: '1,000 keys, all allowed, with nothing to batch or pipeline.',
  redis: 'single',
  columns: SPEED_COLUMNS,
  contenders: racing(
    { ...MANY_KEYS, keys: addresses(1000), inFlight: 1 },
    { [INCR]: incr, ...PEERS, ...WINDOWS },
  ),
  targets: Object.keys(WINDOWS).map((name) => times(0.8, name)),
};

export const permitsHotKey: Scenario = {
  name: 'permits-hot-key',
  title: 'Acquire and release, one key',
  work: 'There are as many permits as calls in flight, so nobody waits unless one leaks. An acquire and its release count as one decision.',
  redis: 'single',
  columns: SPEED_COLUMNS,
  contenders: racing({ ...HOT_KEY, limit: IN_FLIGHT, expect: 'allows' }, PERMITS),
  targets: [times(2, 'Headgate concurrency', 'redis-semaphore')],
};

export const permitsManyKeys: Scenario = {
  ...permitsHotKey,
  name: 'permits-many-keys',
  title: 'Acquire and release, 10,000 keys',
  work: 'Each key has 3 permits, and nobody waits. An acquire and its release count as one decision.',
  contenders: racing({ ...MANY_KEYS, limit: 3, expect: 'allows' }, PERMITS),
};

export const memory: Scenario = {
  name: 'memory-store',
  title: 'In memory',
  work: '10,000 keys, all allowed: `memoryStore` against `RateLimiterMemory`.',
  redis: 'none',
  columns: ['perSecond', 'nodeCpuUs', 'callsPerKey'],
  contenders: racing({ ...MANY_KEYS, yields: true }, { [FLEXIBLE]: flexible, ...eachOf(ALGORITHMS) }),
  targets: ALGORITHMS.map((algorithm) => ({ ...times(1, label(algorithm), FLEXIBLE), is: 'above' })),
};

const ON_CLUSTER = { [RATE_LIMIT_REDIS]: rateLimitRedis, ...eachOf(['fixedWindow']) };

export const clusterManyKeys: Scenario = {
  name: 'cluster-many-keys',
  title: 'Cluster, 10,000 keys',
  work: 'Three primaries on this machine, and every call allowed. Redis CPU is the sum over the three.',
  redis: 'cluster',
  columns: SPEED_COLUMNS,
  contenders: racing(MANY_KEYS, ON_CLUSTER),
  targets: [],
};

export const clusterHotKey: Scenario = {
  ...clusterManyKeys,
  name: 'cluster-hot-key',
  title: 'Cluster, one hot key',
  contenders: racing(HOT_KEY, ON_CLUSTER),
};
