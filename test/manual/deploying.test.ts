import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { quotaPacks, redisStore } from '@headgate/core';
import { runSample, sampleOf } from '../support/manual';
import { startRedis } from '../support/redis-server';

let redis, store;
beforeEach(async () => {
  redis = await startRedis();
  store = redisStore(redis.url, { timeout: '10s' });
});
afterEach(async () => {
  await store.close();
  await redis.stop();
});

describe('graceful shutdown', () => {
  /** Each request costs 10 credits. The one to /finishing ends just after the signal, and any other never does. */
  const SERVICE = `
    const { quotaPacks, redisStore } = require('@headgate/core');
    const store = redisStore(process.env.REDIS_URL, { timeout: '10s' });
    const credits = quotaPacks({ name: 'credits', store, by: 'ip', free: { limit: 100, per: 'total' } });
    const server = require('express')()
      .use(require('@headgate/express').rateLimit({ name: 'api', store, rules: { credits }, cost: 10 }))
      .use((req, res) => {
        res.flushHeaders();
        if (req.path === '/finishing') process.once('SIGTERM', () => setTimeout(() => res.end('done'), 50));
      })
      .listen(0, '127.0.0.1', () => console.log(server.address().port));`;
  let child: ChildProcess;
  afterEach(() => child.kill('SIGKILL'));

  test('a request that finishes is billed, one that hangs is not, and the process ends by itself', async () => {
    const sample = sampleOf('deploying.md', 'Graceful shutdown').replace('20_000', '1000');
    child = spawn(process.execPath, ['-e', `${SERVICE}\n${sample}`], {
      cwd: __dirname,
      env: { ...process.env, REDIS_URL: redis.url },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const url = `http://127.0.0.1:${Number(await once(child.stdout!, 'data'))}`;
    const [finishing, hanging] = await Promise.all([fetch(`${url}/finishing`), fetch(`${url}/hanging`)]);
    const exited = once(child, 'exit');
    child.kill('SIGTERM');

    expect(await finishing.text()).toBe('done');
    await expect(hanging.text()).rejects.toThrow('terminated');
    expect(await exited).toEqual([0, null]);
    const credits = quotaPacks({ name: 'credits', store, by: 'ip', free: { limit: 100, per: 'total' } });
    expect((await credits.balance('127.0.0.1')).remaining).toBe(90);
  });
});

test("serverless: instances share each client's limit", async () => {
  const sample = sampleOf('deploying.md', 'Serverless').replace('limit: 100', 'limit: 2');
  const instances = [1, 2].map(() =>
    runSample(`${sample}; exports.store = store;`, { process: { env: { REDIS_URL: redis.url } } }),
  );
  const invoke = async (instance: number, sourceIp: string) => {
    const requestContext = { http: { method: 'GET', path: '/', sourceIp } };
    const event = { version: '2.0', rawPath: '/', headers: { 'x-forwarded-for': sourceIp }, requestContext };
    return (await instances[instance].handler(event, {})).statusCode;
  };
  try {
    const first = [await invoke(0, '192.0.2.1'), await invoke(1, '192.0.2.1'), await invoke(0, '192.0.2.1')];
    expect([...first, await invoke(0, '192.0.2.2')]).toEqual([200, 200, 429, 200]);
  } finally {
    await Promise.all(instances.map((instance) => instance.store.close()));
  }
});
