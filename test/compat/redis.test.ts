import { createLimiter, fixedWindow, redisStore, type Store } from '@headgate/core';
import rateLimit from '@headgate/express/compat';
import { rateLimit as original } from 'express-rate-limit';
import { RedisStore } from 'rate-limit-redis';
import { useRedis } from '../support/stores';
import { until } from '../support/until';
import { appWith, useServer } from './server';

const redis = useRedis();
const { send, statuses } = useServer();
const usedBy = async (limiter: any) => JSON.parse((await send(appWith(limiter))).body).used;

const stores: Store[] = [];
const open = (options = {}) => {
  stores.push(redisStore(redis.url(), { timeout: '20s', ...options }));
  return stores.at(-1)!;
};
const endProcess = () => Promise.all(stores.splice(0).map((store) => store.close()));
afterEach(endProcess);

test('unnamed limiters keep their counts through a deploy that reorders, changes and adds some', async () => {
  const api = rateLimit({ store: open(), windowMs: 900_000, limit: 100 });
  const burst = rateLimit({ store: open(), limit: 10 });
  expect([await usedBy(api), await usedBy(api), await usedBy(burst)]).toEqual([1, 2, 1]);
  await endProcess();

  const store = open();
  const deployed = [
    rateLimit({ store, windowMs: 900_000, limit: 5, name: 'login' }),
    rateLimit({ store, windowMs: 3_600_000 }),
    rateLimit({ store, max: 20, message: 'Slow down' }),
    rateLimit({ store, windowMs: '900000', limit: '200' }),
  ];
  const used = [];
  for (const limiter of deployed) used.push(await usedBy(limiter));
  expect(used).toEqual([1, 1, 2, 3]);
});

test('a second unnamed limiter with the same window is an error, even on a store of its own', () => {
  rateLimit({ store: open(), limit: 100 });
  expect(() => rateLimit({ store: open(), limit: 5 })).toThrow('Give the newer of them a name');
});

test('a prefix tells unnamed limiters apart, and equal names share a count', async () => {
  const used = [];
  for (const prefix of ['a', 'b']) used.push(await usedBy(rateLimit({ store: open({ prefix }) })));
  for (const name of ['api', 'api']) used.push(await usedBy(rateLimit({ store: open(), name })));
  expect(used).toEqual([1, 1, 1, 2]);
});

test('two apps on one prefix share a count as they do with rate-limit-redis, but only for one window', async () => {
  const sendCommand = (...args: string[]) => redis.client().sendCommand(args) as any;
  const [theirs, ours]: number[][] = [[], []];
  for (const windowMs of [60_000, 60_000, 900_000]) {
    theirs.push(await usedBy(original({ windowMs, store: new RedisStore({ sendCommand }) })));
    ours.push(await usedBy(rateLimit({ windowMs, store: open() })));
    await endProcess();
  }
  expect({ theirs, ours }).toEqual({ theirs: [1, 2, 3], ours: [1, 2, 1] });
});

test('a limiter whose options were refused takes no name', async () => {
  const store = open();
  expect(() => rateLimit({ store, limit: NaN })).toThrow('Invalid limit');
  expect(await usedBy(rateLimit({ store }))).toBe(1);
});

test('requests that arrive together each get a count of their own', async () => {
  const limiter = rateLimit({ store: open(), legacyHeaders: false, limit: 50, keyGenerator: () => 'all' });
  const requests: any[] = Array.from({ length: 50 }, () => ({}));
  await Promise.all(requests.map((req) => limiter(req, {} as any, () => {})));
  expect(requests.map((req) => req.rateLimit.used)).toEqual(requests.map((_, index) => index + 1));
});

test('a fixedWindow of the main API takes the counts over, under the same name', async () => {
  const store = open();
  await statuses(appWith(rateLimit({ store, windowMs: 900_000 })), 2);
  const rules = { default: fixedWindow({ limit: 5, window: '15m' }) };
  const limiter = createLimiter({ store, name: 'unnamed-900000', rules });
  expect(await limiter.peek('127.0.0.1')).toMatchObject({ remaining: 3 });
});

test('a request takes one round trip, whether it is allowed or refused', async () => {
  const app = appWith(rateLimit({ store: open(), limit: async () => 2, keyGenerator: () => 'ann' }));
  await send(app);
  const commands: string[] = [];
  const monitor = await redis.client().duplicate().connect();
  try {
    await monitor.monitor((line) => commands.push(line));
    expect(await statuses(app, 4)).toEqual([200, 429, 429, 429]);
    await redis.command('ECHO', 'end');
    await until('the monitor has caught up', () => commands.some((line) => line.includes('ECHO')));
  } finally {
    monitor.destroy();
  }
  expect(commands.filter((line) => !line.includes('lua]') && line.includes('{ann}'))).toHaveLength(4);
});
