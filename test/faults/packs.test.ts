import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, quotaPacks, StoreError } from '@headgate/core';
import { exported, startRun, usage } from '../conformance/packs/support';
import { DAY, FakeClock } from '../support/clock';
import { startCluster } from '../support/cluster';
import { HOST } from '../support/ports';
import { startRedis } from '../support/redis-server';
import { startSentinel } from '../support/sentinel';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { connectTo, LIBRARIES, makeClient, PLAIN_CLIENTS, plainClient } from './support/clients';
import { startScene } from './support/faults';
import { openStore, PATIENT, times } from './support/store';

const PACK = { id: 'p', limit: 1000, per: 'total' } as const;
const ACCOUNTS = ['Zoë {1}', ...Array.from({ length: 60 }, (_, index) => `user-${index}`)].sort();

function openLedger(store, options = {}) {
  const packs = quotaPacks({ name: 'credits', store, by: 'key', secret: false, ...options });
  return { packs, limiter: createLimiter({ name: 'api', store, rules: { packs } }) };
}

/** Exports some accounts, erases them and imports them again. */
async function roundTrip(client, options = {}) {
  const { packs, limiter } = openLedger(openStore(client, { ...PATIENT, ...options }).store);
  await Promise.all(ACCOUNTS.map((account) => packs.grant(account, PACK)));
  await Promise.all(ACCOUNTS.map((account, cost) => limiter.run(account, () => {}, { cost })));
  const records = await exported(packs);
  expect(records.map(({ account, packs: [{ used }] }) => [used, account])).toEqual([...ACCOUNTS.entries()]);
  expect(await Promise.all(ACCOUNTS.map((account) => packs.forget(account)))).not.toContain(false);
  expect(await exported(packs)).toEqual([]);
  expect(await packs.import(records)).toEqual({ imported: ACCOUNTS.length, skipped: 0 });
  expect(await exported(packs)).toEqual(records);
}

describe('export, forget and import', () => {
  test.each([
    ['a Cluster', () => startCluster()],
    ['Sentinel', () => startSentinel()],
  ])('work on %s with each client', async (_name, start) => {
    const servers = await forTest(start());
    for (const recipe of LIBRARIES)
      await roundTrip(await connectTo(recipe, servers), { prefix: recipe.library });
  });

  test("work with each plain client, and under a client's key prefix", async () => {
    const { url } = await forTest(startRedis());
    for (const recipe of PLAIN_CLIENTS)
      await roundTrip(await plainClient(recipe, url), { prefix: recipe.name });
    for (const [factory, keyPrefix] of [
      ['createClient', 'é*:'],
      ['createClientPool', 'é?:'],
    ] as const)
      await roundTrip(await makeClient({ library: 'redis', factory, options: { url, keyPrefix } }).connect());
    const ioredis = new (require('ioredis').Redis)(url, { keyPrefix: '[é]:' });
    afterTest(() => ioredis.disconnect());
    await roundTrip(ioredis);
  });

  test('fail rather than leave accounts out, if a slot moves or the server restarts meanwhile', async () => {
    const cluster = await forTest(startCluster());
    const single = await forTest(startRedis());
    const moveSlot = async () => {
      const id = await cluster.primaries[2].command('CLUSTER', 'MYID');
      for (const node of cluster.primaries.toReversed())
        await node.command('CLUSTER', 'SETSLOT', '7', 'NODE', id);
    };
    for (const [client, disturb, cause] of [
      [await connectTo(LIBRARIES[1], cluster), moveSlot, /slots have moved/],
      [single.url, () => single.restart(), /restarted/],
    ] as const) {
      const { packs } = openLedger(openStore(client, PATIENT).store);
      await packs.grant('ann', PACK);
      const records = packs.export()[Symbol.asyncIterator]();
      await records.next();
      await disturb();
      await until('the store answers', () => packs.balance('ann').then(Boolean, () => false));
      await expect(records.next()).rejects.toThrow(cause);
    }
  });

  test('reject with a StoreError when Redis is silent', async () => {
    const { link } = await startScene();
    const { packs } = openLedger(openStore(link.url, { timeout: '100ms' }).store);
    await packs.grant('ann', PACK);
    link.stall('replies');
    await expect(exported(packs)).rejects.toThrow(StoreError);
    await expect(packs.forget('ann')).rejects.toThrow(StoreError);
  });
});

