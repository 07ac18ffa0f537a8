import {
  circuitBreaker,
  concurrency,
  ConfigError,
  createLimiter,
  fixedWindow,
  loadShedder,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';
import { admitted, ALGORITHMS, burst, left, leftByRule } from '../conformance/helpers';
import { HOUR, MINUTE, SECOND, START } from '../support/clock';
import { describeStores } from '../support/stores';

const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });

describeStores((world) => {
  describe('factor and limits', () => {
    test.each(ALGORITHMS)(
      'keep the usage under %s, on the way in and on the way out',
      async (_name, rule) => {
        const limiter = world.limiter({ rate: rule({ limit: 4, window: '1h' }) });
        expect(await admitted(limiter, 3)).toBe(3);

        const { id } = await limiter.override({ key: 'a' }, { factor: 2.5 });

        expect(await limiter.peek('a')).toMatchObject({ limit: 10, remaining: 7, override: id });
        expect(await admitted(limiter, 10)).toBe(7);
        expect(await admitted(limiter, 10, 'b')).toBe(4);
        expect(await limiter.removeOverride(id)).toBe(true);
        expect(await limiter.consume('a')).toMatchObject({ allowed: false, limit: 4, override: undefined });
      },
    );

    test.each([
      [100, 0.29, 29],
      [100, 1.1, 110],
      [1, 0.1, 1],
      [0, 5, 0],
      [1e12, 1e6, 1e12],
    ])('%d times %d is %d', async (limit, factor, expected) => {
      const limiter = world.limiter({ rate: hourly(limit) });
      await limiter.override({}, { factor });
      expect((await limiter.peek('a')).limit).toBe(expected);
    });

    test('a bucket refills faster in proportion', async () => {
      const limiter = world.limiter({ bucket: tokenBucket({ capacity: 10, refill: 2, per: '1m' }) });
      await limiter.override({}, { limits: { bucket: 30 } });
      expect(await admitted(limiter, 40)).toBe(30);
      world.clock.advance(MINUTE);
      expect(await left(limiter)).toBe(6);
    });

    test('multiply a limit that is a function, and leave packs and breakers alone', async () => {
      const packs = world.packs({ free: { limit: 7, per: 'day' } });
      const byPlan = hourly(({ plan }: any) => (plan === 'pro' ? 20 : 2));
      const limiter = world.limiter({
        byPlan,
        slots: concurrency({ limit: 1 }),
        packs,
        breaker: circuitBreaker(),
      });
      await limiter.override({}, { factor: 3 });
      expect(await leftByRule(limiter, { key: 'a', plan: 'pro' })).toEqual({
        byPlan: 60,
        slots: 3,
        packs: 7,
      });
      expect(await leftByRule(limiter, { key: 'a', plan: 'free' })).toEqual({
        byPlan: 6,
        slots: 3,
        packs: 7,
      });
    });

    test('touch only the rules that are named', async () => {
      const limiter = world.limiter({ a: hourly(1), b: hourly(2) });
      await limiter.override({ key: 'x' }, { factor: 10, rules: ['b'] });
      await limiter.override({ key: 'y' }, { limits: { a: 5 } });
      expect(await leftByRule(limiter, 'x')).toEqual({ a: 1, b: 20 });
      expect(await leftByRule(limiter, 'y')).toEqual({ a: 5, b: 2 });
    });

    test.each([Infinity, () => Infinity])('limits bind a subject whose own limit is %p', async (limit) => {
      const limiter = world.limiter({ rate: hourly(limit) });
      await limiter.override({ key: 'a' }, { limits: { rate: 4 } });
      await limiter.override({ key: 'b' }, { factor: 0.5 });
      expect(await limiter.consume('a', { cost: 3 })).toMatchObject({ allowed: true, remaining: 1 });
      expect(await admitted(limiter, 5)).toBe(1);
      expect(await admitted(limiter, 5, 'b')).toBe(5);
    });

    test('a refund and a release find what was taken under an override that has gone', async () => {
      const limiter = world.limiter({ rate: hourly(2), slots: concurrency({ limit: 1 }) });
      const { id } = await limiter.override({}, { factor: 5 });
      const calls = await burst(limiter, 4);
      await limiter.removeOverride(id);
      await Promise.all(calls.flatMap((call) => [call.adjust(0), call.settle()]));
      expect(await leftByRule(limiter)).toEqual({ rate: 2, slots: 1 });
    });

    test('end a flood of remembered refusals at once', async () => {
      const limiter = world.limiter({ rate: hourly(1) });
      await burst(limiter, 5);
      await limiter.override({ key: 'a' }, { factor: 2 });
      expect(await admitted(limiter, 5)).toBe(1);
    });
  });

  describe('exempt', () => {
    test('counts nothing and lifts blocks, but packs are still spent', async () => {
      const packs = world.packs({ free: { limit: 6, per: 'day' } });
      const limiter = world.limiter({ rate: hourly(1, { blockFor: '1d' }), packs });
      await burst(limiter, 2);
      const { id } = await limiter.override({ key: 'a' }, { exempt: true });
      expect(await admitted(limiter, 10)).toBe(5);
      expect(await limiter.consume('a')).toMatchObject({ reason: 'quota', override: id });
      await limiter.removeOverride(id);
      expect((await limiter.consume('a')).reason).toBe('blocked');
    });

    test('from every rule gives a decision with no limit, also for a call that may wait', async () => {
      const limiter = world.limiter({ rate: hourly(0) });
      const { id } = await limiter.override({}, { exempt: true });
      const expected = { allowed: true, limit: Infinity, rules: {}, override: id };
      expect(await limiter.consume('a')).toMatchObject(expected);
      expect(await limiter.consume('a', { wait: '1s' })).toMatchObject(expected);
      expect(await limiter.run('a', () => 7)).toBe(7);
    });
  });

  describe('enforce: false', () => {
    test('counts, never refuses, and starts no block', async () => {
      const limiter = world.limiter({
        rate: hourly(3, { blockFor: '1d' }),
        slots: concurrency({ limit: 2 }),
      });
      const { id } = await limiter.override({}, { enforce: false });
      expect(await limiter.consume('a')).toMatchObject({ allowed: true, rules: { rate: { remaining: 2 } } });
      const calls = await burst(limiter, 9);
      expect(calls.map(({ allowed, reason }) => [allowed, reason])).toEqual(Array(9).fill([true, undefined]));
      expect((await limiter.consume('a', { cost: 50, wait: '1h' })).allowed).toBe(true);
      await Promise.all(calls.map((call) => call.settle()));
      await limiter.removeOverride(id);
      expect(await limiter.peek('a')).toMatchObject({ reason: 'limit', rules: { slots: { remaining: 1 } } });
    });

    test('leaves the other rules charged and enforced', async () => {
      const packs = world.packs({ free: { limit: 5, per: 'day' } });
      const limiter = world.limiter({ soft: hourly(1), hard: hourly(20), packs });
      await limiter.override({}, { enforce: false, rules: ['soft'] });
      expect(await admitted(limiter, 8)).toBe(5);
      expect(await limiter.consume('a')).toMatchObject({ reason: 'quota', deniedBy: ['packs'] });
      expect(await leftByRule(limiter)).toEqual({ soft: 0, hard: 15, packs: 0 });
    });

    test('lets a blocked subject in', async () => {
      const limiter = world.limiter({ rate: hourly(3) });
      await limiter.block('a', '1d');
      await limiter.override({ key: 'a' }, { enforce: false });
      expect((await limiter.consume('a')).allowed).toBe(true);
    });
  });

  describe('block', () => {
    test('refuses until it ends, and charges nothing', async () => {
      const limiter = world.limiter({
        rate: hourly(3),
        packs: world.packs({ free: { limit: 5, per: 'day' } }),
      });
      const { id } = await limiter.override({ key: 'a' }, { block: true, for: '2h' });
      world.clock.advance(HOUR);
      const refusal = { allowed: false, reason: 'blocked', retryAfterMs: HOUR, remaining: 0, override: id };
      expect(await limiter.consume('a', { wait: '1d' })).toMatchObject(refusal);
      expect(await limiter.peek('a')).toMatchObject(refusal);
      await expect(limiter.run('a', () => {})).rejects.toMatchObject({ name: 'DeniedError' });
      world.clock.advance(HOUR);
      expect(await leftByRule(limiter)).toEqual({ rate: 3, packs: 5 });
      expect(await limiter.overrides()).toEqual([]);
      expect(await limiter.removeOverride(id)).toBe(false);
    });

    test.each([
      ['no limit', () => hourly(Infinity)],
      ['packs', () => world.packs()],
      ['a breaker', () => circuitBreaker()],
      ['a shedder', () => loadShedder()],
    ])('holds under %s alone', async (_name, rule) => {
      const limiter = world.limiter({ only: rule() });
      await limiter.override({ key: 'a' }, { block: true });
      expect(await limiter.consume('a')).toMatchObject({
        reason: 'blocked',
        retryAfterMs: Infinity,
        deniedBy: ['only'],
      });
    });

    test('does not reach another limiter that has no name and stores nothing', async () => {
      const nameless = () => createLimiter({ store: world.store, rules: { only: loadShedder() } });
      const [first, second] = [nameless(), nameless()];
      await world.limiter({ rate: hourly(3) }, { name: 'unnamed' }).override({}, { block: true });
      // Redis refuses this for want of a name.
      await first.override({}, { block: true }).catch(() => {});
      expect([(await second.peek('a')).allowed, await second.overrides()]).toEqual([true, []]);
    });

    test("on a shadow limiter refuses nothing, and is not the enforcing limiter's", async () => {
      const [shadow, real] = [true, false].map((shadow) => world.limiter({ rate: hourly(3) }, { shadow }));
      await shadow.override({}, { block: true });
      expect(await shadow.consume('a')).toMatchObject({ allowed: true, reason: 'blocked' });
      expect((await real.consume('a')).reason).toBeUndefined();
    });
  });

  describe('matching', () => {
    test('more attributes win, then the narrower, then the newer', async () => {
      const limiter = world.limiter({ rate: hourly(1) }, { by: 'id' });
      const ranked = [
        { plan: 'pro', ip: '10.1.2.0/24' },
        { key: 7 },
        { ip: '10.1.2.3' },
        { beta: true },
        { ip: '10.1.2.0/24' },
        { ip: '10.0.0.0/8' },
        {},
      ];
      const ids: string[] = [];
      for (const at of [0, 3, 2, 1, 4, 5, 6])
        ids[at] = (await limiter.override(ranked[at] as any, { factor: 2 })).id;
      for (const id of ids) {
        expect(
          (await limiter.peek({ id: 1, key: '7', plan: 'pro', ip: '10.1.2.3', beta: true })).override,
        ).toBe(id);
        await limiter.removeOverride(id);
      }
    });

    test('an older override comes back when a newer one ends', async () => {
      const limiter = world.limiter({ rate: hourly(1) });
      await limiter.override({ key: 'a' }, { factor: 2 });
      await limiter.override({ key: 'a' }, { factor: 9, for: '1s' });
      expect(await left(limiter)).toBe(9);
      world.clock.advance(SECOND);
      expect(await left(limiter)).toBe(2);
    });

    test.each([
      [
        ' 198.51.100.7 / 24 ',
        '198.51.100.0/24',
        ['198.51.100.255', '::ffff:198.51.100.1'],
        ['198.51.101.0', 'x'],
      ],
      ['::ffff:198.51.100.0/120', '198.51.100.0/24', ['198.51.100.9:443'], ['198.51.99.255']],
      ['255.255.255.255/32', '255.255.255.255', ['255.255.255.255'], ['255.255.255.254']],
      ['0.0.0.0/0', '0.0.0.0/0', ['0.0.0.0', '255.1.1.1'], ['2001:db8::1']],
      [
        '2001:0DB8::/32',
        '2001:db8::/32',
        ['2001:db8:ffff::1', '2001:db8:0:100::/56'],
        ['2001:db9::', '32.1.13.184'],
      ],
      [
        '[2001:db8::0001]',
        '2001:db8::1',
        ['2001:db8::1', '2001:db8::/56'],
        ['2001:db8::2', '2001:db8:0:100::/56'],
      ],
    ])('ip %p is %s', async (typed, stored, inside, outside) => {
      const limiter = world.limiter({ rate: hourly(9) }, { by: 'ip' });
      expect((await limiter.override({ ip: typed }, { block: true })).match).toEqual({ ip: stored });
      for (const ip of inside) expect([ip, (await limiter.peek(ip)).allowed]).toEqual([ip, false]);
      for (const ip of outside) expect([ip, (await limiter.peek({ ip })).allowed]).toEqual([ip, true]);
    });

    test('any text stays text', async () => {
      const limiter = world.limiter({ rate: hourly(9) }, { name: 'a|"b"\n{c}' });
      const text = 'x|y\n"\\\ud800😀]]--';
      const added = await limiter.override(
        { key: text, [text]: text },
        { block: true, note: text, author: text },
      );
      expect(
        await createLimiter({ name: 'a|"b"\n{c}', store: world.peer(), limit: 1, window: 1 }).overrides(),
      ).toEqual([added]);
      expect((await limiter.consume({ key: text, [text]: text })).allowed).toBe(false);
      expect((await limiter.consume({ key: text })).allowed).toBe(true);
    });

    test('a subject that is changed right after the call is matched as it was', async () => {
      const limiter = world.limiter({ rate: hourly(9) });
      await limiter.override({ key: 'a' }, { block: true });
      world.clock.advance(MINUTE);
      const subject = { key: 'a' };
      const deciding = limiter.consume(subject);
      subject.key = 'b';
      expect((await deciding).allowed).toBe(false);
    });
  });

  describe('across processes', () => {
    test('a new process knows them at its first call, and an idle one within two seconds', async () => {
      const [one, idle] = [0, 1].map(() => world.limiter({ rate: hourly(5) }, { store: world.peer() }));
      await idle.consume('a');
      const { id } = await one.override({ key: 'a' }, { block: true });
      expect((await world.limiter({ rate: hourly(5) }, { store: world.peer() }).consume('a')).allowed).toBe(
        false,
      );
      world.clock.advance(2 * SECOND);
      expect((await idle.consume('a')).allowed).toBe(false);
      await idle.removeOverride(id);
      world.clock.advance(2 * SECOND);
      expect((await one.consume('a')).allowed).toBe(true);
    });

    test('a process that is frozen right after a burst of calls knows them at its next call', async () => {
      const [one, frozen] = [0, 1].map(() => world.limiter({ rate: hourly(500) }, { store: world.peer() }));
      await frozen.consume('a');
      await Promise.all(Array.from({ length: 100 }, () => frozen.consume('a')));
      await one.override({ key: 'a' }, { block: true });
      world.clock.advance(2 * SECOND);
      expect((await frozen.consume('a')).reason).toBe('blocked');
    });

    test('each limiter has its own, and a list shows who, when and why', async () => {
      const [api, other] = ['api', 'other'].map((name) => world.limiter({ rate: hourly(5) }, { name }));
      const { id } = await api.override(
        { org: 'acme' },
        { factor: 3, for: '2h', note: ' launch day ', author: 'ops' },
      );
      expect(await world.limiter({ rate: hourly(5) }, { store: world.peer() }).overrides()).toEqual([
        {
          id,
          match: { org: 'acme' },
          factor: 3,
          rules: ['rate'],
          note: 'launch day',
          author: 'ops',
          createdAt: START,
          expiresAt: START + 2 * HOUR,
        },
      ]);
      expect(await other.overrides()).toEqual([]);
      expect(await other.removeOverride(id)).toBe(false);
    });

    test('a limiter takes 10,000, also from processes that race, and ended ones make room', async () => {
      const [one, two] = [0, 1].map(() => world.limiter({ rate: hourly(1) }, { store: world.peer() }));
      const behind = world.limiter({ rate: hourly(1) }, { store: world.peer() });
      const early = await behind.override({ key: 'early' }, { factor: 7 });
      await one.removeOverride(early.id);
      const other = world.limiter({ rate: hourly(1) }, { name: 'other' });
      await Promise.all(
        Array.from({ length: 50 }, (_, key) => other.override({ key }, { factor: 2, for: '1m' })),
      );
      const adding = Array.from({ length: 10_005 }, (_, key) =>
        (key % 2 ? one : two).override({ key }, { factor: 2, for: key === 0 ? '1h' : undefined }),
      );
      const refused = (await Promise.allSettled(adding)).filter(({ status }) => status === 'rejected');
      expect(refused).toEqual(Array(5).fill({ status: 'rejected', reason: expect.any(ConfigError) }));

      world.clock.advance(HOUR);
      await one.override({ key: 'last' }, { factor: 3 });
      await expect(one.override({ key: 'more' }, { factor: 3 })).rejects.toThrow('has 10000 overrides');
      expect(await Promise.all(['early', 0, 4321, 'last'].map((key) => left(behind, key)))).toEqual([
        1, 1, 2, 3,
      ]);
      expect(await behind.overrides()).toHaveLength(10_000);
    });
  });

  test.each([
    [{}, { limits: { typo: 1 } }, "rule in limits: 'typo'"],
    [{}, { limits: { packs: 1 } }, 'rate and concurrency rules: rate'],
    [{}, { limits: {} }, 'Invalid limits'],
    [{}, { limits: { rate: 1.5 } }, 'limits.rate'],
    [{}, { limits: { rate: Infinity } }, 'exempt: true'],
    [{}, { factor: 2, rules: ['typo'] }, "rule in rules: 'typo'"],
    [{}, { factor: 2, rules: [] }, 'Invalid rules'],
    [{}, { block: true, rules: ['rate'] }, 'whole call'],
    [{}, { factor: 2, block: true }, 'has factor and block'],
    [{}, {}, 'has none'],
    [{}, undefined, 'options for override()'],
    [{}, { block: false }, 'Invalid block'],
    [{}, { factor: 2, overBans: true }, 'with exempt: true'],
    [{}, { exempt: true, overBans: 'yes' }, 'Invalid overBans'],
    [{}, { enforce: true }, 'Invalid enforce'],
    [{}, { factor: 0 }, 'block instead'],
    [{}, { factor: NaN }, 'Invalid factor'],
    [{}, { factor: '2' }, 'Invalid factor'],
    [{}, { factor: 2, for: '90' }, 'no unit'],
    [{}, { factor: 2, for: null }, 'Invalid for'],
    [{}, { factor: 2, until: 5 }, 'Unknown option "until"'],
    [{}, { factor: 2, note: 'x'.repeat(1001) }, 'Invalid note'],
    [{ user: undefined }, { block: true }, '"user" in match'],
    [{ user: '' }, { block: true }, '"user" in match'],
    [{ user: ['a'] }, { block: true }, '"user" in match'],
    [{ user: 'x'.repeat(5000) }, { block: true }, '4096 characters'],
    [new Map([['user', 'a']]), { block: true }, 'Invalid match'],
    [[], { block: true }, 'Invalid match'],
    [undefined, { block: true }, 'Invalid match'],
    ...['10.0.0.0/33', '10.0.0/8', '10.0.0.0/', '010.0.0.1', '::/129', '2002::/16', 'host'].map((ip) => [
      { ip },
      { block: true },
      '"ip" in match',
    ]),
  ])('override(%p, %p) is refused and changes nothing', async (match: any, options: any, message: any) => {
    const limiter = world.limiter({ rate: hourly(5), packs: world.packs() });
    const adding = limiter.override(match, options);
    await expect(adding).rejects.toThrow(ConfigError);
    await expect(adding).rejects.toThrow(message);
    expect(await limiter.overrides()).toEqual([]);
  });

  test('peek lists the rules that it left out', async () => {
    const limiter = world.limiter({
      user: hourly(5, { by: 'user' }),
      ip: slidingWindow({ limit: 5, window: '1m', by: 'ip' }),
    });
    expect((await limiter.peek({ user: 'a' })).skipped).toEqual(['ip']);
    expect((await limiter.peek({ user: 'a', ip: '::1' })).skipped).toEqual([]);
  });
});
