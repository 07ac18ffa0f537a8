import { setTimeout as sleep } from 'node:timers/promises';
import { concurrency, createLimiter, fixedWindow, StoreError } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { createClient, createCluster } from 'redis';
import { FakeClock, SECOND } from '../support/clock';
import { startCluster } from '../support/cluster';
import { startRedis } from '../support/redis-server';
import { startSlowLink } from '../support/slow-link';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { CUT_OFF, FROZEN, KILLED, OUT_OF_MEMORY, READ_ONLY, startScene } from './support/faults';
import { scriptCalls } from './support/inspect';
import { openStore, PATIENT, TIMEOUT_MS, times } from './support/store';

/** The commands that the first release asks for. */
const FIRST_ACL =
  'on >secret ~hg:* +eval +evalsha +time +get +mget +exists +set +setrange +unlink +pexpireat +pttl +persist +hget +hmget +hset +hdel +hexists +zadd +zrem +zscore +zrangebyscore +info +hello +ping';

function startProcess(clientOrUrl: unknown, options: object = PATIENT, name = 'api') {
  const opened = openStore(clientOrUrl, options);
  const rules = { rate: fixedWindow({ limit: 2, window: '1h' }) };
  return { ...opened, limiter: createLimiter({ name, store: opened.store, rules }) };
}

async function connect(client: any) {
  client.on('error', () => {});
  afterTest(() => client.isOpen && client.destroy());
  return client.connect();
}

test.each([FROZEN, KILLED, CUT_OFF, OUT_OF_MEMORY, READ_ONLY])(
  'overrides hold while Redis is $name, and the calls of that time are published afterwards',
  async (fault) => {
    const scene = await startScene();
    const clock = new FakeClock();
    const { limiter, store, untilUp } = startProcess(scene.link.url, { timeout: TIMEOUT_MS, now: clock.now });
    await limiter.override({ key: 'banned' }, { block: true });
    await limiter.override({ key: 'large' }, { factor: 3 });
    await fault.begin(scene);
    clock.advance(5 * SECOND);

    const large = await times(8, () => limiter.consume('large'));
    clock.advance(5 * SECOND);
    expect(large.filter(({ allowed, degraded }) => allowed && degraded)).toHaveLength(6);
    expect((await limiter.consume('banned')).reason).toBe('blocked');
    await expect(limiter.override({}, { exempt: true })).rejects.toThrow(StoreError);

    await fault.end(scene);
    await untilUp();
    expect(await limiter.overrides()).toHaveLength(2);
    expect((await startProcess(scene.redis.url).limiter.consume('banned')).reason).toBe('blocked');
    const operator = createOperator(store);
    const { points } = await operator.traffic('1:api', '1h');
    expect(points.at(-1)).toMatchObject({ allowed: 6, reasons: { limit: 2, blocked: 1 }, degraded: 8 });
    expect((await operator.processes()).find(({ outage }) => outage)!.outage).toMatchObject({
      endedAt: expect.any(Number),
    });
  },
);

test('a process that started in an outage has the overrides as soon as Redis is back', async () => {
  const scene = await startScene();
  await startProcess(scene.redis.url).limiter.override({}, { block: true });
  await CUT_OFF.begin(scene);
  const { limiter, untilUp } = startProcess(scene.link.url, {
    timeout: TIMEOUT_MS,
    now: new FakeClock().now,
  });
  expect(await limiter.consume('a')).toMatchObject({ allowed: true, degraded: true });
  await CUT_OFF.end(scene);
  await untilUp();
  expect((await limiter.consume('a')).reason).toBe('blocked');
});

test('a process follows a Redis that has lost its writes, even once as many new ones have been made', async () => {
  const redis = await forTest(startRedis());
  const clock = new FakeClock();
  const [one, two] = [0, 1].map(() => startProcess(redis.url, { ...PATIENT, now: clock.now }).limiter);
  await one.override({ key: 'old' }, { block: true });
  await redis.command('FLUSHALL');
  await two.override({ key: 'new' }, { block: true });
  clock.advance(2 * SECOND);
  expect([(await one.consume('old')).allowed, (await one.consume('new')).allowed]).toEqual([true, false]);
});

