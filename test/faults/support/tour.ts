import { concurrency, createLimiter, quotaPacks, slidingWindow } from '@headgate/core';
import { setTimeout as sleep } from 'node:timers/promises';
import { everyRule, left, remaining, type Store, times } from './store';

/** Uses every rule and method once, with known answers that only Redis can have given. */
export async function tour(store: Store, name: string, user = 'ann') {
  const { limiter, packs, grant } = everyRule(store, 3, name);
  const standing = async () => remaining(await limiter.peek(user));
  expect([await grant(user), await grant(user)]).toEqual([true, false]);

  const [first, second, third, fourth] = await times(4, () => limiter.consume(user));
  expect(third).toMatchObject({ allowed: true, degraded: false, remaining: 0 });
  expect(fourth).toMatchObject({ allowed: false, degraded: false, reason: 'limit' });
  await first.adjust(0);
  await first.settle();
  expect(await standing()).toEqual(left(1));

  await second.settle('failure');
  await third.settle('failure');
  expect(await limiter.consume(user)).toMatchObject({ reason: 'circuit-open', degraded: false });
  await limiter.block(user, '1h');
  expect(await limiter.consume(user)).toMatchObject({ reason: 'blocked', degraded: false });
  await limiter.reset(user);
  expect(await standing()).toEqual({ ...left(3), packs: 1 });

  expect(await packs.balance(user)).toMatchObject({ limit: 3, remaining: 1 });
  expect(await packs.revoke(user, 'purchase')).toBe(true);
  expect(await limiter.consume(user)).toMatchObject({ reason: 'quota', degraded: false });
}

/** The parts that need much data: a long log and a long list of packs. `pass` moves the store's clock on. */
export async function longTour(store: Store, name: string, pass: (ms: number) => void) {
  const packs = quotaPacks({ name, store, by: 'user', free: { limit: 1, per: 'day' } });
  const rules = { packs, hits: slidingWindow({ limit: 1000, window: '1h' }) };
  const limiter = createLimiter({ name, store, by: 'user', rules });
  const decisions = [await limiter.consume('ann')];
  await times(20, (i) => packs.grant('ann', { id: `pack-${i}`, limit: 15, per: 'total' }));
  while (decisions.length < 300) {
    pass(1000);
    decisions.push(await limiter.consume('ann'));
  }
  await decisions[10].adjust(0);
  expect(remaining(await limiter.peek('ann'))).toEqual({ packs: 2, hits: 701 });

  pass(3_500_000);
  expect(remaining(await limiter.consume('ann'))).toEqual({ packs: 1, hits: 899 });
  await limiter.reset('ann');
  expect(remaining(await limiter.consume('ann'))).toEqual({ packs: 0, hits: 999 });
}

/** The parts that take time: a lease that is renewed, a waiter, and a block for an offence. */
export async function slowTour(store: Store, name: string) {
  const rules = {
    permits: concurrency({ limit: 1, lease: '1500ms' }),
    hits: slidingWindow({ limit: 2, window: '1h', blockFor: ['2h', '1d'] }),
  };
  const limiter = createLimiter({ name, store, rules });
  const holder = await limiter.consume('ann');
  const waiter = limiter.consume('ann', { wait: '20s' });
  expect(await Promise.race([waiter, sleep(2000, 'still waiting')])).toBe('still waiting');
  await holder.settle();
  expect(await waiter).toMatchObject({ allowed: true, degraded: false });
  await (await waiter).settle();
  expect(await limiter.consume('ann')).toMatchObject({ reason: 'limit', degraded: false });
  expect(await limiter.consume('ann')).toMatchObject({ reason: 'blocked', degraded: false });
}