test("charging works with the commands that 0.2.0's manual lists, and export with those that today's adds", async () => {
  const redis = await forTest(startRedis());
  const commands =
    'eval evalsha time get mget exists set setrange unlink pexpireat pttl persist hget hmget hset hdel hexists zadd zrem zscore zrangebyscore info hello ping';
  await redis.command(
    'ACL',
    'SETUSER',
    'app',
    'on',
    '>secret',
    '~hg:*',
    ...commands.split(' ').map((name) => `+${name}`),
  );
  const url = `redis://app:secret@${HOST}:${redis.port}`;
  const clock = new FakeClock();
  const { packs, limiter } = openLedger(openStore(url, { ...PATIENT, now: clock.now }).store, {
    thresholds: [1],
  });
  await packs.grant('a', { ...PACK, per: 'week', timeZone: 'Europe/Berlin' });
  await (await startRun(limiter, 5)).decision.adjust(2000);
  await packs.grant('a', { ...PACK, id: 'q', replaces: 'p' });
  clock.advance(DAY);
  await limiter.run('a', () => {}, { cost: 7 });
  expect(await usage(packs)).toEqual({ q: 7 });
  await expect(exported(packs)).rejects.toThrow(/SCAN/);

  const page = readFileSync(join(__dirname, '../../docs/backups.md'), 'utf8');
  await redis.command('ACL', 'SETUSER', 'app', '+hscan', ...page.match(/`(\+scan[^`]*)`/)![1].split(' '));
  await roundTrip(url, { prefix: 'hg:other' });
});

describe('reservations in an outage', () => {
  async function setUp(lease: string) {
    const scene = await startScene();
    const opened = openStore(scene.link.url, { timeout: '200ms' });
    const ledger = openLedger(opened.store, { lease });
    const witness = openLedger(openStore(scene.redis.url, PATIENT).store).packs;
    await witness.grant('a', PACK);
    await ledger.packs.balance('a');
    const untilUsed = (p: number) => until(`${p} are used`, async () => (await usage(witness)).p === p);
    return { ...scene, ...opened, ...ledger, witness, untilUsed };
  }

  test('run resolves only when its charge is final, or Redis is known to be away', async () => {
    const { link, limiter, events, witness } = await setUp('1m');
    await (await startRun(limiter, 30)).succeed();
    expect(await exported(witness)).toMatchObject([{ packs: [{ used: 30 }] }]);
    const run = await startRun(limiter, 30);
    link.stall('replies');
    await run.succeed();
    expect(events).not.toEqual([]);
  });

  test('those that outlast their lease are charged once if they were served, and else not at all', async () => {
    const { link, limiter, witness, untilUsed } = await setUp('600ms');
    const [served, failed, running] = await times(3, (index) => startRun(limiter, 10 ** index));
    link.cut();
    await Promise.all([served.succeed(), failed.fail()]);
    await untilUsed(0);
    link.restore();
    await untilUsed(101);
    await running.succeed();
    await sleep(700);
    expect(await usage(witness)).toEqual({ p: 101 });
  });

  test('no more commands wait than there were calls when it began', async () => {
    const { link, redis, store, packs, limiter, untilUsed } = await setUp('1m');
    const lenient = createLimiter({ name: 'lenient', store, rules: { packs }, onStoreError: 'allow' });
    const earlier = await limiter.consume('a', { cost: 100 });
    link.cut();
    for (let cost = 99; cost >= 7; cost--) {
      await earlier.adjust(cost);
      await lenient.run('a', (_signal, decision) => decision.adjust(3));
    }
    await redis.command('CONFIG', 'RESETSTAT');
    link.restore();
    await untilUsed(7);
    expect(Number(/cmdstat_hset:calls=(\d+)/.exec(`${await redis.command('INFO', 'all')}`)[1])).toBeLessThan(
      10,
    );
  });

  test('lost replies to renewals, adjustments and endings change no bill', async () => {
    const { link, limiter, witness, untilUp } = await setUp('1500ms');
    const [ending, adjusted, renewed] = await times(3, (index) => startRun(limiter, 10 ** index));
    link.stall('replies');
    await Promise.all([ending.succeed(), adjusted.decision.adjust(20), sleep(600)]);
    link.cut();
    link.restore();
    await untilUp();
    await Promise.all([adjusted.succeed(), renewed.succeed()]);
    await sleep(1600);
    expect(await usage(witness)).toEqual({ p: 121 });
  });
});
