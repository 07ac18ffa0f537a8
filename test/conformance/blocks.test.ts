import { concurrency, fixedWindow, slidingWindow } from '@headgate/core';
import { DAY, HOUR, MINUTE, SECOND } from '../support/clock';
import { describeStores, type Limiter } from '../support/stores';
import { admitted, ALGORITHMS, left } from './helpers';

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    describe('block', () => {
      const limiterOf = () => world.limiter({ rate: rule({ limit: 5, window: '1s' }) });

      test('refuses that subject for exactly that long', async () => {
        const limiter = limiterOf();
        await limiter.block('a', '10m');
        expect(await limiter.consume('a')).toMatchObject({
          allowed: false,
          reason: 'blocked',
          deniedBy: ['rate'],
          retryAfterMs: 10 * MINUTE,
          remaining: 0,
          resetMs: 10 * MINUTE,
        });
        expect((await limiter.consume('b')).allowed).toBe(true);
        world.clock.advance(10 * MINUTE - 1);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs: 1 });
        world.clock.advance(1);
        expect(await admitted(limiter, 6)).toBe(5);
      });

      test('refuses a cost of 0 too', async () => {
        const limiter = limiterOf();
        await limiter.block('a', '1m');
        expect((await limiter.consume('a', { cost: 0 })).reason).toBe('blocked');
      });

      test('replaces an earlier block, longer or shorter', async () => {
        const limiter = limiterOf();
        for (const duration of [MINUTE, HOUR, SECOND]) {
          await limiter.block('a', duration);
          expect((await limiter.consume('a')).retryAfterMs).toBe(duration);
        }
      });

      test('keeps the count, whose wait applies when it outlasts the block', async () => {
        const limiter = limiterOf();
        const { resetMs } = await limiter.consume('a', { cost: 5 });
        await limiter.block('a', 10);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs: resetMs });
        world.clock.advance(10);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'limit', retryAfterMs: resetMs - 10 });
      });

      test('is lifted by reset, and not by a refund', async () => {
        const limiter = limiterOf();
        const decision = await limiter.consume('a');
        await limiter.block('a', '1h');
        await decision.adjust(0);
        expect((await limiter.consume('a')).reason).toBe('blocked');
        await limiter.reset('a');
        expect(await admitted(limiter, 6)).toBe(5);
      });
    });

    describe('blockFor', () => {
      const ladder = () =>
        world.limiter({ rate: rule({ limit: 1, window: '1s', blockFor: ['1m', '15m', '1d'] }) });

      /** Runs into the limit, and returns the length of the block that earns. */
      async function offend(limiter: Limiter): Promise<number> {
        expect((await limiter.consume('a')).allowed).toBe(true);
        const offence = await limiter.consume('a');
        expect(offence.reason).toBe('limit');
        return offence.retryAfterMs;
      }

      test('later calls are "blocked", and neither extend nor escalate the block', async () => {
        const limiter = ladder();
        expect(await offend(limiter)).toBe(MINUTE);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs: MINUTE });
        world.clock.advance(MINUTE - 1);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs: 1 });
        world.clock.advance(1);
        expect(await offend(limiter)).toBe(15 * MINUTE);
      });

      test('one burst is one offence', async () => {
        const limiter = ladder();
        await admitted(limiter, 10);
        expect((await limiter.peek('a')).retryAfterMs).toBe(MINUTE);
      });

      test('each offence takes the next step, and the last repeats', async () => {
        const limiter = ladder();
        for (const step of [MINUTE, 15 * MINUTE, DAY, DAY]) {
          expect(await offend(limiter)).toBe(step);
          world.clock.advance(step);
        }
      });

      test.each([
        [DAY - 1, 15 * MINUTE],
        [DAY, MINUTE],
      ])('an offence %i ms after a block ends is blocked for %i ms', async (quiet, step) => {
        const limiter = ladder();
        world.clock.advance((await offend(limiter)) + quiet);
        expect(await offend(limiter)).toBe(step);
      });

      test('reset starts the ladder again', async () => {
        const limiter = ladder();
        await offend(limiter);
        await limiter.reset('a');
        expect(await offend(limiter)).toBe(MINUTE);
      });

      test("blocks for the rule's own retry time when that is longer", async () => {
        const limiter = world.limiter({ rate: rule({ limit: 1, window: '1h', blockFor: '1m' }) });
        const { resetMs } = await limiter.consume('a');
        expect(await limiter.consume('a')).toMatchObject({ reason: 'limit', retryAfterMs: resetMs });
        world.clock.advance(resetMs - 1);
        expect(await limiter.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs: 1 });
      });

      test('a peek is no offence', async () => {
        const limiter = ladder();
        await limiter.consume('a');
        expect((await limiter.peek('a')).allowed).toBe(false);
        world.clock.advance(2 * SECOND);
        expect(await offend(limiter)).toBe(MINUTE);
      });

      test('a cost that can never pass does not block for ever', async () => {
        const limiter = ladder();
        expect((await limiter.consume('a', { cost: 2 })).reason).toBe('cost');
        world.clock.advance(MINUTE);
        expect((await limiter.consume('a')).allowed).toBe(true);
      });
    });
  });

  test("running into one rule is no offence against another's blockFor", async () => {
    const limiter = world.limiter({
      tight: fixedWindow({ limit: 1, window: '1s' }),
      guarded: fixedWindow({ limit: 5, window: '1s', blockFor: '1h' }),
    });
    await admitted(limiter, 10);
    expect(await limiter.consume('a')).toMatchObject({ deniedBy: ['tight'], retryAfterMs: SECOND });
  });

  test('block acts on the rules with exactly the attributes given, or on those named', async () => {
    const limiter = world.limiter({
      ip: slidingWindow({ limit: 10, window: '1m', by: 'ip' }),
      pair: slidingWindow({ limit: 5, window: '1m', by: ['ip', 'username'] }),
    });
    await limiter.block({ ip: 'home', username: 'ann' }, '1m');
    expect((await limiter.consume({ ip: 'home', username: 'ann' })).deniedBy).toEqual(['pair']);
    expect(await left(limiter, { ip: 'home' })).toBe(10);
    await limiter.block({ ip: 'home', username: 'ann' }, '1m', { rules: ['ip'] });
    expect((await limiter.consume({ ip: 'home', username: 'bob' })).deniedBy).toEqual(['ip']);
  });

  test('a block on permits or packs, by name, holds until a reset by name', async () => {
    const limiter = world.limiter({
      slots: concurrency({ limit: 1 }),
      credits: world.packs({ free: { limit: 1, per: 'day' } }),
    });
    const rules = ['slots', 'credits'];
    await limiter.block('a', '1h', { rules });
    expect(await limiter.consume('a')).toMatchObject({
      reason: 'blocked',
      deniedBy: rules,
      retryAfterMs: HOUR,
    });
    await limiter.reset('a', { rules });
    expect(await admitted(limiter, 2)).toBe(1);
  });

  test('a block holds in another process', async () => {
    const rules = { rate: slidingWindow({ limit: 5, window: '1s' }) };
    await world.limiter(rules).block('a', '1h');
    expect((await world.limiter(rules, { store: world.peer() }).consume('a')).reason).toBe('blocked');
  });

  test('a block by key holds whatever window the plan gives', async () => {
    const limiter = world.limiter({
      rate: slidingWindow({ limit: 5, window: ({ plan }) => (plan === 'pro' ? '1s' : '1m') }),
    });
    await limiter.block('a', '1h');
    expect((await limiter.consume({ key: 'a', plan: 'pro' })).reason).toBe('blocked');
  });
});
