import { connected, endClient, LIBRARIES, newClient } from '../../support/clients';
import type { RedisCluster } from '../../support/cluster';
import type { RedisSentinel } from '../../support/sentinel';
import { afterTest } from './cleanup';

export { connected, LIBRARIES };

/** How to make a client, in a form that can be sent to another process. ioredis has no pool. */
export interface ClientRecipe {
  library: string;
  factory: 'createClient' | 'createClientPool' | 'createCluster' | 'createSentinel';
  options: object;
}

export const NODE_REDIS = LIBRARIES.filter(({ name }) => name.startsWith('node-redis'));
export const IOREDIS = LIBRARIES.filter(({ name }) => name.startsWith('ioredis'));

const FACTORIES = ['createClient', 'createClientPool', 'createCluster', 'createSentinel'] as const;

/** Each supported version of each library, in each of its forms. */
export const EVERY_CLIENT = LIBRARIES.flatMap((library) =>
  FACTORIES.map((factory) => ({ ...library, factory })),
).filter(({ name, factory }) => name.startsWith('node-redis') || factory !== 'createClientPool');

/** The ways to reach one address. Without a library the store gets the URL. */
export const PLAIN_CLIENTS: { name: string; library?: string }[] = [
  { name: "the store's own client" },
  ...LIBRARIES,
];

/** A client that is not connected yet, has no `error` listener, and is closed when the test ends. */
export function makeClient(recipe: ClientRecipe) {
  const client = newClient(recipe);
  afterTest(() => endClient(client, recipe));
  return client;
}

/** What to pass to `redisStore` for that URL, connected and with default settings. */
export async function plainClient({ library }: { library?: string }, url: string) {
  return library ? connected(makeClient({ library, factory: 'createClient', options: { url } })) : url;
}

/** The recipe for a client of a Cluster or of Sentinel, with default settings. */
export function recipeFor(library: string, servers: RedisCluster | RedisSentinel): ClientRecipe {
  return 'rootNodes' in servers
    ? { library, factory: 'createCluster', options: { rootNodes: servers.rootNodes } }
    : { library, factory: 'createSentinel', options: servers.options };
}

/** A connected client of that recipe. */
export function connectTo({ library }: { library: string }, servers: RedisCluster | RedisSentinel) {
  return connected(makeClient(recipeFor(library, servers)));
}
