import { fixedWindow } from '@headgate/core';
import { DAY, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, openLedger, usage } from './support';

const METERED = { id: 'metered', limit: Infinity, per: 'day' } as const;
const PREPAID = { id: 'prepaid', limit: 50, per: 'total', priority: 5 } as const;
const ENDLESS = { limit: Infinity, remaining: Infinity, resetMs: 0 };

describeStores((world) => {
  test('a pack without a ceiling counts all use, is spent last, and has no thresholds', async () => {
    const { credits, limiter, events } = openLedger(world, { thresholds: [0.000001] });
    await credits.grant('a', METERED);
    await credits.grant('a', PREPAID);
    for (let call = 0; call < 3; call++)
      expect(await limiter.consume('a', { cost: 1e12 })).toMatchObject({
        ...ENDLESS,
        allowed: true,
        rules: { credits: ENDLESS },
      });
    expect(await credits.balance('a')).toMatchObject({
      ...ENDLESS,
      packs: [{ used: 50 }, { limit: Infinity, remaining: Infinity, used: 3e12 - 50 }],
    });
    expect(events).toEqual(['a prepaid 0.000001']);
    world.clock.advance(DAY);
    expect(await usage(credits)).toEqual({ prepaid: 50, metered: 0 });
  });

  test('its own priority counts, and that of a plain plan which it replaces does not', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', { ...METERED, priority: 0 });
    await credits.grant('b', { id: 'plan', limit: 10, per: 'day' });
    await credits.grant('b', { ...METERED, replaces: 'plan' });
    for (const account of ['a', 'b']) {
      await credits.grant(account, PREPAID);
      await limiter.consume(account, { cost: 7 });
    }
    expect(await usage(credits, 'a')).toEqual({ metered: 7, prepaid: 0 });
    expect(await usage(credits, 'b')).toEqual({ metered: 0, prepaid: 7 });
  });

  test('another rule heads the decision', async () => {
    const credits = world.packs();
    await credits.grant('a', METERED);
    const limiter = world.limiter({ credits, rate: fixedWindow({ limit: 5, window: '1m' }) });
    expect(await limiter.consume('a')).toMatchObject({ limit: 5, remaining: 4 });
  });

  test('one that is yet to start is waited for, and pays the debt', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', PREPAID);
    await credits.grant('a', { ...METERED, startsAt: START + DAY });
    await (await limiter.consume('a')).adjust(500);
    expect(await limiter.consume('a')).toMatchObject({ limit: 50, retryAfterMs: DAY });
    world.clock.advance(DAY);
    expect(await usage(credits)).toEqual({ prepaid: 50, metered: 450 });
  });

  test('it comes through JSON, where a null limit is damage and not a gift', async () => {
    const { credits } = openLedger(world);
    await credits.grant('a', METERED);
    const [record] = await exported(credits);
    expect(record.packs).toMatchObject([{ limit: 'unlimited' }]);
    await credits.import([{ ...record, account: 'b' }]);
    expect(await credits.balance('b')).toEqual(await credits.balance('a'));
    const damaged = { ...record, account: 'c', packs: [{ ...record.packs[0], limit: null }] };
    await expect(credits.import([damaged])).rejects.toThrow(/limit: null/);
  });
});
