// What a process allows while Redis is away is charged to Redis afterwards.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, fixedWindow, quotaPacks, tokenBucket } from '@headgate/core';
import { ALGORITHMS } from '../conformance/helpers';
import { exported, startRun } from '../conformance/packs/support';
import { FakeClock, HOUR, MINUTE } from '../support/clock';
import { startLink } from '../support/link';
import { type RedisServer, startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { NODE_REDIS, plainClient } from './support/clients';
import { openStore, PATIENT, remaining, times } from './support/store';

const underEachRule = (count: number) => Object.fromEntries(ALGORITHMS.map(([name]) => [name, count]));
const everyRule = (options = {}) =>
  Object.fromEntries(ALGORITHMS.map(([name, rule]) => [name, rule({ limit: 10, window: '1m', ...options })]));
/** It gains a token a second. */
const BUCKET = { bucket: tokenBucket({ capacity: 10, refill: 1, per: '1s' }) };

let redis: RedisServer;
beforeAll(async () => void (redis = await startRedis()));
beforeEach(() => redis.command('FLUSHALL'));
afterEach(() => jest.restoreAllMocks());
afterAll(() => redis.stop());

/** A process that has lost its link to Redis, and a witness that has not. */
async function inOutage(rules: any = everyRule()) {
  const link = await forTest(startLink(redis));
  const clock = new FakeClock();
  const open = (url: string) => openStore(url, { ...PATIENT, now: clock.now });
  const [{ store, untilUp }, { store: witnessStore }] = [open(link.url), open(redis.url)];
  const limiter = createLimiter({ name: 'api', store, rules });
  const witness = createLimiter({ name: 'api', store: witnessStore, rules });
  await limiter.peek('a');
  link.cut();
  await until('the outage is known', () => limiter.peek('a').then(() => false, Boolean));
  /** Ends the outage, and resolves when the process has sent all that it is going to. */
  async function recover() {
    link.restore();
    await untilUp();
    await store.close({ drain: 0 });
  }
  return { link, clock, store, untilUp, limiter, witnessStore, witness, recover };
}

test('a charge that takes a subject over its limit starts no block', async () => {
  const { clock, limiter, witness, recover } = await inOutage(everyRule({ blockFor: '1d' }));
  await witness.consume('a', { cost: 8 });
  expect(await limiter.consume('a', { cost: 8 })).toMatchObject({ allowed: true, degraded: true });

  await recover();

  expect(remaining(await witness.peek('a'))).toEqual(underEachRule(0));
  clock.advance(HOUR);
  expect(await witness.consume('a')).toMatchObject({ allowed: true, remaining: 9, degraded: false });
});

test('charges do not pile up at a Redis that cannot keep up, and none is lost', async () => {
  const { link, store, limiter, witness, untilUp } = await inOutage();
  await times(2000, (key) => limiter.consume(key));
  store.on('up', () => link.stall('replies'));
  link.restore();
  await untilUp();

  const burst = times(1000, (key) => limiter.consume(key));
  await sleep(500);
  const later = times(1000, (key) => limiter.consume(1000 + key));
  link.restore();

  const degradedIn = async (calls: typeof burst) => (await calls).filter(({ degraded }) => degraded).length;
  expect(await degradedIn(burst)).toBe(0);
  // The charges in the background have reached a few of these.
  expect(await degradedIn(later)).toBeGreaterThan(900);
  await store.close({ drain: 0 });
  const left = await times(2000, async (key) => remaining(await witness.peek(key)));
  expect(new Set(left.flatMap(Object.values))).toEqual(new Set([8]));
});

test('usage that no longer counts is not charged', async () => {
  const { clock, limiter, witness, recover } = await inOutage();
  await limiter.consume('earlier', { cost: 7 });
  await limiter.consume('both', { cost: 7 });
  clock.advance(HOUR);
  await limiter.consume('both', { cost: 3 });

  await recover();

  expect(remaining(await witness.peek('both'))).toEqual(underEachRule(7));
  expect(remaining(await witness.peek('earlier'))).toEqual(underEachRule(10));
});

test('a subject that kept to its limit through a long outage is left in no debt', async () => {
  const { clock, limiter, witness, recover } = await inOutage(BUCKET);
  for (let minute = 0; minute < 60; minute++) {
    clock.advance(MINUTE);
    await limiter.consume('a', { cost: 10 });
  }

  await recover();

  expect((await witness.peek('a')).retryAfterMs).toBe(1000);
});

describe('an extra cost', () => {
  /** New subjects have the process sweep out what has expired. */
  const sweep = (limiter: any) => times(200, (number) => limiter.consume(number));

  test('is charged for as long as its debt lasts', async () => {
    const { clock, limiter, witness, recover } = await inOutage(BUCKET);
    await (await limiter.consume('a')).adjust(100);
    clock.advance(MINUTE);
    await sweep(limiter);

    await recover();

    expect((await witness.peek('a')).retryAfterMs).toBe(31_000);
  });

  test('is charged though the call itself no longer counts', async () => {
    const { clock, limiter, witness, recover } = await inOutage(BUCKET);
    const decision = await limiter.consume('a');
    clock.advance(MINUTE);
    await sweep(limiter);
    await decision.adjust(5);

    await recover();

    expect((await witness.peek('a')).remaining).toBe(6);
  });

  test('that comes after the outage is stored at once, and can be taken back', async () => {
    const { link, untilUp, limiter, witness } = await inOutage();
    const decision = await limiter.consume('a');
    link.restore();
    await untilUp();

    await decision.adjust(8);
    expect(remaining(await witness.peek('a'))).toEqual(underEachRule(2));
    await decision.adjust(3);
    expect(remaining(await witness.peek('a'))).toEqual(underEachRule(7));
    await decision.adjust(0);
    expect(remaining(await witness.peek('a'))).toEqual(underEachRule(10));
  });
});

test('the usage under each of 1,100 limiters is charged, with no further call', async () => {
  const { link, store, witnessStore } = await inOutage();
  const open = (store: any, number: number) =>
    createLimiter({ name: `tenant-${number}`, store, limit: 10 + number, window: '1h' });
  await times(1100, (number) => open(store, number).consume('a', { cost: 3 }));

  link.restore();

  for (const number of [1099, 0]) {
    const witness = open(witnessStore, number);
    await until('it is charged', async () => (await witness.peek('a')).remaining === 7 + number);
  }
});

test('a subject whose calls have different windows is charged under each', async () => {
  const { store, witnessStore, recover } = await inOutage();
  const open = (store: any) => {
    const rule = fixedWindow({ limit: 10, window: ({ window }) => window as string, by: 'user' });
    return createLimiter({ name: 'plans', store, rules: { rule } });
  };
  const [limiter, witness] = [open(store), open(witnessStore)];
  for (const window of ['1m', '1h', '1m']) await limiter.consume({ user: 'a', window });

  await recover();

  expect((await witness.peek({ user: 'a', window: '1m' })).remaining).toBe(8);
  expect((await witness.peek({ user: 'a', window: '1h' })).remaining).toBe(9);
});

test('the usage of a busy subject goes ahead of its next allotment, however many others owe', async () => {
  const link = await forTest(startLink(redis));
  const { store } = openStore(link.url, PATIENT);
  const limiter = createLimiter({ name: 'api', store, limit: 1e6, window: '1h' });
  await times(3000, (number) => limiter.consume(number));
  await limiter.consume('busy');
  link.cut();
  await times(3000, (number) => limiter.consume(number));
  await times(500, () => limiter.consume('busy'));
  const calls = [];
  let isUp = false;
  store.on('up', () => (isUp = true));

  link.restore();
  for (; !isUp; await nextTurn()) calls.push(limiter.consume('busy'));

  expect((await limiter.consume('busy')).remaining).toBe(1e6 - 502 - calls.length);
});

describe('a store that closes', () => {
  test('charges Redis if that is back, though the store has yet to notice', async () => {
    const { link, store, limiter, witness } = await inOutage();
    await limiter.consume('a', { cost: 4 });

    link.restore();
    await store.close({ drain: '20s' });

    expect(remaining(await witness.peek('a'))).toEqual(underEachRule(6));
  });

  test('sends a refund that was waiting for Redis, too', async () => {
    const link = await forTest(startLink(redis));
    const open = (url: string) => {
      const { store } = openStore(url, PATIENT);
      return { store, limiter: createLimiter({ name: 'api', store, limit: 10, window: '1h' }) };
    };
    const { store, limiter } = open(link.url);
    const decision = await limiter.consume('a', { cost: 4 });
    link.cut();
    await decision.adjust(1);

    link.restore();
    await store.close({ drain: '20s' });

    expect((await open(redis.url).limiter.peek('a')).remaining).toBe(9);
  });

  /** A store whose client is about to lose its connection, with no call under way to show it. */
  async function beforeReconnection() {
    const link = await forTest(startLink(redis));
    const client = await plainClient(NODE_REDIS[0], link.url);
    const { store } = openStore(client);
    const open = (store: any) => createLimiter({ name: 'api', store, limit: 10, window: '1h' });
    async function disconnect() {
      link.cut();
      await until('the client has noticed', () => !client.isReady);
    }
    const witness = open(openStore(redis.url, PATIENT).store);
    return { link, store, disconnect, limiter: open(store), witness };
  }

  test('waits for a client that is reconnecting, to charge usage', async () => {
    const { link, store, limiter, witness, disconnect } = await beforeReconnection();
    jest.spyOn(process, 'emitWarning').mockImplementation();
    await witness.consume('a');
    const [key] = await redis.command('KEYS', '*{a}*');
    await redis.command('DEL', key);
    await redis.command('SADD', key, 'foreign');
    expect(await limiter.consume('a', { cost: 4 })).toMatchObject({ degraded: true });
    await disconnect();
    await redis.command('DEL', key);

    const closing = store.close({ drain: '20s' });
    await sleep(50);
    link.restore();
    await closing;

    expect((await witness.peek('a')).remaining).toBe(6);
  });

  test('keeps a refund through an outage that is found only while it closes', async () => {
    const { link, store, limiter, witness, disconnect } = await beforeReconnection();
    const decision = await limiter.consume('a', { cost: 4 });
    await disconnect();

    const adjusting = decision.adjust(1);
    const closing = store.close({ drain: '20s' });
    await adjusting;
    link.restore();
    await closing;

    expect((await witness.peek('a')).remaining).toBe(9);
  });

  test('sends the final cost of packs, which follows the command that was waiting', async () => {
    const link = await forTest(startLink(redis));
    const open = (store: any) => quotaPacks({ name: 'credits', store, by: 'user' });
    const { store } = openStore(link.url, PATIENT);
    const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits: open(store) } });
    const run = await startRun(limiter, 0);
    link.cut();
    await run.decision.adjust(5);
    await run.succeed();

    link.restore();
    await store.close({ drain: '20s' });

    expect(await exported(open(openStore(redis.url, PATIENT).store))).toMatchObject([{ owed: 5 }]);
  });

  test('warns of the usage that is lost if Redis stays away', async () => {
    const { store, limiter } = await inOutage(BUCKET);
    const warn = jest.spyOn(process, 'emitWarning').mockImplementation();
    await times(300, (number) => limiter.consume(number));

    await store.close({ drain: '20ms' });

    expect(warn.mock.calls).toEqual([
      [expect.stringContaining('300 of'), expect.objectContaining({ code: 'HEADGATE_USAGE_LOST' })],
    ]);
  });
});
