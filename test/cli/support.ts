import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createLimiter, fixedWindow, redisStore, type Store } from '@headgate/core';
import { type RedisServer, startRedis } from '../support/redis-server';

const BIN = join(__dirname, '../../packages/console/bin/headgate.js');

interface StartOptions {
  env?: NodeJS.ProcessEnv;
  /** Node's own options. */
  node?: string[];
}

/** Starts the built command. It gets none of this process's environment, so no Redis but the one that it is given. */
export function start(args: string[], { env = {}, node = [] }: StartOptions = {}) {
  const child = spawn(process.execPath, [...node, BIN, ...args], {
    env,
    timeout: 25_000,
    killSignal: 'SIGKILL',
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => {}); // It may exit before it has read its input.
  const ended = once(child, 'close').then(([code, signal]) => ({ code: code ?? signal, ...output }));
  return { child, output, ended };
}

/** Runs the command to its end. */
export function headgate(
  args: string[],
  { input = '', ...options }: StartOptions & { input?: string | Buffer } = {},
) {
  const { child, ended } = start(args, options);
  child.stdin.end(input);
  return ended;
}

export const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });

/** A limiter that has published itself, with `attributes` among those that its calls have. */
export async function published(store: Store, options: any, attributes?: object) {
  const limiter = createLimiter<any>({ name: 'api', by: 'user', store, ...options });
  if (attributes) await limiter.consume(attributes as any);
  await limiter.top('allowed');
  return limiter;
}

/** Starts one Redis for the file. Each service that the result makes has a prefix of its own there. */
export function useServices() {
  let redis: RedisServer;
  const stores: Store[] = [];
  beforeAll(async () => void (redis = await startRedis()));
  afterAll(async () => {
    await Promise.all(stores.map((store) => store.close({ drain: 0 })));
    await redis.stop();
  });
  return () => {
    const prefix = `service${stores.length}`;
    const store = redisStore(redis.url, { prefix, timeout: '10s' });
    stores.push(store);
    const where = ['--redis', redis.url, '--prefix', prefix, '--timeout', '10s'];
    /** `line` is split at its spaces, and `more` is passed as it is. */
    const run = (line: string, ...more: string[]) => headgate([...line.split(' '), ...more, ...where]);
    async function json(line: string, ...more: string[]) {
      const { code, stdout, stderr } = await run(line, ...more, '--json');
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
      return JSON.parse(stdout);
    }
    return { store, where, run, json };
  };
}
