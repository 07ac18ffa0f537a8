import type { RedisServer } from '../../support/redis-server';
import { until } from '../../support/until';

export async function scanKeys(redis: RedisServer) {
  const keys = new Set<string>();
  let cursor = '0';
  do {
    const [next, found] = await redis.command('SCAN', cursor, 'COUNT', '1000');
    for (const key of found) keys.add(key);
    cursor = next;
  } while (cursor !== '0');
  return [...keys];
}

/** The keys that `action` adds to a server. */
export async function keysAddedBy(redis: RedisServer, action: () => Promise<unknown>) {
  const before = new Set(await scanKeys(redis));
  await action();
  return (await scanKeys(redis)).filter((key) => !before.has(key));
}

/** The servers on which `action` writes. */
export async function writtenBy(servers: RedisServer[], action: () => Promise<unknown>) {
  const changes = () => Promise.all(servers.map((server) => info(server, 'rdb_changes_since_last_save')));
  const before = await changes();
  await action();
  const after = await changes();
  return servers.filter((_, i) => after[i] > before[i]);
}

/** A number from INFO. */
export async function info(redis: RedisServer, field: string) {
  const [, value] = new RegExp(`^${field}:(\\d+)`, 'm').exec(await redis.command('INFO'))!;
  return Number(value);
}

/** Resolves once the replica has everything that the primary had written when this was called. */
export async function replicated(primary: RedisServer, replica: RedisServer) {
  const offset = await info(primary, 'master_repl_offset');
  await until('the replica has caught up', async () => (await info(replica, 'master_repl_offset')) >= offset);
}

/** Sentinel drops a server's clients as it promotes it, so a failed question is asked again. */
export const untilPrimary = (redis: RedisServer) =>
  until('the replica is promoted', async () => (await redis.command('ROLE').catch(() => []))[0] === 'master');

/** The number of scripts that the server has run. */
export async function scriptCalls(redis: RedisServer) {
  const stats: string = await redis.command('INFO', 'commandstats');
  const counts = [...stats.matchAll(/^cmdstat_eval\w*:calls=(\d+)/gm)];
  return counts.reduce((sum, [, calls]) => sum + Number(calls), 0);
}

/**
 * The number of scripts during `action` whose first key matches. It leaves out those that a store sends by itself once a
 * second, of which a slow machine sees more.
 */
export async function scriptCallsOn(redis: RedisServer, key: RegExp, action: () => Promise<unknown>) {
  await redis.command('CONFIG', 'SET', 'slowlog-max-len', '100000');
  await redis.command('CONFIG', 'SET', 'slowlog-log-slower-than', '0');
  await redis.command('SLOWLOG', 'RESET');
  await action();
  const entries: [number, number, number, string[]][] = await redis.command('SLOWLOG', 'GET', '-1');
  return entries.filter(([, , , [name, , , firstKey]]) => /^eval/i.test(name) && key.test(firstKey)).length;
}
