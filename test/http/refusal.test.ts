import {
  circuitBreaker,
  concurrency,
  createLimiter,
  fixedWindow,
  redisStore,
  slidingWindow,
} from '@headgate/core';
import { startRedis } from '../support/redis-server';
import { describeSites, times, until } from './site';

const ONE = { limit: 1, window: '1m' };

describeSites((site) => {
  const { world, kit } = site;

  async function secondAnswer(options: object) {
    site.guard({ ...ONE, ...options });
    await site.get();
    return site.get();
  }

  test('a limit and a window are all it needs', async () => {
    site.app.use(kit.adapter.rateLimit({ limit: 2, window: '1h' }), site.ok);
    expect(await site.statuses('/', '/a', '/b')).toEqual([200, 200, 429]);
  });

  test('a refusal is a 429 with a problem body, and the handler does not run', async () => {
    const handler = jest.fn((io) => io.reply(200));
    site.guard(
      { rules: { a: slidingWindow(ONE), b: fixedWindow(ONE), c: fixedWindow({ limit: 9, window: '1m' }) } },
      handler,
    );
    await site.get();
    const { status, headers, text } = await site.get();

    expect(status).toBe(429);
    expect(headers['content-type']).toMatch(
      site.has('own refusals') ? /^application\/problem\+json/ : /^application\/json/,
    );
    expect(JSON.parse(text)).toEqual({
      type: 'https://iana.org/assignments/http-problem-types#quota-exceeded',
      title: 'Too many requests',
      status: 429,
      detail: 'You have reached a rate limit. Try again in 60 seconds.',
      'violated-policies': ['api.a', 'api.b'],
      error: {
        message: 'You have reached a rate limit. Try again in 60 seconds.',
        code: 'rate_limit_exceeded',
      },
    });
    expect(handler).toHaveBeenCalledTimes(1);
  });

  test.each([
    [1400, '2'],
    [1000, '1'],
    [1, '1'],
  ])('with %i ms to wait, Retry-After is %s, which is enough', async (waitMs, seconds) => {
    site.guard(ONE);
    await site.get();
    world.clock.advance(60_000 - waitMs);
    expect((await site.get()).headers['retry-after']).toBe(seconds);

    world.clock.advance(Number(seconds) * 1000);
    const retry = await site.get();
    expect(retry.status).toBe(200);
    expect(retry.headers['retry-after']).toBeUndefined();
  });

  test('there is no Retry-After when waiting cannot help', async () => {
    site.guard({ ...ONE, cost: 2 });
    const { status, headers } = await site.get();
    expect([status, headers['retry-after']]).toEqual([429, undefined]);
  });

  test('an open circuit is a 503, whatever statusCode says', async () => {
    site.guard({ rules: { db: circuitBreaker({ failures: 1, openFor: '30s' }) }, statusCode: 420 });
    await site.get('/?status=500');
    const { status, headers, text } = await site.get();

    expect([status, headers['retry-after']]).toEqual([503, '30']);
    expect(JSON.parse(text)).toMatchObject({
      type: 'https://iana.org/assignments/http-problem-types#temporary-reduced-capacity',
      status: 503,
      'violated-policies': ['api.db'],
    });
  });

  test('without Redis, rate rules carry on and permits give a 503', async () => {
    const redis = await startRedis();
    const store = redisStore(redis.url).on('down', () => {});
    try {
      site.app.route('get', '/rate', site.limit({ ...ONE, store }), site.ok);
      site.app.route(
        'get',
        '/slots',
        site.limit({ store, rules: { slots: concurrency({ limit: 1 }) } }),
        site.ok,
      );
      const probe = createLimiter({ name: 'probe', store, ...ONE });
      await until(async () => !(await probe.consume('x')).degraded);
      await redis.stop();

      expect(await site.statuses('/rate', '/rate')).toEqual([200, 429]);
      const { status, headers } = await site.get('/slots');
      expect([status, headers['retry-after']]).toEqual([503, '1']);
    } finally {
      await store.close({ drain: 0 });
      await redis.stop();
    }
  });

  if (site.has('early headers'))
    test.each([
      ['the usual answer', {}],
      ['a handler', { handler: (...args: unknown[]) => kit.io(...args).reply(429) }],
    ])('a refusal by %s drops what was set for caches and downloads', async (_, options) => {
      const earlier = { 'cdn-cache-control': 'max-age=600', 'content-disposition': 'attachment' };
      site.app.use(
        kit.handler(({ res, next }) => {
          res.setHeader('Cache-Control', 'public, max-age=600');
          for (const [name, value] of Object.entries(earlier)) res.setHeader(name, value);
          return next();
        }),
      );
      const { headers } = await secondAnswer(options);
      expect(headers['cache-control']).toBe('no-store');
      expect(Object.keys(earlier).filter((name) => name in headers)).toEqual([]);
    });

  test.each([
    ['nothing', undefined],
    ['a Map', new Map([['default', 5]])],
  ])('a cost callback that returns %s is an error, and charges nothing', async (_, cost) => {
    const { limiter } = site.guard({ ...ONE, cost: () => cost });
    expect(await site.statuses('/')).toEqual([500]);
    expect([site.app.errors[0].name, (await limiter.peek('127.0.0.1')).remaining]).toEqual([
      'ConfigError',
      1,
    ]);
  });

  test('statusCode replaces the 429', async () => {
    const { status, text } = await secondAnswer({ statusCode: 403 });
    expect([status, JSON.parse(text).status]).toEqual([403, 403]);
  });

  test.each([
    ['text, which stays text', '<b>Später</b>', 'text/plain; charset=utf-8', '<b>Später</b>'],
    ['an object', { error: 'slow down' }, 'application/json; charset=utf-8', '{"error":"slow down"}'],
    ['a callback', site.callback(async ({ req }) => `Not ${req.url}`), 'text/plain; charset=utf-8', 'Not /'],
  ])('message may be %s', async (_, message, type, body) => {
    const { status, headers, text } = await secondAnswer({ message });
    expect([status, headers['retry-after']]).toEqual([429, '60']);
    if (site.has('own refusals') || type.includes('json'))
      expect([headers['content-type'], text]).toEqual([type, body]);
    else expect(JSON.parse(text)).toEqual({ statusCode: 429, message: body });
  });

  test('handler replaces the answer, and gets the decision', async () => {
    const { status, headers, text } = await secondAnswer({
      async handler(...args: any[]) {
        await Promise.resolve();
        return kit.io(...args).reply(418, args[kit.decisionArgument].reason);
      },
    });
    expect([status, text, headers['retry-after']]).toEqual([418, 'limit', '60']);
  });

  if (site.has('early headers'))
    test('what handler throws goes to the framework, and Retry-After survives', async () => {
      const error = Object.assign(new Error('Too many'), { status: 429 });
      const { status, headers } = await secondAnswer({ handler: () => Promise.reject(error) });
      expect([status, headers['retry-after'], site.app.errors]).toEqual([429, '60', [error]]);
    });

  test('a shadow limiter refuses nothing and sends no headers, but tells the handler', async () => {
    site.guard({ ...ONE, shadow: true, legacyHeaders: true }, (io) =>
      io.reply(200, `${io.decision.deniedBy}`),
    );
    await site.get();
    const { status, headers, text } = await site.get();

    expect([status, text]).toEqual([200, 'default']);
    expect(Object.keys(headers).filter((name) => /ratelimit|retry/.test(name))).toEqual([]);
  });

  test('a shadow limiter leaves an enforcing decision in place', async () => {
    site.app.use(site.limit({ limit: 7, window: '1m' }));
    site.guard({ ...ONE, name: 'trial', shadow: true }, (io) => io.reply(200, `${io.decision.limit}`));
    expect((await site.get()).text).toBe('7');
  });

  test('one middleware charges a request once, wherever it is mounted', async () => {
    const middleware = site.limit({ limit: 3, window: '1m' });
    site.app.use(middleware);
    site.app.route('get', '/', middleware, middleware, site.ok);

    expect((await site.get()).headers.ratelimit).toBe('"api";r=2;t=60');
    expect(await site.statuses(...times(3, '/'))).toEqual([200, 200, 429]);
  });

  test('a ready limiter is used as it is', async () => {
    const limiter = createLimiter({ name: 'ready', store: world.store, ...ONE });
    const middleware = kit.adapter.rateLimit({ limiter });
    site.app.use(middleware, site.ok);

    expect(middleware.limiter).toBe(limiter);
    expect(await site.statuses('/', '/')).toEqual([200, 429]);
    await limiter.reset('127.0.0.1');
    expect(await site.statuses('/')).toEqual([200]);
  });
});
