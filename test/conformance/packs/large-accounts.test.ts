import { ConfigError, quotaPacks, redisStore, StoreError } from '@headgate/core';
import { describeStores, useRedis } from '../../support/stores';
import { exported, openLedger, usage } from './support';

const PLAN = { id: 'plan', limit: 100, per: 'total', used: 30 };

const idsOf = (kind: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${kind}-${`${at}`.padStart(40, '0')}`);

/** An account with a long past, and 70 units left. */
function veteran(count: number, spentPack = {}): any {
  const spent = idsOf('spent', count).map((id) => ({
    id,
    limit: 5,
    per: 'total',
    used: 5,
    archived: true,
    ...spentPack,
  }));
  return {
    version: 1,
    account: 'a',
    owed: 0,
    packs: [PLAN, ...spent],
    free: [],
    endedIds: idsOf('ended', count),
  };
}

/** Returns as soon as an import that is under way has restored the balance. */
async function untilRestored(credits): Promise<void> {
  while ((await credits.balance('a')).remaining === 0);
}

describeStores((world) => {
  test('an account that comes twice in an import is restored once', async () => {
    const { credits } = openLedger(world);
    const record = veteran(1500, { priority: 2 });
    expect(await credits.import([record, record])).toEqual({ imported: 1, skipped: 1 });
    expect(await exported(credits)).toEqual([record]);
  });

  test('spent packs stay out of the way in a ledger that has gained a threshold since', async () => {
    const { credits } = openLedger(world, { thresholds: [0.5, 1] });
    await credits.import([veteran(1500, { notified: 0.5, archived: undefined })]);
    expect(await usage(credits)).toEqual({ plan: 30 });
    expect(await credits.grant('a', { id: 'new', limit: 1, per: 'total' })).toBe(true);
  });

  test('what happens to an account during its import is kept', async () => {
    const { credits, limiter } = openLedger(world);
    const record = veteran(5000);
    const { id } = record.packs.at(-1);
    const importing = credits.import([record]);
    await untilRestored(credits);
    await Promise.all([limiter.consume('a', { cost: 5 }), credits.revoke('a', id)]);
    await importing;
    expect(await exported(credits)).toEqual([
      {
        ...record,
        packs: record.packs.slice(0, -1).with(0, { ...PLAN, used: 35 }),
        endedIds: [...record.endedIds, id],
        revokedEarly: [id],
      },
    ]);
  });

  test('an account that is erased during its import stays erased', async () => {
    const { credits } = openLedger(world);
    const importing = credits.import([veteran(5000)]);
    await untilRestored(credits);
    expect(await credits.forget('a')).toBe(true);
    await importing;
    expect(await exported(credits)).toEqual([]);
  });

  test('an account is restored that has more unspent packs than can be granted, as after refunds', async () => {
    const { credits } = openLedger(world);
    await credits.import([veteran(3000, { used: 4 })]);
    expect((await credits.balance('a')).remaining).toBe(3070);
  });

  test.each([
    ['too many unspent packs', veteran(10_000, { used: 0 }), /more than 10,000 unspent packs/],
    [
      'the same free period twice',
      { ...veteran(0), free: Array(2).fill({ per: 'total', used: 1 }) },
      /'total' comes twice/,
    ],
  ])('a record with %s is refused, and writes nothing', async (_name, record, message) => {
    const { credits } = openLedger(world);
    const error = await credits.import([record]).catch((thrown) => thrown);
    expect([error instanceof ConfigError, error.message]).toEqual([true, expect.stringMatching(message)]);
    expect(await exported(credits)).toEqual([]);
  });
});

describe('in Redis', () => {
  const redis = useRedis();
  const stores = [];
  afterEach(() => Promise.all(stores.splice(0).map((store) => store.close())));

  function open() {
    const store = redisStore(redis.url(), { timeout: '20s' });
    stores.push(store);
    return { store, credits: quotaPacks({ name: 'credits', store, by: 'key', secret: false }) };
  }

  test('an account makes the round trip although it is larger than any request or reply may be', async () => {
    await redis.command('CONFIG', 'SET', 'client-query-buffer-limit', '1mb');
    await redis.command('CONFIG', 'SET', 'client-output-buffer-limit', 'normal 1mb 0 0');
    const { credits } = open();
    const record = veteran(15_000);
    expect(JSON.stringify(record).length).toBeGreaterThan(2_000_000);
    expect(await credits.import([record])).toEqual({ imported: 1, skipped: 0 });
    expect(await usage(credits)).toEqual({ plan: 30 });
    expect(await exported(credits)).toEqual([record]);
    expect(await credits.forget('a')).toBe(true);
  });

  test('an import that is cut off inside an account completes it when it is run again', async () => {
    const record = veteran(5000);
    const first = open();
    const failing = first.credits.import([record]).catch((error) => error);
    await untilRestored(first.credits);
    await first.store.close({ drain: 0 });
    expect(await failing).toBeInstanceOf(StoreError);

    const { credits } = open();
    expect(await credits.import([record])).toEqual({ imported: 1, skipped: 0 });
    expect(await exported(credits)).toEqual([record]);
    expect(await credits.import([record])).toEqual({ imported: 0, skipped: 1 });
  });
});
