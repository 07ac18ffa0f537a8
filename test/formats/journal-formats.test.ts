// version-1-journal.json holds overrides and their history. It never changes.
import { createLimiter, fixedWindow, redisStore } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { FakeClock, HOUR } from '../support/clock';
import { useRedis } from '../support/stores';
import { loadSnapshot } from './snapshot';
import sample from './version-1-journal.json';

const redis = useRedis();

test('the sample opens with every effect and its history, and takes more changes', async () => {
  await loadSnapshot(redis.client(), sample);
  const clock = new FakeClock(1_800_000_000_000);
  const store = redisStore(redis.client(), { now: clock.now, timeout: '20s' });
  const limiter = createLimiter({
    name: 'api',
    store,
    by: 'user',
    rules: { rate: fixedWindow({ limit: 10, window: '1h' }) },
  });
  const call = (subject: object) => limiter.consume({ user: 'other', ...subject }, { cost: 20 });

  expect(await call({ user: 'Zoë' })).toMatchObject({ allowed: true, limit: 30 });
  expect(await call({ ip: '198.51.100.7' })).toMatchObject({ reason: 'blocked' });
  expect(await call({ plan: 'pro' })).toMatchObject({ allowed: true, limit: 50 });
  expect(await call({ plan: 'trial' })).toMatchObject({ allowed: true, limit: 10 });
  expect(await call({})).toMatchObject({ reason: 'cost' });
  clock.advance(2 * HOUR);
  const [newest, ...older] = await limiter.overrides();
  expect([await limiter.removeOverride(newest.id), older.length]).toEqual([true, 2]);

  const history = await createOperator(store).history();
  expect(history.map(({ action }) => action.split('-')[0])).toEqual([
    'remove',
    'reset',
    'add',
    'add',
    'remove',
    'add',
    'add',
    'add',
  ]);
  expect(history.at(-1)).toMatchObject({
    number: 1,
    author: 'ops',
    note: 'launch day',
    at: 1_800_000_000_000,
  });
  await store.close();
});
