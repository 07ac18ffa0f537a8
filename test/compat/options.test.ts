import { ConfigError, memoryStore } from '@headgate/core';
import * as main from '@headgate/express';
import rateLimit from '@headgate/express/compat';
import { appWith, useServer } from './server';

const { send, statuses } = useServer();
const bodyOf = async (app: any, headers = {}) => JSON.parse((await send(app, '/', headers)).body);

describe('numbers from the environment', () => {
  test('a limit and a window in text count as numbers', async () => {
    const app = appWith(rateLimit({ max: ' 2\n', windowMs: '900000', standardHeaders: true }));
    expect((await send(app)).headers).toMatchObject({
      'ratelimit-policy': '2;w=900',
      'ratelimit-reset': '900',
    });
    expect(await statuses(app, 2)).toEqual([200, 429]);
  });

  test('a variable that is not set leaves the default', async () => {
    expect(await bodyOf(appWith(rateLimit({ max: undefined })))).toMatchObject({ limit: 5 });
    expect(await bodyOf(appWith(rateLimit()))).toMatchObject({ limit: 5 });
  });

  test('a limit function that gives no number fails the request', async () => {
    const { status, body } = await send(appWith(rateLimit({ limit: () => Number(undefined) })));
    expect([status, body]).toEqual([500, expect.stringContaining('Invalid result of limit: NaN')]);
  });
});

test.each<[object, string]>([
  [{ max: NaN }, 'Invalid max: NaN'],
  [{ limit: '' }, 'check that it is set'],
  [{ limit: null }, 'Invalid limit: null'],
  [{ windowMs: '15 * 60 * 1000' }, 'no unit or arithmetic'],
  [{ windowMs: 0 }, 'Invalid windowMs: 0'],
  [{ statusCode: 42 }, 'Invalid statusCode'],
  [{ standardHeaders: 'draft-9' }, "'draft-8'"],
  [{ ipv6Subnet: 129 }, 'Invalid ipv6Subnet'],
  [{ skip: true }, 'Invalid skip'],
  [{ window: '15m' }, 'Use "windowMs"'],
  [{ by: 'user' }, "import { rateLimit } from '@headgate/express'"],
  [{ store: new (require('express-rate-limit').MemoryStore)() }, 'store: redisStore(urlOrClient)'],
  [{ store: new (class Mine extends rateLimit.MemoryStore {})() }, "'[Mine]'"],
  [{ store: { incr() {} } }, 'store: redisStore(urlOrClient)'],
  [{ store: 'redis://127.0.0.1' }, 'redisStore(clientOrUrl)'],
])('%p is refused, with what to write', (options, fix) => {
  expect(() => rateLimit(options)).toThrow(ConfigError);
  expect(() => rateLimit(options)).toThrow(fix);
});

test('mounted without being called, it says so', async () => {
  expect((await send(appWith(rateLimit))).body).toContain('mounted without being called');
});

test('an option that has no effect is logged once, and reaches the handler', async () => {
  const logger = { warn: jest.fn(), error: jest.fn() };
  const handler = (_req: any, res: any, _next: any, options: any) => res.json(options.delayMs);
  const options = { delayMs: 3, limit: 0, logger, handler };
  expect(await bodyOf(appWith(rateLimit(options)))).toBe(3);
  for (const validate of [false, { default: false }, { knownOptions: false }])
    rateLimit({ ...options, validate });
  expect(logger.warn.mock.calls).toEqual([
    [new ConfigError('These options of rateLimit have no effect: delayMs.')],
  ]);
});

test('a callback that rejects without a reason lets nothing through', async () => {
  expect(await statuses(appWith(rateLimit({ keyGenerator: () => Promise.reject() })), 1)).toEqual([500]);
});

test('if requestWasSuccessful throws, that is logged and the request stays counted', async () => {
  const logger = { warn: jest.fn(), error: jest.fn() };
  const requestWasSuccessful = () => Promise.reject(new Error('No verdict'));
  const app = appWith(rateLimit({ limit: 1, skipFailedRequests: true, requestWasSuccessful, logger }));
  expect(await statuses(app, 2)).toEqual([200, 429]);
  expect(logger.error).toHaveBeenCalledWith(new Error('No verdict'), expect.any(String));
});

