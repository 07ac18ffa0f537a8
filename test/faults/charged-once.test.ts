import { isDeepStrictEqual } from 'node:util';
import { concurrency, createLimiter } from '@headgate/core';
import { until } from '../support/until';
import { CUT_OFF, FROZEN, SLOW_REPLIES, startScene } from './support/faults';
import { writtenBy } from './support/inspect';
import { everyRule, left, openStore, PATIENT, remaining, times } from './support/store';
import { rateRules } from './programs/rules';

async function setUp(limit: number, options?: object) {
  const scene = await startScene();
  const opened = openStore(scene.link.url, options);
  const rules = everyRule(opened.store, limit);
  await rules.grant('ann');
  const standing = async () => remaining(await rules.limiter.peek('ann'));
  await standing(); // Loads the script, without which a late or repeated command could do nothing anyway.

  /** An undo follows the late reply, so it may take a moment. */
  async function expectStandingToReach(expected: object) {
    await until('all is undone', async () => isDeepStrictEqual(await standing(), expected), 5000).catch(
      () => {},
    );
    expect(await standing()).toEqual(expected);
  }
  return { ...scene, ...opened, ...rules, scene, standing, expectStandingToReach };
}

test('SCRIPT FLUSH between two calls loses neither and repeats neither', async () => {
  const { redis, limiter, events } = await setUp(5, PATIENT);
  await limiter.consume('ann');
  await redis.command('SCRIPT', 'FLUSH');

  expect(remaining(await limiter.consume('ann'))).toEqual(left(3));
  expect(events).toEqual([]);
});

describe('calls decided without Redis are charged there only for what they were allowed', () => {
  test.each([FROZEN, SLOW_REPLIES])('when a server that was $name answers at last', async (fault) => {
    const { scene, limiter, untilUp, expectStandingToReach } = await setUp(5);
    await limiter.consume('ann');

    await fault.begin(scene);
    const decisions = await times(3, () => limiter.consume('ann'));
    expect(decisions.map(({ reason }) => reason)).toEqual(['store', 'store', 'store']);
    await fault.end(scene);
    await untilUp();

    await expectStandingToReach(left(4));
  });

  test('when the late commands are followed by a hang-up, so that nothing can undo them', async () => {
    const { redis, link, limiter, untilUp, standing } = await setUp(5);
    link.stall();
    const commands = await link.record(() => times(3, () => limiter.consume('ann')));
    link.cut();
    link.restore();
    await untilUp();

    expect(commands.length).toBeGreaterThan(0);
    expect(await writtenBy([redis], () => link.replay(commands))).toEqual([]);
    expect(await standing()).toEqual(left(5));
  });

  test.each([CUT_OFF, FROZEN])('afterwards, when the server was $name for 20 calls', async (fault) => {
    const { scene, store, untilUp } = await setUp(5);
    const limiter = createLimiter({ name: 'rates', store, rules: rateRules(5) });

    await fault.begin(scene);
    for (let call = 0; call < 20; call++) {
      expect(await limiter.consume('ann')).toMatchObject({ allowed: call < 5, degraded: true });
    }
    await fault.end(scene);
    await untilUp();

    expect(await limiter.consume('ann')).toMatchObject({ allowed: false, degraded: false, reason: 'limit' });
    await createLimiter({ name: 'rates', store, rules: rateRules(8) }).consume('ann');
    expect(remaining(await createLimiter({ name: 'rates', store, rules: rateRules(8) }).peek('ann'))).toEqual(
      { sliding: 2, fixed: 2, counter: 2, bucket: 2 },
    );
  });

  test('less what is refunded later', async () => {
    const { link, store, untilUp } = await setUp(5);
    const limiter = createLimiter({ name: 'rates', store, rules: rateRules(5) });
    await limiter.consume('ann', { cost: 3 });
    link.cut();
    const local = await limiter.consume('ann', { cost: 2 });
    link.restore();
    await untilUp();

    await local.adjust(0);

    expect(remaining(await limiter.peek('ann'))).toEqual({ sliding: 2, fixed: 2, counter: 2, bucket: 2 });
  });
});

test('a refund and a release made during an outage reach Redis after it', async () => {
  const { link, limiter, untilUp, expectStandingToReach } = await setUp(10);
  const [decision] = await times(2, () => limiter.consume('ann', { cost: 3 }));
  link.cut();
  await limiter.consume('ann');

  await decision.adjust(1);
  await decision.settle();
  link.restore();
  await untilUp();

  await expectStandingToReach(left(6, 9));
});

test('a refund that runs late is made once', async () => {
  const { redis, limiter, untilUp, expectStandingToReach } = await setUp(10);
  const [decision] = await times(2, () => limiter.consume('ann', { cost: 3 }));
  redis.freeze();

  await decision.adjust(1);
  redis.thaw();
  await untilUp();

  await expectStandingToReach(left(6, 8));
});

test('a grant whose reply was lost makes one pack when it is repeated', async () => {
  const { link, packs, grant, untilUp } = await setUp(5);
  link.stall('replies');
  await expect(grant('bob')).rejects.toMatchObject({ name: 'StoreError' });
  link.cut();
  link.restore();
  await untilUp();

  await grant('bob');

  expect(await packs.balance('bob')).toMatchObject({ remaining: 5, packs: [{ id: 'purchase' }] });
});

describe('a command that reaches Redis twice', () => {
  test('takes packs and permits once', async () => {
    const { link, limiter, standing } = await setUp(10, PATIENT);

    await link.replay(await link.record(() => times(2, () => limiter.consume('ann', { cost: 2 }))));

    expect(await standing()).toMatchObject({ packs: 6, permits: 8 });
  });

  test('takes them once although other calls came between', async () => {
    const { link, limiter, standing } = await setUp(100, PATIENT);
    const commands = await link.record(async () => {
      for (let call = 0; call < 10; call++) await limiter.consume('ann');
    });

    await link.replay(commands);

    expect(await standing()).toMatchObject({ packs: 90, permits: 90 });
  });

  test.each([
    { change: 'a refund', cost: 1, packs: 15 },
    { change: 'an extra cost', cost: 6, packs: 10 },
  ])('applies $change to packs once', async ({ cost, packs }) => {
    const { link, limiter, standing } = await setUp(20, PATIENT);
    const [decision] = await times(2, () => limiter.consume('ann', { cost: 4 }));

    await link.replay(await link.record(() => decision.adjust(cost)));

    expect(await standing()).toMatchObject({ packs });
  });

  test('frees one permit', async () => {
    const { link, limiter, standing } = await setUp(10, PATIENT);
    const [decision] = await times(3, () => limiter.consume('ann'));

    await link.replay(await link.record(() => decision.settle()));

    expect(await standing()).toMatchObject({ permits: 8 });
  });

  test('is allowed by its second reply even if its first run took the last unit and permit', async () => {
    const { redis, link, store, packs } = await setUp(1, PATIENT);
    const rules = { packs, permits: concurrency({ limit: 1 }) };
    const limiter = createLimiter({ name: 'last', store, by: 'user', rules });
    link.stall();
    const call = limiter.consume('ann');
    const command = await link.record(() => until('the command is on its way', link.isHolding));
    expect(await writtenBy([redis], () => link.replay(command))).toHaveLength(1);
    link.restore();

    const decision = await call;

    expect(decision).toMatchObject({ allowed: true, degraded: false });
    await decision.adjust(0);
    await decision.settle();
    expect(remaining(await limiter.peek('ann'))).toEqual({ packs: 1, permits: 1 });
  });
});
