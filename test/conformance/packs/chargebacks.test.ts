import { ConfigError } from '@headgate/core';
import { DAY, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, openLedger, startRun, usage } from './support';

const ORDER = { id: 'order', limit: 100, per: 'total', expiresAt: START + DAY } as const;
const OTHER = { id: 'other', limit: 50, per: 'total' } as const;
const RECLAIM = { reclaim: true };

describeStores((world) => {
  async function buyer() {
    const ledger = openLedger(world);
    await ledger.credits.grant('a', ORDER);
    return { ...ledger, decision: await ledger.limiter.consume('a', { cost: 70 }) };
  }

  test('what the pack has paid for becomes debt, once, and other credits pay it', async () => {
    const { credits } = await buyer();
    await credits.grant('a', OTHER);
    expect(await credits.revoke('a', 'order', RECLAIM)).toBe(true);
    expect(await credits.revoke('a', 'order', RECLAIM)).toBe(false);
    expect(await usage(credits)).toEqual({ other: 50, owed: 20 });
    expect(await credits.statements('a')).toEqual([]);
  });

  test.each(['expired', 'was revoked'])(
    'a pack that %s months ago is reclaimed from its statement',
    async (end) => {
      const { credits } = await buyer();
      if (end === 'was revoked') await credits.revoke('a', 'order');
      world.clock.advance(120 * DAY);
      expect(await credits.statements('a')).toMatchObject([{ used: 70, revision: 1 }]);
      expect(await credits.revoke('a', 'order', RECLAIM)).toBe(true);
      expect(await usage(credits)).toEqual({ owed: 70 });
      expect(await credits.statements('a')).toMatchObject([{ used: 0, revision: 2 }]);
    },
  );

  test('a refund comes off the debt, or goes to the pack that has paid it, in an export too', async () => {
    const { credits, limiter, decision } = await buyer();
    const run = await startRun(limiter, 25);
    await credits.revoke('a', 'order', RECLAIM);
    await decision.adjust(40);
    expect(await usage(credits)).toEqual({ owed: 65 });
    await credits.grant('a', OTHER);
    expect(await exported(credits)).toMatchObject([{ owed: 0, packs: [{ used: 40 }] }]);
    await run.fail();
    expect(await usage(credits)).toEqual({ other: 40 });
  });

  test('days that ended before the chargeback do not pay its debt', async () => {
    const { credits } = await buyer();
    await credits.grant('a', { id: 'daily', limit: 10, per: 'day' });
    world.clock.advance(5 * DAY);
    await credits.revoke('a', 'order', RECLAIM);
    expect(await usage(credits)).toEqual({ daily: 10, owed: 60 });
  });

  test('a chargeback before its purchase leaves no debt, and the purchase gives nothing', async () => {
    const { credits } = openLedger(world);
    expect(await credits.revoke('a', 'order', RECLAIM)).toBe(false);
    expect(await credits.grant('a', ORDER)).toBe(false);
    expect(await usage(credits)).toEqual({});
  });

  test.each([RECLAIM, { reclaim: 'yes' }, { reclam: true }])(
    '%j on a monthly pack changes nothing',
    async (options) => {
      const { credits } = openLedger(world);
      await credits.grant('a', { id: 'plan', limit: 100, per: 'month', used: 5 });
      await expect(credits.revoke('a', 'plan', options as never)).rejects.toThrow(ConfigError);
      expect(await usage(credits)).toEqual({ plan: 5 });
    },
  );
});
