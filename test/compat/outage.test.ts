import { redisStore, type Store, StoreError } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import rateLimit from '@headgate/express/compat';
import { FakeClock } from '../support/clock';
import { type RedisServer, startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { appWith, useServer } from './server';

const { send, statuses } = useServer();
const keyGenerator = (req: any) => req.get('x-key');
const as = (key: string) => ({ 'x-key': key });

let server: RedisServer;
let store: Store;

beforeEach(async () => {
  server = await startRedis();
  store = redisStore(server.url, { timeout: '1s', now: new FakeClock().now }).on('down', () => {});
});
afterEach(async () => {
  await store.close({ drain: 0 });
  await server.stop();
});

test('it counts on in memory, unless passOnStoreError says otherwise', async () => {
  const [unset, passing, failing] = [undefined, true, false].map((passOnStoreError) =>
    appWith(rateLimit({ store, name: `${passOnStoreError}`, limit: 2, passOnStoreError })),
  );
  for (const app of [unset, passing, failing]) expect(await statuses(app, 1)).toEqual([200]);
  await server.kill();
  expect(await statuses(unset, 2)).toEqual([200, 429]);
  expect(await statuses(passing, 2)).toEqual([200, 200]);
  expect((await send(passing)).headers).not.toHaveProperty('x-ratelimit-limit');
  expect(await send(failing)).toMatchObject({ status: 500, body: expect.stringContaining('StoreError') });
});

test('resetKey clears the count in memory, and logs its failure where it would reject', async () => {
  const logger = { warn: jest.fn(), error: jest.fn() };
  const middleware = rateLimit({ store, limit: 2, keyGenerator, logger });
  const app = appWith(middleware);
  for (const key of ['ann', 'bob']) expect(await statuses(app, 3, as(key))).toEqual([200, 200, 429]);
  await server.kill();

  await expect(middleware.resetKey('ann')).resolves.toBeUndefined();
  expect(await statuses(app, 3, as('ann'))).toEqual([200, 200, 429]);
  void middleware.resetKey('ann');
  expect(await statuses(app, 1, as('ann'))).toEqual([200]);
  expect(await statuses(app, 1, as('bob'))).toEqual([429]);
  await middleware.resetKey({} as any);
  expect(logger.error.mock.calls.map(([error]) => error.name)).toEqual([
    'StoreError',
    'StoreError',
    'ConfigError',
  ]);
});

test('a limit of 0 follows passOnStoreError too', async () => {
  await server.kill();
  const seen = [];
  for (const passOnStoreError of [undefined, true, false]) {
    const app = appWith(rateLimit({ store, name: `${passOnStoreError}`, limit: 0, passOnStoreError }));
    seen.push(...(await statuses(app, 1)));
  }
  expect(seen).toEqual([429, 200, 500]);
});

test('a count that is past the limit carries on from there, and refunds still work', async () => {
  const handler = (req: any, res: any) => res.status(429).json(req.rateLimit.used);
  const requestWasSuccessful = (req: any) => req.path === '/';
  const app = appWith(
    rateLimit({ store, limit: 1, handler, skipFailedRequests: true, requestWasSuccessful }),
  );
  await statuses(app, 3);
  await server.kill();
  const used = [];
  for (const path of ['/', '/refunded', '/']) used.push((await send(app, path)).body);
  expect(used).toEqual(['4', '5', '5']);
});

test.each([
  ['constant', 1],
  ['function', () => 1],
])('with a %s as the limit, overrides hold, and refusals are published afterwards', async (_kind, limit) => {
  const middleware = rateLimit({ store, name: 'api', limit, keyGenerator });
  const effects = { factor: 2, limits: { default: 3 }, exempt: true, enforce: false, block: true };
  for (const [key, value] of Object.entries(effects))
    await middleware.limiter.override({ key }, { [key]: value });
  const operator = createOperator(store);
  await server.kill();

  const seen: Record<string, unknown> = {};
  for (const key of ['none', ...Object.keys(effects)])
    seen[key] = await statuses(appWith(middleware), 4, as(key));
  expect(seen).toEqual({
    none: [200, 429, 429, 429],
    factor: [200, 200, 429, 429],
    limits: [200, 200, 200, 429],
    exempt: [200, 200, 200, 200],
    enforce: [200, 200, 200, 200],
    block: [429, 429, 429, 429],
  });
  await expect(operator.inspect('1:api', 'none')).rejects.toThrow(StoreError);
  await expect(middleware.limiter.reset('none')).rejects.toThrow(StoreError);

  await server.restart();
  await until('Redis is back', () => operator.now().catch(() => false));
  expect((await operator.traffic('1:api', '1h')).points.at(-1)).toMatchObject({
    allowed: 14,
    reasons: { limit: 6, blocked: 4 },
  });
});
