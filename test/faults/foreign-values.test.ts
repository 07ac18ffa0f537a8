import { circuitBreaker, concurrency, createLimiter, quotaPacks } from '@headgate/core';
import { type RedisServer, startRedis } from '../support/redis-server';
import { rateRules } from './programs/rules';
import { forTest } from './support/cleanup';
import { keysAddedBy } from './support/inspect';
import { openStore, PATIENT, type Store } from './support/store';

const GARBAGE = 'written by another program';

const RULES = [
  ...Object.keys(rateRules(1)).map((kind) => ({ kind, make: () => rateRules(100)[kind], allowed: true })),
  { kind: 'breaker', make: () => circuitBreaker({ by: 'user' }), allowed: true },
  { kind: 'permits', make: () => concurrency({ limit: 100 }), allowed: false },
  {
    kind: 'packs',
    make: (store: Store) =>
      quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 100, per: 'month' } }),
    allowed: false,
  },
];

async function writeWrongType(redis: RedisServer, key: string) {
  await redis.command('DEL', key);
  await redis.command('SADD', key, GARBAGE);
}

async function writeGarbage(redis: RedisServer, key: string) {
  const type = await redis.command('TYPE', key);
  if (type === 'string') await redis.command('SET', key, GARBAGE);
  else if (type === 'hash') {
    for (const field of await redis.command('HKEYS', key)) await redis.command('HSET', key, field, GARBAGE);
  } else {
    await redis.command('DEL', key);
    await redis.command(...(type === 'list' ? ['RPUSH', key, GARBAGE] : ['ZADD', key, '1', GARBAGE]));
  }
}

afterEach(() => jest.restoreAllMocks());

describe.each([
  { value: 'a value of the wrong type', write: writeWrongType },
  { value: 'garbage of the right type', write: writeGarbage },
])('$value', ({ write }) => {
  test.each(RULES)(
    'under the keys of $kind degrades only the calls that use them',
    async ({ make, allowed }) => {
      const redis = await forTest(startRedis());
      const { store, events } = openStore(redis.url, PATIENT);
      const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { rule: make(store) } });
      const use = async (user: string) => {
        await (await limiter.consume(user)).settle('failure');
        return limiter.consume(user);
      };
      await use('bystander');
      let held: any;
      const keys = await keysAddedBy(redis, async () => (held = await use('victim')));
      expect(keys.length).toBeGreaterThan(0);
      for (const key of keys) await write(redis, key);
      const contents = () => Promise.all(keys.map((key) => redis.command('DUMP', key)));
      const foreign = await contents();
      const warn = jest.spyOn(process, 'emitWarning').mockImplementation();

      const [before, victim, after] = await Promise.all(
        ['bystander', 'victim', 'bystander'].map((user) => limiter.consume(user)),
      );

      expect(victim).toMatchObject({ allowed, degraded: true, reason: allowed ? undefined : 'store' });
      expect([before, after]).toMatchObject(Array(2).fill({ allowed: true, degraded: false }));
      if (!after.rules.rule.state) expect(after.remaining).toBe(before.remaining - 1);
      await expect(limiter.peek('victim')).rejects.toMatchObject({ name: 'StoreError' });
      await expect(held.adjust(0)).resolves.toBeUndefined();
      await expect(held.settle()).resolves.toBeUndefined();

      expect(await contents()).toEqual(foreign);
      expect(warn).toHaveBeenCalledTimes(1);

      await redis.command('DEL', ...keys);
      expect(await limiter.consume('victim')).toMatchObject({ allowed: true, degraded: false });
      expect(events).toEqual([]);
    },
  );
});
