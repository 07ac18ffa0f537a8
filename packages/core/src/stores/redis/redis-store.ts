import { invalid } from '../../errors';
import { type Store, StoreHandle } from '../../model/store';
import { parseClock } from '../../values/clock';
import { type Duration, parseDuration } from '../../values/duration';
import { checkOptions, parseChoice } from '../../values/options';
import { systemTimers } from '../../values/timers';
import { RedisBackend } from './redis-backend';
import { parseMinReplicas } from './replica-check';
import { IoRedisTransport, isIoRedis } from './transport/ioredis';
import { isNodeRedis, NodeRedisTransport } from './transport/node-redis';
import { OwnClientTransport } from './transport/own-client';
import type { RedisClient, Transport } from './transport/transport';

const MAX_PREFIX_BYTES = 40;

/** The options of {@link redisStore}. */
export interface RedisStoreOptions {
  /** Starts every key; at most 40 bytes, with no braces. Default: `'hg'`. */
  prefix?: string;
  /** How long a call waits on a silent Redis. The first connection gets at least 2 s. Default: 250 ms. */
  timeout?: Duration;
  /**
   * How many replicas must confirm a grant or another change to packs. Not for a Cluster or a sharded address.
   * Default: every replica that has its first copy of the data. One that has gone, or has been silent for 5 s, counts for
   * 30 s after a process notices. The store hurries them with `WAIT` on a second connection; where that fails, as behind
   * twemproxy, a change takes up to a second.
   */
  minReplicas?: number;
  /** Whether busy subjects are decided with no round trip, from units that Redis sets aside. Default: true. */
  allotments?: boolean;
  /** Replaces Redis's clock, for tests. Returns epoch milliseconds. */
  now?: () => number;
}

/**
 * Keeps state in Redis, shared by all processes. Pass a node-redis or ioredis client, which you connect and close, or a
 * URL, from which the store makes a client of its own.
 */
export function redisStore(clientOrUrl: RedisClient | string, options: RedisStoreOptions = {}): Store {
  checkOptions('redisStore()', options, ['prefix', 'timeout', 'minReplicas', 'allotments', 'now']);
  const { prefix = 'hg', timeout = '250ms' } = options;
  const isText = typeof prefix === 'string' && /^[^{}]+$/.test(prefix);
  if (!isText || Buffer.byteLength(prefix) > MAX_PREFIX_BYTES) {
    const fix = `Use text of 1 to ${MAX_PREFIX_BYTES} bytes with no braces, such as 'myapp'.`;
    throw invalid('prefix', prefix, fix);
  }
  const timeoutMs = parseDuration('timeout', timeout);
  const allotments = parseChoice('allotments', options.allotments ?? true, [true, false]);
  const injectedClock = parseClock(options.now);
  const clock = injectedClock ?? ((): number => Date.now());
  const minReplicas = parseMinReplicas(options.minReplicas, clientOrUrl);
  const backend = new RedisBackend({
    transport: openTransport(clientOrUrl),
    timers: systemTimers,
    prefix,
    timeoutMs,
    minReplicas,
    clock,
    injectedClock,
    allotments,
    healthChanged: (outage) => store.healthChanged(outage),
  });
  const store: StoreHandle = new StoreHandle({ backend, shared: true, prefix, clock });
  return store;
}

function openTransport(clientOrUrl: unknown): Transport {
  const isObject = typeof clientOrUrl === 'object' && clientOrUrl !== null;
  if (typeof clientOrUrl === 'string') return new OwnClientTransport(clientOrUrl);
  if (isObject && isNodeRedis(clientOrUrl)) return new NodeRedisTransport(clientOrUrl);
  if (isObject && isIoRedis(clientOrUrl)) return new IoRedisTransport(clientOrUrl);
  // Only the type is shown, since a client or its options may hold a password.
  const shown = isObject ? `[${clientOrUrl.constructor?.name}]` : clientOrUrl;
  const fix =
    "Pass a client of node-redis or ioredis, version 5 or 6, or a URL such as 'redis://127.0.0.1:6379'.";
  throw invalid('client', shown, fix);
}
