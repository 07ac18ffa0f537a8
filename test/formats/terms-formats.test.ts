// version-1-terms.json holds a rollover, a pack without a ceiling, a daily anniversary, an early revocation, a chargeback,
// a closed period and an erased account's open lease. It never changes.
import { createLimiter, quotaPacks, redisStore } from '@headgate/core';
import { exported, startRun, usage } from '../conformance/packs/support';
import { DAY, FakeClock, HOUR, SECOND, START } from '../support/clock';
import { useRedis } from '../support/stores';
import { loadSnapshot, takeSnapshot } from './snapshot';
import sample from './version-1-terms.json';

const redis = useRedis();
const RENEWAL = START + 9 * HOUR;
let store, clock: FakeClock, credits, limiter;

beforeEach(() => {
  clock = new FakeClock();
  store = redisStore(redis.client(), { timeout: '20s', now: clock.now });
  credits = quotaPacks({ name: 'credits', store, by: 'user', thresholds: [0.5] });
  limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
});
afterEach(() => store.close({ drain: 0 }));

test('the present code writes the sample, byte for byte', async () => {
  const daily = { per: 'day', startsAt: RENEWAL - DAY, renews: 'anniversary' };
  await credits.grant('a', { id: 'plan', limit: 100, ...daily, rollover: 250 });
  await credits.grant('a', { id: 'order', limit: 20, per: 'total', priority: -1 });
  await credits.grant('a', { id: 'metered', limit: Infinity, per: 'month' });
  await credits.revoke('a', 'pro');
  await limiter.consume('a', { cost: 30 });
  await credits.revoke('a', 'order', { reclaim: true });
  clock.set(RENEWAL - SECOND);
  await startRun(limiter, 40);
  await credits.grant('erased', { id: 'order', limit: 20, per: 'total' });
  await startRun(limiter, 5, 'erased');
  await credits.forget('erased');
  clock.set(RENEWAL);
  await credits.balance('a');
  expect(await takeSnapshot(redis.client())).toEqual(sample);
});

test('the sample opens whole', async () => {
  await loadSnapshot(redis.client(), sample);
  clock.set(RENEWAL);
  expect((await credits.balance('a')).packs).toMatchObject([
    { id: 'plan', limit: 130, carried: 30, rollover: 250, resetsAt: RENEWAL + DAY },
    { id: 'metered', limit: Infinity },
  ]);
  expect(await exported(credits)).toMatchObject([{ account: 'a', revokedEarly: ['pro'] }]);
  // The open call's lease lapses, and what it held joins the carried units.
  clock.advance(HOUR);
  await limiter.consume('a', { cost: 175 });
  expect(await usage(credits)).toEqual({ plan: 170, metered: 5 });
  expect(await credits.revoke('a', 'order', { reclaim: true })).toBe(false);
  await credits.grant('a', { id: 'pro', limit: 1, per: 'day', replaces: 'plan' });
  expect(await usage(credits)).toEqual({ metered: 5 });
});
