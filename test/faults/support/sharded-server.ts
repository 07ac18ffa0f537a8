import { type RedisServer, startRedis } from '../../support/redis-server';
import { until } from '../../support/until';
import { forTest } from './cleanup';

/** Like Azure's and Redis Enterprise's, it looks like one server and refuses keys in different slots. */
export async function startShardedServer(running?: RedisServer) {
  const redis = running ?? (await forTest(startRedis({ args: ['--cluster-enabled', 'yes'] })));
  await redis.command('CLUSTER', 'ADDSLOTSRANGE', '0', '16383');
  await until('it serves', async () => (await redis.command('CLUSTER', 'INFO')).includes('state:ok'));
  return redis;
}
