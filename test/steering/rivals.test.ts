import { fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { describeStores } from '../support/stores';

const API = '1:api';
const [BAN, TRIPLE] = [{ block: true }, { factor: 3 }] as const;

describeStores((world) => {
  /** A middleware's limiter that counts by user alone. */
  async function setUp() {
    const limiter = world.limiter({ rate: fixedWindow({ limit: 9, window: '1h' }) }, { by: 'user' });
    rateLimit({ limiter });
    return { limiter, operator: createOperator(world.store) };
  }

  test.each([
    [{ user: 'mal' }, { plan: 'free' }, 'lifts'],
    [{ user: 'mal' }, { user: 'mal' }, 'lifts'],
    [{ user: 'mal' }, { user: 'ann' }, 'neither'],
    [{ user: 'mal' }, { userOrIp: 'user:ann' }, 'neither'],
    [{ user: 'mal' }, {}, 'outrankedBy'],
    [{ user: 'mal', plan: 'free' }, { plan: 'free' }, 'outrankedBy'],
    [{ ip: '198.51.100.0/24' }, { ip: '198.51.100.7' }, 'lifts'],
    [{ ip: '198.51.100.0/24' }, { ip: '198.51.101.7' }, 'neither'],
    [{ ip: '198.51.100.0/24' }, { ip: '198.51.0.0/16' }, 'outrankedBy'],
    [{ ip: '0.0.0.0/0' }, { ip: '2001:db8::1' }, 'neither'],
    [{ ip: '2001:db8:6:1ab::5' }, { ip: '2001:db8:6:1ff::9' }, 'lifts'],
    [{ ip: '2001:db8:6:1ab::5' }, { ip: '2001:db8:6:2ff::9' }, 'neither'],
  ])('beside a ban of %j, an override of %j: %s', async (banned, match, relation) => {
    const { limiter, operator } = await setUp();
    await limiter.override(banned, BAN);
    expect(await operator.previewOverride(API, match, TRIPLE)).toMatchObject({
      lifts: { total: +(relation === 'lifts') },
      outrankedBy: { total: +(relation === 'outrankedBy') },
    });
    const none = { total: 0 };
    expect(await operator.previewOverride(API, match, BAN)).toMatchObject({ lifts: none, outrankedBy: none });
    expect(await limiter.overrides()).toHaveLength(1);
  });

  test('a notice is short, names each kind of match, and leaves out what has ended', async () => {
    const { limiter, operator } = await setUp();
    await limiter.override({ plan: 'pro' }, TRIPLE);
    await limiter.override({ org: 'gone' }, { ...TRIPLE, for: '1s' });
    await Promise.all(Array.from({ length: 50 }, (_, user) => limiter.override({ user }, TRIPLE)));
    world.clock.advance(1000);
    const { outrankedBy } = await operator.previewOverride(API, {}, { enforce: false });
    expect(outrankedBy).toMatchObject({ total: 51, items: [{}, { match: { plan: 'pro' } }, {}] });
  });

  test('a ban of an IPv6 address covers its network, though no rule counts by address', async () => {
    const { limiter, operator } = await setUp();
    const match = { ip: '2001:db8:6:1ab::5' };
    expect((await operator.previewOverride(API, match, BAN)).network).toBe('2001:db8:6:100::/56');
    await limiter.override(match, BAN);
    for (const [ip, verdict] of [
      ['2001:db8:6:1ff::9', 'refused'],
      ['2001:db8:6:2ff::9', 'allowed'],
    ]) {
      expect((await operator.inspect(API, { user: 'w2', ip })).verdict).toBe(verdict);
      expect((await limiter.peek({ user: 'w2', ip })).allowed).toBe(verdict === 'allowed');
    }
  });

  test('a verdict names what was not given and would change it, and goes by what was', async () => {
    const { limiter, operator } = await setUp();
    await limiter.override({ user: 'mal' }, BAN);
    await limiter.override({ plan: 'free' }, TRIPLE);
    const unless = { items: [{ subject: { plan: 'free' } }], total: 1 };
    for (const subject of ['mal', { user: 'mal' }])
      expect(await operator.inspect(API, subject)).toMatchObject({ verdict: 'depends', unless });
    expect((await limiter.consume({ user: 'mal', plan: 'free' })).allowed).toBe(true);
    const certain = { unless: { total: 0 } };
    expect(await operator.inspect(API, 'mal')).toMatchObject({
      verdict: 'allowed',
      assumed: ['plan'],
      ...certain,
    });
    expect(await operator.inspect(API, { user: 'mal', plan: 'pro' })).toMatchObject({
      verdict: 'refused',
      ...certain,
    });
  });

  test('a ban that one recent call met is no verdict on the calls from elsewhere', async () => {
    const { limiter, operator } = await setUp();
    await limiter.override({ ip: '198.51.100.0/24' }, BAN);
    expect((await limiter.consume({ user: 'cat', ip: '198.51.100.9' })).allowed).toBe(false);
    expect((await limiter.consume({ user: 'cat', ip: '192.0.2.1' })).allowed).toBe(true);
    for (const subject of ['cat', { user: 'cat' }])
      expect(await operator.inspect(API, subject)).toMatchObject({ verdict: 'depends', assumed: ['ip'] });
    for (const [ip, verdict] of [
      ['198.51.100.9', 'refused'],
      ['192.0.2.1', 'allowed'],
    ])
      expect(await operator.inspect(API, { user: 'cat', ip })).toMatchObject({ verdict, assumed: [] });
  });

  test.each(['user:cat', 'cat'])(
    'a ban by userOrIp %s holds, though no rule counts by that',
    async (userOrIp) => {
      const { limiter, operator } = await setUp();
      expect((await limiter.override({ userOrIp }, BAN)).match).toEqual({ userOrIp: 'user:cat' });
      for (const subject of ['cat', { user: 'cat' }])
        expect(await operator.inspect(API, subject)).toMatchObject({ verdict: 'refused', assumed: [] });
    },
  );

  test('a route is spelled as requests spell it, or refused', async () => {
    const { limiter, operator } = await setUp();
    for (const route of ['get /api', ' HEAD  //api/ ']) {
      expect((await limiter.override({ route }, BAN)).match).toEqual({ route: 'GET /api' });
      expect((await operator.inspect(API, { route })).verdict).toBe('refused');
    }
    for (const route of ['/api', 'GET', 'GET api', 'GOT /api']) {
      await expect(operator.override(API, { route }, BAN)).rejects.toThrow("such as 'GET /users/:id'");
      await expect(operator.inspect(API, { route })).rejects.toThrow("such as 'GET /users/:id'");
    }
    expect((await limiter.override({ route: 'unmatched' }, BAN)).match).toEqual({ route: 'unmatched' });
  });
});
