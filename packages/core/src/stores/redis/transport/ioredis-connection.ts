import type { EventEmitter } from 'node:events';

/** An ioredis client of any kind. It finds and prefixes the keys of a command whose name is in lower case. */
export interface IoRedis extends EventEmitter {
  readonly status: string;
  readonly options: { readonly keyPrefix?: string };
  call(name: string, args: (string | Buffer)[]): Promise<unknown>;
}

/** An ioredis client with one socket: to a single server, to the primary that sentinels name, or to a Cluster's node. */
export interface IoRedisConnection extends IoRedis {
  readonly options: Readonly<{
    keyPrefix?: string;
    host: string;
    port: number;
    retryStrategy?: unknown;
    sentinels?: unknown;
  }>;
  /** Typed but undocumented. Nothing else says which server a Sentinel client has reached. */
  readonly stream?: Readonly<{ remoteAddress?: string; remotePort?: number; destroy(): void }>;
  duplicate(overrides: object): IoRedisConnection;
  disconnect(reconnect?: boolean): void;
}

/** It tries once, passes over a sentinel that is silent, and does not wait for a silent server to hang up. */
const ONE_ATTEMPT = {
  lazyConnect: false,
  enableOfflineQueue: true,
  retryStrategy: null,
  sentinelRetryStrategy: null,
  failoverDetector: false,
  connectTimeout: 2000,
  sentinelCommandTimeout: 1000,
  disconnectTimeout: 0,
};

/** A second connection with the same settings. If it fails, its commands reject and it emits `end`. */
export function duplicateOf(connection: IoRedisConnection, overrides = {}): IoRedisConnection {
  return connection.duplicate({ ...ONE_ATTEMPT, ...overrides }).on('error', () => {});
}

export function callScript(
  client: IoRedis,
  name: string,
  script: string,
  keys: string[],
  args: string[],
): Promise<unknown> {
  return client.call(name === 'EVAL' ? 'eval' : 'evalsha', [script, `${keys.length}`, ...keys, ...args]);
}
