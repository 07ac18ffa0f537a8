// Allotments on a real Redis and the real clock. simulation.test.ts has the fleets and their faults.
import {
  ConfigError,
  concurrency,
  createLimiter,
  fixedWindow,
  redisStore,
  slidingWindow,
} from '@headgate/core';
import { ALGORITHMS, burst } from '../conformance/helpers';
import { useRedis, World } from '../support/stores';
import { until } from '../support/until';

const redis = useRedis();
const world = new World(redis.backend, { realTime: true });
const LIMIT = 100_000;

/** Makes calls one at a time, and says of each whether it was decided with no round trip. */
async function callInTurn(limiter: any, calls: number, subject: unknown = 'a', options?: object) {
  let elapsedMs = NaN;
  const listener = (_decision, _subject, ms: number) => (elapsedMs = ms);
  const made: { decision: any; isLocal: boolean }[] = [];
  limiter.on('decision', listener);
  for (let call = 0; call < calls; call++)
    made.push({ decision: await limiter.consume(subject, options), isLocal: elapsedMs === 0 });
  limiter.off('decision', listener);
  return made;
}

/** Calls until one is decided from an allotment. Gives that decision, and the number of calls. */
async function untilAllotted(limiter: any, subject: unknown = 'a') {
  for (let calls = 1; calls < 20_000; calls++) {
    const [{ decision, isLocal }] = await callInTurn(limiter, 1, subject);
    if (isLocal) return { decision, calls };
  }
  throw new Error('No call was decided from an allotment');
}

const localShare = (made: { isLocal: boolean }[]) =>
  made.filter(({ isLocal }) => isLocal).length / made.length;
const leftOf = async (limiter: any, subject: unknown = 'a') => (await limiter.peek(subject)).remaining;

describe.each(ALGORITHMS)('%s', (_name, rule) => {
  const open = (limit = LIMIT, store = world.store) =>
    world.limiter({ rate: rule({ limit, window: '30d' }) }, { store });

  test('one process decides most calls by itself, and counts down exactly to the last unit', async () => {
    const made = await callInTurn(open(5000), 5010);

    expect(made.map(({ decision }) => decision.remaining)).toEqual(
      made.map((_, call) => Math.max(0, 4999 - call)),
    );
    expect(made.filter(({ decision }) => decision.allowed)).toHaveLength(5000);
    expect(made.filter(({ decision }) => decision.degraded || decision.resetMs <= 0)).toEqual([]);
    expect(localShare(made)).toBeGreaterThan(0.5);
    expect(localShare(made.slice(4990, 5000))).toBe(0);
  });

  test('refunds and extra costs are exact, before the allotment is settled and after', async () => {
    const limiter = open();
    const first = await untilAllotted(limiter);
    await first.decision.adjust(0);
    const second = await untilAllotted(limiter);
    await second.decision.adjust(50);
    await second.decision.adjust(20);
    const third = await untilAllotted(limiter);
    expect(await leftOf(limiter)).toBe(LIMIT - first.calls - second.calls - third.calls + 1 - 19);

    await Promise.all([second.decision.adjust(0), third.decision.adjust(0)]);

    expect(await leftOf(limiter)).toBe(LIMIT - first.calls - second.calls - third.calls + 3);
  });

  test('a call that fits only if another process leaves its allotment unspent waits, and passes', async () => {
    const [holder, other] = [open(), open(LIMIT, world.peer())];
    await other.peek('a');
    const { calls } = await untilAllotted(holder);

    expect(await other.consume('a', { cost: LIMIT - calls })).toMatchObject({
      allowed: true,
      degraded: false,
      remaining: 0,
    });
  });
});

