// version-1-allotments.json is what a process left that died with an allotment out under each rule. It never changes.
// Allotments need the real clock and have random ids, so the present code cannot write it again byte for byte.
import { FakeClock, MINUTE } from '../support/clock';
import { useRedis } from '../support/stores';
import { dailyRules } from './daily-rules';
import { loadSnapshot } from './snapshot';
import sample from './version-1-allotments.json';
import { PRESENT, RELEASED } from './versions';

const redis = useRedis();
const LIMIT = 100_000;
const DIED_AT = 1_798_776_872_470;
const CHARGED = 19;
const ALLOTTED = { fixed: 19, log: 16, counter: 16, bucket: 16 };

/** The status of each rule after that many more calls, with every allotment counted in full. */
const after = (calls: number) =>
  Object.fromEntries(
    Object.entries(ALLOTTED).map(([rule, units]) => [rule, { remaining: LIMIT - CHARGED - units - calls }]),
  );

test('the sample opens whole, survives a call by 0.2.0, and is charged in full once it has lapsed', async () => {
  await loadSnapshot(redis.client(), sample);
  const clock = new FakeClock();
  clock.set(DIED_AT);
  const stores = [];
  const [present, released] = [PRESENT, RELEASED].map((core) => {
    const store = core.redisStore(redis.client(), { timeout: '20s', now: clock.now });
    stores.push(store);
    return core.createLimiter({ name: 'api', store, rules: dailyRules(core, LIMIT) });
  });

  expect((await present.peek('a')).rules).toMatchObject(after(0));
  expect(await released.consume('a')).toMatchObject({ remaining: LIMIT - CHARGED - 1, degraded: false });
  expect((await present.peek('a')).rules).toMatchObject(after(1));

  clock.advance(MINUTE);
  expect((await present.consume('a')).rules).toMatchObject(after(2));
  expect((await released.peek('a')).rules).toMatchObject(after(2));
  await Promise.all(stores.map((store) => store.close()));
});
