// These tests count round trips. The benchmark has the times.
import { createLimiter, fixedWindow, quotaPacks } from '@headgate/core';
import { FakeClock, SECOND } from '../support/clock';
import { startRedis } from '../support/redis-server';
import { startSlowLink } from '../support/slow-link';
import { forTest } from './support/cleanup';
import { startShardedServer } from './support/sharded-server';
import { openStore, PATIENT, times } from './support/store';

/** Long enough that what a process sends in one go is not split by a reply, even on a busy machine. */
const LINK_MS = 300;

async function setUp(start = () => forTest(startRedis())) {
  const redis = await start();
  const link = await forTest(startSlowLink([redis], LINK_MS));
  const clock = new FakeClock();
  function open(url: string, rulesOn: (store: any) => any) {
    const { store } = openStore(url, { ...PATIENT, now: clock.now });
    return createLimiter({ name: 'api', store, by: 'user', rules: rulesOn(store) });
  }
  return {
    clock,
    /** A process behind the link, and one beside Redis. */
    processes: (rulesOn: (store: any) => any) => [open(link.urls[0], rulesOn), open(redis.url, rulesOn)],
    async count<T>(action: () => Promise<T>) {
      const before = link.roundTrips();
      const result = await action();
      return { result, roundTrips: link.roundTrips() - before };
    },
  };
}

const hourly = (limit: number, options = {}) => fixedWindow({ limit, window: '1h', ...options });

test("a process's first call takes two round trips once it is connected, and one after a quiet spell", async () => {
  const { clock, processes, count } = await setUp();
  const [far, near] = processes(() => ({ rate: hourly(5) }));
  await near.override({ user: 'bob' }, { block: true });

  expect(await count(() => far.consume('ann'))).toMatchObject({ roundTrips: 2, result: { remaining: 4 } });
  await near.override({ user: 'cy' }, { block: true });
  clock.advance(2 * SECOND);
  expect(await count(() => far.consume('ann'))).toMatchObject({ roundTrips: 1, result: { remaining: 3 } });
  expect((await far.consume('cy')).reason).toBe('blocked');
});

describe('a call that was sent before the news of its override', () => {
  test('is undone, and costs nothing, if it is banned', async () => {
    const { clock, processes } = await setUp();
    const [far, near] = processes((store) => ({
      rate: hourly(5),
      credits: quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 9, per: 'day' } }),
    }));
    await far.consume('ann');
    const { id } = await near.override({ user: 'ann' }, { block: true });
    clock.advance(2 * SECOND);

    expect(await times(3, () => far.consume('ann'))).toMatchObject(
      Array(3).fill({ reason: 'blocked', override: id }),
    );

    await near.removeOverride(id);
    expect((await near.peek('ann')).rules).toMatchObject({
      rate: { remaining: 4 },
      credits: { remaining: 8 },
    });
  });

  test.each([undefined, '1s'])(
    'earns no block under a limit that has been raised, with wait %s',
    async (wait) => {
      const { clock, processes } = await setUp();
      const [far, near] = processes(() => ({ rate: hourly(1, { blockFor: ['1d', '7d'] }) }));
      await far.consume('ann');
      await near.override({ user: 'ann' }, { factor: 4 });
      clock.advance(2 * SECOND);

      const decisions = await times(3, () => far.consume('ann', { wait }));

      expect(decisions.map(({ allowed }) => allowed)).toEqual([true, true, true]);
      expect((await near.consume('ann')).retryAfterMs).toBe(86_400 * SECOND);
    },
  );
});

test('two subjects on a sharded server take two round trips, and a refusal that is expected takes one', async () => {
  const { clock, processes, count } = await setUp(startShardedServer);
  const [far] = processes(() => ({ user: hourly(5), all: hourly(2, { by: [] }) }));
  await far.consume('ann');

  expect(await count(() => far.consume('bob'))).toMatchObject({ roundTrips: 2, result: { allowed: true } });
  clock.advance(2 * SECOND);
  expect(await count(() => far.consume('cy'))).toMatchObject({
    roundTrips: 1,
    result: { deniedBy: ['all'] },
  });
});

test('a charge that another slot refuses unexpectedly is undone, and does not show in the refusal', async () => {
  const { processes } = await setUp(startShardedServer);
  const [far, near] = processes(() => ({ user: hourly(5), all: hourly(1, { by: [] }) }));
  await near.consume('ann');

  const refusal = await far.consume('bob');

  expect([refusal.deniedBy, refusal.rules.user]).toEqual([['all'], { limit: 5, remaining: 5, resetMs: 0 }]);
  expect((await near.peek('bob')).rules.user.remaining).toBe(5);
});
