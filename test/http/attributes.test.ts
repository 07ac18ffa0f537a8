import { ConfigError, fixedWindow } from '@headgate/core';
import { describeSites, rulesOf, subjectsOf } from './site';

const ONE = { limit: 1, window: '1m' };
const as = (user: string) => ({ 'X-User': user });

describeSites((site) => {
  async function expectConfigError(message: RegExp) {
    expect((await site.get()).status).toBe(500);
    expect(site.app.errors).toEqual([expect.any(ConfigError)]);
    expect(site.app.errors[0].message).toMatch(message);
  }

  test('user is the id of the signed-in user', async () => {
    site.authenticate();
    site.guard({ ...ONE, by: 'user' });
    expect(await site.statuses(as('ann'), as('bob'), as('ann'))).toEqual([200, 200, 429]);
  });

  test('counting an anonymous request by user is an error that offers userOrIp', async () => {
    site.guard({ ...ONE, by: 'user' });
    await expectConfigError(/"user".*userOrIp/);
  });

  test('userOrIp keeps a user apart from an address that reads the same', async () => {
    site.authenticate();
    const subjects = subjectsOf(site.guard({ ...ONE, by: 'userOrIp' }));

    expect(await site.statuses(as('127.0.0.1'), {}, {})).toEqual([200, 200, 429]);
    expect(subjects.map(({ userOrIp }) => userOrIp)).toEqual([
      'user:127.0.0.1',
      'ip:127.0.0.1',
      'ip:127.0.0.1',
    ]);
  });

  test('the user with the id 0 is not anonymous', async () => {
    const subjects = subjectsOf(site.guard({ ...ONE, by: 'userOrIp', user: async () => 0 }));
    await site.get();
    expect(subjects).toEqual([{ userOrIp: 'user:0' }]);
  });

  test('the value of an async keyGenerator is the key', async () => {
    const middleware = site.guard({
      ...ONE,
      keyGenerator: site.callback(async ({ req }) => req.headers['x-user']),
    });

    expect(await site.statuses(as('k1'), as('k2'), as('k1'))).toEqual([200, 200, 429]);
    expect((await rulesOf(middleware, 'k2')).default.remaining).toBe(0);
  });

  test('attributes supplies values to count by and to choose limits with', async () => {
    site.guard({
      by: ['tenant', 'ip'],
      limit: ({ plan }: any) => (plan === 'pro' ? 2 : 1),
      window: '1m',
      attributes: site.callback(async ({ query }) => ({ tenant: query.tenant, plan: query.plan })),
    });
    const [free, pro] = ['/?tenant=a', '/?tenant=b&plan=pro'];
    expect(await site.statuses(free, free, pro, pro, pro)).toEqual([200, 429, 200, 200, 429]);
  });

  test('a rule function may read built-in attributes that no rule counts by', async () => {
    site.authenticate();
    const seen: unknown[] = [];
    site.guard({
      by: [],
      window: '1m',
      keyGenerator: async () => 'k',
      limit: ({ ip, user, userOrIp, route, key }: any) => seen.push([ip, user, userOrIp, route, key]),
    });
    await site.get('/', as('ann'));
    expect(seen[0]).toEqual(['127.0.0.1', 'ann', 'user:ann', 'GET /', 'k']);
  });

  test('a rule function may exempt anonymous requests from a rule by user', async () => {
    site.authenticate();
    site.guard({ by: 'user', limit: ({ user }: any) => (user ? 1 : Infinity), window: '1m' });
    expect(await site.statuses({}, {}, as('ann'), as('ann'))).toEqual([200, 200, 200, 429]);
  });

  test.each([
    ['headers, with no attributes callback', (req: any) => req.headers, undefined, /read "headers"/],
    ['an attribute, with no attributes callback', ({ plan }: any) => plan, undefined, /read "plan"/],
    ['headers, beside an attributes callback', (req: any) => req.headers, () => ({}), /read "headers"/],
  ])('a rule function that reads %s is an error', async (_, read, attributes, message) => {
    site.guard({ limit: (subject: unknown) => (read(subject) ? 9 : 1), window: '1m', attributes });
    await expectConfigError(message);
  });

  test('a rule function may find an optional attribute missing', async () => {
    site.guard({ limit: ({ plan }: any) => (plan ? 9 : 1), window: '1m', attributes: () => undefined });
    expect(await site.statuses('/', '/')).toEqual([200, 429]);
  });

  test('a listener may look for an attribute that nothing supplies', async () => {
    const plans: unknown[] = [];
    const { limiter } = site.guard({ limit: () => 1, window: '1m' });
    limiter.on('decision', (_: unknown, { plan }: any) => plans.push(plan));
    await site.get();
    expect(plans).toEqual([undefined]);
  });

  test('only what a rule needs is worked out, and only once', async () => {
    const callbacks = {
      ip: jest.fn(),
      user: jest.fn(() => 'ann'),
      keyGenerator: jest.fn(),
      attributes: jest.fn(),
    };
    const rules = { a: fixedWindow({ ...ONE, by: 'user' }), b: fixedWindow({ ...ONE, by: 'userOrIp' }) };
    site.guard({ rules, ...callbacks });

    expect(await site.statuses('/')).toEqual([200]);
    expect(Object.values(callbacks).map(({ mock }) => mock.calls.length)).toEqual([0, 1, 0, 0]);
  });

  test.each([
    ['no key', { keyGenerator: () => undefined }, /keyGenerator: undefined/],
    ['an empty key', { keyGenerator: () => '' }, /keyGenerator: ''/],
    ['an object for a user', { by: 'userOrIp', user: () => ({ id: 1 }) }, /user: an object with \[ 'id' \]/],
    ['a missing attribute', { by: 'tenant', attributes: () => ({}) }, /tenant/],
    ['text for attributes', { by: 'tenant', attributes: () => 'acme' }, /attributes: text/],
    ['a Map for attributes', { limit: () => 1, attributes: () => new Map([['a', 1]]) }, /plain object/],
    ['a list for an ip', { ip: () => '192.0.2.1, 192.0.2.2' }, /one address/],
    ['an array for an ip', { ip: () => ['192.0.2.1'] }, /one address/],
    ['a second ip', { by: ['ip', 'a'], attributes: () => ({ a: 1, ip: '192.0.2.1' }) }, /"ip" option/],
    ['a fractional cost', { cost: () => 0.5 }, /cost: 0.5/],
  ])('%s is a ConfigError passed to the framework', async (_, options, message) => {
    site.guard({ ...ONE, ...options });
    await expectConfigError(message);
  });

  test.each(['ip', 'keyGenerator', 'skip', 'cost'])('what %s throws goes to the framework', async (name) => {
    const error = new Error('Broken');
    const callback = jest.fn().mockRejectedValueOnce(error);
    site.guard({
      ...ONE,
      [name]: callback.mockImplementation(() => {
        throw error;
      }),
    });
    expect(await site.statuses('/', '/')).toEqual([500, 500]);
    expect(site.app.errors).toEqual([error, error]);
  });

  test('cost may be a callback, and may differ by rule', async () => {
    const middleware = site.guard({
      rules: {
        calls: fixedWindow({ limit: 5, window: '1m' }),
        tokens: fixedWindow({ limit: 100, window: '1m' }),
      },
      cost: site.callback(async ({ query }) => ({ tokens: Number(query.tokens) })),
    });
    expect(await site.statuses('/?tokens=70', '/?tokens=31', '/?tokens=20')).toEqual([200, 429, 200]);
    expect(await rulesOf(middleware)).toMatchObject({ calls: { remaining: 3 }, tokens: { remaining: 10 } });
  });

  test.each([
    ['plain', site.callback(({ query }) => query.skip)],
    ['async', site.callback(async ({ query }) => query.skip)],
  ])('a %s skip exempts a request: no charge, headers or decision', async (_, skip) => {
    site.guard({ ...ONE, skip }, (io) => io.reply(200, typeof io.decision));
    const { headers, text } = await site.get('/?skip=1');

    expect([headers.ratelimit, text]).toEqual([undefined, 'undefined']);
    expect(await site.statuses('/', '/', '/?skip=1')).toEqual([200, 429, 200]);
  });
});
