import { DAY, SECOND, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { openLedger, startRun, usage } from './support';

describeStores((world) => {
  async function debtor(cost: number, per: 'total' | 'day' = 'total') {
    const ledger = openLedger(world);
    await ledger.credits.grant('a', { id: 'first', limit: 100, per });
    const decision = await ledger.limiter.consume('a');
    await decision.adjust(cost);
    return { ...ledger, decision };
  }

  test('100 credits, then adjust(5000): 4,900 are owed, and the next credits pay them', async () => {
    const { credits, limiter } = await debtor(5000);
    expect(await credits.balance('a')).toMatchObject({ remaining: 0, owed: 4900 });
    await credits.grant('a', { id: 'small', limit: 900, per: 'total' });
    expect(await limiter.consume('a')).toMatchObject({ reason: 'quota', retryAfterMs: Infinity });
    await credits.grant('a', { id: 'large', limit: 5000, per: 'total' });
    expect(await usage(credits)).toEqual({ first: 100, small: 900, large: 4000 });
  });

  test('a debtor is told to come back with the next credits', async () => {
    const { limiter } = await debtor(130, 'day');
    expect(await limiter.consume('a')).toMatchObject({ retryAfterMs: DAY, resetMs: DAY });
    world.clock.advance(DAY);
    expect(await limiter.consume('a')).toMatchObject({ allowed: true, remaining: 69 });
  });

  test.each([1, 5, 10])(
    'renewals pay it off on the same day when it is looked at every %i days',
    async (days) => {
      const { credits } = await debtor(1050, 'day');
      for (let day = 0; day < 10; day += days) {
        expect((await credits.balance('a')).owed).toBe(950 - 100 * day);
        world.clock.advance(days * DAY);
      }
      expect(await usage(credits)).toEqual({ first: 50 });
    },
  );

  describe.each([true, false])('a lease lapses on an account in debt (read meanwhile: %s)', (isRead) => {
    /** A call holds all 10 units of the pack `held` from that time on, and another leaves a debt of 4. */
    async function lapse(startsAt: number, per: 'total' | 'day', readAt: number) {
      const { credits, limiter } = openLedger(world);
      await credits.grant('a', { id: 'held', limit: 10, per });
      if (per === 'total') await credits.grant('a', { id: 'daily', limit: 10, per: 'day', used: 10 });
      world.clock.set(startsAt);
      await startRun(limiter, 10);
      await (await limiter.consume('a', { cost: 0 })).adjust(4);
      world.clock.set(readAt);
      if (isRead) await credits.balance('a');
      world.clock.set(START + DAY + 60 * SECOND);
      return usage(credits);
    }

    test('before a renewal, and its units pay', async () => {
      expect(await lapse(START, 'total', START + 60 * SECOND)).toEqual({ held: 4, daily: 0 });
    });

    test('after a renewal, which has paid by then', async () => {
      expect(await lapse(START + DAY - 10 * SECOND, 'day', START + DAY + SECOND)).toEqual({ held: 4 });
    });
  });

  test('a pack that starts and ends while the account is idle pays too', async () => {
    const { credits } = await debtor(1000);
    await credits.grant('a', {
      id: 'week',
      limit: 10,
      per: 'day',
      startsAt: START + DAY,
      expiresAt: START + 8 * DAY,
    });
    world.clock.advance(3000 * DAY);
    expect(await usage(credits)).toEqual({ first: 100, owed: 830 });
  });

  test('a refund lowers the debt, and then returns to the pack that paid it', async () => {
    const { credits, decision } = await debtor(500);
    await credits.grant('a', { id: 'top-up', limit: 300, per: 'total' });
    await decision.adjust(450);
    expect(await usage(credits)).toEqual({ first: 100, 'top-up': 300, owed: 50 });
    await decision.adjust(80);
    expect(await usage(credits)).toEqual({ first: 80, 'top-up': 0 });
  });

  test('an account with nothing but the free pack keeps its debt past the reset', async () => {
    const { credits, limiter } = openLedger(world, { free: { limit: 10, per: 'day' } });
    await (await limiter.consume('a', { cost: 0 })).adjust(45);
    world.clock.advance(2 * DAY);
    expect(await usage(credits)).toEqual({ free: 10, owed: 15 });
  });
});
