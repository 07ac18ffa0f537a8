import { setTimeout as sleep } from 'node:timers/promises';
import { circuitBreaker, concurrency, createLimiter, fixedWindow, slidingWindow } from '@headgate/core';
import { FakeClock } from '../support/clock';
import { until } from '../support/until';
import { rateRules } from './programs/rules';
import { afterTest } from './support/cleanup';
import { LIBRARIES, plainClient, PLAIN_CLIENTS } from './support/clients';
import { startScene } from './support/faults';
import { everyRule, left, openStore, remaining, times } from './support/store';

describe('a hiccup', () => {
  test.each(PLAIN_CLIENTS)(
    'refuses no call under packs or permits through $name, and charges each once',
    async (recipe) => {
      const { redis } = await startScene();
      const { store, events } = openStore(await plainClient(recipe, redis.url), {});
      const { limiter, grant } = everyRule(store, 100);
      await grant('ann');
      const down = new Promise((resolve) => store.on('down', resolve));

      redis.freeze();
      const before = times(10, () => limiter.consume('ann'));
      await down;
      const during = times(10, () => limiter.consume('ann'));
      redis.thaw();

      expect([...(await before), ...(await during)]).toMatchObject(
        Array(20).fill({ allowed: true, degraded: false }),
      );
      expect(remaining(await limiter.peek('ann'))).toEqual(left(80));
      expect(events).toEqual(['down', 'up']);
    },
  );

  test('holds up no call that its policy can answer, nor a shadow limiter', async () => {
    const { link } = await startScene();
    const { store } = openStore(link.url);
    const slots = { slots: concurrency({ limit: 5 }) };
    const [strict, local, shadow] = [
      { rules: slots },
      { rules: rateRules(5) },
      { rules: slots, shadow: true },
    ].map((options) => createLimiter({ name: 'api', store, ...options }));
    await local.consume('ann');
    link.cut();

    const waiting = strict.consume('ann');
    expect(await Promise.all([local, shadow].map((limiter) => limiter.consume('ann')))).toMatchObject(
      Array(2).fill({ degraded: true }),
    );
    link.restore();

    expect(await waiting).toMatchObject({ allowed: true, degraded: false });
  });

  test('ends for its waiting calls when the store closes', async () => {
    const { link } = await startScene();
    const { store, events } = openStore(link.url);
    const limiter = createLimiter({ name: 'api', store, rules: { slots: concurrency({ limit: 5 }) } });
    await limiter.peek('ann');
    link.cut();
    const waiting = limiter.consume('ann');
    await until('the outage is known', () => events.length > 0);

    await store.close();

    expect(await waiting).toMatchObject({ reason: 'store' });
  });
});

describe.each(LIBRARIES)('a connection of $name that broke while idle', (recipe) => {
  async function disconnected(timeout: string) {
    const { link } = await startScene();
    const client = await plainClient(recipe, link.url);
    const { store, events } = openStore(client, { timeout });
    const { limiter, grant } = everyRule(store, 5);
    await grant('bob');
    link.cut();
    await until('the client knows', () => !client.isReady && client.status !== 'ready');
    return { link, store, events, limiter };
  }

  test('is no outage if it is back within the timeout', async () => {
    const { link, events, limiter } = await disconnected('10s');

    const waiting = limiter.consume('bob');
    await sleep(20);
    link.restore();

    expect(await waiting).toMatchObject({ allowed: true, degraded: false });
    expect(events).toEqual([]);
  });

  test('is otherwise one, and the call that found it is not reported as lost', async () => {
    const { store, events, limiter } = await disconnected('750ms');
    const warnings = jest.spyOn(process, 'emitWarning').mockImplementation();
    afterTest(() => warnings.mockRestore());

    const waiting = limiter.consume('bob');
    await until('the outage is known', () => events.includes('down'));
    await store.close({ drain: 0 });

    expect(await waiting).toMatchObject({ reason: 'store' });
    expect(warnings).not.toHaveBeenCalled();
  });
});

describe('local counts start from what the process has seen', () => {
  async function setUp(rule: any) {
    const { link, redis } = await startScene();
    const clock = new FakeClock();
    const open = (url: string) => openStore(url, { timeout: '750ms', now: clock.now });
    const { store, untilUp } = open(link.url);
    const limiter = createLimiter({ name: 'api', store, rules: { rule } });
    const elsewhere = createLimiter({ name: 'api', store: open(redis.url).store, rules: { rule } });
    return {
      clock,
      limiter,
      elsewhere,
      async takeDown() {
        link.cut();
        await until('the outage is known', async () => (await limiter.consume('somebody else')).degraded);
      },
      async bringUp() {
        link.restore();
        await untilUp();
      },
      allowed: async (calls: number) =>
        (await times(calls, () => limiter.consume('ann'))).filter((one) => one.allowed).length,
    };
  }

  describe.each(Object.entries(rateRules(5)))('%s', (_name, rule) => {
    test('a subject that had used everything, here or elsewhere, gains nothing', async () => {
      const { elsewhere, takeDown, allowed } = await setUp(rule);
      await elsewhere.consume('ann', { cost: 4 });
      expect(await allowed(2)).toBe(1);
      await takeDown();

      expect(await allowed(5)).toBe(0);
    });

    test('a subject keeps what it had left, refunds included', async () => {
      const { limiter, takeDown, allowed } = await setUp(rule);
      await (await limiter.consume('ann', { cost: 4 })).adjust(2);
      await takeDown();

      expect(await allowed(5)).toBe(3);
    });
  });

  test.each([
    { name: 'fixedWindow', make: fixedWindow, freed: 5 },
    { name: 'slidingWindow', make: slidingWindow, freed: 1 },
  ])('the usage of $name starts to fall when it would in Redis', async ({ make, freed }) => {
    const { clock, limiter, takeDown, allowed } = await setUp(make({ limit: 5, window: '1m' }));
    await limiter.consume('ann');
    clock.advance(40_000);
    await limiter.consume('ann', { cost: 4 });
    await takeDown();

    clock.advance(19_999);
    expect(await allowed(5)).toBe(0);
    clock.advance(1);
    expect(await allowed(9)).toBe(freed);
  });

  test.each([
    { what: 'block', rule: slidingWindow({ limit: 5, window: '1h' }), subject: 'ann' },
    { what: 'open circuit', rule: circuitBreaker(), subject: {} },
  ])('a $what that is lifted between two outages stays lifted', async ({ rule, subject }) => {
    const { limiter, elsewhere, takeDown, bringUp, allowed } = await setUp(rule);
    await limiter.block(subject, '1d');
    await takeDown();
    expect(await allowed(1)).toBe(0);
    await bringUp();
    await elsewhere.reset(subject);
    expect(await allowed(1)).toBe(1);
    await takeDown();

    expect(await allowed(1)).toBe(1);
  });

  test('a block is still known after 60,000 other subjects have called', async () => {
    const { limiter, takeDown, allowed } = await setUp(fixedWindow({ limit: 5, window: '1h' }));
    await limiter.block('ann', '1d');
    for (let round = 0; round < 12; round++) await times(5000, (i) => limiter.consume(`${round}-${i}`));
    await takeDown();

    expect(await allowed(1)).toBe(0);
  });
});
