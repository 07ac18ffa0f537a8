// version-1.json is what released code stores. It never changes: a new format gets a file of its own,
// and the tests that read this one keep passing.
import { useRedis } from '../support/stores';
import { INTRUDER, LONG_SUBJECT, openLimiters, writeSamples } from './scenario';
import { loadSnapshot, takeSnapshot } from './snapshot';
import version1 from './version-1.json';

const redis = useRedis();

test('the present code writes format 1, byte for byte', async () => {
  const withoutPermitIds = (snapshot) =>
    JSON.parse(JSON.stringify(snapshot).replace(/"(\d+):[\w.-]+:\d+"/g, '"$1"'));
  const store = await writeSamples(redis.client());
  const snapshot = await takeSnapshot(redis.client());
  await store.close({ drain: 0 });
  // The mark of an id that was revoked before its grant is a later addition.
  delete snapshot['hg:1p:credits{customer}'].value['!refunded'];
  expect(withoutPermitIds(snapshot)).toEqual(withoutPermitIds(version1));
});

describe('format 1', () => {
  let saved;
  beforeEach(async () => {
    await loadSnapshot(redis.client(), version1);
    saved = openLimiters(redis.client());
  });
  afterEach(() => saved.store.close({ drain: 0 }));

  const remaining = async (subject) => {
    const { rules } = await saved.rates.peek(subject);
    return Object.fromEntries(Object.entries(rules).map(([name, status]) => [name, status.remaining]));
  };

  test('counts open under every algorithm', async () => {
    expect(await remaining('plain')).toEqual({ fixed: 77, aligned: 97, counter: 77, bucket: 78, log: 77 });
    expect(Object.values(await remaining(LONG_SUBJECT))).toEqual([96, 96, 96, 96, 96]);
    expect(Object.values(await remaining('cleared'))).toEqual([100, 100, 100, 100, 100]);
    expect((await saved.rates.peek('overdrawn')).rules.bucket.resetMs).toBe(Math.ceil((8 * 3_600_000) / 7));
    expect((await saved.trial.peek('anyone')).remaining).toBe(5);
  });

  test('a long log opens, down to its oldest hit', async () => {
    expect(await saved.long.peek('steady', { cost: 404 })).toMatchObject({
      remaining: 400,
      resetMs: 2_600_000,
      retryAfterMs: 2_602_000,
    });
    saved.clock.time += 2_699_000;
    expect((await saved.long.consume('steady')).remaining).toBe(549);
  });

  test('a block opens with its place on the ladder', async () => {
    expect(await saved.login.consume(INTRUDER)).toMatchObject({ reason: 'blocked', retryAfterMs: 60_000 });
    saved.clock.time += 60_000;
    await saved.login.consume(INTRUDER);
    expect((await saved.login.consume(INTRUDER)).retryAfterMs).toBe(3_600_000);
  });

  test('permits open with their weights and leases', async () => {
    expect((await saved.slots.peek('busy')).remaining).toBe(2);
    saved.clock.time += 600_000;
    expect((await saved.slots.peek('busy')).remaining).toBe(5);
  });

  test('circuits open in each state', async () => {
    expect(await saved.upstream.peek('open')).toMatchObject({ reason: 'circuit-open', retryAfterMs: 30_000 });
    expect(await saved.upstream.peek('probing')).toMatchObject({
      allowed: false,
      rules: { up: { state: 'half-open' } },
    });
    await (await saved.upstream.consume('shaky')).settle('failure');
    expect((await saved.upstream.peek('shaky')).rules.up.state).toBe('open');
  });

  test('packs open with their usage, and with every id ever seen', async () => {
    const { packs, clock } = saved;
    const used = async (account) => (await packs.balance(account)).packs.map((pack) => [pack.id, pack.used]);
    expect(await used('visitor')).toEqual([['free', 2]]);
    expect(await used('collector')).toEqual([
      ['free', 0],
      ['16', 0],
    ]);
    expect((await packs.balance('customer')).packs).toMatchObject([
      { id: 'free', limit: 5, per: 'day', used: 5, remaining: 0 },
      { id: 'monthly', limit: 100, per: 'month', used: 7, remaining: 93, expiresAt: Date.UTC(2028, 0) },
      { id: 'top-up ✓', limit: 1e12, per: 'total', used: 7, remaining: 1e12 - 7 },
    ]);
    expect(await packs.grant('customer', { id: 'refunded', limit: 1, per: 'total' })).toBe(false);
    expect(await packs.revoke('collector', 3)).toBe(true);
    clock.time = Date.UTC(2027, 1);
    expect(await used('customer')).toEqual([
      ['free', 0],
      ['later', 0],
      ['monthly', 0],
      ['top-up ✓', 7],
    ]);
  });
});
