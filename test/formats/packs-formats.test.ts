// version-1-packs.json holds the fields that a ledger has beside those in version-1.json. It never changes either.
import { exported, usage } from '../conformance/packs/support';
import { useRedis } from '../support/stores';
import { until } from '../support/until';
import { openLedger, writeSamples } from './packs-scenario';
import { loadSnapshot, takeSnapshot } from './snapshot';
import sample from './version-1-packs.json';

const redis = useRedis();

test('the present code writes the sample, byte for byte, and adds the time of a first debt', async () => {
  // The offsets of a zone follow the law, as far as this version of Node knows it.
  const withoutOffsets = (snapshot) =>
    JSON.parse(JSON.stringify(snapshot).replace(/("@[^"]+":)"\w+"/g, '$1""'));
  const store = await writeSamples(redis.client());
  const snapshot = await takeSnapshot(redis.client());
  await store.close();
  const expected = withoutOffsets(sample);
  expected['hg:1p:credits{debtor}'].value.firstOwed = Buffer.from('1800014400000').toString('hex');
  expect(withoutOffsets(snapshot)).toEqual(expected);
});

describe('the sample', () => {
  let saved;
  beforeEach(async () => {
    await loadSnapshot(redis.client(), sample);
    saved = openLedger(redis.client());
  });
  afterEach(() => saved.store.close());

  test('opens with its priorities, reservations, announcements and names', async () => {
    const events = [];
    saved.packs.on('threshold', (event) => events.push(event));
    expect(await usage(saved.packs, 'Zoë')).toEqual({ free: 5, pro: 50, overage: 7 });
    saved.clock.time += 30_000;
    await saved.spend.consume('Zoë', { cost: 51 });
    expect([await usage(saved.packs, 'Zoë'), events]).toEqual([{ free: 5, pro: 100, overage: 1 }, []]);
    const [zoe, collector] = await exported(saved.packs);
    expect(zoe).toMatchObject({ account: 'Zoë', endedIds: ['basic'] });
    expect(collector.packs).toContainEqual({
      id: '3',
      archived: true,
      limit: 1,
      per: 'total',
      used: 1,
      priority: 3,
      notified: 0.5,
    });
  });

  test('opens with its debt', async () => {
    expect(await usage(saved.packs, 'debtor')).toEqual({ free: 5, 'top-up': 20, owed: 15 });
  });

  test('renews on the stored anniversary, by the stored offsets, and then stores them anew', async () => {
    const offsets = async () =>
      JSON.stringify(await takeSnapshot(redis.client())).match(/"@[^"]+":"\w+"/)![0];
    const before = await offsets();
    saved.clock.time = Date.UTC(2027, 2, 30);
    await saved.spend.consume('Zoë', { cost: 6 });
    expect((await saved.packs.balance('Zoë')).resetMs).toBe(Date.UTC(2027, 2, 31, 7) - saved.clock.time);
    await until('the offsets are written again', async () => (await offsets()) !== before);
  });
});
