// Overrides, statistics and the operator's view, for a limiter that counts the requests which it refuses.
import { ConfigError, createLimiter, fixedWindow } from '@headgate/core';
import { attemptWindow } from '@headgate/core/internal';
import { createOperator } from '@headgate/core/operator';
import rateLimit from '@headgate/express/compat';
import { MINUTE, SECOND } from '../support/clock';
import { describeStores } from '../support/stores';
import { appWith, useServer } from './server';

const API = '1:api';
const CLIENT = '127.0.0.1';
const { send, statuses } = useServer();
const from = (address: string) => ({ 'x-forwarded-for': address });

const LIMITS: [string, (limit: number) => any][] = [
  ['constant', (limit) => limit],
  ['function', (limit) => async () => limit],
];

describeStores((world) => {
  /** One process of an app. Its refusals show `req.rateLimit` too. */
  function start(options: object) {
    const handler = (req: any, res: any) => res.status(429).json(req.rateLimit);
    const middleware = rateLimit({ store: world.peer(), name: 'api', handler, ...options });
    const app = appWith(middleware).set('trust proxy', 1);
    /** Each reply as `status used/limit`, or as its status if it was not counted. */
    async function replies(count: number, headers = from(CLIENT)) {
      const seen = [];
      while (seen.length < count) {
        const reply = await send(app, '/', headers);
        const limit = reply.headers['x-ratelimit-limit'];
        seen.push(limit ? `${reply.status} ${JSON.parse(reply.body).used}/${limit}` : `${reply.status}`);
      }
      return seen;
    }
    async function operator() {
      await middleware.limiter.top('allowed');
      return createOperator(world.peer());
    }
    return { middleware, limiter: middleware.limiter, app, replies, operator };
  }

  describe.each(LIMITS)('with a %s as the limit', (_kind, limitOf) => {
    test.each<[number, object, string[]]>([
      [2, { factor: 1.5 }, ['200 2/3', '200 3/3', '429 4/3']],
      [2, { factor: 0.5 }, ['429 2/1', '429 3/1', '429 4/1']],
      [2, { limits: { default: 3 } }, ['200 2/3', '200 3/3', '429 4/3']],
      [2, { limits: { default: 0 } }, ['429 2/0', '429 3/0', '429 4/0']],
      [2, { enforce: false }, ['200 2/2', '200 3/2', '200 4/2']],
      [2, { exempt: true }, ['200', '200', '200']],
      [2, { block: true }, ['429 2/2', '429 2/2', '429 2/2']],
      [0, { factor: 5 }, ['429 2/0', '429 3/0', '429 4/0']],
      [0, { limits: { default: 2 } }, ['200 2/2', '429 3/2', '429 4/2']],
      [0, { enforce: false }, ['200 2/0', '200 3/0', '200 4/0']],
      [Infinity, { factor: 0.5 }, ['200 2/Infinity', '200 3/Infinity', '200 4/Infinity']],
      [Infinity, { limits: { default: 2 } }, ['200 2/2', '429 3/2', '429 4/2']],
    ])('a limit of %d under %j gives %j, and the usage is kept', async (limit, effect: any, expected) => {
      const { replies, operator: connect } = start({ limit: limitOf(limit) });
      await replies(1);
      const operator = await connect();
      const { id } = await operator.override(API, { key: CLIENT }, effect);
      world.clock.advance(2 * SECOND);
      expect(await replies(3)).toEqual(expected);
      const { verdict } = await operator.inspect(API, CLIENT);
      expect(verdict).toBe(expected[2].startsWith('200') ? 'allowed' : 'refused');

      await operator.removeOverride(id);
      world.clock.advance(2 * SECOND);
      const used = effect.exempt || effect.block ? 2 : 5;
      expect(await replies(1)).toEqual([`${used > limit ? 429 : 200} ${used}/${limit}`]);
    });

    test('two processes count refusals together, and an operator sees and resets them', async () => {
      const [one, two] = [start({ limit: limitOf(2) }), start({ limit: limitOf(2) })];
      expect(await one.replies(3)).toEqual(['200 1/2', '200 2/2', '429 3/2']);
      world.clock.advance(10 * SECOND);
      expect(await two.replies(2)).toEqual(['429 4/2', '429 5/2']);
      await one.operator();
      const operator = await two.operator();

      expect(await one.limiter.top('refused')).toEqual([
        { rule: 'default', subject: { key: CLIENT }, calls: 3 },
      ]);
      expect((await operator.traffic(API, '1h')).points.at(-1)).toMatchObject({
        allowed: 2,
        reasons: { limit: 3 },
      });
      expect((await operator.limiters())[0].rules).toMatchObject([
        { type: 'attempt-window', settings: [{ limit: 2, window: MINUTE }] },
      ]);
      expect(await operator.inspect(API, CLIENT)).toMatchObject({
        verdict: 'refused',
        reason: 'limit',
        retryAfterMs: 50 * SECOND,
        rules: [{ readings: [{ limit: 2, used: 5 }] }],
      });
      expect(await one.middleware.getKey(CLIENT)).toMatchObject({ totalHits: 5 });

      await operator.reset(API, CLIENT);
      expect(await one.replies(1)).toEqual(['200 1/2']);
      expect((await operator.inspect(API, CLIENT)).verdict).toBe('allowed');
      await one.replies(1);
      expect((await operator.inspect(API, CLIENT)).verdict).toBe('refused');
    });

    test.each([
      [0, { verdict: 'refused', reason: 'cost', retryAfterMs: Infinity }, 0],
      [Infinity, { verdict: 'allowed' }, undefined],
    ])('a limit of %d is inspected as %j', async (limit, verdict, shown) => {
      const { replies, operator } = start({ limit: limitOf(limit) });
      await replies(2);
      expect(await (await operator()).inspect(API, CLIENT)).toMatchObject({
        ...verdict,
        rules: [{ readings: [{ limit: shown, used: 2 }] }],
      });
    });
  });

  test('each client is inspected under the limit that the function gave it', async () => {
    const {
      replies,
      operator: connect,
      limiter,
    } = start({ limit: (req: any) => (req.ip === CLIENT ? 1 : 9) });
    await replies(2);
    await replies(2, from('192.0.2.1'));
    const operator = await connect();
    expect((await operator.inspect(API, CLIENT)).verdict).toBe('refused');
    expect((await operator.inspect(API, '192.0.2.1')).verdict).toBe('allowed');
    expect(await limiter.peek({ key: CLIENT, limit: 1 })).toMatchObject({ allowed: false });
    await expect(limiter.peek(CLIENT)).rejects.toThrow('{ key, limit: 100 }');
  });

  test('a refused request that is refunded leaves the count, and a blocked one takes nothing off it', async () => {
    const { replies, limiter, middleware } = start({ limit: 1, skipFailedRequests: true });
    expect(await replies(3)).toEqual(['200 1/1', '429 2/1', '429 2/1']);
    await limiter.block(CLIENT, '1s');
    expect(await replies(2)).toEqual(['429 1/1', '429 1/1']);
    expect(await middleware.getKey(CLIENT)).toBeUndefined();
    world.clock.advance(SECOND);
    expect(await replies(1)).toEqual(['429 2/1']);
  });

  test('enforce: false passes over a block', async () => {
    const { app, limiter } = start({ limit: 3 });
    await limiter.block(CLIENT, '1h');
    await limiter.override({}, { enforce: false });
    expect(await send(app)).toMatchObject({ status: 200, headers: { 'x-ratelimit-remaining': '0' } });
  });

  test('a request that is let through over the limit can be refunded', async () => {
    const { replies, limiter } = start({ limit: 0, skipSuccessfulRequests: true });
    await limiter.override({}, { enforce: false });
    expect(await replies(2)).toEqual(['200 1/0', '200 1/0']);
  });

  describe.each<[string, object]>([
    ['the default key', {}],
    ['whole addresses as keys', { ipv6Subnet: false }],
    ['req.ip as the key', { keyGenerator: (req: any) => req.ip }],
  ])('with %s', (_keys, options) => {
    test.each(['2001:db8::1', '::ffff:192.0.2.1'])(
      '%s is inspected and reset by its address',
      async (address) => {
        const { replies, operator: connect } = start({ limit: 1, ...options });
        await replies(2, from(address));
        const operator = await connect();
        const typed = address.replace('::ffff:', '');
        expect((await operator.inspect(API, typed)).verdict).toBe('refused');
        await operator.reset(API, typed);
        expect(await replies(1, from(address))).toEqual(['200 1/1']);
      },
    );
  });

  test.each<[string, object]>([
    ['the address', {}],
    ['something else', { keyGenerator: () => 'all' }],
  ])('a range is banned from the first request of a process, where the key is %s', async (_key, options) => {
    const { limiter } = start(options);
    await limiter.override({ ip: '198.51.100.0/24' }, { block: true });
    await limiter.override({ ip: '2001:db8::/32' }, { block: true });
    const { app } = start(options);
    const seen = [];
    for (const address of ['198.51.100.7', '2001:db8::1', '192.0.2.1'])
      seen.push(...(await statuses(app, 1, from(address))));
    expect(seen).toEqual([429, 429, 200]);
  });

  test('an override matches on the user and the route', async () => {
    const { middleware, limiter } = start({});
    await limiter.override({ user: 'ann', route: 'GET /links/:id' }, { block: true });
    const app = require('express')().use((req: any, _res: any, next: any) => {
      req.user = { id: req.query.user };
      next();
    });
    app.get('/other', middleware, (_req: any, res: any) => res.end());
    app.get('/links/:id', middleware, (_req: any, res: any) => res.end());
    const seen = [];
    for (const path of ['/links/1?user=ann', '/links/1?user=bob', '/other?user=ann'])
      seen.push((await send(app, path)).status);
    expect(seen).toEqual([429, 200, 200]);
  });
});

test('.limiter follows a MemoryStore that has been cleared', async () => {
  const store = new rateLimit.MemoryStore();
  const middleware = rateLimit({ store, name: 'api', limit: 1 });
  await store.resetAll();
  expect(await statuses(appWith(middleware), 2)).toEqual([200, 429]);
  expect(await middleware.limiter.top('refused')).toMatchObject([{ calls: 1 }]);
});

test('the rule cannot share a limiter, whose other rules would be charged for its refusals', () => {
  const options = { limit: 1, window: MINUTE };
  expect(() => createLimiter({ rules: { a: fixedWindow(options), b: attemptWindow(options) } })).toThrow(
    ConfigError,
  );
});
