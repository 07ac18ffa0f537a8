import { ConfigError } from '@headgate/core';
import { DAY, HOUR, START } from '../../support/clock';
import { describeStores, type Packs } from '../../support/stores';
import { admitted, left } from '../helpers';

const remainingByPack = async (credits: Packs) =>
  (await credits.balance('a')).packs.map(({ id, remaining }) => `${id}: ${remaining}`);

describeStores((world) => {
  function ledger(options: Parameters<typeof world.packs>[0] = {}) {
    const credits = world.packs(options);
    return { credits, limiter: world.limiter({ credits }) };
  }

  describe('spending', () => {
    test('an account without packs is refused for good, but for a cost of 0', async () => {
      const { credits, limiter } = ledger();
      expect(await limiter.consume('a')).toMatchObject({ reason: 'quota', retryAfterMs: Infinity, limit: 0 });
      expect((await limiter.consume('a', { cost: 0 })).allowed).toBe(true);
      expect(await credits.balance('a')).toEqual({
        limit: 0,
        remaining: 0,
        resetMs: 0,
        owed: 0,
        packs: [],
        upcoming: [],
      });
    });

    test('every account has the free pack', async () => {
      const { credits, limiter } = ledger({ free: { limit: 3, per: 'day' } });
      expect([await admitted(limiter, 5, 'a'), await admitted(limiter, 1, 'b')]).toEqual([3, 1]);
      expect(await credits.balance('b')).toMatchObject({
        limit: 3,
        remaining: 2,
        resetMs: DAY,
        packs: [{ id: 'free', limit: 3, per: 'day', used: 1, remaining: 2 }],
      });
    });

    test('a new free limit keeps the usage', async () => {
      await ledger({ free: { limit: 5, per: 'day' } }).limiter.consume('a', { cost: 4 });
      expect(await left(ledger({ free: { limit: 10, per: 'day' } }).limiter)).toBe(6);
      expect(await left(ledger({ free: { limit: 2, per: 'day' } }).limiter)).toBe(0);
    });

    test('10 a day and a total pack of 5: 12 leave 0 and 3, and 13 the next day', async () => {
      const { credits, limiter } = ledger({ free: { limit: 10, per: 'day' } });
      await credits.grant('a', { id: 'bought', limit: 5, per: 'total' });
      expect(await limiter.consume('a', { cost: 12 })).toMatchObject({
        limit: 15,
        remaining: 3,
        resetMs: DAY,
      });
      expect(await remainingByPack(credits)).toEqual(['free: 0', 'bought: 3']);
      world.clock.advance(DAY);
      expect(await left(limiter)).toBe(13);
    });

    test('takes nothing when all packs together cannot cover the cost', async () => {
      const { credits, limiter } = ledger({ free: { limit: 10, per: 'day' } });
      await credits.grant('a', { id: 'bought', limit: 5, per: 'total' });
      expect(await limiter.consume('a', { cost: 16 })).toMatchObject({
        reason: 'quota',
        retryAfterMs: Infinity,
      });
      expect(await remainingByPack(credits)).toEqual(['free: 10', 'bought: 5']);
    });

    test('spends first what would be lost first, then by expiry, then by id', async () => {
      const { credits, limiter } = ledger({ free: { limit: 1, per: 'day' } });
      const inOrder = [
        { id: 'z-ends-today', per: 'total', expiresAt: START + HOUR },
        { id: 'y-daily-ending', per: 'day', expiresAt: START + 90 * DAY },
        { id: 'daily', per: 'day' },
        { id: 'x-ends-this-week', per: 'month', expiresAt: START + 3 * DAY },
        { id: 'monthly', per: 'month' },
        { id: 'ends-this-year', per: 'total', expiresAt: START + 300 * DAY },
        { id: 'B', per: 'total' },
        { id: 'a10', per: 'total' },
        { id: 'a9', per: 'total' },
      ] as const;
      for (const pack of inOrder.toReversed()) await credits.grant('a', { ...pack, limit: 1 });
      const ids = inOrder.map((pack): string => pack.id).toSpliced(3, 0, 'free');
      while (ids.length > 0) {
        const { packs } = await credits.balance('a');
        expect(packs.filter((pack) => pack.remaining > 0).map((pack) => pack.id)).toEqual(ids);
        await limiter.consume('a');
        ids.shift();
      }
    });

    test('a pack counts from startsAt and until expiresAt, to the millisecond', async () => {
      const { credits, limiter } = ledger();
      const [startsAt, expiresAt] = [new Date(START + HOUR), new Date(START + 2 * HOUR)];
      await credits.grant('a', { id: 'p', limit: 5, per: 'total', startsAt, expiresAt });
      expect(await limiter.consume('a')).toMatchObject({ retryAfterMs: HOUR, resetMs: HOUR });
      const seen = [];
      for (const elapsed of [HOUR - 1, HOUR, 2 * HOUR - 1, 2 * HOUR]) {
        world.clock.set(START + elapsed);
        seen.push(await remainingByPack(credits));
      }
      expect(seen).toEqual([[], ['p: 5'], ['p: 5'], []]);
    });

    test('the retry time is when enough has come back, and never after the expiry', async () => {
      const { credits, limiter } = ledger({ free: { limit: 2, per: 'day' } });
      await credits.grant('a', { id: 'monthly', limit: 10, per: 'month' });
      await credits.grant('a', { id: 'ending', limit: 50, per: 'day', expiresAt: START + DAY });
      await limiter.consume('a', { cost: 62 });
      const waitFor = async (cost: number) => (await limiter.consume('a', { cost })).retryAfterMs;
      expect(await Promise.all([2, 3, 12, 13].map(waitFor))).toEqual([DAY, 22 * DAY, 22 * DAY, Infinity]);
    });

    test('one ledger serves every limiter and process, by its own attribute', async () => {
      const credits = world.packs({ by: 'org' });
      await credits.grant(7, { id: 'p', limit: 5, per: 'total' });
      const store = world.peer();
      const there = world.limiter({ paid: world.packs({ by: 'org', store }) }, { name: 'other', store });
      expect(await admitted(world.limiter({ credits }), 3, { key: 'ann', org: '7' })).toBe(3);
      expect(await admitted(there, 3, { key: 'bob', org: 7 })).toBe(2);
    });

    test('ledgers with different names are apart', async () => {
      await world.packs({ name: 'links' }).grant('a', { id: 'p', limit: 5, per: 'total' });
      expect((await world.packs({ name: 'exports' }).balance('a')).remaining).toBe(0);
    });

    test('one ledger under two rule names is never overspent', async () => {
      const credits = world.packs({ free: { limit: 3, per: 'day' } });
      const outcome = await Promise.resolve()
        .then(() => admitted(world.limiter({ first: credits, second: credits }), 3))
        .catch((error: Error) => error.name);
      expect([1, 'ConfigError']).toContain(outcome);
    });
  });

  describe('grant and revoke', () => {
    const PACK = { id: 'order-1', limit: 5, per: 'total' } as const;

    test('a grant takes effect on the call after a refusal', async () => {
      const { credits, limiter } = ledger();
      expect(await admitted(limiter, 1)).toBe(0);
      await credits.grant('a', PACK);
      expect(await admitted(limiter, 6)).toBe(5);
    });

    test('the same purchase granted twice is one pack, and the repeat changes nothing', async () => {
      const { credits, limiter } = ledger();
      expect(await Promise.all([credits.grant('a', PACK), credits.grant('a', PACK)])).toEqual([true, false]);
      await limiter.consume('a');
      expect(await credits.grant('a', { ...PACK, limit: 500 })).toBe(false);
      expect(await remainingByPack(credits)).toEqual(['order-1: 4']);
      expect(await credits.grant('b', PACK)).toBe(true);
    });

    test('the id of a pack that is spent, expired or revoked stays known', async () => {
      const { credits, limiter } = ledger();
      await credits.grant('a', { ...PACK, id: 'spent' });
      await limiter.consume('a', { cost: 5 });
      await credits.grant('a', { ...PACK, id: 'expired', expiresAt: START + HOUR });
      await credits.grant('a', { ...PACK, id: 'revoked' });
      await credits.revoke('a', 'revoked');
      world.clock.advance(1000 * DAY);
      await limiter.consume('a');
      for (const id of ['spent', 'expired', 'revoked']) {
        expect(await credits.grant('a', { ...PACK, id })).toBe(false);
      }
      expect(await left(limiter)).toBe(0);
    });

    test('revoke is true only when it ends a pack', async () => {
      const { credits } = ledger();
      await credits.grant('a', PACK);
      await credits.grant('a', { ...PACK, id: 'future', startsAt: START + DAY });
      await credits.grant('a', { ...PACK, id: 'expired', expiresAt: START + HOUR });
      world.clock.advance(HOUR);
      const results = [];
      for (const id of ['expired', 'order-1', 'order-1', 'future'])
        results.push(await credits.revoke('a', id));
      expect(results).toEqual([false, true, false, true]);
      world.clock.advance(DAY);
      expect(await remainingByPack(credits)).toEqual([]);
    });

    test('a refund may arrive before its purchase', async () => {
      const { credits } = ledger();
      expect(await credits.revoke('a', PACK.id)).toBe(false);
      expect(await credits.grant('a', PACK)).toBe(false);
      expect(await remainingByPack(credits)).toEqual([]);
    });

    test('the packs of a balance can be granted again, as a backup', async () => {
      const { credits, limiter } = ledger();
      const times = { startsAt: START - DAY, expiresAt: START + 9 * DAY };
      await credits.grant('a', { id: 'daily', limit: 10, per: 'day', ...times });
      await credits.grant('a', PACK);
      await limiter.consume('a', { cost: 12 });
      const backup = await credits.balance('a');
      expect(backup.packs[0]).toMatchObject({
        id: 'daily',
        limit: 10,
        per: 'day',
        used: 10,
        remaining: 0,
        ...times,
      });
      for (const { id, limit, per, used, startsAt, expiresAt } of backup.packs) {
        await credits.grant('b', { id, limit, per, used, startsAt, expiresAt });
      }
      expect(await credits.balance('b')).toEqual(backup);
      world.clock.advance(DAY);
      expect(await left(limiter, 'b')).toBe(13);
    });

    test('ids are text, whatever they hold', async () => {
      const { credits } = ledger();
      const ids = ['__proto__', 'a:b', 'a,b|c', '{x}', '"', '\0', 'é', '😀', ' ', '1', '01', 'x'.repeat(200)];
      for (const id of ids) expect(await credits.grant('a', { ...PACK, id })).toBe(true);
      expect((await credits.balance('a')).packs.map((pack) => pack.id).sort()).toEqual(ids.toSorted());
      for (const id of ids) expect(await credits.revoke('a', id)).toBe(true);
    });

    test('pack 1,001 is a ConfigError, until one of the 1,000 has ended', async () => {
      const { credits, limiter } = ledger();
      const grant = (id: string) => credits.grant('a', { id, limit: 1, per: 'day' });
      await credits.grant('a', { id: 'brief', limit: 1, per: 'day', expiresAt: START + HOUR });
      await Promise.all(Array.from({ length: 999 }, (_, index) => grant(`p${index}`)));
      await expect(grant('extra')).rejects.toThrow(ConfigError);
      await expect(grant('extra')).rejects.toThrow(/1,?000/);
      expect(await grant('p0')).toBe(false);
      world.clock.advance(HOUR);
      expect(await grant('extra')).toBe(true);
      const decision = await limiter.consume('a', { cost: 1000 });
      expect(decision).toMatchObject({ allowed: true, remaining: 0 });
      await decision.adjust(1);
      expect(await left(limiter)).toBe(999);
    });

    test('spent total packs do not count towards the 1,000', async () => {
      const { credits, limiter } = ledger();
      const grant = (id: string) => credits.grant('a', { id, limit: 1, per: 'total' });
      await Promise.all(Array.from({ length: 1000 }, (_, index) => grant(`p${index}`)));
      await limiter.consume('a', { cost: 1000 });
      world.clock.advance(400 * DAY);
      expect(await grant('extra')).toBe(true);
    });
  });
});

describeStores((world) => {
  test('processes that disagree on the free period each keep to their own allowance', async () => {
    const limiters = ['day', 'month'].map((per) =>
      world.limiter({ credits: world.packs({ free: { limit: 2, per } }) }),
    );
    const verdicts = [];
    for (let call = 0; call < 8; call++) verdicts.push((await limiters[call % 2].consume('a')).allowed);
    expect(verdicts).toEqual([true, true, true, true, false, false, false, false]);
  });
});
