// A call that costs nothing passes under packs while Redis is away. What it is adjusted to is billed afterwards.
import { createLimiter, quotaPacks } from '@headgate/core';
import { startRun, usage } from '../conformance/packs/support';
import { startLink } from '../support/link';
import { type RedisServer, startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { openStore, PATIENT, times } from './support/store';

const FREE = { cost: 0 };

let redis: RedisServer;
beforeAll(async () => void (redis = await startRedis()));
beforeEach(() => redis.command('FLUSHALL'));
afterEach(() => jest.restoreAllMocks());
afterAll(() => redis.stop());

/** A process that has lost its link to Redis, and a witness that has not. The account `a` has 1,000 units. */
async function inOutage(options = {}) {
  const link = await forTest(startLink(redis));
  const ledgerOn = (store) => quotaPacks({ name: 'credits', store, by: 'user', ...options });
  const { store, untilUp } = openStore(link.url, PATIENT);
  const [credits, witness] = [ledgerOn(store), ledgerOn(openStore(redis.url, PATIENT).store)];
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
  await witness.grant('a', { id: 'p', limit: 1000, per: 'total' });
  await credits.balance('a');
  link.cut();
  await until('the outage is known', () => credits.balance('a').then(() => false, Boolean));
  const serve = (subject, cost: number, chargeId?: string) =>
    limiter.run(subject, (_signal, decision) => decision.adjust(cost), { ...FREE, chargeId });
  /** Ends the outage, and resolves when the process has sent all that it is going to. */
  function recover() {
    link.restore();
    return store.close({ drain: '20s' });
  }
  return { link, store, untilUp, credits, limiter, witness, serve, recover };
}

test('an account is billed the sum of its calls by label, as debt if need be, in one entry and event each', async () => {
  const { credits, witness, serve, recover } = await inOutage({ labels: ['route'], history: 100 });
  const events = [];
  credits.on('charge', ({ account, amount }) => events.push([account, amount]));
  for (let call = 0; call < 300; call++) {
    await serve({ user: 'a', route: 'chat' }, 3);
    await serve({ user: 'a', route: 'draw' }, 1);
  }
  await serve({ user: 'b', route: 'chat' }, 5);

  await recover();

  expect(await usage(witness)).toEqual({ p: 1000, owed: 200 });
  expect(await usage(witness, 'b')).toEqual({ owed: 5 });
  const byRoute = (await witness.usage('a', { by: 'route' })).map(({ value, used }) => [value, used]);
  expect(Object.fromEntries(byRoute)).toEqual({ chat: 900, draw: 300 });
  const charges = (await witness.history('a')).filter(({ type }) => type === 'charge');
  expect(charges.map(({ amount }) => amount).reverse()).toEqual([900, 300]);
  expect(events.join(' ')).toBe('a,900 a,300 b,5');
});

test('a call is billed its last cost, whether it is served or fails, and nothing if it set none', async () => {
  const { limiter, witness, recover } = await inOutage();
  const [served, failed, refunded, silent, cutShort] = await times(5, () => startRun(limiter, 0));
  const bare = await limiter.consume('a', FREE);
  for (const decision of [bare, served.decision, refunded.decision]) await decision.adjust(900);
  await Promise.all([bare.adjust(1), served.decision.adjust(2), failed.decision.adjust(4)]);
  await Promise.all([cutShort.decision.adjust(8), refunded.decision.adjust(0)]);
  await Promise.all([served.succeed(), failed.fail(), refunded.succeed(), silent.fail()]);

  await recover();

  expect(await usage(witness)).toEqual({ p: 15 });
});

test('once Redis is back, `adjust` waits for it, also while the bill is on its way', async () => {
  const { link, limiter, credits } = await inOutage();
  const [first, late] = await times(2, () => limiter.consume('a', FREE));
  await first.adjust(100);
  const amounts: number[] = [];
  const billedWhenAdjusted = new Promise((resolve) =>
    credits.on('charge', ({ amount }) => {
      if (amounts.push(amount) === 1) resolve(late.adjust(3).then(() => [...amounts]));
    }),
  );
  link.restore();

  expect(await billedWhenAdjusted).toEqual([100, 3]);
});

test('once Redis is back, a call can still set its cost, or change one that went into a sum', async () => {
  const { link, untilUp, limiter, witness } = await inOutage();
  const [first, second, late] = await times(3, () => limiter.consume('a', FREE));
  await Promise.all([first.adjust(100), second.adjust(20)]);
  link.restore();
  await untilUp();
  await until('both are billed', async () => (await usage(witness)).p === 120);

  await late.adjust(3);
  expect(await usage(witness)).toEqual({ p: 123 });
  await second.adjust(0);
  expect(await usage(witness)).toEqual({ p: 103 });
});

test('a charge id is billed once, and is kept or freed as it would be with Redis', async () => {
  const { limiter, witness, serve, recover } = await inOutage();
  const fail = (chargeId) => limiter.run('a', () => Promise.reject(new Error()), { ...FREE, chargeId });
  await times(3, () => serve('a', 1, 'retried'));
  await expect(fail('second try')).rejects.toThrow();
  await serve('a', 2, 'second try');
  await expect(fail('failed')).rejects.toThrow();
  await limiter.run('a', () => {}, { ...FREE, chargeId: 'job' });
  await limiter.consume('a', { ...FREE, chargeId: 'bare job' });
  const refunded = await limiter.consume('a', { ...FREE, chargeId: 'refunded' });
  await refunded.adjust(500);
  await refunded.adjust(0);

  await recover();

  expect(await usage(witness)).toEqual({ p: 3 });
  const areKnown = (...ids: string[]) => Promise.all(ids.map((id) => witness.adjust('a', id, 10)));
  expect(await areKnown('retried', 'second try', 'job', 'bare job')).not.toContain(false);
  expect(await areKnown('failed', 'refunded')).not.toContain(true);
  expect(await usage(witness)).toEqual({ p: 40 });
});

test('a call that was refunded in the outage does not keep its id from the retry', async () => {
  const { limiter, witness, serve, recover } = await inOutage({ history: 100 });
  const failed = await limiter.consume('a', { ...FREE, chargeId: 'job' });
  await failed.adjust(500);
  await failed.adjust(0);
  await serve('a', 11, 'job');

  await recover();

  expect(await usage(witness)).toEqual({ p: 11 });
  expect((await witness.history('a')).map(({ type }) => type)).toEqual(['charge', 'grant']);
});

test('a bill announces the thresholds that nobody has yet, as any final charge does', async () => {
  const { credits, witness, serve, recover } = await inOutage({ thresholds: [0.5, 0.8] });
  const reached = [];
  for (const ledger of [credits, witness]) ledger.on('threshold', ({ threshold }) => reached.push(threshold));
  const packs = [{ id: 'p', limit: 100, used: 60, per: 'total' }];
  await witness.import([{ version: 1, account: 'b', owed: 0, packs, free: [], endedIds: [] } as never]);
  await serve('b', 25);

  await recover();

  expect(reached).toEqual([0.5, 0.8]);
});

test('a call whose reply came late is billed once under its id', async () => {
  const link = await forTest(startLink(redis));
  const open = (store) => quotaPacks({ name: 'credits', store, by: 'user' });
  const { store } = openStore(link.url, PATIENT);
  const [credits, witness] = [open(store), open(openStore(redis.url, PATIENT).store)];
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
  await limiter.consume('a', FREE);
  link.stall('replies');
  const work = (_signal, decision) => decision.adjust(7).then(() => decision.degraded);
  const running = limiter.run('a', work, { ...FREE, chargeId: 'job' });
  await until('Redis has the id', async () => (await redis.command('KEYS', '*:ids')).length);
  link.cut();
  expect(await running).toBe(true);

  link.restore();
  await store.close({ drain: '20s' });

  expect(await usage(witness)).toEqual({ owed: 7 });
  expect(await witness.adjust('a', 'job', 2)).toBe(true);
  expect(await usage(witness)).toEqual({ owed: 2 });
});

test('a warning names each charge that there is no room for, and ids take no room from sums', async () => {
  const { store, serve } = await inOutage();
  const warn = jest.spyOn(process, 'emitWarning').mockImplementation();
  await times(10_000, (number) => serve('a', 1, `${number}`));
  await times(2, () => serve('a', 1));
  expect(warn).not.toHaveBeenCalled();

  await serve('a', 42, 'one more');

  expect(warn.mock.calls).toEqual([
    [
      expect.stringMatching(/42 units to \{a\}.*one more/),
      expect.objectContaining({ code: 'HEADGATE_USAGE_LOST' }),
    ],
  ]);
  await store.close({ drain: 0 });
});

test('a store that closes while Redis stays away names the account', async () => {
  const { store, serve } = await inOutage();
  const warn = jest.spyOn(process, 'emitWarning').mockImplementation();
  await serve('a', 1);

  await store.close({ drain: 0 });

  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('{a}'), expect.objectContaining({ code: 'HEADGATE_REPLY_LOST' })],
  ]);
});
