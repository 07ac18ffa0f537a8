import { setTimeout as sleep } from 'node:timers/promises';
import { concurrency, createLimiter, quotaPacks, slidingWindow } from '@headgate/core';
import { type RedisServer, startRedis } from '../support/redis-server';
import { startSlowLink } from '../support/slow-link';
import { rateRules } from './programs/rules';
import { afterTest, forTest } from './support/cleanup';
import { startScene } from './support/faults';
import { scriptCallsOn } from './support/inspect';
import { openStore, PATIENT, times } from './support/store';

// These tests count. The benchmark has the times.
jest.setTimeout(60_000);
beforeEach(() => jest.spyOn(process, 'emitWarning').mockImplementation());
afterEach(() => jest.restoreAllMocks());

/** Has another client keep the server busy with commands of that length, until the test ends. */
function hog(redis: RedisServer, seconds: string) {
  let stopping = false;
  const hogging = (async () => {
    while (!stopping) await redis.command('DEBUG', 'SLEEP', seconds);
  })();
  afterTest(() => ((stopping = true), hogging));
}

test('calls that a busy server cannot reach in time follow their policy, while held permits are renewed', async () => {
  const redis = await forTest(startRedis({ args: ['--enable-debug-command', 'yes'] }));
  const { store } = openStore(redis.url, { timeout: '400ms' });
  const limiter = createLimiter({ name: 'api', store, rules: rateRules(5) });
  const semaphore = createLimiter({
    name: 'jobs',
    store,
    rules: { slots: concurrency({ limit: 20, lease: '6s' }) },
  });
  const holders = await times(20, () => semaphore.consume('ann'));
  await limiter.consume('warm-up');
  hog(redis, '0.1');

  // At about 200 calls between two of the other client's commands, these would take the server half a minute.
  const decisions = [];
  for (let second = 0; second < 6; second++) {
    decisions.push(times(10_000, (i) => limiter.consume(`${second}-${i}`)));
    await sleep(1000);
  }

  const all = (await Promise.all(decisions)).flat();
  expect(all.filter(({ allowed }) => !allowed)).toEqual([]);
  expect(new Set(all.map(({ degraded }) => degraded))).toEqual(new Set([true, false]));
  expect(holders.filter(({ signal }) => signal.aborted)).toEqual([]);
  expect(process.emitWarning).toHaveBeenCalledWith(
    expect.anything(),
    expect.objectContaining({ code: 'HEADGATE_OVERLOADED' }),
  );
});

test('one call more than the queue holds follows its policy at once', async () => {
  const { link } = await startScene();
  const limiter = createLimiter({
    name: 'api',
    store: openStore(link.url, PATIENT).store,
    limit: 1e6,
    window: '1h',
  });
  await limiter.consume('ann');
  link.stall();
  const queued = times(100_000, () => limiter.consume('ann'));

  expect(await limiter.consume('ann')).toMatchObject({ allowed: true, degraded: true });

  link.restore();
  expect((await queued).filter(({ degraded }) => degraded)).toEqual([]);
});

test('a release goes ahead of the calls that are queued', async () => {
  const { link } = await startScene();
  const { store } = openStore(link.url, PATIENT);
  const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h' });
  const holder = await createLimiter({
    name: 'jobs',
    store,
    rules: { slots: concurrency({ limit: 1 }) },
  }).consume('ann');
  let answered = 0;
  const calls = times(20_000, (i) => limiter.consume(i).then(() => answered++));

  await holder.settle();

  expect(answered).toBeLessThan(10_000);
  await calls;
});

test('over a slow link, what is in flight grows with the delay', async () => {
  const redis = await forTest(startRedis());
  const [url] = (await forTest(startSlowLink([redis], 300))).urls;
  const limiter = createLimiter({ name: 'api', store: openStore(url, PATIENT).store, rules: rateRules(5) });
  await limiter.consume('warm-up');
  const keys = () => redis.command('DBSIZE');
  let [answered, mostInFlight, isOver] = [0, 0, false];

  const calls = times(8000, (i) => limiter.consume(i).then(() => answered++)).finally(() => (isOver = true));
  while (!isOver) mostInFlight = Math.max(mostInFlight, (await keys()) - answered, await sleep(10, 0));
  await calls;

  // On a fast link it is 256 calls under four rules.
  expect(mostInFlight).toBeGreaterThan(700);
});

test('a busy account with 1,000 packs holds up only itself', async () => {
  const redis = await forTest(startRedis());
  const { store } = openStore(redis.url, PATIENT);
  const packs = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 1e6, per: 'day' } });
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { packs } });
  await times(1000, (i) => packs.grant('whale', { id: i, limit: 1000, per: 'total' }));
  let whaleAnswered = 0;

  const whale = times(1000, () => limiter.consume('whale').finally(() => whaleAnswered++));
  for (let user = 0; user < 10; user++) expect((await limiter.consume(user)).degraded).toBe(false);

  expect(whaleAnswered).toBeLessThan(100);
  expect((await whale).filter(({ allowed, degraded }) => !allowed || degraded)).toEqual([]);
  expect((await packs.balance('whale')).remaining).toBe(2e6 - 1000);
});

test('a refusal is repeated from memory although another limiter allows the same subject', async () => {
  const redis = await forTest(startRedis());
  const { store } = openStore(redis.url, { ...PATIENT, now: () => 1e12 });
  const [outer, inner] = [1000, 1].map((limit) =>
    createLimiter({ name: `${limit}`, store, rules: { rate: slidingWindow({ limit, window: '1h' }) } }),
  );
  await inner.consume('ann');

  const calls = await scriptCallsOn(redis, /\{ann\}/, async () => {
    for (let call = 0; call < 200; call++) {
      expect([(await outer.consume('ann')).allowed, (await inner.consume('ann')).allowed]).toEqual([
        true,
        false,
      ]);
    }
  });

  expect(calls).toBe(200 + 1);
});
