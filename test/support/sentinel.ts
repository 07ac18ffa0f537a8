import { HOST } from './ports';
import { type RedisServer, startRedis } from './redis-server';
import { until } from './until';

/** A real primary and its replica on loopback, watched by a sentinel. */
export interface RedisSentinel {
  /** The server that began as the primary. */
  readonly primary: RedisServer;
  /** The server that began as the replica. */
  readonly replica: RedisServer;
  readonly sentinel: RedisServer;
  /** The options for `createSentinel`. */
  readonly options: { name: string; sentinelRootNodes: { host: string; port: number }[] };
  stop(): Promise<void>;
}

const NAME = 'main';
const SERVER_ARGS = ['--repl-diskless-sync-delay', '0'];

/** Resolves once a failover is possible. There is one sentinel, since its election cannot be split. */
export async function startSentinel({ downAfterMs = 1000 } = {}): Promise<RedisSentinel> {
  const started: RedisServer[] = [];
  const start: typeof startRedis = async (options) => {
    const server = await startRedis(options);
    started.push(server);
    return server;
  };
  const stop = async (): Promise<void> => void (await Promise.all(started.map((server) => server.stop())));
  try {
    const primary = await start({ args: SERVER_ARGS });
    const replica = await start({ args: [...SERVER_ARGS, '--replicaof', HOST, String(primary.port)] });
    await until('the replica is in step', async () =>
      (await replica.command('INFO', 'replication')).includes('master_link_status:up'),
    );

    const config = [
      `sentinel monitor ${NAME} ${HOST} ${primary.port} 1`,
      `sentinel down-after-milliseconds ${NAME} ${downAfterMs}`,
      `sentinel failover-timeout ${NAME} 3000`,
    ];
    const sentinel = await start({ args: ['--sentinel'], config });
    await canFailOver(sentinel);

    const sentinelRootNodes = [{ host: HOST, port: sentinel.port }];
    return { primary, replica, sentinel, options: { name: NAME, sentinelRootNodes }, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function canFailOver(sentinel: RedisServer): Promise<void> {
  await until('the sentinel knows the replica', async () => {
    const [replica = []]: string[][] = await sentinel.command('SENTINEL', 'REPLICAS', NAME);
    const field = (name: string): string => replica[replica.indexOf(name) + 1];
    return field('flags') === 'slave' && field('master-link-status') === 'ok';
  });
}
