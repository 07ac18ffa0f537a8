// version-1-books.json holds a statement, usage, a history and a charge id. It never changes.
import { exported } from '../conformance/packs/support';
import { FakeClock } from '../support/clock';
import { useRedis } from '../support/stores';
import { loadSnapshot, takeSnapshot } from './snapshot';
import sample from './version-1-books.json';
import { PRESENT, RELEASED } from './versions';

const redis = useRedis();
const stores = [];
afterEach(() => Promise.all(stores.splice(0).map((store) => store.close())));

const BOOKS = { labels: ['route'], history: 10, secret: false };

function open(core: any, clock: FakeClock, options = {}) {
  const store = core.redisStore(redis.client(), { timeout: '20s', now: clock.now });
  const credits = core.quotaPacks({ name: 'credits', store, by: 'org', ...options });
  stores.push(store);
  return { credits, limiter: core.createLimiter({ name: 'api', store, by: 'org', rules: { credits } }) };
}

test('the sample opens whole, also after 0.2.0 has spent from its account', async () => {
  const clock = new FakeClock(Date.parse('2027-02-01T12:00Z'));
  await loadSnapshot(redis.client(), sample);
  const [{ credits, limiter }, old] = [open(PRESENT, clock, BOOKS), open(RELEASED, clock)];
  expect(await old.limiter.consume('acme', { cost: 3 })).toMatchObject({ remaining: 92, degraded: false });
  expect((await limiter.consume({ org: 'acme', route: 'r' }, { chargeId: 'job' })).reason).toBe('duplicate');
  expect(await credits.adjust('acme', 'job', 60)).toBe(true);
  expect(await credits.statements('acme')).toMatchObject([{ id: 'sub', limit: 100, used: 60, revision: 2 }]);
  expect(await credits.usage('acme', { by: 'route' })).toEqual([
    { day: '2027-01-31', value: 'POST /chat', used: 60 },
    { day: '2027-02-01', value: null, used: 5 },
  ]);
  expect((await credits.history('acme')).map(({ amount }) => amount)).toEqual([-20, 5, 80, 100]);
});

test('the present code writes the sample, but for the random owner of its charge id', async () => {
  const clock = new FakeClock(Date.parse('2027-01-31T18:00Z'));
  const { credits, limiter } = open(PRESENT, clock, BOOKS);
  await credits.grant('acme', { id: 'sub', limit: 100, per: 'month' });
  await limiter.consume({ org: 'acme', route: 'POST /chat' }, { cost: 80, chargeId: 'job' });
  clock.set('2027-02-01T12:00Z');
  await limiter.consume({ org: 'acme', route: null }, { cost: 5 });
  const snapshot = await takeSnapshot(redis.client());
  const withoutOwner = (keys) => JSON.stringify(keys).replace(/("cjob":"\w{18})a9\w{18}/, '$1');
  expect(withoutOwner(snapshot)).toBe(withoutOwner(sample));
});

test('a period that 0.2.0 spent from is stated, and a monthly pack stays under 1 kB after a year', async () => {
  const clock = new FakeClock(Date.parse('2027-01-05'));
  const [{ credits, limiter }, old] = [open(PRESENT, clock), open(RELEASED, clock)];
  await old.credits.grant('acme', {
    id: 'sub_1MowQVLkdIwHu7ix',
    limit: 1e6,
    per: 'month',
    startsAt: clock.now(),
  });
  await old.limiter.consume('acme', { cost: 700_000 });
  for (let month = 1; month <= 12; month++) {
    clock.set(Date.UTC(2027, month, 6));
    await limiter.consume('acme', { cost: 700_000 });
  }
  expect((await credits.statements('acme')).map(({ used }) => used)).toEqual(Array(12).fill(700_000));
  expect(await redis.command('KEYS', 'hg:1p:*')).toEqual(['hg:1p:credits{acme}']);
  expect(await redis.command('MEMORY', 'USAGE', 'hg:1p:credits{acme}', 'SAMPLES', '0')).toBeLessThan(1000);
});

test('an export that 0.2.0 wrote imports, with its spent packs and its debt', async () => {
  const clock = new FakeClock();
  const [{ credits }, old] = [open(PRESENT, clock, { name: 'copy', secret: false }), open(RELEASED, clock)];
  for (let id = 0; id < 20; id++) await old.credits.grant('acme', { id, limit: 5, per: 'total' });
  await old.credits.grant('acme', { id: 'plan', limit: 9, per: 'month', replaces: 0 });
  await (await old.limiter.consume('acme')).adjust(200);
  expect(await credits.import(await exported(old.credits))).toEqual({ imported: 1, skipped: 0 });
  expect(await credits.balance('acme')).toMatchObject({ owed: 96, packs: [{ id: 'plan', used: 9 }] });
});
