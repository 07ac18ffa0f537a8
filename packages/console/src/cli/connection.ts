import { setTimeout as sleep } from 'node:timers/promises';
import { type RedisClient, redisStore, type Store, StoreError } from '@headgate/core';
import { createClient, createCluster, createSentinel, ErrorReply } from 'redis';
import { misuse } from './exit';
import { parseRedisUrl, type RedisAddress } from './input/redis-url';

export interface ConnectionOptions {
  redis?: string;
  prefix: string;
  keyPrefix?: string;
  sentinel?: string;
  /** In milliseconds. */
  timeout: number;
}

/** A proxy may hang up on a command that it does not know, so clients open with neither HELLO nor CLIENT. */
const PLAIN = { RESP: 2, disableClientInfo: true } as const;

/** Opens a store on one server, a Cluster or the primary that a sentinel names. It never waits past the timeout. */
export async function openStore(options: ConnectionOptions): Promise<Store> {
  const { prefix, timeout } = options;
  const address = parseRedisUrl(options.redis);
  const silence = sleep(timeout).then(() => {
    throw new Error('it did not answer in time. Over a slow link, raise --timeout');
  });
  const client = await Promise.race([connect(address, options), silence]).catch((error: Error) => {
    if ('exitCode' in error) throw error;
    // A name with several addresses fails with one error for each.
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new StoreError(`Cannot use Redis at ${address.shown}: ${cause.message.replace(/\.$/, '')}.`);
  });
  // Each operation reports an outage itself, so the store need not warn of one.
  return redisStore(client, { prefix, timeout }).on('down', () => {});
}

async function connect(address: RedisAddress, options: ConnectionOptions): Promise<RedisClient | string> {
  const { url, login, tls, host, port, database } = address;
  const { keyPrefix, sentinel, timeout } = options;
  const socket = { connectTimeout: timeout, ...(tls && { tls }) };
  if (sentinel !== undefined) {
    const password = process.env.REDIS_SENTINEL_PASSWORD || undefined;
    await checkSentinel(address, sentinel, { socket: { ...socket, host, port }, password });
    return connected(
      createSentinel({
        name: sentinel,
        RESP: 2,
        keyPrefix,
        sentinelRootNodes: [{ host, port }],
        sentinelClientOptions: { socket, password },
        nodeClientOptions: { socket, database, ...login },
      }),
    );
  }
  if (await isCluster(address, socket)) {
    const defaults = { socket, ...login };
    return connected(
      createCluster({ RESP: 2, keyPrefix, rootNodes: [{ url }], defaults, minimizeConnections: true }),
    );
  }
  // The store's own client is the better one, since it replaces a connection that has gone silent.
  return keyPrefix ? connected(createClient({ ...PLAIN, url, socket, keyPrefix })) : url;
}

async function connected<
  Client extends { connect(): Promise<unknown>; on(name: 'error', listener: () => void): unknown },
>(client: Client): Promise<Client> {
  client.on('error', () => {}); // `connect` rejects, or times out.
  await client.connect();
  return client;
}

type ClientOptions = NonNullable<Parameters<typeof createClient>[0]>;
type Ask = (...words: string[]) => Promise<unknown>;

/** Asks questions on a connection that fails at once rather than try again. */
async function probe<Result>(options: ClientOptions, work: (ask: Ask) => Promise<Result>): Promise<Result> {
  const socket = { ...options.socket, reconnectStrategy: false } as const;
  const client = await connected(createClient({ ...options, ...PLAIN, socket }));
  try {
    return await work((...words) => client.sendCommand(words));
  } finally {
    if (client.isOpen) client.destroy();
  }
}

/** The names of the primaries that a sentinel watches. Each comes as a list that starts with `name` and the name. */
async function primariesOf(ask: Ask): Promise<string[]> {
  return ((await ask('SENTINEL', 'MASTERS')) as string[][]).map(([, name]) => name);
}

async function checkSentinel({ shown }: RedisAddress, name: string, options: ClientOptions): Promise<void> {
  const names = await probe(options, primariesOf).catch((error: Error) => {
    if (/^ERR unknown command/.test(error.message))
      throw misuse(`${shown} is not a sentinel. Leave out --sentinel.`);
    if (/^NOAUTH/.test(error.message))
      throw new Error('the sentinel needs a password. Set REDIS_SENTINEL_PASSWORD');
    throw error;
  });
  if (!names.includes(name))
    throw misuse(`The sentinel watches no "${name}". Use any of: ${names.join(', ')}.`);
}

function isCluster({ url, shown }: RedisAddress, socket: ClientOptions['socket']): Promise<boolean> {
  return probe({ url, socket }, async (ask) => {
    const refusal = await ask('CLUSTER', 'SLOTS').then(
      () => undefined,
      (error: Error) => error,
    );
    if (!refusal) return true;
    // A proxy hangs up, and counts as one server.
    if (!(refusal instanceof ErrorReply)) return false;
    if (/^NOAUTH/.test(refusal.message)) throw new Error('it needs a password. Put that into the URL');
    if (!/^ERR unknown command/.test(refusal.message)) return false;
    const names = await primariesOf(ask).catch(() => undefined);
    if (names) throw misuse(`${shown} is a sentinel. Add --sentinel with any of: ${names.join(', ')}.`);
    return false;
  });
}
