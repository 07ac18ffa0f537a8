import { createClient, createCluster, type RedisClientType, type RedisClusterType } from 'redis';
import type { Turn } from '../harness/scenario';

let client: Promise<RedisClientType> | undefined;

/** This process's one node-redis client, with default settings. */
export function nodeRedis({ servers }: Turn): Promise<RedisClientType> {
  return (client ??= createClient({ url: servers[0].url }).connect());
}

export function nodeRedisCluster({ servers }: Turn): Promise<RedisClusterType> {
  const relays = servers.flatMap(({ url, announced }) => {
    const { hostname: host, port } = new URL(url);
    return announced ? [[announced, { host, port: Number(port) }]] : [];
  });
  const rootNodes = servers.map(({ url }) => ({ url }));
  return createCluster({ rootNodes, nodeAddressMap: Object.fromEntries(relays) }).connect();
}
