import { createLimiter, fixedWindow, slidingCounter, slidingWindow, tokenBucket } from '@headgate/core';
import { DAY, MINUTE, SECOND, START } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, burst, left } from './helpers';

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    const limiterOf = (limit: number) => world.limiter({ rate: rule({ limit, window: '1m' }) });

    test('admits the first 10 of 50 parallel calls, counting down', async () => {
      const decisions = await burst(limiterOf(10), 50);
      expect(decisions.map(({ allowed, remaining }) => [allowed, remaining])).toEqual(
        decisions.map((_, index) => [index < 10, Math.max(0, 9 - index)]),
      );
    });

    test('describes an allowed call and a refused one', async () => {
      const limiter = limiterOf(1);
      const common = { limit: 1, remaining: 0, degraded: false };
      const allowed = await limiter.consume('a');
      expect(allowed).toMatchObject({ ...common, allowed: true, deniedBy: [], retryAfterMs: 0 });
      expect(allowed.reason).toBeUndefined();
      expect(allowed.rules).toEqual({ rate: { limit: 1, remaining: 0, resetMs: allowed.resetMs } });
      expect(await limiter.consume('a')).toMatchObject({
        ...common,
        allowed: false,
        reason: 'limit',
        deniedBy: ['rate'],
        retryAfterMs: allowed.resetMs,
      });
    });

    test('a cost above the limit can never pass and takes nothing', async () => {
      const limiter = limiterOf(10);
      await limiter.consume('a', { cost: 5 });
      expect(await limiter.consume('a', { cost: 100 })).toMatchObject({
        allowed: false,
        reason: 'cost',
        retryAfterMs: Infinity,
        remaining: 5,
      });
      expect(await admitted(limiter, 6)).toBe(5);
    });

    test('a refused cost leaves room for a smaller one', async () => {
      const limiter = limiterOf(10);
      await limiter.consume('a', { cost: 8 });
      expect(await limiter.consume('a', { cost: 5 })).toMatchObject({ reason: 'limit', remaining: 2 });
      expect(await limiter.consume('a', { cost: 2 })).toMatchObject({ allowed: true, remaining: 0 });
    });

    test('a limit of 0 refuses every cost above 0', async () => {
      const limiter = limiterOf(0);
      expect(await limiter.consume('a')).toMatchObject({
        reason: 'cost',
        retryAfterMs: Infinity,
        resetMs: 0,
      });
      expect(await limiter.consume('a', { cost: 0 })).toMatchObject({ allowed: true, limit: 0 });
    });

    test('a cost of 0 takes nothing and passes even when overdrawn', async () => {
      const limiter = limiterOf(2);
      expect(await limiter.consume('a', { cost: 0 })).toMatchObject({ remaining: 2, resetMs: 0 });
      await (await limiter.consume('a')).adjust(9);
      expect((await limiter.consume('a')).allowed).toBe(false);
      expect(await limiter.consume('a', { cost: 0 })).toMatchObject({ allowed: true, remaining: 0 });
    });

    test('5 per 365 days refuses the sixth, and overflows no timer', async () => {
      const timers = jest.spyOn(globalThis, 'setTimeout');
      const limiter = world.limiter({ rate: rule({ limit: 5, window: '365d' }) });
      expect(await admitted(limiter, 6)).toBe(5);
      world.clock.advance(30 * DAY);
      expect((await limiter.consume('a')).allowed).toBe(false);
      const overflowing = timers.mock.calls.filter(([, delay = 0]) => delay >= 2 ** 31);
      timers.mockRestore();
      expect(overflowing).toEqual([]);
    });

    test('counts down the retry time while refusing', async () => {
      const limiter = limiterOf(1);
      const { resetMs } = await limiter.consume('a');
      for (let elapsed = 0; elapsed < 200; elapsed += 40) {
        world.clock.set(START + elapsed);
        const wait = resetMs - elapsed;
        expect(await limiter.consume('a')).toMatchObject({ retryAfterMs: wait, resetMs: wait });
      }
    });

    test('two processes share one count', async () => {
      const rules = { rate: rule({ limit: 10, window: '1m' }) };
      const limiters = [world.limiter(rules), world.limiter(rules, { store: world.peer() })];
      const [here, there] = await Promise.all(limiters.map((limiter) => admitted(limiter, 8)));
      expect(here + there).toBe(10);
    });
  });

  describe('slidingWindow', () => {
    test('is what { limit, window } stands for, under the name "default"', async () => {
      const short = createLimiter({ name: 'api', store: world.store, limit: 1, window: '10s' });
      const long = world.limiter({ default: slidingWindow({ limit: 1, window: '10s' }) });
      expect(await short.consume('a')).toMatchObject({ allowed: true, remaining: 0 });
      expect(await long.consume('a')).toMatchObject({ deniedBy: ['default'], retryAfterMs: 10 * SECOND });
    });

    test('stops counting each hit exactly one window after it', async () => {
      const limiter = world.limiter({ rate: slidingWindow({ limit: 5, window: '10s' }) });
      await limiter.consume('a', { cost: 2 });
      world.clock.advance(3000);
      await limiter.consume('a', { cost: 3 });
      expect(await limiter.consume('a', { cost: 3 })).toMatchObject({ retryAfterMs: 10_000, resetMs: 7000 });
      const remaining = [];
      for (const elapsed of [9999, 10_000, 12_999, 13_000]) {
        world.clock.set(START + elapsed);
        remaining.push(await left(limiter));
      }
      expect(remaining).toEqual([0, 2, 2, 5]);
    });
  });

  test.each([
    ['slidingWindow', 10, slidingWindow({ limit: 10, window: '1m' })],
    ['fixedWindow', 10, fixedWindow({ limit: 10, window: '1m' })],
    ['slidingCounter', 10, slidingCounter({ limit: 10, window: '1m' })],
    ['fixedWindow on the clock', 20, fixedWindow({ limit: 10, window: '1m', align: 'clock' })],
  ])('%s admits %i of 10 calls at 0:59 and 10 at 1:00', async (_name, expected, rate) => {
    const limiter = world.limiter({ rate });
    world.clock.advance(59 * SECOND);
    const before = await admitted(limiter, 10);
    world.clock.advance(SECOND);
    expect(before + (await admitted(limiter, 10))).toBe(expected);
  });

  describe('fixedWindow', () => {
    test('starts a window at the first request, and the next at the first after it', async () => {
      const limiter = world.limiter({ rate: fixedWindow({ limit: 2, window: '10s' }) });
      world.clock.advance(3000);
      expect((await limiter.consume('a')).resetMs).toBe(10_000);
      world.clock.advance(9999);
      expect(await limiter.consume('a')).toMatchObject({ remaining: 0, resetMs: 1 });
      world.clock.advance(2501);
      expect(await limiter.consume('a')).toMatchObject({ remaining: 1, resetMs: 10_000 });
    });

    test('starts no window for a peek, a cost of 0 or a refused call', async () => {
      const limiter = world.limiter({ rate: fixedWindow({ limit: 2, window: '10s' }) });
      await limiter.peek('a');
      await limiter.consume('a', { cost: 0 });
      await limiter.consume('a', { cost: 3 });
      world.clock.advance(4000);
      expect((await limiter.consume('a')).resetMs).toBe(10_000);
    });

    test('on the clock, starts windows at multiples of the window since the epoch', async () => {
      const limiter = world.limiter({ rate: fixedWindow({ limit: 1, window: 7001, align: 'clock' }) });
      expect((await limiter.consume('a')).resetMs).toBe(7001 - (START % 7001));
    });
  });

  describe('slidingCounter', () => {
    const limiterOf = () => world.limiter({ rate: slidingCounter({ limit: 100, window: '1m' }) });

    test('leaves 45 of 100 with 50 in the last window and 10 in this, 6 s in', async () => {
      const limiter = limiterOf();
      await limiter.consume('a', { cost: 50 });
      world.clock.advance(MINUTE + 6 * SECOND);
      expect(await limiter.consume('a', { cost: 10 })).toMatchObject({ remaining: 45, resetMs: 1200 });
    });

    test("rounds the previous window's share up, and forgets it after two windows", async () => {
      const limiter = limiterOf();
      await limiter.consume('a');
      world.clock.advance(2 * MINUTE - 1);
      expect(await left(limiter)).toBe(99);
      world.clock.advance(1);
      expect(await left(limiter)).toBe(100);
    });
  });

  describe('tokenBucket', () => {
    const bucket = (capacity: number, refill: number) =>
      world.limiter({ rate: tokenBucket({ capacity, refill, per: '1s' }) });

    test('an empty bucket at 1 a second, asked every 100 ms for 5 s, admits 5', async () => {
      const limiter = bucket(10, 1);
      await limiter.consume('a', { cost: 10 });
      let allowed = 0;
      for (let call = 0; call < 50; call++) {
        world.clock.advance(100);
        allowed += await admitted(limiter, 1);
      }
      expect(allowed).toBe(5);
    });

    test('capacity 1 at 3 a second admits one of five, with a retry after 334 ms', async () => {
      const decisions = await burst(bucket(1, 3), 5);
      expect(decisions.map((decision) => decision.retryAfterMs)).toEqual([0, 334, 334, 334, 334]);
    });

    test('loses no fraction when each token is taken as it arrives', async () => {
      const limiter = bucket(2, 3);
      let { resetMs } = await limiter.consume('a', { cost: 2 });
      for (let token = 0; token < 300; token++) {
        world.clock.advance(resetMs);
        ({ resetMs } = await limiter.consume('a'));
      }
      expect(world.clock.now() - START).toBe(100 * SECOND);
    });

    test('fills no further than its capacity', async () => {
      const limiter = bucket(3, 1);
      await limiter.consume('a');
      world.clock.advance(DAY);
      expect(await admitted(limiter, 10)).toBe(3);
    });
  });
});
