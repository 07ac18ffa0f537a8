import { circuitBreaker, concurrency, ConfigError, fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { ALGORITHMS, burst, left } from '../conformance/helpers';
import { DAY, HOUR, MINUTE, SECOND, START } from '../support/clock';
import { describeStores, type Limiter } from '../support/stores';

const API = '1:api';
const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });
const byPlan = ({ plan }: any) => ({ free: 2, pro: 20 })[plan as string] ?? Infinity;

describeStores((world) => {
  /** An operator in a process of its own, once the limiter has published. */
  async function operatorOf(limiter: Limiter) {
    await limiter.top('allowed');
    return createOperator(world.peer());
  }

  describe('inspect', () => {
    test.each(ALGORITHMS)("reads the app's own count under %s, and changes nothing", async (_name, rule) => {
      const limiter = world.limiter({ rate: rule({ limit: 3, window: '1h' }) }, { by: 'user' });
      await burst(limiter, 2, 'ann');
      const operator = await operatorOf(limiter);
      expect(await operator.inspect(API, ' ann ')).toMatchObject({
        verdict: 'allowed',
        rules: [{ rule: 'rate', subject: { user: 'ann' }, readings: [{ limit: 3, used: 2 }] }],
      });
      await limiter.consume('ann');
      const { retryAfterMs } = await limiter.peek('ann');
      expect(await operator.inspect(API, { user: 'ann' })).toMatchObject({
        verdict: 'refused',
        reason: 'limit',
        retryAfterMs,
      });
    });

    test('shows blocks, permits, packs and circuits, and what it could not read', async () => {
      const packs = world.packs({ by: 'user', free: { limit: 5, per: 'day' }, timeZone: 'Asia/Tokyo' });
      const rules = {
        rate: hourly(1, { blockFor: '1d' }),
        slots: concurrency({ limit: 4 }),
        packs,
        breaker: circuitBreaker(),
        pair: hourly(9, { by: ['user', 'route'] }),
      };
      const limiter = world.limiter(rules, { by: 'user' });
      await burst(limiter, 2, { user: 'ann', route: 'GET /' });
      expect(await (await operatorOf(limiter)).inspect(API, 'ann')).toMatchObject({
        verdict: 'refused',
        reason: 'blocked',
        retryAfterMs: DAY,
        rules: [
          { blockedMs: DAY, readings: [{ used: undefined }] },
          { blockedMs: 0, readings: [{ limit: 4, used: 1 }] },
          { balance: await packs.balance('ann'), readings: [{ limit: 5, used: 1 }] },
          { circuit: 'closed' },
          { missing: ['route'], readings: [] },
        ],
      });
    });

    test("knows a limit by plan from the subject's recent calls, and says when it only guesses", async () => {
      const limiter = world.limiter({ rate: hourly(byPlan) }, { by: 'user' });
      await burst(limiter, 3, { user: 'ann', plan: 'free' });
      await burst(limiter, 3, { user: 'bob', plan: 'pro' });
      await burst(limiter, 3, { user: 'cat', plan: 'staff' });
      const operator = await operatorOf(limiter);
      const seen = (user: string) => operator.inspect(API, user);
      expect(await seen('ann')).toMatchObject({
        verdict: 'refused',
        rules: [{ isGuess: false, readings: [{ limit: 2 }] }],
      });
      expect(await seen('bob')).toMatchObject({
        verdict: 'allowed',
        rules: [{ readings: [{ limit: 20, used: 3 }] }],
      });
      expect(await seen('cat')).toMatchObject({
        verdict: 'allowed',
        rules: [{ isGuess: false, readings: [] }],
      });
      world.clock.advance(10 * MINUTE);
      expect(await seen('bob')).toMatchObject({
        verdict: 'depends',
        rules: [
          {
            isGuess: true,
            readings: [
              { limit: 2, reason: 'limit' },
              { limit: 20, used: 3 },
            ],
          },
        ],
      });
    });

    test('finds an override on an attribute that only the app knows, and those that it outranks', async () => {
      const limiter = world.limiter({ rate: hourly(10) }, { by: 'user' });
      const wide = await limiter.override({}, { factor: 2 });
      const narrow = await limiter.override({ plan: 'free' }, { factor: 0.2 });
      await burst(limiter, 3, { user: 'ann', plan: 'free' });
      expect(await (await operatorOf(limiter)).inspect(API, 'ann')).toMatchObject({
        verdict: 'refused',
        overrides: [narrow, wide],
        rules: [{ isOverridden: true, readings: [{ settings: { limit: 10 }, limit: 2, used: 2 }] }],
      });
    });

    test.each(['ip', 'key', 'userOrIp'])('spells an address as a middleware by %s does', async (by) => {
      const { limiter } = rateLimit({
        name: 'api',
        store: world.store,
        by,
        ipv6Subnet: 48,
        rules: { rate: hourly(5) },
      });
      await burst(limiter as Limiter, 2, '2001:db8:1:2::3');
      const operator = await operatorOf(limiter as Limiter);
      for (const typed of ['2001:DB8:1:ffff::1', { ip: '2001:db8:1::/48' }])
        expect((await operator.inspect(API, typed)).rules[0].readings).toMatchObject([{ used: 2 }]);
      await operator.override(API, { ip: '2001:db8::/32' }, { block: true, for: '1h' });
      expect(await operator.inspect(API, '2001:db8:1::1')).toMatchObject({
        reason: 'blocked',
        retryAfterMs: HOUR,
      });
      world.clock.advance(2 * SECOND);
      expect((await limiter.peek('2001:db8:1::1')).reason).toBe('blocked');
    });

    test('does not call a subject allowed that it could not look up', async () => {
      const limiter = world.limiter({ rate: hourly(1, { by: 'ip' }), all: hourly(9, { by: [] }) });
      await limiter.consume({ ip: '192.0.2.1' });
      expect((await (await operatorOf(limiter)).inspect(API, 'ann')).verdict).toBe('unknown');
    });
  });

  test("reset clears a subject's counts and blocks, and never a count that everybody shares", async () => {
    const limiter = world.limiter(
      { rate: hourly(byPlan, { blockFor: '1d' }), all: hourly(9, { by: [] }) },
      { by: 'user' },
    );
    await burst(limiter, 3, { user: 'ann', plan: 'free' });
    const operator = await operatorOf(limiter);
    expect(await operator.reset(API, 'ann')).toMatchObject({ rules: ['rate'] });
    expect((await limiter.peek({ user: 'ann', plan: 'free' })).rules).toMatchObject({
      rate: { remaining: 2 },
      all: { remaining: 7 },
    });
    await expect(operator.reset(API, {})).rejects.toThrow('Nothing was reset');
    expect(await operator.reset(API, {}, { rules: ['all'] })).toMatchObject({ rules: ['all'] });
    expect(await left(limiter, {})).toBe(9);
  });

  test('circuits are listed, held and closed', async () => {
    const rules = {
      database: circuitBreaker({ by: [] }),
      tenant: circuitBreaker({ by: 'org', failures: 1, openFor: '1m' }),
    };
    const limiter = world.limiter(rules);
    await (await limiter.consume({ org: 'acme' })).settle('failure');
    await limiter.consume({ org: 'acme' });
    const operator = await operatorOf(limiter);
    await operator.holdCircuit(API, { rule: 'database', subject: {} }, '10m');
    expect(await operator.circuits(API)).toEqual([
      { rule: 'database', subject: {}, state: 'open', retryAfterMs: 10 * MINUTE },
      { rule: 'tenant', subject: { org: 'acme' }, state: 'open', retryAfterMs: MINUTE },
    ]);
    expect((await limiter.consume({ org: 'acme' })).deniedBy).toEqual(['database', 'tenant']);
    for (const circuit of await operator.circuits(API)) await operator.closeCircuit(API, circuit);
    expect((await limiter.consume({ org: 'acme' })).allowed).toBe(true);
  });

  test('the history has each change with who, when and why, newest first and in pages', async () => {
    const limiter = world.limiter({ rate: hourly(5), packs: world.packs() });
    await limiter.consume('ann');
    const operator = await operatorOf(limiter);
    expect(await operator.history()).toEqual([]);
    const why = { author: 'ops', note: 'ticket 7' };
    const override = await limiter.override({ key: 'ann' }, { factor: 2, ...why });
    world.clock.advance(MINUTE);
    expect(await operator.overrides()).toEqual([{ ...override, limiter: API }]);
    await operator.removeOverride(override.id, why);
    expect(await operator.grant('credits', 'ann', { id: 'gift', limit: 3, per: 'total' }, why)).toBe(true);
    expect(await operator.grant('credits', 'ann', { id: 'gift', limit: 3, per: 'total' }, why)).toBe(false);
    expect(await left(limiter, 'ann')).toBe(3);
    expect(await operator.revoke('credits', 'ann', 'gift', why)).toBe(true);

    const later = { at: START + MINUTE, ...why };
    const history = [
      { number: 4, action: 'revoke', ledger: 'credits', account: 'ann', id: 'gift', ...later },
      {
        number: 3,
        action: 'grant',
        ledger: 'credits',
        account: 'ann',
        id: 'gift',
        limit: 3,
        per: 'total',
        ...later,
      },
      { number: 2, action: 'remove-override', limiter: API, override, ...later },
      { number: 1, action: 'add-override', limiter: API, override, at: START, ...why },
    ];
    expect(await operator.history()).toEqual(history);
    expect(await operator.history({ before: 4, count: 2 })).toEqual(history.slice(1, 3));
    expect(await operator.history({ before: 1 })).toEqual([]);
  });

  test('bad input changes nothing', async () => {
    const limiter = world.limiter({ rate: hourly(5) });
    await limiter.consume('ann');
    const operator = await operatorOf(limiter);
    for (const attempt of [
      () => operator.inspect('1:typo', 'ann'),
      () => operator.inspect(API, '  '),
      () => operator.override(API, {}, { limits: { typo: 1 } }),
      () => operator.reset(API, 'ann', { rules: ['rate', 'typo'] }),
      () => operator.reset(API, 'ann', { note: 7 as any }),
      () => operator.holdCircuit(API, { rule: 'rate', subject: { key: 'ann' } }, '1m'),
      () => operator.grant('typo', 'ann', { id: 1, limit: 1, per: 'day' }),
    ])
      await expect(attempt()).rejects.toThrow(ConfigError);
    expect([await operator.history(), await left(limiter, 'ann')]).toEqual([[], 4]);
  });
});
