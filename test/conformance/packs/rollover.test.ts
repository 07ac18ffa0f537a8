import { ConfigError } from '@headgate/core';
import { DAY, SECOND, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, openLedger, startRun } from './support';

const PLAN = { id: 'plan', limit: 100, per: 'day', rollover: 250 } as const;

describeStores((world) => {
  async function subscriber(options = {}) {
    const ledger = openLedger(world, options);
    await ledger.credits.grant('a', PLAN);
    return { ...ledger, left: async () => (await ledger.limiter.peek('a')).remaining };
  }

  test('unused units move on, up to the rollover', async () => {
    const { credits, limiter, left } = await subscriber();
    await limiter.consume('a', { cost: 30 });
    const seen = [];
    for (let day = 0; day < 4; day++) {
      world.clock.advance(DAY);
      seen.push(await left());
    }
    expect(seen).toEqual([170, 270, 350, 350]);
    await limiter.consume('a', { cost: 340 });
    expect((await credits.balance('a')).packs).toMatchObject([
      { limit: 350, used: 340, remaining: 10, rollover: 250, carried: 250 },
    ]);
    world.clock.advance(DAY);
    expect(await left()).toBe(110);
  });

  test.each([
    [2, 270],
    [300, 350],
  ])('an account that is idle for %i days has %i', async (days, units) => {
    const { limiter, left } = await subscriber();
    await limiter.consume('a', { cost: 30 });
    world.clock.advance(days * DAY);
    expect(await left()).toBe(units);
  });

  test('nothing is saved up from before its start', async () => {
    const { credits } = openLedger(world);
    await credits.grant('a', { ...PLAN, startsAt: START + 5 * DAY });
    await credits.grant('b', { ...PLAN, startsAt: START - 5 * DAY });
    expect((await credits.balance('b')).remaining).toBe(100);
    world.clock.advance(6 * DAY);
    expect((await credits.balance('a')).remaining).toBe(200);
  });

  test('a cost that only saving up can cover is told to wait, and one that nothing can is not', async () => {
    const { limiter } = await subscriber();
    expect(await limiter.peek('a', { cost: 200 })).toMatchObject({ retryAfterMs: DAY, resetMs: DAY });
    expect((await limiter.peek('a', { cost: 351 })).retryAfterMs).toBe(Infinity);
    world.clock.advance(3 * DAY);
    expect(await limiter.peek('a')).toMatchObject({ remaining: 350, resetMs: 0 });
  });

  test('units that pay a debt are not carried too', async () => {
    const { limiter, left } = await subscriber();
    await (await limiter.consume('a')).adjust(250);
    world.clock.advance(3 * DAY);
    expect(await left()).toBe(150);
  });

  test('a call that fails after the renewal costs nothing, in an export too', async () => {
    const { credits, limiter, left } = await subscriber();
    world.clock.advance(DAY - SECOND);
    const run = await startRun(limiter, 60);
    world.clock.advance(2 * SECOND);
    expect(await left()).toBe(140);
    expect(await exported(credits)).toMatchObject([{ packs: [{ limit: 100, carried: 100, used: 0 }] }]);
    await run.fail();
    expect(await left()).toBe(200);
  });

  test.each([
    [{ per: 'day' }, 1060, 1250],
    [{ per: 'day', rollover: 500 }, 1060, 1500],
    [{ per: 'day', rollover: 0 }, 1060, 1000],
    [{ per: 'total' }, 1060, 1060],
  ] as const)('a change of plan to %j leaves %i, and %i a day later', async (terms, today, tomorrow) => {
    const { credits, limiter, left } = await subscriber();
    world.clock.advance(DAY);
    await limiter.consume('a', { cost: 40 });
    await credits.grant('a', { id: 'pro', limit: 1000, replaces: 'plan', ...terms });
    expect(await left()).toBe(today);
    world.clock.advance(DAY);
    expect(await left()).toBe(tomorrow);
  });

  test.each([{ per: 'total' }, { limit: Infinity }, { rollover: -1 }, { rollover: true }])(
    'a rollover with %o is refused, and writes nothing',
    async (terms) => {
      const { credits } = openLedger(world);
      await expect(credits.grant('a', { ...PLAN, ...terms } as never)).rejects.toThrow(ConfigError);
      expect(await exported(credits)).toEqual([]);
    },
  );
});
