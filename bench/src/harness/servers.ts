import { startCluster } from '../../../test/support/cluster';
import { type RedisServer, startRedis } from '../../../test/support/redis-server';
import type { Scenario } from './scenario';

export async function startServers(kind: Scenario['redis']): Promise<RedisServer[]> {
  if (kind === 'none') return [];
  if (kind === 'single') return [await startRedis()];
  return (await startCluster({ shards: kind === 'sharded' ? 1 : 3 })).primaries;
}

export function commandAll<Reply>(servers: RedisServer[], ...command: string[]): Promise<Reply[]> {
  return Promise.all(servers.map((server) => server.command(...command)));
}