describe('under one rule', () => {
  const open = (store = world.store, options = {}) =>
    world.limiter({ rate: slidingWindow({ limit: LIMIT, window: '1h', ...options }) }, { store });

  test('a block, a reset and an override in the same process hold from the next call', async () => {
    const limiter = open();
    await untilAllotted(limiter);
    void limiter.block('a', '1h');
    expect((await limiter.consume('a')).reason).toBe('blocked');
    await limiter.reset('a');
    await untilAllotted(limiter);
    void limiter.reset('a');
    expect((await limiter.consume('a')).remaining).toBe(LIMIT - 1);
    await untilAllotted(limiter);
    await limiter.override({ key: 'a' }, { limits: { rate: 5 } });
    expect(await limiter.consume('a')).toMatchObject({ reason: 'limit', limit: 5 });
  });

  test('a block from another process holds once the allotment has ended', async () => {
    const limiter = open();
    await untilAllotted(limiter);
    await open(world.peer()).block('a', '1h');
    const blockedAt = performance.now();
    let lastAllowedAt = blockedAt;

    for (let askedAt = blockedAt; (await limiter.consume('a')).allowed; askedAt = performance.now())
      lastAllowedAt = askedAt;

    expect(lastAllowedAt - blockedAt).toBeLessThan(100);
  });

  test('another process sees what was spent, without a further call and when the store closes', async () => {
    const [limiter, other] = [open(), open(world.peer())];
    const first = await untilAllotted(limiter);
    expect(await leftOf(other)).toBeLessThanOrEqual(LIMIT - first.calls);
    await until('it is settled', async () => (await leftOf(other)) === LIMIT - first.calls);
    const second = await untilAllotted(limiter);
    await world.store.close();
    expect(await leftOf(other)).toBe(LIMIT - first.calls - second.calls);
  });

  test('calls in flight together are counted in order, and in the statistics', async () => {
    const limiter = open();
    const decisions = [];
    for (let round = 0; round < 10; round++) decisions.push(...(await burst(limiter, 200)));

    expect(decisions.map(({ remaining }) => remaining)).toEqual(decisions.map((_, call) => LIMIT - 1 - call));
    expect(await limiter.top('allowed')).toMatchObject([{ calls: 2000 }]);
  });

  test.each([
    ['with allotments: false', () => open(redisStore(redis.client(), { timeout: '20s', allotments: false }))],
    ['on an injected clock', () => open(redisStore(redis.client(), { timeout: '20s', now: Date.now }))],
    ['under blockFor', () => open(world.store, { blockFor: '1h' })],
    [
      'beside permits for the same subject',
      () =>
        world.limiter({
          rate: fixedWindow({ limit: LIMIT, window: '1h' }),
          slots: concurrency({ limit: LIMIT }),
        }),
    ],
  ])('every call goes to Redis %s', async (_name, make) => {
    expect(localShare(await callInTurn(make(), 300))).toBe(0);
  });

  test('the option takes only true or false', () => {
    expect(() => redisStore(redis.client(), { allotments: 'no' as any })).toThrow(ConfigError);
  });
});

test('a call that one rule refuses takes nothing from the allotment of another', async () => {
  const limiter = world.limiter(
    {
      user: fixedWindow({ limit: 3, window: '1h' }),
      all: slidingWindow({ limit: LIMIT, window: '1h', by: [] }),
    },
    { by: 'user' },
  );
  const decisions = [];
  for (let call = 0; call < 1500; call++) decisions.push(await limiter.consume(Math.floor(call / 5)));

  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(900);
  expect(decisions.at(-1).rules.all.remaining).toBe(LIMIT - 900);
  expect((await limiter.peek('nobody')).rules.all.remaining).toBe(LIMIT - 900);
});

test('a fixed window starts afresh, whatever was allotted in the one before', async () => {
  const limiter = createLimiter({
    name: 'api',
    store: world.store,
    rules: { rate: fixedWindow({ limit: 1e9, window: 400 }) },
  });
  let before = Infinity;
  let { remaining } = await limiter.consume('a');

  for (; remaining < before; { remaining } = await limiter.consume('a')) before = remaining;

  expect(remaining).toBe(1e9 - 1);
});
