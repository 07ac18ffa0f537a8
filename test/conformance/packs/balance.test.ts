import { describeStores } from '../../support/stores';
import { openLedger } from './support';

describeStores((world) => {
  test('a balance says when each pack renews, also in a period that nobody has used', async () => {
    const { credits } = openLedger(world, { free: { limit: 5, per: 'day' } });
    const startsAt = Date.parse('2023-12-20T09:00Z');
    await credits.grant('a', { id: 'plan', limit: 100, per: 'month', startsAt });
    await credits.grant('a', { id: 'trial', limit: 9, per: 'year', expiresAt: Date.parse('2024-06-01') });
    await credits.grant('a', { id: 'prepaid', limit: 50, per: 'total', priority: 2 });
    world.clock.set('2024-03-21T12:00Z');
    expect((await credits.balance('a')).packs).toMatchObject([
      { id: 'free', priority: 0, resetsAt: Date.parse('2024-03-22') },
      { id: 'plan', priority: 0, resetsAt: Date.parse('2024-04-20T09:00Z') },
      { id: 'trial', priority: 0, resetsAt: undefined },
      { id: 'prepaid', priority: 2, resetsAt: undefined },
    ]);
  });

  test('packs yet to start are listed apart, soonest first, and count for nothing until then', async () => {
    const { credits } = openLedger(world, { timeZone: 'Europe/Berlin' });
    const [soon, late] = [Date.parse('2024-02-01'), Date.parse('2030-07-10T10:00Z')];
    await credits.grant('a', { id: 'a-late', limit: 100, per: 'month', startsAt: late });
    await credits.grant('a', { id: 'b-soon', limit: 10, per: 'total', startsAt: soon, used: 3 });
    expect(await credits.balance('a')).toMatchObject({
      remaining: 0,
      packs: [],
      upcoming: [
        { id: 'b-soon', startsAt: soon, remaining: 7 },
        { id: 'a-late', startsAt: late, remaining: 100, resetsAt: Date.parse('2030-08-10T10:00Z') },
      ],
    });
    world.clock.set(soon);
    expect(await credits.balance('a')).toMatchObject({
      packs: [{ id: 'b-soon' }],
      upcoming: [{ id: 'a-late' }],
    });
  });
});