describe('keys', () => {
  const keyedBy = (key: () => any) =>
    appWith(rateLimit({ limit: 1, standardHeaders: 'draft-8', keyGenerator: key }));

  test.each([undefined, null, '', 7, 'é'.repeat(5000)].map((key) => [String(key).slice(0, 9), key]))(
    'requests whose key is "%s" share a count',
    async (_, key) =>
      expect(
        await statuses(
          keyedBy(() => key),
          2,
        ),
      ).toEqual([200, 429]),
  );

  test('an id that is a new object each time counts as its text', async () => {
    expect(
      await statuses(
        keyedBy(() => ({ toString: () => '65a1' })),
        2,
      ),
    ).toEqual([200, 429]);
  });

  test.each([{ id: 1 }, Object.create(null), () => 1])('%p is no key', async (key) => {
    expect((await send(keyedBy(() => key))).body).toContain('ConfigError: Invalid key');
  });

  test.each(['::ffff:192.0.2.1', '2001:db8::1'])(
    'getKey and resetKey take req.ip, as in %s',
    async (address) => {
      const limiter = rateLimit({ limit: 1 });
      const app = appWith(limiter).set('trust proxy', 1);
      expect(await statuses(app, 2, { 'x-forwarded-for': address })).toEqual([200, 429]);
      expect(await limiter.getKey(address)).toEqual({ totalHits: 2, resetTime: expect.any(Date) });
      await limiter.resetKey(address);
      expect(await limiter.getKey(address)).toBeUndefined();
    },
  );

  test('a port, or a transitional address, does not make a new client', async () => {
    const app = appWith(rateLimit()).set('trust proxy', 1);
    for (const address of ['192.0.2.1:80', '64:ff9b::192.0.2.1'])
      expect(await bodyOf(app, { 'x-forwarded-for': address })).toMatchObject({ key: '192.0.2.1' });
  });
});

describe.each<[string, object]>([
  ['the default key', {}],
  ['validate: false', { validate: false }],
  ['a key that is req.ip', { keyGenerator: (req: any) => req.ip }],
  ['a key from ipKeyGenerator', { keyGenerator: (req: any) => rateLimit.ipKeyGenerator(req.ip) }],
])('the checks on proxies, with %s', (_, options) => {
  const replyWith = (trust: unknown, more = {}) =>
    send(appWith(rateLimit({ ...options, ...more })).set('trust proxy', trust), '/', {
      'x-forwarded-for': '2001:db8::1',
    });

  test.each([
    [true, 'can forge its address'],
    [false, 'would share a limit'],
    ['1', 'Pass a number'],
  ])('fail a request when trust proxy is %p', async (trust, fault) => {
    expect(await replyWith(trust)).toMatchObject({ status: 500, body: expect.stringContaining(fault) });
  });

  test('pass with the right setting, or with the ip callback that their errors name', async () => {
    expect(await replyWith(1)).toMatchObject({ status: 200 });
    expect(await replyWith(true, { ip: (req: any) => req.socket.remoteAddress })).toMatchObject({
      status: 200,
    });
  });
});

test('a key that is not the address needs no proxy settings', async () => {
  const app = appWith(rateLimit({ keyGenerator: () => 'all' })).set('trust proxy', true);
  expect(await statuses(app, 1, { 'x-forwarded-for': '192.0.2.1' })).toEqual([200]);
});

test('outside Express it needs a keyGenerator, and says so', async () => {
  const bare = (limiter: any) => (req: any, res: any) =>
    limiter(req, res, (error: any) => res.end(`${error}`));
  expect((await send(bare(rateLimit()))).body).toContain('Pass a keyGenerator');
  const { headers, body } = await send(bare(rateLimit({ keyGenerator: () => 'all' })));
  expect([headers['x-ratelimit-remaining'], body]).toEqual(['4', 'undefined']);
});

test('a MemoryStore gives access to the counts', async () => {
  const store = new rateLimit.MemoryStore();
  await expect(store.get('a')).rejects.toThrow('Pass it to rateLimit()');
  const app = appWith(rateLimit({ store, limit: 2 }));
  expect(await store.increment('127.0.0.1')).toEqual({ totalHits: 1, resetTime: expect.any(Date) });
  expect(await statuses(app, 2)).toEqual([200, 429]);
  await store.resetAll();
  expect(await statuses(app, 3)).toEqual([200, 200, 429]);
  store.shutdown();
  expect(await store.get('127.0.0.1')).toBeUndefined();
  expect(() => store.decrement('127.0.0.1')).toThrow('set skipFailedRequests');
});

test('limiters on one memoryStore need no names', async () => {
  const store = memoryStore();
  expect(await bodyOf(appWith(rateLimit({ store }), rateLimit({ store })))).toMatchObject({ used: 1 });
});

test('stacked with the main API, req.rateLimit is that of the later limiter', async () => {
  const ours = () => main.rateLimit({ limit: 9, window: '1m' });
  // This stands for a request that was under way before the main API had seen any.
  const setEarly = (req: any, _res: any, next: any) => {
    Object.defineProperty(req, 'rateLimit', { value: {}, writable: true });
    next();
  };
  expect(await bodyOf(appWith(rateLimit(), ours()))).toMatchObject({ allowed: true, remaining: 8 });
  expect(await bodyOf(appWith(setEarly, ours()))).toMatchObject({ allowed: true, remaining: 8 });
  expect(await bodyOf(appWith(ours(), rateLimit()))).toMatchObject({ used: 1, remaining: 4 });
});
