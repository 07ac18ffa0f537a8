import type { RedisServer } from '../support/redis-server';

export const API = '1:api';
/** Short and plain enough that 0.2.0 put it into keys as it is. */
export const KEY = 'sk_live_Zq8Lm2Xw7Rt4Vb9Nc3f1';
export const FINGERPRINT = expect.stringMatching(/^…c3f1#[\w-]{22}$/);

const READ = { string: ['GET'], hash: ['HGETALL'], zset: ['ZRANGE', '0', '-1'], list: ['LRANGE', '0', '-1'] };

/** The keys whose name or contents have that text. */
export async function keysWith(text: string, ...servers: Pick<RedisServer, 'command'>[]) {
  const found = [];
  for (const server of servers) {
    for (const key of await server.command('KEYS', '*')) {
      const type = await server.command('TYPE', key);
      if (type === 'none') continue;
      const [command, ...rest] = READ[type];
      if (`${key}${JSON.stringify(await server.command(command, key, ...rest))}`.includes(text))
        found.push(key);
    }
  }
  return found;
}
