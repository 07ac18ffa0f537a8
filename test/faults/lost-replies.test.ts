import { isDeepStrictEqual } from 'node:util';
import { concurrency, createLimiter } from '@headgate/core';
import { until } from '../support/until';
import { plainClient, PLAIN_CLIENTS } from './support/clients';
import { startScene } from './support/faults';
import { scanKeys } from './support/inspect';
import { everyRule, left, openStore, remaining, times } from './support/store';

describe.each(PLAIN_CLIENTS)('$name', (recipe) => {
  async function setUp(limit: number) {
    const scene = await startScene();
    const opened = openStore(await plainClient(recipe, scene.link.url));
    const { limiter, grant, packs } = everyRule(opened.store, limit);
    await grant('ann');
    const standing = async () => remaining(await limiter.peek('ann'));
    await standing();

    async function expectStandingToReach(expected: object) {
      const isThere = async () => isDeepStrictEqual(await standing().catch(() => {}), expected);
      await until('all is put right', isThere, 10_000).catch(() => {});
      expect(await standing()).toEqual(expected);
    }

    /** Lets Redis run what the action sends, and drops the connection with the replies on their way. */
    async function loseReplies<T>(action: () => Promise<T>) {
      scene.link.stall('replies');
      const result = action();
      await until('a reply is on its way', scene.link.isHolding);
      scene.link.cut();
      return { result };
    }
    return { ...scene, ...opened, limiter, packs, expectStandingToReach, loseReplies };
  }

  test('calls that were refused for a lost reply have cost nothing', async () => {
    const { link, limiter, loseReplies, expectStandingToReach } = await setUp(100);

    const { result } = await loseReplies(() => times(30, () => limiter.consume('ann', { cost: 2 })));
    expect(await result).toMatchObject(Array(30).fill({ allowed: false, reason: 'store' }));
    link.restore();

    await expectStandingToReach(left(100));
  });

  test('a call that outlasts a short loss gets the last unit and permit, which its lost attempt had taken', async () => {
    const { link, store, packs, loseReplies } = await setUp(1);
    const limiter = createLimiter({
      name: 'last',
      store,
      by: 'user',
      rules: { packs, slots: concurrency({ limit: 1 }) },
    });

    const { result } = await loseReplies(() => limiter.consume('ann'));
    link.restore();

    expect(await result).toMatchObject({ allowed: true, degraded: false });
    await (await result).adjust(0);
    await (await result).settle();
    expect(remaining(await limiter.peek('ann'))).toEqual({ packs: 1, slots: 1 });
  });

  test('adjustments are applied once, whether they ran or not before Redis was killed', async () => {
    const { redis, link, limiter, loseReplies, expectStandingToReach } = await setUp(1000);
    const decisions = await times(40, () => limiter.consume('ann', { cost: 10 }));
    const adjust = (from: number) => times(20, (i) => decisions[from + i].adjust(i % 2 ? 3 : 12));

    const { result } = await loseReplies(() => adjust(0));
    await redis.kill();
    await Promise.all([result, adjust(20)]);
    await redis.restart();
    link.restore();

    await expectStandingToReach(left(1000 - 20 * 3 - 20 * 12, 960));
  });

  test('adjustments that were sent but never reached Redis are applied once', async () => {
    const { link, limiter, expectStandingToReach } = await setUp(100);
    const decisions = await times(2, () => limiter.consume('ann', { cost: 10 }));

    link.stall();
    const adjusting = Promise.all([decisions[0].adjust(1), decisions[1].adjust(30)]);
    await until('the commands are on their way', link.isHolding);
    link.cut();
    await adjusting;
    link.restore();

    await expectStandingToReach(left(69, 98));
  });
});

test('a store that is closing still undoes a call whose reply was lost', async () => {
  const { redis, link } = await startScene();
  const { store } = openStore(link.url);
  const { limiter, grant } = everyRule(store, 100);
  await grant('ann');
  await limiter.peek('ann');
  link.stall('replies');
  const deciding = limiter.consume('ann', { cost: 2 });
  await until('a reply is on its way', link.isHolding);
  link.cut();
  expect(await deciding).toMatchObject({ allowed: false, reason: 'store' });

  link.restore();
  await store.close({ drain: '20s' });

  const witness = everyRule(openStore(redis.url).store, 100).limiter;
  expect(remaining(await witness.peek('ann'))).toEqual(left(100));
});

test('the replies that Redis keeps are deleted once they have been received', async () => {
  const { redis } = await startScene();
  const { limiter, grant } = everyRule(openStore(redis.url).store, 5);
  const keptReplies = async () => (await scanKeys(redis)).filter((key) => key.startsWith('hg:reply'));
  await grant('ann');
  await (await limiter.consume('ann')).settle();

  expect(await keptReplies()).not.toEqual([]);
  await until('they are gone', async () => (await keptReplies()).length === 0);
});
