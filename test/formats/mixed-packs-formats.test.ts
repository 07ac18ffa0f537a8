// version-1-mixed-packs.json holds accounts that processes of 0.1.0 and 0.2.0 shared during a deploy. 0.1.0 wrote to each
// last, and it left the fields that it did not know as they were. The file never changes.
import { exported, usage } from '../conformance/packs/support';
import { DAY, FakeClock, HOUR, SECOND, START } from '../support/clock';
import { useRedis } from '../support/stores';
import { loadSnapshot } from './snapshot';
import sample from './version-1-mixed-packs.json';
import { PRESENT, RELEASED } from './versions';

const redis = useRedis();
const stores = [];
let clock: FakeClock;

beforeEach(async () => {
  await loadSnapshot(redis.client(), sample);
  clock = new FakeClock();
});
afterEach(() => Promise.all(stores.splice(0).map((store) => store.close())));

function open(options = {}, core = PRESENT) {
  const store = core.redisStore(redis.client(), { timeout: '20s', now: clock.now });
  const credits = core.quotaPacks({
    name: 'credits',
    store,
    by: 'key',
    ...core.NOT_SECRET,
    thresholds: [0.8],
    ...options,
  });
  const events = [];
  credits.on('threshold', ({ id }) => events.push(id));
  stores.push(store);
  return { credits, events, limiter: core.createLimiter({ name: 'api', store, rules: { credits } }) };
}

const FREE_DAILY = { free: { limit: 10, per: 'day' } };
const recordOf = async (credits, name) => (await exported(credits)).find(({ account }) => account === name);

test('a month pack that 0.1.0 granted with a start keeps the calendar', async () => {
  expect((await open().limiter.consume('calendar')).resetMs).toBe(22 * DAY);
});

test('an account whose name 0.1.0 kept only as a hash is exported and restored', async () => {
  const { credits } = open();
  const records = (await exported(credits)).filter(({ accountHash }) => accountHash);
  await redis.command('FLUSHALL');
  expect(await credits.import(records)).toEqual({ imported: 1, skipped: 0 });
  expect(await usage(credits, 'Zoë')).toEqual({ p: 2 });
});

test('a pack that 0.1.0 revoked stays ended, and the others keep their priorities', async () => {
  const { credits, limiter } = open(FREE_DAILY);
  await limiter.consume('revoked', { cost: 31 });
  expect(await usage(credits, 'revoked')).toEqual({ free: 10, old: 50, overage: 1 });
  expect(await recordOf(credits, 'revoked')).toMatchObject({ endedIds: ['plan'] });
});

test('a pack that 0.1.0 granted pays a debt, and a reservation from before still lapses', async () => {
  const { credits } = open();
  expect(await usage(credits, 'topped-up')).toEqual({ pro: 100, 'top-up': 20, owed: 24 });
  clock.advance(30 * SECOND);
  expect(await usage(credits, 'topped-up')).toEqual({ pro: 100, 'top-up': 20, owed: 14 });
});

test.each([
  ['crossed', {}, 'daily'],
  ['crossed-free', FREE_DAILY, 'free'],
])('a threshold that 0.1.0 crossed in a new period is announced once: %s', async (account, options, id) => {
  const { limiter, events } = open(options);
  clock.advance(DAY);
  for (const remaining of [1, 0]) expect(await limiter.consume(account)).toMatchObject({ remaining });
  expect(events).toEqual([id]);
});

// 0.1.0 renewed each of these at `time`, and gave the period the end of the ledger's day or month. In the `corrected`
// accounts a call of 0.2.0 came next, and then a refund by 0.1.0. All have 40 units used.
describe.each([
  ['anniversary', '2024-01-21', '2024-02-20'],
  ['week', '2024-01-23', '2024-01-29'],
  ['year', '2025-01-02', '2026-01-01'],
  ['zone', '2024-01-10T16:00Z', '2024-01-11T15:00Z'],
])('a pack with its own %s that 0.1.0 renewed', (schedule, time, end) => {
  test.each([
    ['renewed', 'at once', Date.parse(time)],
    ['renewed', 'at the last moment', Date.parse(end) - 1],
    ['corrected', 'at once', Date.parse(time)],
    ['corrected', 'at the last moment', Date.parse(end) - 1],
  ])('keeps its usage until the right time: %s, opened %s', async (kind, _when, openedAt) => {
    const account = `${kind}-${schedule}`;
    clock.set(openedAt);
    expect(await open().limiter.consume(account)).toMatchObject({
      remaining: 59,
      resetMs: Date.parse(end) - openedAt,
    });
    for (const [offset, plan] of [
      [-1, 41],
      [0, 0],
    ]) {
      clock.set(Date.parse(end) + offset);
      for (const core of [RELEASED, PRESENT])
        expect(await usage(open({}, core).credits, account)).toEqual({ plan });
    }
  });
});

test('usage is kept, and counted once, where 0.1.0 renewed an anniversary pack again on the 1st', async () => {
  clock.set('2024-02-02');
  for (const core of [PRESENT, PRESENT, RELEASED]) {
    const balance = await open({}, core).credits.balance('renewed-twice');
    expect(balance).toMatchObject({ remaining: 30, resetMs: 18 * DAY });
  }
});

test.each([
  ['set-aside', 1],
  ['taken-back', 0],
])('a pack that 0.1.0 has %s keeps its priority', async (account, used) => {
  const { credits, limiter } = open();
  await limiter.consume(account);
  const { packs } = await recordOf(credits, account);
  expect(packs[0]).toMatchObject({ id: 'a-last', limit: 1, per: 'total', used, priority: 5 });
});

test('a weekly free pack and its debt open beside the daily one that 0.1.0 used', async () => {
  clock.set(START + HOUR);
  const { credits } = open({ free: { limit: 20, per: 'week' } });
  expect(await usage(credits, 'weekly')).toEqual({ free: 20, owed: 5 });
  expect((await recordOf(credits, 'weekly')).free).toMatchObject([{ per: 'day', used: 2 }, { per: 'week' }]);
});
