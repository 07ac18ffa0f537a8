import { startCluster } from '../../../test/support/cluster';
import { type RedisServer, startRedis } from '../../../test/support/redis-server';
import type { Scenario } from './scenario';

/** Quicker calls stay out of the slow log, so that keeping it costs the contenders nothing. */
export const SLOW_LOG_FLOOR_MS = 1;
const SLOW_LOG_LENGTH = '100000';
const args = [
  '--slowlog-log-slower-than',
  `${SLOW_LOG_FLOOR_MS * 1000}`,
  '--slowlog-max-len',
  SLOW_LOG_LENGTH,
];

type SlowLogEntry = [id: number, time: number, microseconds: number, command: string[]];

export async function startServers(kind: Scenario['redis']): Promise<RedisServer[]> {
  if (kind === 'none') return [];
  return kind === 'single' ? [await startRedis({ args })] : (await startCluster({ args })).primaries;
}

export function commandAll<Reply>(servers: RedisServer[], ...command: string[]): Promise<Reply[]> {
  return Promise.all(servers.map((server) => server.command(...command)));
}

/** The longest script call since the last time of asking; 0 if none reached the slow log. */
export async function takeLongestScriptMs(servers: RedisServer[]): Promise<number> {
  const logs = await commandAll<SlowLogEntry[]>(servers, 'SLOWLOG', 'GET', SLOW_LOG_LENGTH);
  await commandAll(servers, 'SLOWLOG', 'RESET');
  return logs
    .flat()
    .filter(([, , , [command]]) => /^eval/i.test(command))
    .reduce((longest, [, , microseconds]) => Math.max(longest, microseconds / 1000), 0);
}
