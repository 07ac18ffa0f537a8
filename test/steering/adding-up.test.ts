import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError, fixedWindow, tokenBucket } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { admitted, ALGORITHMS, left, leftByRule } from '../conformance/helpers';
import { DAY, HOUR, MINUTE, SECOND, START } from '../support/clock';
import { describeStores } from '../support/stores';

const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });
const bucket = (options = {}) => tokenBucket({ capacity: 100, refill: 10, per: '1s', ...options });
const [BAN, EXEMPT, OVER_BANS] = [
  { block: true },
  { exempt: true },
  { exempt: true, overBans: true },
] as const;

describeStores((world) => {
  describe('a ban', () => {
    const CALL = { key: 'k', org: 'acme', ip: '10.1.2.3' };
    const RANGE = { ip: '10.1.0.0/16' };

    test.each([
      [{ key: 'k' }, { org: 'acme' }, { factor: 3 }, 'holds'],
      [{ key: 'k' }, { key: 'k', org: 'acme' }, { limits: { rate: 9 } }, 'holds'],
      [{ key: 'k' }, { key: 'k' }, { enforce: false }, 'holds'],
      [{ key: 'k' }, { key: 'k', org: 'acme' }, EXEMPT, 'holds'],
      [{}, { ip: '10.1.2.3' }, EXEMPT, 'holds'],
      [RANGE, RANGE, EXEMPT, 'holds'],
      [RANGE, { ip: '10.1.2.3' }, { factor: 2 }, 'holds'],
      [RANGE, { ip: '10.1.2.3', org: 'acme' }, EXEMPT, 'holds'],
      [{ ...RANGE, org: 'acme' }, { ip: '10.1.2.3', key: 'k' }, EXEMPT, 'holds'],
      [RANGE, { ip: '10.0.0.0/8' }, OVER_BANS, 'holds'],
      [RANGE, { org: 'acme' }, OVER_BANS, 'holds'],
      [RANGE, { ip: '10.1.2.0/24' }, EXEMPT, 'gives way'],
      [{ ...RANGE, org: 'acme' }, { org: 'acme', ip: '10.1.2.3' }, EXEMPT, 'gives way'],
      [RANGE, { ...RANGE, org: 'acme' }, OVER_BANS, 'gives way'],
      [{ org: 'acme' }, { org: 'acme', key: 'k' }, OVER_BANS, 'gives way'],
      [{}, { key: 'k' }, OVER_BANS, 'gives way'],
    ])('of %j, beside %j with %j, %s', async (banned, match, effect: any, outcome) => {
      const limiter = world.limiter({ rate: hourly(5) });
      const ban = await limiter.override(banned as any, BAN);
      const other = await limiter.override(match as any, effect);
      expect(await limiter.consume(CALL)).toMatchObject(
        outcome === 'holds' ? { reason: 'blocked', override: ban.id } : { allowed: true, override: other.id },
      );
    });

    test('that is lifted leaves the others, and the wait is that of the longest', async () => {
      const limiter = world.limiter({ rate: hourly(5) });
      await limiter.override(RANGE, BAN);
      await limiter.override({ ip: '10.1.2.3' }, EXEMPT);
      const { id } = await limiter.override({ org: 'acme' }, { ...BAN, for: '1d' });
      await limiter.override({ org: 'acme', key: 'k' }, { ...BAN, for: '1h' });
      expect(await limiter.consume(CALL)).toMatchObject({ retryAfterMs: DAY, override: id });
    });
  });

  describe('rules', () => {
    const ANN = { user: 'ann', org: 'acme', plan: 'free' };
    const layered = () =>
      world.limiter({
        minute: hourly(10, { by: 'user' }),
        daily: hourly(100, { by: 'user' }),
        org: hourly(1000, { by: 'org' }),
        all: hourly(5000, { by: [] }),
      });

    test('each follow their own override', async () => {
      const limiter = layered();
      await limiter.override({ user: 'ann' }, { limits: { minute: 0 } });
      await limiter.override({ user: 'ann' }, { limits: { daily: 0 } });
      expect((await limiter.consume(ANN)).deniedBy).toEqual(['minute', 'daily']);
      await limiter.override({}, { enforce: false, rules: ['minute'] });
      expect((await limiter.consume(ANN)).deniedBy).toEqual(['daily']);
      await limiter.override({}, { enforce: false, rules: ['daily'] });
      await limiter.override({ plan: 'free' }, { exempt: true, rules: ['org'] });
      const { allowed, rules } = await limiter.consume(ANN);
      expect([allowed, Object.keys(rules), rules.minute.limit]).toEqual([
        true,
        ['minute', 'daily', 'all'],
        0,
      ]);
    });

    test.each([
      [{ user: 'ann' }, ['minute', 'daily']],
      [{ org: 'acme', plan: 'free' }, ['org']],
      [{ plan: 'free' }, ['minute', 'daily', 'org']],
      [{}, ['minute', 'daily', 'org', 'all']],
    ])('that belong to %j are %j', async (match, rules) => {
      const limiter = layered();
      const before = await leftByRule(limiter, ANN);
      expect(await limiter.override(match as any, { factor: 2 })).toMatchObject({ rules });
      const after = await leftByRule(limiter, ANN);
      expect(Object.keys(after).filter((name) => after[name] === 2 * before[name])).toEqual(rules);
      expect(await limiter.overrides()).toMatchObject([{ rules }]);
      expect(await createOperator(world.store).overrides()).toMatchObject([{ rules }]);
    });

    test.each([
      ['userOrIp', { user: 'ann' }],
      ['userOrIp', { ip: '10.0.0.0/8' }],
      ['user', { userOrIp: 'user:ann' }],
      ['key', { ip: '10.0.0.0/8' }],
    ])("by a middleware's %s belong to %j", async (by, match) => {
      const limiter = world.limiter({ client: hourly(5, { by }), route: hourly(50, { by: 'route' }) });
      rateLimit({ limiter });
      expect((await limiter.override(match as any, { factor: 2 })).rules).toEqual(['client']);
    });

    test('take the limit of an override that names their count, and factors do not multiply', async () => {
      const limiter = layered();
      await limiter.override({ user: 'ann' }, { factor: 3 });
      const { id } = await limiter.override({ plan: 'free', beta: true }, { factor: 0.5 });
      await limiter.override({}, { factor: 7 });
      const subject = { ...ANN, beta: true };
      expect(await leftByRule(limiter, subject)).toEqual({ minute: 30, daily: 300, org: 500, all: 35_000 });
      expect((await limiter.peek(subject)).override).toBe(id);
    });

    test('that everybody shares leave a factor nothing to cover, unless it names them', async () => {
      const limiter = world.limiter({ all: hourly(5, { by: [] }) });
      await expect(limiter.override({ key: 'a' }, { factor: 2 })).rejects.toThrow(ConfigError);
      expect(await limiter.overrides()).toEqual([]);
      await limiter.override({ key: 'a' }, { factor: 2, rules: ['all'] });
      expect([await left(limiter, 'a'), await left(limiter, 'b')]).toEqual([10, 5]);
    });
  });

  describe("one caller's numbers", () => {
    test.each([
      [{ factor: 0.1 }, 200],
      [{ factor: 0.1, rules: ['shared'] }, 200],
      [{ factor: 50, rules: ['shared'] }, 100],
    ])('under %j let no more through a shared bucket', async (effect, atMost) => {
      const limiter = world.limiter({ own: hourly(10_000), shared: bucket({ by: [] }) });
      await limiter.override({ key: 'ann' }, effect);
      let others = 0;
      for (let step = 0; step < 50; step++) {
        others += await admitted(limiter, step === 0 ? 120 : 10, `flood-${step}`);
        world.clock.advance(200);
        await admitted(limiter, 2, 'ann');
      }
      expect(others).toBeGreaterThanOrEqual(100);
      expect(others).toBeLessThanOrEqual(atMost);
    });

    test('slow that caller, while the bucket refills as ever for the others', async () => {
      const limiter = world.limiter({ org: bucket({ by: 'org' }) });
      const [slow, other] = ['slow', 'other'].map((key) => ({ org: 'acme', key }));
      await limiter.override({ key: 'slow' }, { factor: 0.1 });
      await limiter.consume(other, { cost: 8 });
      world.clock.advance(500);
      expect(await admitted(limiter, 5, slow)).toBe(2);
      expect(await left(limiter, other)).toBe(95);
      world.clock.advance(2 * SECOND);
      expect(await admitted(limiter, 5, slow)).toBe(2);
      expect(await left(limiter, other)).toBe(98);
    });

    describe('from a refill that is a function', () => {
      const [free, pro] = ['free', 'pro'].map((plan) => ({ org: 'acme', plan }));
      const byPlan = () =>
        world.limiter({ org: bucket({ by: 'org', refill: ({ plan }) => (plan === 'pro' ? 10 : 1) }) });

      test('do not slow the refill of a faster caller, nor share in it', async () => {
        const limiter = byPlan();
        await limiter.consume(pro, { cost: 100 });
        for (let second = 0; second < 8; second++) {
          world.clock.advance(SECOND);
          expect(await admitted(limiter, 3, free)).toBe(1);
        }
        expect([await left(limiter, free), await left(limiter, pro)]).toEqual([0, 72]);
        await limiter.override({ plan: 'free' }, { factor: 0.5 });
        world.clock.advance(SECOND);
        expect([await admitted(limiter, 1, free), await admitted(limiter, 99, pro)]).toEqual([0, 82]);
      });

      test('hold for a customer who has moved to the slower plan, also after a refund', async () => {
        const limiter = byPlan();
        await limiter.consume(pro, { cost: 90 });
        const call = await limiter.consume(free, { cost: 10 });
        world.clock.advance(3 * SECOND);
        await call.adjust(6);
        world.clock.advance(20 * SECOND);
        expect([await left(limiter, free), await left(limiter, pro)]).toEqual([27, 100]);
      });
    });

    describe.each(ALGORITHMS)('under %s with blockFor', (_name, rule) => {
      const [slow, other] = ['slow', 'other'].map((key) => ({ org: 'acme', key }));
      async function setUp() {
        const limiter = world.limiter(
          { org: rule({ limit: 1000, window: '1h', blockFor: '1d' }) },
          { by: 'org' },
        );
        await limiter.consume(other, { cost: 150 });
        await limiter.override({ key: 'slow' }, { factor: 0.1 });
        return limiter;
      }

      test('start no block', async () => {
        const limiter = await setUp();
        for (const options of [{}, {}, { wait: '1ms' }] as const)
          expect(await limiter.consume(slow, options)).toMatchObject({ reason: 'limit', limit: 100 });
        expect(await limiter.consume(other)).toMatchObject({ allowed: true, remaining: 849 });
      });

      test("do not excuse going over the rule's own limit", async () => {
        const limiter = await setUp();
        await limiter.consume(other, { cost: 850 });
        await limiter.consume(slow);
        expect(await limiter.peek(other)).toMatchObject({ reason: 'blocked', retryAfterMs: DAY });
      });
    });

    test('start no block on a subject that has no limit of its own', async () => {
      const limiter = world.limiter({ rate: hourly(Infinity, { blockFor: '1d' }) });
      const { id } = await limiter.override({ key: 'a' }, { limits: { rate: 1 } });
      expect(await admitted(limiter, 3)).toBe(1);
      await limiter.removeOverride(id);
      expect((await limiter.consume('a')).allowed).toBe(true);
    });
  });

  describe('identical overrides', () => {
    test('are one, with the later end, whoever adds them and however they are written', async () => {
      const [one, two] = [0, 1].map(() =>
        world.limiter({ a: hourly(1), b: hourly(1) }, { store: world.peer() }),
      );
      const added = await Promise.all([
        one.override({ key: 7, ip: '10.0.0.9/24' }, { factor: 2, rules: ['a', 'b'], for: '2h' }),
        two.override({ ip: '10.0.0.0/24', key: '7' }, { factor: 2, rules: ['b', 'a'], for: '3h' }),
        one.override({ key: 7, ip: '10.0.0.0/24' }, { factor: 2, for: '1h' }),
      ]);
      const [{ id }] = added;
      expect(added).toMatchObject([{ id }, { id }, { id }]);
      expect(await two.overrides()).toMatchObject([{ id, expiresAt: START + 3 * HOUR }]);
      expect([await one.removeOverride(id), await two.overrides()]).toEqual([true, []]);
    });

    test('keep the note and never end sooner, and one that has ended is not brought back', async () => {
      const limiter = world.limiter({ rate: hourly(1) });
      const { id } = await limiter.override({ key: 'a' }, { ...BAN, note: 'leaked' });
      const again = await limiter.override({ key: 'a' }, { ...BAN, for: '1m' });
      expect([again.id, again.note, again.expiresAt]).toEqual([id, 'leaked', undefined]);
      await limiter.removeOverride(id);
      const brief = await limiter.override({ key: 'a' }, { ...BAN, for: '1m' });
      expect(brief.expiresAt).toBe(START + MINUTE);
      world.clock.advance(MINUTE);
      expect((await limiter.override({ key: 'a' }, BAN)).id).not.toBe(brief.id);
    });

    test('count as the newest, and replace nothing else', async () => {
      const [limiter, other] = ['api', 'other'].map((name) => world.limiter({ rate: hourly(1) }, { name }));
      await other.override({ key: 'a' }, { factor: 2 });
      for (const factor of [2, 9, 2]) await limiter.override({ key: 'a' }, { factor });
      expect(await limiter.overrides()).toMatchObject([{ factor: 2 }, { factor: 9 }]);
      expect([await left(limiter), await left(other)]).toEqual([2, 2]);
    });
  });

  describe('a waiting call', () => {
    async function startWaiting() {
      const rules = { a: hourly(1), b: hourly(1) };
      const [limiter, elsewhere] = [world.limiter(rules), world.limiter(rules, { store: world.peer() })];
      await limiter.consume('ann');
      const waiting = limiter.consume('ann', { wait: '2h' });
      await limiter.peek('ann');
      await sleep(20);
      return { limiter, elsewhere, waiting };
    }

    test('is refused when another process bans its subject', async () => {
      const { elsewhere, waiting } = await startWaiting();
      const { id } = await elsewhere.override({ key: 'ann' }, BAN);
      expect(await waiting).toMatchObject({ reason: 'blocked', override: id });
    });

    test('passes when a second override raises the last limit in its way', async () => {
      const { limiter, waiting } = await startWaiting();
      const { id } = await limiter.override({ key: 'ann' }, { limits: { a: 5 } });
      await limiter.override({}, { limits: { b: 7 } });
      expect(await waiting).toMatchObject({
        override: id,
        rules: { a: { remaining: 3 }, b: { remaining: 5 } },
      });
    });

    test('passes when the override that lowered its limit ends', async () => {
      const limiter = world.limiter({ rate: hourly(5) });
      await limiter.override({ key: 'ann' }, { limits: { rate: 1 }, for: 200 });
      await limiter.consume('ann');
      const waiting = limiter.consume('ann', { wait: '2h' });
      await sleep(20);
      world.clock.advance(200);
      expect(await waiting).toMatchObject({ allowed: true, remaining: 3 });
    });
  });
});
