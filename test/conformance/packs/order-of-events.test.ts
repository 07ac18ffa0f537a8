// Webhooks, renewals, backups and the ends of calls come in any order.
import { DAY, SECOND, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, openLedger, startRun, usage } from './support';

const SUB_1 = { id: 'sub-1', limit: 100, per: 'month' } as const;
const SUB_2 = { id: 'sub-2', limit: 500, per: 'month', replaces: 'sub-1' } as const;
const TOP_UP = { id: 'top-up', limit: 100, per: 'total' } as const;

describeStores((world) => {
  describe('a change of plan', () => {
    test.each([0, 600])(
      'that was revoked first ends both packs, after a restore with %i more ids',
      async (count) => {
        const { credits } = openLedger(world);
        await credits.grant('a', SUB_1);
        await credits.revoke('a', 'sub-2');
        const [record] = await exported(credits);
        record.endedIds.push(...Array(count).keys());
        await credits.forget('a');
        await credits.import([record]);
        expect(await credits.grant('a', SUB_2)).toBe(false);
        expect(await usage(credits)).toEqual({});
        expect(await credits.grant('a', SUB_2)).toBe(false);
      },
    );

    test('back to an id that was used before changes nothing', async () => {
      const { credits } = openLedger(world);
      await credits.grant('a', SUB_1);
      await credits.grant('a', SUB_2);
      await credits.revoke('a', 'sub-1');
      expect(await credits.grant('a', { ...SUB_1, replaces: 'sub-2' })).toBe(false);
      expect(await usage(credits)).toEqual({ 'sub-2': 0 });
    });

    test.each([
      [{}, { 'top-up': 7, 'sub-2': 0 }],
      [{ priority: 0 }, { 'top-up': 0, 'sub-2': 7 }],
    ])('of an overage pack with %j spends %j', async (terms, spent) => {
      const { credits, limiter } = openLedger(world);
      await credits.grant('a', { ...SUB_1, priority: 1 });
      await credits.grant('a', TOP_UP);
      await credits.grant('a', { ...SUB_2, ...terms });
      await limiter.consume('a', { cost: 7 });
      expect(await usage(credits)).toEqual(spent);
    });
  });

  describe.each([
    ['renews', { id: 'p', limit: 10, per: 'day' }],
    ['expires', { id: 'p', limit: 10, per: 'total', expiresAt: START + DAY }],
    ['is the free one', undefined],
  ] as const)('calls that are open at midnight, when their pack %s', (_what, pack) => {
    async function openCalls() {
      const ledger = openLedger(world, {
        thresholds: [0.5, 1],
        free: pack ? undefined : { limit: 10, per: 'day' },
      });
      if (pack) await ledger.credits.grant('a', pack);
      world.clock.advance(DAY - SECOND);
      await ledger.limiter.consume('a', { cost: 2 });
      const runs = [await startRun(ledger.limiter, 4), await startRun(ledger.limiter, 4)];
      world.clock.advance(5 * SECOND);
      return { ...ledger, runs, id: pack?.id ?? 'free' };
    }

    test('announce each threshold that they reach, once', async () => {
      const { limiter, runs, events, id } = await openCalls();
      await runs[0].succeed();
      expect(events).toEqual([`a ${id} 0.5`]);
      await limiter.consume('a');
      await runs[1].succeed();
      expect(events).toEqual([`a ${id} 0.5`, `a ${id} 1`]);
    });

    test('announce none that only a refunded call would have reached', async () => {
      const { limiter, runs, events, id } = await openCalls();
      await limiter.consume('a');
      await runs[0].fail();
      await runs[1].succeed();
      expect(events).toEqual([`a ${id} 0.5`]);
    });
  });

  describe('a backup', () => {
    test.each([
      [1000, 1100],
      [150, 250],
    ])('leaves out what a grant of %i has paid of an open call’s debt', async (limit, remaining) => {
      const { credits, limiter } = openLedger(world);
      await credits.grant('a', TOP_UP);
      await (await startRun(limiter, 1)).decision.adjust(500);
      await credits.grant('a', { ...TOP_UP, id: 'more', limit });
      const [record] = await exported(credits);
      await credits.import([{ ...record, account: 'restored' }]);
      expect(await credits.balance('restored')).toMatchObject({ remaining, owed: 0 });
    });

    test.each(['import', 'grant'])(
      'calls from before forget and %s refund no later call’s units',
      async (way) => {
        const { credits, limiter } = openLedger(world);
        await credits.grant('a', TOP_UP);
        const earlier = [await startRun(limiter, 30), await startRun(limiter, 30)];
        const records = await exported(credits);
        await credits.forget('a');
        expect(await exported(credits)).toEqual([]);
        await (way === 'import' ? credits.import(records) : credits.grant('a', TOP_UP));
        await earlier[0].fail();
        const later = await startRun(limiter, 60);
        await earlier[1].fail();
        expect((await credits.balance('a')).remaining).toBe(40);
        await later.fail();
        expect((await credits.balance('a')).remaining).toBe(100);
      },
    );

    test('an account that was erased under an open call counts its free pack afterwards', async () => {
      const { credits, limiter } = openLedger(world, { free: { limit: 10, per: 'day' } });
      await credits.grant('a', TOP_UP);
      await startRun(limiter, 30);
      await credits.forget('a');
      world.clock.advance(DAY);
      await limiter.consume('a', { cost: 4 });
      expect(await usage(credits)).toEqual({ free: 4 });
    });
  });
});
