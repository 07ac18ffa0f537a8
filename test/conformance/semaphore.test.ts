import { concurrency } from '@headgate/core';
import { SECOND } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, burst, left } from './helpers';

describeStores((world) => {
  const semaphore = (limit: number, store = world.store) =>
    world.limiter({ slots: concurrency({ limit }) }, { store });

  test('holds at most `limit` permits for each subject, across processes', async () => {
    const limiter = semaphore(3);
    expect(await admitted(limiter, 2)).toBe(2);
    expect(await admitted(semaphore(3, world.peer()), 8)).toBe(1);
    expect(await limiter.consume('a')).toMatchObject({
      allowed: false,
      reason: 'concurrency',
      retryAfterMs: 1000,
      limit: 3,
      remaining: 0,
      resetMs: 0,
    });
    expect(await admitted(limiter, 8, 'b')).toBe(3);
  });

  test.each(['success', 'failure', 'ignored', undefined] as const)(
    'settle(%s) frees the permit at once',
    async (outcome) => {
      const limiter = semaphore(1);
      const [holder] = await burst(limiter, 2);
      await holder.settle(outcome);
      expect(await admitted(limiter, 2)).toBe(1);
      expect(holder.signal.aborted).toBe(false);
    },
  );

  test("settling twice, or settling a refusal, never frees another holder's permit", async () => {
    const limiter = semaphore(1);
    const first = await limiter.consume('a');
    await first.settle();
    const [second, refused] = await burst(limiter, 2);
    await first.settle();
    await refused.settle();
    expect(second.allowed).toBe(true);
    expect((await limiter.consume('a')).allowed).toBe(false);
  });

  test('weighted permits are taken and freed whole', async () => {
    const limiter = semaphore(10);
    const take = (slots: number) => limiter.consume('a', { cost: { slots } });
    const heavy = await take(7);
    expect(await take(4)).toMatchObject({ reason: 'concurrency', remaining: 3 });
    expect(await take(11)).toMatchObject({ reason: 'cost', retryAfterMs: Infinity });
    expect(await take(3)).toMatchObject({ allowed: true, remaining: 0 });
    await heavy.settle();
    expect(await left(limiter)).toBe(7);
  });

  test('a limit of 0 refuses every call', async () => {
    expect(await semaphore(0).consume('a')).toMatchObject({ reason: 'cost', retryAfterMs: Infinity });
  });

  test('a permit that is not renewed ends with its lease, 30 s by default', async () => {
    const limiter = semaphore(1);
    const stale = await limiter.consume('a');
    world.clock.advance(30 * SECOND - 1);
    expect(await admitted(limiter, 1)).toBe(0);
    world.clock.advance(1);
    expect(await admitted(limiter, 1)).toBe(1);
    await stale.settle();
    expect(await admitted(limiter, 1)).toBe(0);
  });

  test('thousands of permits can end at once', async () => {
    const limiter = semaphore(9000);
    expect(await admitted(limiter, 9001)).toBe(9000);
    world.clock.advance(30 * SECOND);
    expect(await limiter.consume('a')).toMatchObject({ allowed: true });
  });

  describe('renewal, which runs on real timers', () => {
    const shortLease = () => world.limiter({ slots: concurrency({ limit: 1, lease: '900ms' }) });

    test('a holder whose permit went to another sees its signal abort', async () => {
      const limiter = shortLease();
      const { signal } = await limiter.consume('a');
      expect(signal.aborted).toBe(false);
      const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
      world.clock.advance(SECOND);
      expect(await admitted(limiter, 1)).toBe(1);
      await aborted;
      expect(await left(limiter)).toBe(0);
    });

    test("run hands the permit's signal to the work", async () => {
      const outcome = shortLease().run('a', (signal) => {
        world.clock.advance(SECOND);
        return new Promise((resolve) => signal.addEventListener('abort', () => resolve('told')));
      });
      expect(await outcome).toBe('told');
    });
  });
});
