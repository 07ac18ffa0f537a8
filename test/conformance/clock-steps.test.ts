import { circuitBreaker, concurrency, slidingWindow } from '@headgate/core';
import { DAY, HOUR, MINUTE, SECOND, START } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, left } from './helpers';

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    const limiterOf = () => world.limiter({ rate: rule({ limit: 5, window: '1m' }) });

    test.each([1, 10 * MINUTE])('a step back of %i ms neither frees nor takes anything', async (step) => {
      const limiter = limiterOf();
      await limiter.consume('a', { cost: 3 });
      world.clock.advance(-step);
      expect(await admitted(limiter, 5)).toBe(2);
      world.clock.advance(step);
      expect(await admitted(limiter, 5)).toBe(0);
    });

    test('the retry time stays exact after a step back', async () => {
      const limiter = limiterOf();
      await limiter.consume('a', { cost: 5 });
      world.clock.advance(-10 * MINUTE);
      const { retryAfterMs } = await limiter.consume('a');
      world.clock.advance(retryAfterMs - 1);
      expect(await admitted(limiter, 1)).toBe(0);
      world.clock.advance(1);
      expect(await admitted(limiter, 1)).toBe(1);
    });

    test('a clock with fractions of a millisecond gives whole answers', async () => {
      const limiter = limiterOf();
      world.clock.advance(0.25);
      await limiter.consume('a', { cost: 5 });
      world.clock.advance(1.5);
      const { allowed, retryAfterMs } = await limiter.consume('a');
      expect([allowed, retryAfterMs % 1]).toEqual([false, 0]);
    });

    test('works from the epoch itself', async () => {
      world.clock.set(0);
      expect(await admitted(limiterOf(), 6)).toBe(5);
    });
  });

  test.each(['day', 'month'] as const)('a step back into the last %s does not reset a pack', async (per) => {
    const limiter = world.limiter({ credits: world.packs({ free: { limit: 5, per } }) });
    world.clock.set('2024-02-01T00:00:00Z');
    await limiter.consume('a', { cost: 3 });
    world.clock.advance(-SECOND);
    expect(await admitted(limiter, 5)).toBe(2);
    world.clock.advance(SECOND);
    expect(await left(limiter)).toBe(0);
  });

  test('a step back lifts no block, frees no permit and closes no circuit', async () => {
    const limiter = world.limiter({
      rate: slidingWindow({ limit: 5, window: '1m' }),
      slots: concurrency({ limit: 1 }),
      upstream: circuitBreaker(),
    });
    await limiter.consume('a');
    await limiter.block('a', HOUR, { rules: ['rate', 'upstream'] });
    world.clock.set(START - DAY);
    expect((await limiter.consume('a')).deniedBy).toEqual(['rate', 'slots', 'upstream']);
  });
});
