import { concurrency, type Decision, slidingCounter, slidingWindow, tokenBucket } from '@headgate/core';
import { DAY, START } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, left } from './helpers';

const MOST = 1e12;
const LONGEST = 400 * DAY;
const divideUp = (dividend: bigint, divisor: bigint) => Number((dividend + divisor - 1n) / divisor);

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    test('counts to 10^12 over 400 days, to the unit', async () => {
      const limiter = world.limiter({ rate: rule({ limit: MOST, window: '400d' }) });
      const large = await limiter.consume('a', { cost: MOST - 1 });
      expect(large).toMatchObject({ limit: MOST, remaining: 1 });
      expect(await admitted(limiter, 2)).toBe(1);
      await large.adjust(1);
      expect(await left(limiter)).toBe(MOST - 2);
    });

    test('works with a window of 1 ms', async () => {
      const limiter = world.limiter({ rate: rule({ limit: 1, window: 1 }) });
      expect(await admitted(limiter, 2)).toBe(1);
      world.clock.advance(2);
      expect(await admitted(limiter, 2)).toBe(1);
    });
  });

  test('slidingCounter weighs 10^12 over 400 days exactly', async () => {
    const limiter = world.limiter({ rate: slidingCounter({ limit: MOST, window: LONGEST }) });
    const used = MOST - 11;
    const nextWindow = START - (START % LONGEST) + LONGEST;
    await limiter.consume('a', { cost: used });
    for (const elapsed of [1, 7, 3_141_592_653, 12_345_678_901, LONGEST - 3_141_592_653, LONGEST - 1]) {
      world.clock.set(nextWindow + elapsed);
      expect(await left(limiter)).toBe(
        MOST - divideUp(BigInt(used) * BigInt(LONGEST - elapsed), BigInt(LONGEST)),
      );
    }
  });

  test.each([1, 7919, MOST - 11])('tokenBucket refills %i per 400 days exactly', async (refill) => {
    const limiter = world.limiter({ rate: tokenBucket({ capacity: MOST, refill, per: LONGEST }) });
    await limiter.consume('a', { cost: MOST });
    const { retryAfterMs } = await limiter.peek('a', { cost: 200_003 });
    expect(retryAfterMs).toBe(divideUp(200_003n * BigInt(LONGEST), BigInt(refill)));
    let taken = 0;
    for (const elapsed of [1, 7, 3_141_592_653, 12_345_678_901, LONGEST - 1, LONGEST]) {
      world.clock.set(START + elapsed);
      const cost = Number((BigInt(refill) * BigInt(elapsed)) / BigInt(LONGEST)) - taken;
      expect(await limiter.consume('a', { cost })).toMatchObject({ allowed: true, remaining: 0 });
      taken += cost;
    }
  });

  test('a wait is exact up to 2^53 ms, and Infinity past it', async () => {
    const limiter = world.limiter({ rate: tokenBucket({ capacity: MOST, refill: 1, per: LONGEST - 1 }) });
    await limiter.consume('a', { cost: MOST });
    const cost = Math.floor(2 ** 53 / (LONGEST - 1));
    expect((await limiter.consume('a', { cost })).retryAfterMs).toBe(cost * (LONGEST - 1));
    expect(await limiter.consume('a', { cost: cost + 1 })).toMatchObject({
      reason: 'limit',
      retryAfterMs: Infinity,
    });
  });

  test('slidingWindow stays exact after more than 2^53 has passed through it', async () => {
    const limiter = world.limiter({ rate: slidingWindow({ limit: MOST, window: 2 }) });
    const [calls, cost] = [49, MOST - 1];
    let overdrafts: Decision[] = [];
    for (let passed = 0; passed < 1.1 * 2 ** 53; passed += calls * cost) {
      world.clock.advance(1);
      overdrafts = await Promise.all(Array.from({ length: calls }, () => limiter.consume('a', { cost: 0 })));
      await Promise.all(overdrafts.map((decision) => decision.adjust(cost)));
    }
    await Promise.all(overdrafts.map((decision) => decision.adjust(1)));
    world.clock.advance(1);
    expect(await left(limiter)).toBe(MOST - calls);
  });

  test('permits and packs count to 10^12', async () => {
    const credits = world.packs();
    await credits.grant('a', { id: 'p', limit: MOST, per: 'total', used: 1 });
    await credits.grant('a', { id: 'q', limit: MOST, per: 'day' });
    const limiter = world.limiter({ credits, slots: concurrency({ limit: MOST, lease: '400d' }) });
    const { rules, signal } = await limiter.consume('a', { cost: { credits: MOST - 2, slots: MOST - 1 } });
    expect(rules).toMatchObject({
      credits: { limit: 2 * MOST, remaining: MOST + 1 },
      slots: { remaining: 1 },
    });
    expect(await admitted(limiter, 2)).toBe(1);
    expect(signal.aborted).toBe(false);
  });
});
