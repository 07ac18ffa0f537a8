// What must stay bounded, and what must not be dropped, when there is very much of something.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  concurrency,
  createLimiter,
  fixedWindow,
  quotaPacks,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { FakeClock, MINUTE } from '../support/clock';
import { startRedis } from '../support/redis-server';
import { startSlowLink } from '../support/slow-link';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { startScene } from './support/faults';
import { info, scriptCalls } from './support/inspect';
import { openStore, PATIENT, times } from './support/store';

jest.setTimeout(90_000);

test('a limiter made for each call takes flat memory while Redis is down', async () => {
  const { link } = await startScene();
  link.cut();
  const program = join(__dirname, 'programs/limiter-per-call.js');

  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', program, link.url]);

  const heapsMb: number[] = JSON.parse(stdout);
  expect(heapsMb[3] - heapsMb[1]).toBeLessThan(3);
});

describe('with very many overrides on other limiters', () => {
  async function setUp() {
    const scene = await startScene();
    const open = (url: string, name: string, options: object = PATIENT) =>
      createLimiter({ name, store: openStore(url, options).store, limit: 5, window: '1h' });
    const other = open(scene.redis.url, 'other');
    await times(3000, (key) => other.override({ key }, { factor: 2, note: 'x'.repeat(1000) }));
    return { ...scene, open };
  }

  test('a process loads only those of its own limiters', async () => {
    const { redis, open } = await setUp();
    const own = open(redis.url, 'api');
    await own.override({ key: 'ann' }, { block: true });
    const before = await info(redis, 'total_net_output_bytes');

    expect((await open(redis.url, 'api').consume('ann')).reason).toBe('blocked');

    expect((await info(redis, 'total_net_output_bytes')) - before).toBeLessThan(50_000);
  });

  test('a limiter that is made later, or that 1,000 others have displaced, finds its own', async () => {
    const { redis, open } = await setUp();
    const { store } = openStore(redis.url, PATIENT);
    const make = (name: string) => createLimiter({ name, store, limit: 5, window: '1h' });
    const early = make('api');
    await early.consume('ann');
    for (let other = 0; other < 1000; other++) make(`tenant-${other}`);
    await open(redis.url, 'api').override({ key: 'ann' }, { block: true });

    expect((await make('other').consume(2999)).limit).toBe(10);
    expect((await early.consume('ann')).reason).toBe('blocked');
  });
});

test('a call waits no longer than its deadline for overrides that take many round trips to read', async () => {
  const redis = await forTest(startRedis());
  const open = (url: string, options: object, name = 'api') =>
    createLimiter({ name, store: openStore(url, options).store, limit: 5, window: '1h' });
  await open(redis.url, PATIENT).override({ key: 'ann' }, { block: true });
  const link = await forTest(startSlowLink([redis], 150));
  const clock = new FakeClock();
  const far = open(link.urls[0], { now: clock.now });
  await far.consume('bob');
  // The log is read 500 entries at a time, so these put twenty round trips before the ban.
  const operator = createOperator(openStore(redis.url, PATIENT).store);
  await times(9900, () => operator.record({ action: 'reset', limiter: '1:api', subject: {}, rules: [] }));
  await open(redis.url, PATIENT).override({ key: 'bob' }, { block: true });
  clock.advance(MINUTE);

  expect((await far.consume('bob')).allowed).toBe(true);
  await until('the ban is followed', async () => (await far.consume('bob')).reason === 'blocked');
});

test('eight rules that may each have no limit share one script', async () => {
  const redis = await forTest(startRedis());
  const makers = [
    (limit: any) => fixedWindow({ limit, window: '1h', blockFor: '1h' }),
    (limit: any) => slidingWindow({ limit, window: '1h' }),
    (limit: any) => tokenBucket({ capacity: limit, refill: 1, per: '1h' }),
    (limit: any) => concurrency({ limit }),
  ];
  const rules = Object.fromEntries(
    Array.from({ length: 8 }, (_, bit) => [
      `r${bit}`,
      makers[bit % 4](({ key }) => ((key >> bit) & 1 ? 5 : Infinity)),
    ]),
  );
  const limiter = createLimiter({ name: 'api', store: openStore(redis.url, PATIENT).store, rules });
  await limiter.consume(256);
  const before = await info(redis, 'number_of_cached_scripts');

  const decisions = await times(256, (key) => limiter.consume(key));

  expect(await info(redis, 'number_of_cached_scripts')).toBeLessThanOrEqual(before + 1);
  expect(Object.keys(decisions[0b1001_0110].rules)).toEqual(['r1', 'r2', 'r4', 'r7']);
  expect(decisions.filter(({ remaining }) => remaining === 4)).toHaveLength(255);
});

