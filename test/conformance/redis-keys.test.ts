import {
  circuitBreaker,
  concurrency,
  ConfigError,
  createLimiter,
  redisStore,
  slidingWindow,
} from '@headgate/core';
import { useRedis, World } from '../support/stores';
import { admitted, ALGORITHMS } from './helpers';

const redis = useRedis();
const world = new World(redis.backend, { realTime: true });

// One script, so that the answer is true of one instant.
const LASTING = `
  local lasting = {}
  for _, key in ipairs(redis.call('KEYS', '*')) do
    if redis.call('PTTL', key) == -1 then lasting[#lasting + 1] = key end
  end
  return lasting`;
const keys = (): Promise<string[]> => redis.command('KEYS', '*');
const keysWithoutTtl = (): Promise<string[]> => redis.command('EVAL', LASTING, '0');

const rateRules = (options: Parameters<(typeof ALGORITHMS)[number][1]>[0]) =>
  Object.fromEntries(ALGORITHMS.map(([, rule], index) => [`rate${index}`, rule(options)]));

test('with 20 ms windows under constant calls for 2 s, no key is ever without a TTL', async () => {
  const limiters = ALGORITHMS.map(([, rule], index) =>
    world.limiter({ rate: rule({ limit: 5, window: 20 }) }, { name: `api${index}` }),
  );
  let allowed = 0;
  for (const end = Date.now() + 2000; Date.now() < end;) {
    const decisions = await Promise.all(limiters.map((limiter) => limiter.consume('a')));
    expect(await keysWithoutTtl()).toEqual([]);
    allowed += decisions.filter((decision) => decision.allowed).length;
    await Promise.all(decisions.map((decision) => decision.adjust(allowed % 3)));
    expect(await keysWithoutTtl()).toEqual([]);
  }
  expect(allowed).toBeGreaterThan(5 * limiters.length);
});

test('every operation leaves every key with a TTL, when no pack is granted', async () => {
  const limiter = world.limiter({
    ...rateRules({ limit: 3, window: '1m', blockFor: ['1m', '1h'] }),
    slots: concurrency({ limit: 5 }),
    upstream: circuitBreaker({ failures: 1, openFor: 1 }),
    credits: world.packs({ free: { limit: 50, per: 'month' } }),
  });
  const decision = await limiter.consume('a');
  for (const operation of [
    () => decision.adjust(3),
    () => decision.settle('failure'),
    () => limiter.consume('b', { wait: '5s' }),
    () => limiter.consume('a'),
    () => limiter.block('c', '1h'),
    () => limiter.block({}, '1h'),
    () => limiter.reset('a'),
    () => decision.adjust(0),
    () => limiter.reset({}),
  ]) {
    await operation();
    expect(await keysWithoutTtl()).toEqual([]);
  }
  expect(await keys()).not.toEqual([]);
});

test('a long exact log has a TTL', async () => {
  const limiter = createLimiter({ name: 'api', store: world.store, limit: 1e6, window: '1h' });
  for (const end = Date.now() + 600; Date.now() < end;) await limiter.consume('a');
  expect(await keys()).not.toEqual([]);
  expect(await keysWithoutTtl()).toEqual([]);
});

test.each(ALGORITHMS)('%s: no key expires before its count or its block ends', async (_name, rule) => {
  const limiter = world.limiter({ rate: rule({ limit: 1, window: '1h' }) });
  const longestTtl = async () =>
    Math.max(...(await Promise.all((await keys()).map((key) => redis.command('PTTL', key)))));
  await (await limiter.consume('a')).adjust(3);
  expect((await longestTtl()) + 1000).toBeGreaterThan((await limiter.peek('a')).retryAfterMs);
  await limiter.block('a', '30d');
  expect((await longestTtl()) + 1000).toBeGreaterThan((await limiter.peek('a')).retryAfterMs);
});