test('a busy process hears of a change with one call a second for all its limiters, and an idle one sends nothing', async () => {
  const redis = await forTest(startRedis());
  const link = await forTest(startSlowLink([redis], 20));
  const { store, limiter } = startProcess(link.urls[0]);
  const others = ['b', 'c', 'd'].map((name) => createLimiter({ name, store, limit: 1, window: '1h' }));
  // A call that an override blocks needs no Redis, so all that Redis sees is the background.
  await Promise.all([limiter, ...others].map((one) => one.override({}, { block: true })));
  await limiter.consume('a');
  const elapsed: number[] = [];
  limiter.on('decision', (_decision, _subject, elapsedMs) => elapsed.push(elapsedMs));
  const [before, startedAt] = [await scriptCalls(redis), performance.now()];
  await until('three seconds have passed', async () => {
    await Promise.all([limiter, ...others].map((one) => one.consume('a')));
    return performance.now() - startedAt > 3100;
  });
  const background = (await scriptCalls(redis)) - before;
  expect(background).toBeGreaterThanOrEqual(2);
  expect(background).toBeLessThanOrEqual(Math.ceil((performance.now() - startedAt) / 1000));
  expect(elapsed.filter((ms) => ms > 0)).toEqual([]);

  const operator = createOperator(openStore(redis.url, PATIENT).store);
  const { id } = await operator.override('1:api', { key: 'a' }, { block: true });
  await until('the override applies', async () => (await limiter.consume('a')).override === id);

  await until('the process is idle', async () => (await operator.processes())[0].state === 'idle');
  await sleep(1100);
  const idle = await scriptCalls(redis);
  await sleep(2200);
  expect(await scriptCalls(redis)).toBe(idle);
  await store.close();
  expect(await operator.processes()).toEqual([]);
});

test('a ban whose reply was lost is one ban when it is repeated', async () => {
  const { link } = await startScene();
  const { limiter, untilUp } = startProcess(link.url, { timeout: TIMEOUT_MS });
  await limiter.override({ key: 'other' }, { factor: 2 });
  const ban = () => limiter.override({ key: 'a' }, { block: true });
  const lost = await link.record(ban);
  // The same write arrives again, as from a client that never heard the answer, and then the operator tries again.
  await link.replay(lost);
  link.stall('replies');
  await expect(ban()).rejects.toThrow(StoreError);
  link.cut();
  link.restore();
  await untilUp();

  await limiter.removeOverride((await ban()).id);

  expect((await limiter.consume('a')).allowed).toBe(true);
});

test("a lower limit's refusal does not make an outage forget the usage of those who share the count", async () => {
  const scene = await startScene();
  const { limiter } = startProcess(scene.link.url, { timeout: TIMEOUT_MS });
  await limiter.override({ plan: 'slow' }, { limits: { rate: 1 } });
  await limiter.consume('a', { cost: 2 });
  await limiter.consume({ key: 'a', plan: 'slow' });
  await CUT_OFF.begin(scene);
  expect(await limiter.consume('a')).toMatchObject({ allowed: false, degraded: true });
});

test('a busy process that loses its way to Redis shows as silent', async () => {
  const scene = await startScene();
  const clock = new FakeClock();
  const { limiter } = startProcess(scene.link.url, { timeout: TIMEOUT_MS, now: clock.now });
  const operator = createOperator(openStore(scene.redis.url, { ...PATIENT, now: clock.now }).store);
  await limiter.consume('a');
  await limiter.top('allowed');
  await CUT_OFF.begin(scene);
  clock.advance(6 * SECOND);
  expect(await operator.processes()).toMatchObject([{ state: 'silent', pid: process.pid }]);
});

test('a call that is refused for an outage is not held against its subject', async () => {
  const scene = await startScene();
  const { store, untilUp } = openStore(scene.link.url, { timeout: TIMEOUT_MS });
  const limiter = createLimiter({ name: 'api', store, rules: { slots: concurrency({ limit: 1 }) } });
  await limiter.consume('full');
  expect((await limiter.consume('full')).reason).toBe('concurrency');
  await CUT_OFF.begin(scene);
  expect((await limiter.consume('unlucky')).reason).toBe('store');
  await CUT_OFF.end(scene);
  await untilUp();
  expect(await limiter.top('refused')).toEqual([{ rule: 'slots', subject: { key: 'full' }, calls: 1 }]);
});

test('a store that closes publishes its last calls, and a client that closes first causes no outage', async () => {
  const redis = await forTest(startRedis());
  const closing = startProcess(redis.url);
  await times(3, () => closing.limiter.consume('a'));
  await closing.store.close();
  const client = await connect(createClient({ url: redis.url }));
  const { limiter, events } = startProcess(client);
  expect(await limiter.top('refused')).toEqual([{ rule: 'rate', subject: { key: 'a' }, calls: 1 }]);
  await limiter.consume('b');
  client.destroy();
  await sleep(1200);
  expect(events).toEqual([]);
});