describe('12,000 refunds in an outage', () => {
  async function refundInOutage() {
    const { redis, link } = await startScene();
    const opened = openStore(link.url, { timeout: '3s' });
    const { store } = opened;
    const credits = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 5000, per: 'total' } });
    const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
    const accounts = ['ann', 'bob', 'cy'];
    const decisions = await times(12_000, (i) => limiter.consume(accounts[i % 3]));
    link.cut();
    await until('the outage is known', () => limiter.peek('ann').then(() => false, Boolean));
    await Promise.all(decisions.map((decision) => decision.adjust(0)));
    return { ...opened, redis, link, credits, accounts };
  }

  test('are merged for each account, and all reach Redis', async () => {
    const { redis, link, untilUp, credits, accounts } = await refundInOutage();
    const before = await scriptCalls(redis);

    link.restore();
    await untilUp();
    expect(await times(3, async (i) => (await credits.balance(accounts[i])).remaining)).toEqual([
      5000, 5000, 5000,
    ]);

    // Unmerged, they would fill 94 batches.
    expect((await scriptCalls(redis)) - before).toBeLessThan(40);
  });

  test('are named in one warning if the store closes first', async () => {
    const { store } = await refundInOutage();
    const warnings = jest.spyOn(process, 'emitWarning').mockImplementation();
    afterTest(() => warnings.mockRestore());

    await store.close({ drain: 0 });

    expect(warnings.mock.calls).toEqual([
      [
        expect.stringContaining('{ann}, {bob}, {cy}'),
        expect.objectContaining({ code: 'HEADGATE_REPLY_LOST' }),
      ],
    ]);
  });
});

test('of 2,500 limiters every one is listed, whatever is posted meanwhile', async () => {
  const redis = await forTest(startRedis());
  const { store } = openStore(redis.url, PATIENT);
  const call = (name: string) => createLimiter({ name, store, limit: 5, window: '1h' }).consume('ann');
  await call('busiest');
  await createOperator(store).limiters();
  await times(2499, (i) => call(`tenant-${i}`));
  await createOperator(store).limiters();
  const operator = createOperator(openStore(redis.url, PATIENT).store);

  for (let round = 0; round < 4; round++) {
    await times(200, (i) => call(`new-${round}-${i}`));
    const [listed] = await Promise.all([operator.limiters(), createOperator(store).limiters()]);
    expect(listed.filter(({ name }) => !name.startsWith('new-'))).toHaveLength(2500);
  }
});

test('a list of over 10,000 limiters drops those that have fallen silent, and keeps the one that is busy', async () => {
  const redis = await forTest(startRedis());
  const clock = new FakeClock();
  const { store } = openStore(redis.url, { ...PATIENT, now: clock.now });
  const make = (name: string) => createLimiter({ name, store, limit: 5, window: '1h' });
  const busy = make('busy');

  for (let round = 0; round < 8; round++) {
    await busy.consume('ann');
    await times(2000, (i) => make(`${round}-${i}`).consume('ann'));
    await busy.top('allowed');
    clock.advance(MINUTE / 2);
  }

  const names = (await createOperator(store).limiters()).map(({ name }) => name);
  expect([names.includes('busy'), names.length <= 10_001]).toEqual([true, true]);
});

test.each([
  [{ labels: ['route'] }, undefined],
  [{ labels: ['route'], history: 100 }, 12],
])('refunds that wait out an outage keep the books right under %j', async (books, entries) => {
  const { link } = await startScene();
  const { store, untilUp } = openStore(link.url, { timeout: '3s' });
  const credits = quotaPacks({
    name: 'credits',
    store,
    by: 'user',
    free: { limit: 99, per: 'total' },
    ...books,
  });
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
  let billed = 0;
  credits.on('charge', ({ amount }) => (billed += amount));
  const calls = [['a'], ['a'], ['b'], ['b'], ['b', 'first'], ['b', 'second']];
  const decisions = await times(6, (i) =>
    limiter.consume({ user: 'ann', route: calls[i][0] }, { chargeId: calls[i][1] }),
  );
  link.cut();
  await until('the outage is known', () => limiter.peek('ann').then(() => false, Boolean));
  await Promise.all(decisions.map((decision) => decision.adjust(0)));
  link.restore();
  await untilUp();

  await until('the refunds are announced', () => billed === 0);
  expect(await credits.usage('ann', { by: 'route' })).toEqual([]);
  expect(entries && (await credits.history('ann')).length).toBe(entries);
  for (const id of ['first', 'second']) expect(await credits.adjust('ann', id, 1)).toBe(false);
});
