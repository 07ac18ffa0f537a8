// What a process allows while Redis is away is charged to Redis afterwards.
import { createLimiter } from '@headgate/core';
import { ALGORITHMS } from '../conformance/helpers';
import { FakeClock, HOUR } from '../support/clock';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { openStore, remaining, TIMEOUT_MS } from './support/store';

const underEachRule = (count: number) => Object.fromEntries(ALGORITHMS.map(([name]) => [name, count]));

async function setUp(options = {}) {
  const redis = await forTest(startRedis());
  const clock = new FakeClock();
  const rules = Object.fromEntries(
    ALGORITHMS.map(([name, rule]) => [name, rule({ limit: 10, window: '1m', ...options })]),
  );
  async function open() {
    const { store } = openStore(redis.url, { timeout: TIMEOUT_MS, now: clock.now });
    const limiter = createLimiter({ name: 'api', store, rules });
    await limiter.peek('a');
    return limiter;
  }
  const witness = await open();
  const untilLeft = (subject: string, count: number) =>
    until(`Redis has ${count} left under each rule`, async () =>
      Object.values(remaining(await witness.peek(subject))).every((left) => left === count),
    );
  return { redis, clock, open, witness, untilLeft };
}

test('a charge that takes a subject over its limit starts no block', async () => {
  const { redis, clock, open, witness, untilLeft } = await setUp({ blockFor: '1d' });
  const processes = [await open(), await open()];

  redis.freeze();
  const decisions = await Promise.all(processes.map((limiter) => limiter.consume('a', { cost: 8 })));
  redis.thaw();

  expect(decisions).toMatchObject(Array(2).fill({ allowed: true, degraded: true }));
  await untilLeft('a', 0);
  clock.advance(HOUR);
  expect(await witness.consume('a')).toMatchObject({ allowed: true, remaining: 9, degraded: false });
});

test('usage that no longer counts is not charged', async () => {
  const { redis, clock, open, witness, untilLeft } = await setUp();
  const limiter = await open();

  redis.freeze();
  await limiter.consume('earlier', { cost: 7 });
  await limiter.consume('both', { cost: 7 });
  clock.advance(HOUR);
  await limiter.consume('both', { cost: 3 });
  redis.thaw();

  await untilLeft('both', 7);
  expect(remaining(await witness.peek('earlier'))).toEqual(underEachRule(10));
});