test("all of it works under the first release's ACL", async () => {
  const redis = await forTest(startRedis());
  await redis.command('ACL', 'SETUSER', 'headgate', ...FIRST_ACL.split(' '));
  const { store, limiter, events } = startProcess(redis.url.replace('//', '//headgate:secret@'));
  const { id } = await limiter.override({ key: 'a' }, { factor: 2, for: '1h' });
  await times(5, () => limiter.consume('a'));
  const operator = createOperator(store);
  expect(await operator.top('1:api', 'refused')).toMatchObject([{ calls: 1 }]);
  expect(await operator.inspect('1:api', 'a')).toMatchObject({ verdict: 'refused', overrides: [{ id }] });
  expect(await operator.removeOverride(id)).toBe(true);
  expect(await operator.processes()).toHaveLength(1);
  expect([events, await redis.command('ACL', 'LOG')]).toEqual([[], []]);
});

test('on Cluster they reach every shard, and hold while the shard that has them is down', async () => {
  const cluster = await forTest(startCluster());
  const clock = new FakeClock();
  const open = async () =>
    startProcess(await connect(createCluster({ rootNodes: cluster.rootNodes })), {
      timeout: TIMEOUT_MS,
      now: clock.now,
    });
  const [one, two] = [await open(), await open()];
  await one.limiter.override({}, { factor: 5 });
  const limits = async () => (await times(30, (key) => two.limiter.consume(key))).map(({ limit }) => limit);
  expect(await limits()).toEqual(Array(30).fill(10));
  expect(await two.limiter.top('allowed')).toHaveLength(20);
  expect((await createOperator(one.store).inspect('1:api', '7')).rules[0].readings).toMatchObject([
    { limit: 10, used: 1 },
  ]);

  const holds = await Promise.all(
    cluster.primaries.map(async (node) => (await node.command('KEYS', '*journal*')).length),
  );
  await cluster.primaries[holds.indexOf(1)].kill();
  clock.advance(5 * SECOND);
  expect(await limits()).toEqual(Array(30).fill(10));
  expect((await times(30, (key) => two.limiter.consume(key))).some(({ degraded }) => !degraded)).toBe(true);
});

test('the lists of processes and of subjects stay small, however many come and go', async () => {
  const redis = await forTest(startRedis());
  const clock = new FakeClock();
  const client = await connect(createClient({ url: redis.url }));
  for (let round = 0; round < 120; round++) {
    const { limiter, store } = startProcess(client, { ...PATIENT, now: clock.now });
    await times(40, (i) => limiter.consume(`${round}.${i}`));
    await limiter.top('allowed');
    await store.close();
    clock.advance(round < 20 ? 0 : 60 * SECOND);
    if (round === 19)
      expect(
        Object.keys(
          JSON.parse(
            await redis.command('HGET', 'hg:1t:traffic:1:api{*}', `allowed:${(clock.now() / 30_000) % 10}`),
          )[1],
        ).length,
      ).toBeLessThan(100);
  }
  expect(await redis.command('HLEN', 'hg:1t:processes{*}')).toBeLessThan(45);
  expect(await redis.command('HLEN', 'hg:1t:traffic:1:api{*}')).toBeLessThanOrEqual(140);
});

test('a limiter with no calls is posted again when Redis has lost it, after a call to another or an outage', async () => {
  const redis = await forTest(startRedis());
  const { store, limiter } = startProcess(redis.url, { ...PATIENT, now: new FakeClock().now });
  createLimiter({ name: 'quiet', store, limit: 1, window: '1h' });
  const operator = createOperator(openStore(redis.url, { ...PATIENT, now: new FakeClock().now }).store);
  const bothAreKnown = () =>
    until('both are known', async () => (await operator.limiters().catch(() => [])).length === 2);
  await limiter.consume('a');
  await bothAreKnown();
  await until('the process is idle', async () => (await operator.processes())[0]?.state === 'idle');
  await redis.command('FLUSHALL');
  await limiter.consume('a');
  await bothAreKnown();

  await until('the process is idle', async () => (await operator.processes())[0]?.state === 'idle');
  await redis.kill();
  await expect(limiter.overrides()).rejects.toThrow(StoreError);
  await redis.restart();
  await bothAreKnown();
});
