import { concurrency, fixedWindow, slidingWindow, tokenBucket } from '@headgate/core';
import { HOUR, MINUTE, SECOND } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, left, leftByRule, WINDOWS } from './helpers';

const byPlan =
  <T>(free: T, pro: T) =>
  ({ plan }: Record<string, unknown>) =>
    plan === 'pro' ? pro : free;
const FREE = { key: 'a', plan: 'free' };
const PRO = { key: 'a', plan: 'pro' };

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (name, rule) => {
    const deploy = (limit: number, window = '1m') => world.limiter({ rate: rule({ limit, window }) });

    test('with 5 of 5 used, a deploy that raises the limit to 10 lets 5 more pass', async () => {
      expect(await admitted(deploy(5), 6)).toBe(5);
      expect(await admitted(deploy(10), 10)).toBe(5);
    });

    test('an upgrade takes effect on the call after a refusal', async () => {
      const limiter = world.limiter({ rate: rule({ limit: byPlan(5, 10), window: '1m' }) });
      expect(await admitted(limiter, 6, FREE)).toBe(5);
      expect(await limiter.consume(PRO)).toMatchObject({ allowed: true, limit: 10, remaining: 4 });
      expect(await limiter.consume(FREE)).toMatchObject({ allowed: false, limit: 5, remaining: 0 });
    });

    test('a lower limit is measured against the usage so far', async () => {
      await deploy(10).consume('a', { cost: 3 });
      expect(await left(deploy(5))).toBe(2);
    });

    test('a limit of Infinity skips the rule', async () => {
      const limiter = world.limiter({ rate: rule({ limit: byPlan(2, Infinity), window: '1m' }) });
      const decision = await limiter.consume(PRO, { cost: 1e12 });
      expect(decision).toMatchObject({ allowed: true, limit: Infinity, remaining: Infinity, resetMs: 0 });
      expect(decision.rules).toEqual({});
      await decision.adjust(7);
      expect(await left(limiter, FREE)).toBe(2);
    });

    test('a new window starts afresh', async () => {
      await admitted(deploy(5), 6);
      expect(await admitted(deploy(5, '2m'), 6)).toBe(5);
    });

    test('the same window, spelled differently, carries on', async () => {
      await deploy(5).consume('a');
      expect(await left(deploy(5, '60 seconds'))).toBe(4);
    });

    const others = ALGORITHMS.filter(([other]) => other.split(' ')[0] !== name.split(' ')[0]);
    test.each(others)('a change to %s starts afresh', async (_other, otherRule) => {
      await admitted(deploy(5), 6);
      expect(await admitted(world.limiter({ rate: otherRule({ limit: 5, window: '1m' }) }), 6)).toBe(5);
    });

    test('usage survives a deploy that adds, removes and reorders rules', async () => {
      const rate = rule({ limit: 5, window: '1m' });
      const other = rule({ limit: 9, window: '1m' });
      const before = world.limiter({ rate, dropped: other });
      const after = world.limiter({ added: other, rate });
      await before.consume('a', { cost: 2 });
      await after.consume('a');
      expect(await leftByRule(after)).toEqual({ added: 8, rate: 2 });
      expect(await leftByRule(before)).toEqual({ rate: 2, dropped: 7 });
    });
  });

  test.each(WINDOWS)('%s keeps usage above a lowered limit', async (_name, rule) => {
    const limiter = world.limiter({ rate: rule({ limit: byPlan(2, 10), window: '1m' }) });
    await limiter.consume(PRO, { cost: 8 });
    expect(await limiter.consume(FREE)).toMatchObject({ reason: 'limit', remaining: 0 });
    expect(await left(limiter, PRO)).toBe(2);
  });

  test('a bucket keeps usage above a lowered capacity', async () => {
    const limiter = world.limiter({ rate: tokenBucket({ capacity: byPlan(2, 1000), refill: 1, per: '1s' }) });
    await limiter.consume(PRO, { cost: 900 });
    expect(await limiter.consume(FREE)).toMatchObject({ remaining: 0, retryAfterMs: 899 * SECOND });
    world.clock.advance(SECOND);
    expect([await admitted(limiter, 2, FREE), await left(limiter, PRO)]).toEqual([0, 101]);
  });

  test("a bucket's refill may go by plan, and keeps the usage", async () => {
    const limiter = world.limiter({ rate: tokenBucket({ capacity: 5, refill: byPlan(1, 10), per: '1s' }) });
    await limiter.consume(FREE, { cost: 5 });
    expect((await limiter.consume(FREE)).retryAfterMs).toBe(1000);
    expect((await limiter.consume(PRO)).retryAfterMs).toBe(100);
  });

  test('a higher refill applies from the last charge, and gains one full bucket at most', async () => {
    const limiter = world.limiter({ rate: tokenBucket({ capacity: 5, refill: byPlan(1, 10), per: '1s' }) });
    await limiter.consume(FREE, { cost: 5 });
    world.clock.advance(SECOND);
    expect([await left(limiter, FREE), await admitted(limiter, 10, PRO)]).toEqual([1, 5]);
  });

  test.each([
    ['slidingWindow', slidingWindow({ limit: 1, window: byPlan('1h', '1m') })],
    ['fixedWindow', fixedWindow({ limit: 1, window: byPlan('1h', '1m') })],
    ['tokenBucket', tokenBucket({ capacity: 1, refill: 1, per: byPlan('1h', '1m') })],
  ])("%s's duration may go by plan", async (_name, rate) => {
    const limiter = world.limiter({ rate });
    expect(await limiter.consume(FREE)).toMatchObject({ allowed: true, resetMs: HOUR });
    expect(await limiter.consume(PRO)).toMatchObject({ allowed: true, resetMs: MINUTE });
  });

  test('permits may go by plan, and held ones count against the new limit', async () => {
    const limiter = world.limiter({ slots: concurrency({ limit: byPlan(1, 3), lease: byPlan('1m', '1h') }) });
    expect(await admitted(limiter, 2, FREE)).toBe(1);
    expect(await admitted(limiter, 4, PRO)).toBe(2);
    expect(await limiter.consume(FREE)).toMatchObject({ reason: 'concurrency', remaining: 0 });
    world.clock.advance(MINUTE);
    expect(await left(limiter, PRO)).toBe(1);
  });

  test('a concurrency limit of Infinity skips the rule', async () => {
    const limiter = world.limiter({ slots: concurrency({ limit: byPlan(1, Infinity) }) });
    expect(await admitted(limiter, 5, PRO)).toBe(5);
    expect(await left(limiter, FREE)).toBe(1);
  });
});
