import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, type Decision } from '@headgate/core';
import { rateRules } from './programs/rules';
import { startScene } from './support/faults';
import { scanKeys } from './support/inspect';
import { everyRule, left, openStore, PATIENT, remaining, TIMEOUT_MS, times } from './support/store';

const DEFAULTS = {};

const tally = (decisions: Decision[]) => ({
  allowed: decisions.filter(({ allowed }) => allowed).length,
  degraded: decisions.filter(({ degraded }) => degraded).length,
});

function stallEventLoop(ms: number) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

describe('is no outage:', () => {
  test('a first connection that takes longer than the timeout', async () => {
    const { link } = await startScene();
    link.stall();
    const { store, events } = openStore(link.url, DEFAULTS);
    const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });

    const calls = times(20, () => limiter.consume('ann'));
    await sleep(500);
    link.restore();

    expect(tally(await calls)).toEqual({ allowed: 5, degraded: 0 });
    expect(events).toEqual([]);
  });

  // The number of turns decides whether the stall comes before the commands are written or after.
  test.each([0, 1, 2])('an event loop that stalls %i turns after the calls', async (turns) => {
    const { store, events } = openStore((await startScene()).redis.url);
    const { limiter, grant } = everyRule(store, 5);
    await grant('ann');

    const calls = times(20, () => limiter.consume('ann'));
    for (let turn = 0; turn < turns; turn++) await nextTurn();
    stallEventLoop(1.5 * TIMEOUT_MS);

    expect(tally(await calls)).toEqual({ allowed: 5, degraded: 0 });
    expect(remaining(await limiter.peek('ann'))).toEqual(left(0));
    expect(events).toEqual([]);
  });

  test('an event loop that stalls in every turn', async () => {
    const { store, events } = openStore((await startScene()).redis.url, DEFAULTS);
    const { limiter, grant } = everyRule(store, 5);
    await grant('ann');

    const calls = times(20, () => limiter.consume('ann'));
    for (let turn = 0; turn < 6; turn++) {
      stallEventLoop(300);
      await nextTurn();
    }

    expect(tally(await calls)).toEqual({ allowed: 5, degraded: 0 });
    expect(remaining(await limiter.peek('ann'))).toEqual(left(0));
    expect(events).toEqual([]);
  });

  test('an event loop that stalls through the first connection', async () => {
    const { store, events } = openStore((await startScene()).redis.url, DEFAULTS);
    const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });

    const calls = times(20, () => limiter.consume('ann'));
    await nextTurn();
    stallEventLoop(2200);

    expect(tally(await calls)).toEqual({ allowed: 5, degraded: 0 });
    expect(events).toEqual([]);
  });

  test.each([
    { subjects: 1, limit: 1000 },
    { subjects: 10_000, limit: 5 },
  ])('a burst of 100,000 calls for $subjects subjects', async ({ subjects, limit }) => {
    // The overall deadline is nine timeouts, which leaves a busy machine time for all the calls.
    const { store, events } = openStore((await startScene()).redis.url, { timeout: '3s' });
    const limiter = createLimiter({ name: 'api', store, rules: rateRules(limit) });
    await limiter.peek('warm-up');

    const decisions = await times(100_000, (i) => limiter.consume(i % subjects));

    expect(tally(decisions)).toEqual({ allowed: subjects * limit, degraded: 0 });
    expect(events).toEqual([]);
  });
});

describe('a frozen server', () => {
  test('keeps the first call waiting for the default timeout, and later ones not at all', async () => {
    const { redis } = await startScene();
    const limiter = createLimiter({
      name: 'api',
      store: openStore(redis.url, DEFAULTS).store,
      rules: rateRules(5),
    });
    await limiter.consume('ann');
    redis.freeze();

    expect(await Promise.race([limiter.consume('ann'), sleep(1500, 'hung')])).toMatchObject({
      degraded: true,
    });
    for (let call = 0; call < 20; call++) {
      expect(await Promise.race([limiter.consume(call), sleep(50, 'waited')])).toMatchObject({
        degraded: true,
      });
      await sleep(50);
    }
  });

  test('gets no pile of commands once it is known to be down', async () => {
    const { redis, link } = await startScene();
    const { store, untilUp } = openStore(link.url);
    const { limiter, grant } = everyRule(store, 5);
    await grant('ann');
    const oneCall = await link.record(() => limiter.consume('ann'));
    redis.freeze();
    await limiter.consume('ann');

    const sent = await link.record(async () => {
      for (let round = 0; round < 100; round++) {
        await times(100, (i) => limiter.consume(`user-${round}-${i}`));
        await sleep(10);
      }
      redis.thaw();
      await untilUp();
    });

    expect(sent.length).toBeLessThan(10 * oneCall.length);
  });

  test('gets only a small part of a burst that begins before it is known to be down', async () => {
    const { redis, link } = await startScene();
    const { store, untilUp } = openStore(link.url);
    const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });
    await limiter.peek('warm-up');
    const hundredCalls = await link.record(() => times(100, (i) => limiter.consume(i)));
    redis.freeze();

    const sent = await link.record(async () => {
      expect(tally(await times(20_000, (i) => limiter.consume(i)))).toEqual({
        allowed: 20_000,
        degraded: 20_000,
      });
      redis.thaw();
      await untilUp();
    });

    expect(sent.length).toBeLessThan(50 * hundredCalls.length);
  });
});

test('a server that always answers too late is one outage', async () => {
  const { link } = await startScene();
  const { store, events } = openStore(link.url, DEFAULTS);
  const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });
  await limiter.consume('ann');

  link.stall('replies');
  for (let round = 0; round < 3; round++) {
    await limiter.consume('ann');
    await sleep(600);
    link.restore();
    link.stall('replies');
    await sleep(20);
  }

  expect(events).toEqual(['down']);
});

test('a limiter built while Redis is down uses it once it is there', async () => {
  const { redis } = await startScene();
  await redis.kill();
  const { store, events, untilUp } = openStore(redis.url);
  const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });
  expect(await limiter.consume('ann')).toMatchObject({ allowed: true, degraded: true });

  await redis.restart();
  await untilUp();

  // The call that was allowed meanwhile counts too.
  expect(await limiter.consume('ann')).toMatchObject({ degraded: false, remaining: 3 });
  expect(events).toEqual(['down', 'up']);
});

test('subjects of 1 MB have short keys and counts of their own', async () => {
  const { redis } = await startScene();
  const { limiter, grant } = everyRule(openStore(redis.url, PATIENT).store, 5);
  const subjects = ['a', 'b'].map((end) => 'x'.repeat(1_000_000) + end);

  for (const subject of subjects) {
    await grant(subject);
    expect(remaining(await limiter.consume(subject))).toEqual(left(4));
  }

  const keys = await scanKeys(redis);
  expect(keys.length).toBeGreaterThan(0);
  for (const key of keys) {
    expect(Buffer.byteLength(key)).toBeLessThan(200);
    expect(await redis.command('MEMORY', 'USAGE', key)).toBeLessThan(10_000);
  }
});
