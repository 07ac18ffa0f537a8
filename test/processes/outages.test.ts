import { sumOver, useFleet } from './fleet';

const startWorkers = useFleet({ timeout: '750ms' });

test('four processes allow at most 400 of 100 a day, though Redis freezes three times', async () => {
  const [redis] = startWorkers.servers;
  const workers = await startWorkers(4, { daily: ['slidingWindow', { limit: 100, window: '1d' }] });
  const allowed = [];

  for (let outage = 0; outage < 3; outage++) {
    redis.freeze();
    const during = await sumOver(workers, 'callUntilRefused').finally(() => redis.thaw());
    const after = await sumOver(workers, 'callUntilRedisDecides');
    allowed.push(during.allowed, after.allowed);
  }

  expect(allowed).toEqual([400, 0, 0, 0, 0, 0]);
});
