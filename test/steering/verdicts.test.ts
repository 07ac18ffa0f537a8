import { circuitBreaker, ConfigError, fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { verdictInWords } from '../../packages/console/src/words';
import { burst } from '../conformance/helpers';
import { HOUR, MINUTE } from '../support/clock';
import { describeStores } from '../support/stores';

const API = '1:api';
const [BAN, TRIPLE] = [{ block: true }, { factor: 3 }] as const;
const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });

describeStores((world) => {
  /** A middleware's limiter that counts by user. */
  async function setUp(rules: any = { rate: hourly(9) }) {
    const limiter = world.limiter(rules, { by: 'user' });
    rateLimit({ limiter, attributes: () => ({}) });
    const operator = createOperator(world.store);
    const say = async (subject: any) => verdictInWords(await operator.inspect(API, subject));
    return { limiter, operator, say };
  }

  async function call(limiter: any, subject: unknown, ...costs: number[]) {
    for (const cost of costs) await limiter.consume(subject, { cost });
  }

  describe('a cost above what is left', () => {
    test('of credits is a refusal, with the cost that would pass', async () => {
      const packs = world.packs({ by: 'user' });
      const { limiter, say } = await setUp({ rate: hourly(1000), credits: packs });
      await packs.grant('ann', { id: 'trial', limit: 196, per: 'total' });
      await call(limiter, 'ann', 200, 200);
      expect(await say('ann')).toBe(
        'In the last 5 minutes, user ann had 2 calls refused (out of credits). Refused: its calls cost 200 ' +
          'under “credits”, and only one of up to 196 would pass. Waiting will not help.',
      );
    });

    test('of a limit is a refusal, even before the first has happened', async () => {
      const { limiter, operator, say } = await setUp({ rate: hourly(100) });
      await call(limiter, 'ann', 30, 30, 30);
      expect(await operator.inspect(API, 'ann')).toMatchObject({ verdict: 'refused', retryAfterMs: HOUR });
      await call(limiter, 'ann', 30);
      expect(await say('ann')).toMatch(
        /had 1 call refused \(over the rate limit\) and 3 calls allowed\. Refused: .* up to 10 /,
      );
      world.clock.advance(10 * MINUTE);
      expect(await say('ann')).toMatch(
        /^No call of user ann .* Allowed: a call that costs up to 10 under “rate” would pass\.$/,
      );
    });

    test('may be one, if costs vary or only those of others are known', async () => {
      const { limiter, say } = await setUp({ rate: hourly(100) });
      await call(limiter, 'bob', 95);
      world.clock.advance(10 * MINUTE);
      await call(limiter, 'ann', 5, 60);
      expect(await say('ann')).toMatch(/Perhaps refused: .* up to 35 .* have cost up to 60\.$/);
      expect(await say('bob')).toMatch(/Perhaps refused: .* up to 5 .* have cost up to 60\.$/);
    });
  });

  describe('two plans on one count', () => {
    const [ann, bob] = [
      ['ann', 'free'],
      ['bob', 'pro'],
    ].map(([user, plan]) => ({ user, plan, org: 'acme' }));
    const byPlan = { rate: hourly(({ plan }) => (plan === 'pro' ? 9 : 2), { by: 'org' }) };

    test.each([[[ann, bob]], [[bob, ann]]])(
      'give no flat verdict, whoever called last (%#)',
      async (callers) => {
        const { limiter, say } = await setUp(byPlan);
        for (const caller of callers) await call(limiter, caller, 1);
        for (const subject of ['acme', ann, bob])
          expect(await say(subject)).toMatch(
            /Perhaps refused: .* It depends on the limit that the app gives each call/,
          );
      },
    );

    test("do not have one caller's limit or cost taken for another's", async () => {
      const { limiter, operator } = await setUp({ ...byPlan, all: hourly(3, { by: 'org' }) });
      await call(limiter, ann, 2);
      expect((await operator.inspect(API, 'acme')).verdict).toBe('refused');
      expect((await operator.inspect(API, bob)).verdict).toBe('depends');
      expect((await limiter.consume(bob)).allowed).toBe(true);
    });
  });

  describe('a bare value', () => {
    test('that may be a secret is tried under other attributes only while a list shows it there', async () => {
      const { limiter, operator, say } = await setUp({ rate: hourly(1), keys: hourly(9, { by: 'apiKey' }) });
      await call(limiter, { user: 'ann', apiKey: 'hunter2' }, 1);
      expect(await operator.inspect(API, 'ann')).toMatchObject({ takenAs: 'user', verdict: 'refused' });
      world.clock.advance(10 * MINUTE);
      expect(await operator.inspect(API, 'hunter2')).toMatchObject({ takenAs: 'apiKey', isKnown: true });
      expect(await say('ann')).toContain('may be a secret, so it was not sent to Redis as user.');
      await expect(operator.reset(API, 'ann')).rejects.toThrow('Name the attribute');
      expect((await operator.inspect(API, { user: 'ann' })).verdict).toBe('refused');
    });

    test.each([
      ['203.0.113.9', 'address 203.0.113.9'],
      ['key_81f2', 'user key_81f2'],
      ['anm', 'user anm'],
    ])('%s of which nothing is known gets no verdict', async (typed, whom) => {
      const { limiter, operator, say } = await setUp({ credits: world.packs({ by: 'user' }) });
      await call(limiter, 'ann', 1);
      expect(await operator.inspect(API, typed)).toMatchObject({ verdict: 'unknown', isKnown: false });
      expect(await say(typed)).toContain(`Nothing is known of ${whom}:`);
      expect(await say('ann')).toContain('Refused: no credits are left');
    });

    test('is still refused by what refuses everybody', async () => {
      const { limiter, operator } = await setUp({ rate: hourly(9), all: hourly(1, { by: [] }) });
      await call(limiter, 'ann', 1);
      expect(await operator.inspect(API, 'bob')).toMatchObject({ verdict: 'refused', isKnown: false });
    });

    test('is taken for one attribute under which it is known, and a reset clears only that', async () => {
      const { limiter, operator } = await setUp({ user: hourly(9), org: hourly(2, { by: 'org' }) });
      await call(limiter, { user: 'ann', org: '42' }, 1, 1);
      expect(await operator.inspect(API, '42')).toMatchObject({ takenAs: 'org', alsoKnownAs: [] });
      await call(limiter, { user: '42', org: 'acme' }, 1);
      expect(await operator.inspect(API, '42')).toMatchObject({
        verdict: 'refused',
        takenAs: 'org',
        alsoKnownAs: ['user'],
      });
      expect((await operator.reset(API, '42')).rules).toEqual(['org']);
    });
  });

  test('an address that is given as a user is banned as an address, unless such a user is known', async () => {
    const { limiter, operator } = await setUp();
    await call(limiter, { user: '192.0.2.1', ip: '198.51.100.1' }, 1);
    expect(await operator.inspect(API, '192.0.2.1')).toMatchObject({ takenAs: 'user' });
    expect((await operator.override(API, { user: '192.0.2.1' }, BAN)).match).toEqual({ user: '192.0.2.1' });
    expect(await operator.previewOverride(API, { user: '192.0.2.2' }, BAN)).toMatchObject({
      isAddress: true,
    });
    await operator.override(API, { user: '192.0.2.2' }, BAN);
    expect((await limiter.consume({ user: 'ann', ip: '192.0.2.2' })).reason).toBe('blocked');

    await world.limiter({ rate: hourly(9) }, { name: 'jobs', by: 'user' }).consume('ann');
    await expect(operator.override('1:jobs', { user: '192.0.2.2' }, BAN)).rejects.toThrow(ConfigError);
    await expect(limiter.override({ user: 'ann', userOrIp: 'user:bob' }, BAN)).rejects.toThrow('No call has');
  });

  test.each(['blockFor', 'block()'])(
    'a pair that %s locks out is found for as long as that lasts',
    async (cause) => {
      const { limiter, operator, say } = await setUp({
        login: fixedWindow({ limit: 1, window: '1m', by: ['ip', 'username'], blockFor: '15m' }),
      });
      const [ann, again, bob] = [
        ['203.0.113.9', 'ann'],
        ['203.0.113.10', 'ann'],
        ['203.0.113.9', 'bob'],
      ].map(([ip, username]) => ({ ip, username }));
      for (const subject of [ann, again, bob])
        await (cause === 'blockFor' ? call(limiter, subject, 1, 1) : limiter.block(subject, '15m'));
      await limiter.top('refused');
      world.clock.advance(6 * MINUTE);
      await operator.reset(API, again);
      expect((await operator.inspect(API, 'ann')).related).toEqual([
        { rule: 'login', subject: ann, calls: 0, blockedMs: 9 * MINUTE },
      ]);
      expect(await say('ann')).toContain(
        'Refused as address 203.0.113.9 and username ann: blocked under “login” for another 9 minutes.',
      );
      expect((await operator.inspect(API, '203.0.113.9')).related).toHaveLength(2);
      world.clock.advance(9 * MINUTE);
      expect(await operator.inspect(API, 'ann')).toMatchObject({ isKnown: false, related: [] });
    },
  );

  test('of more than 10,000 blocks, those that last longest can be found', async () => {
    const { limiter, operator } = await setUp({ login: hourly(1, { by: ['ip', 'username'] }) });
    await Promise.all(
      Array.from({ length: 10_001 }, (_, at) =>
        limiter.block({ ip: '192.0.2.1', username: `u${at}` }, HOUR + at),
      ),
    );
    const found = async (username: string) => (await operator.inspect(API, { username })).related.length;
    expect(await Promise.all(['u0', 'u1', 'u1000', 'u10000'].map(found))).toEqual([0, 1, 1, 1]);
  });

  test('a circuit is listed while it is open, though it has refused nothing', async () => {
    const { limiter, operator } = await setUp({
      breaker: circuitBreaker({ by: 'provider', failures: 1, openFor: '20m' }),
    });
    await (await limiter.consume({ provider: 'failed' })).settle('failure');
    await limiter.block({ provider: 'blocked' }, '1h');
    await operator.holdCircuit(API, { rule: 'breaker', subject: { provider: 'held' } }, '2h');
    const listed = async () =>
      (await operator.circuits(API)).map(({ subject, state }) => `${subject.provider} ${state}`);
    world.clock.advance(10 * MINUTE);
    expect(await listed()).toEqual(['held open', 'blocked open', 'failed open']);
    await limiter.reset({ provider: 'blocked' });
    world.clock.advance(20 * MINUTE);
    expect(await listed()).toEqual(['held open']);
  });

  test('a revocation that ends no pack is not in the history, and a mistyped account is not known', async () => {
    const packs = world.packs({ by: 'user' });
    const { limiter, operator } = await setUp({ credits: packs });
    await packs.grant('ann', { id: 'old', limit: 5, per: 'total', expiresAt: world.clock.now() + MINUTE });
    await packs.grant('cat', { id: 'new', limit: 5, per: 'total' });
    world.clock.advance(MINUTE);
    for (const id of ['old', 'typo']) expect(await operator.revoke('credits', 'ann', id)).toBe(false);
    expect(await operator.history()).toEqual([]);
    await call(limiter, 'bob', 1);
    expect(
      await Promise.all(['bob', 'cat', 'cta'].map((one) => operator.knowsAccount('credits', one))),
    ).toEqual([true, true, false]);
  });

  test('a ban of an IPv6 address covers its network, though no rule counts by address', async () => {
    const { limiter, operator } = await setUp();
    const match = { ip: '2001:db8:6:1ab::5' };
    expect((await operator.previewOverride(API, match, BAN)).network).toBe('2001:db8:6:100::/56');
    await limiter.override(match, BAN);
    for (const [ip, verdict] of [
      ['2001:db8:6:1ff::9', 'refused'],
      ['2001:db8:6:2ff::9', 'unknown'],
    ]) {
      expect((await operator.inspect(API, { user: 'w2', ip })).verdict).toBe(verdict);
      expect((await limiter.peek({ user: 'w2', ip })).allowed).toBe(verdict !== 'refused');
    }
  });

  test('a verdict names the overrides that it could not check, and assumes all that recent calls met', async () => {
    const { limiter, operator, say } = await setUp({ rate: hourly(9), daily: hourly(99) });
    await burst(limiter, 2, 'ann');
    await limiter.override({ plan: 'free' }, { ...TRIPLE, rules: ['daily'] });
    await limiter.override({ region: 'eu' }, { limits: { rate: 3 } });
    await limiter.override({ org: 'other' }, BAN);
    expect(await say('ann')).toMatch(/Allowed: .* Overrides by plan, region and org may change this\.$/);
    world.clock.advance(MINUTE);
    await limiter.consume({ user: 'ann', plan: 'free', region: 'eu' });
    expect(await operator.inspect(API, 'ann')).toMatchObject({
      verdict: 'refused',
      assumed: { plan: 'free', region: 'eu' },
      unchecked: ['org'],
      rules: [{ readings: [{ limit: 3 }] }, { readings: [{ limit: 297 }] }],
    });
    expect((await operator.inspect(API, { user: 'ann', region: 'us' })).verdict).toBe('allowed');
  });

  test('a ban that one recent call met is no verdict on the calls from elsewhere', async () => {
    const { limiter, operator } = await setUp();
    await limiter.override({ ip: '198.51.100.0/24' }, BAN);
    expect((await limiter.consume({ user: 'cat', ip: '198.51.100.9' })).allowed).toBe(false);
    expect((await limiter.consume({ user: 'cat', ip: '192.0.2.1' })).allowed).toBe(true);
    for (const subject of ['cat', { user: 'cat' }])
      expect(await operator.inspect(API, subject)).toMatchObject({
        verdict: 'depends',
        assumed: { ip: '198.51.100.0/24' },
      });
    for (const [ip, verdict] of [
      ['198.51.100.9', 'refused'],
      ['192.0.2.1', 'allowed'],
    ])
      expect(await operator.inspect(API, { user: 'cat', ip })).toMatchObject({ verdict, unchecked: [] });
  });

  test.each(['user:cat', 'cat'])(
    'a ban by userOrIp %s holds, though no rule counts by that',
    async (userOrIp) => {
      const { limiter, operator } = await setUp();
      expect((await limiter.override({ userOrIp }, BAN)).match).toEqual({ userOrIp: 'user:cat' });
      for (const subject of ['cat', { user: 'cat' }])
        expect(await operator.inspect(API, subject)).toMatchObject({ verdict: 'refused', unchecked: [] });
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