test('a peek, a balance and a refused call write no key', async () => {
  const credits = world.packs({ free: { limit: 5, per: 'day' } });
  const limiter = world.limiter({
    ...rateRules({ limit: 3, window: '1m' }),
    slots: concurrency({ limit: 1 }),
    upstream: circuitBreaker(),
    credits,
  });
  await limiter.peek('a');
  await credits.balance('a');
  await limiter.consume('a', { cost: 4 });
  expect(await keys()).toEqual([]);
});

test('granted packs and known ids outlive every TTL, whatever was done before and after', async () => {
  const credits = world.packs({ free: { limit: 2, per: 'day' } });
  const limiter = world.limiter({ credits, ...rateRules({ limit: 50, window: '1m' }) });
  await limiter.consume('a');
  await credits.grant('a', { id: 'bought', limit: 10, per: 'total' });
  await credits.revoke('a', 'refunded');
  await credits.revoke('b', 'refunded');
  await (await limiter.consume('a', { cost: 6 })).adjust(4);
  await limiter.consume('b');
  await limiter.reset('a');

  const lasting = await keysWithoutTtl();
  await redis.command('DEL', ...(await keys()).filter((key) => !lasting.includes(key)));
  expect((await credits.balance('a')).packs).toContainEqual(
    expect.objectContaining({ id: 'bought', used: 3 }),
  );
  for (const account of ['a', 'b']) {
    expect(await credits.grant(account, { id: 'refunded', limit: 1, per: 'total' })).toBe(false);
  }
});

test('keys start with the prefix, "hg" by default, and stay short for a 1 MB subject', async () => {
  for (const [prefix, start] of [
    [undefined, 'hg'],
    ['shop', 'shop'],
  ]) {
    await redis.command('FLUSHALL');
    const store = redisStore(redis.url(), { prefix, timeout: '20s' });
    const limiter = world.limiter(
      { ...rateRules({ limit: 1, window: '1m' }), slots: concurrency({ limit: 1 }) },
      { store },
    );
    expect(await admitted(limiter, 2, 'x'.repeat(1_000_000))).toBe(1);
    await store.close();
    const written = await keys();
    expect(written).not.toEqual([]);
    expect(written.filter((key) => !key.startsWith(start!) || key.length >= 200)).toEqual([]);
  }
});

test("close leaves the user's own client open", async () => {
  await world.store.close();
  expect(await redis.client().ping()).toBe('PONG');
});

describe('grant', () => {
  const PACK = { id: 'p', limit: 5, per: 'total' } as const;
  const configure = (maxmemory: string, policy: string) =>
    redis.command('CONFIG', 'SET', 'maxmemory', maxmemory, 'maxmemory-policy', policy);
  afterEach(() => configure('0', 'noeviction'));

  test.each(['allkeys-lru', 'allkeys-lfu', 'allkeys-random'])('refuses a server on %s', async (policy) => {
    const credits = world.packs();
    await configure('100mb', policy);
    await expect(credits.grant('a', PACK)).rejects.toThrow(ConfigError);
    await expect(credits.grant('a', PACK)).rejects.toThrow('maxmemory-policy');
    expect(await keysWithoutTtl()).toEqual([]);
    await configure('100mb', 'noeviction');
    expect(await credits.grant('a', PACK)).toBe(true);
  });

  test.each([
    ['100mb', 'volatile-lru'],
    ['0', 'allkeys-lru'],
  ])('accepts maxmemory %s with %s', async (maxmemory, policy) => {
    await configure(maxmemory, policy);
    expect(await world.packs().grant('a', PACK)).toBe(true);
  });
});

describe('on an injected clock', () => {
  const timed = new World(redis.backend);

  test('a log that never goes idle keeps only about as many nodes as its window needs', async () => {
    const limiter = timed.limiter({ rate: slidingWindow({ limit: 300, window: 300 }) });
    const hits = Array.from({ length: 5000 }, () => {
      timed.clock.advance(1);
      return limiter.consume('a');
    });
    expect((await Promise.all(hits)).every(({ allowed }) => allowed)).toBe(true);

    const [tree] = await redis.command('KEYS', '*}:*');
    expect(await redis.command('HLEN', tree)).toBeLessThan(12);
  });
});
