import { circuitBreaker, createLimiter, fixedWindow, loadShedder } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { burst } from '../conformance/helpers';
import { MINUTE, SECOND, START } from '../support/clock';
import { describeStores } from '../support/stores';

const hourly = (limit: any, options = {}) => fixedWindow({ limit, window: '1h', ...options });

describeStores((world) => {
  test('top adds up the processes, for five minutes', async () => {
    const [one, two] = [0, 1].map(() =>
      world.limiter({ rate: hourly(3), breaker: circuitBreaker() }, { store: world.peer() }),
    );
    await burst(one, 5, 'a');
    await burst(one, 4, 'b');
    await one.top('allowed');
    world.clock.advance(4 * MINUTE);
    await burst(two, 6, 'b');
    await burst(two, 1, 'c');

    const rows = (...counts: [string, number][]) =>
      counts.map(([key, calls]) => ({ rule: 'rate', subject: { key }, calls }));
    expect(await two.top('refused')).toEqual(rows(['b', 7], ['a', 2]));
    expect(await one.top('allowed')).toEqual(rows(['a', 3], ['b', 3], ['c', 1]));
    world.clock.advance(MINUTE);
    expect(await one.top('refused')).toEqual(rows(['b', 6]));
    await expect(one.top('denied' as any)).rejects.toThrow("Use one of: 'refused', 'allowed'");
  });

  test('calls keep their own time, however long they wait to be published', async () => {
    const limiter = world.limiter({ rate: hourly(2) });
    await burst(limiter, 3, 'a');
    await limiter.peek('a');
    world.clock.advance(10 * MINUTE + 7 * SECOND);
    await limiter.consume('b');

    const operator = createOperator(world.store);
    const busy = async (span: '5m' | '1h') =>
      (await operator.traffic('1:api', span)).points.filter(({ allowed }) => allowed > 0);
    expect(await busy('1h')).toEqual([
      { at: START, allowed: 2, refused: 1, reasons: { limit: 1 }, degraded: 0 },
      { at: START + 10 * MINUTE, allowed: 1, refused: 0, reasons: {}, degraded: 0 },
    ]);
    expect(await busy('5m')).toMatchObject([{ at: START + 10 * MINUTE + 5 * SECOND, allowed: 1 }]);
    expect(await limiter.top('refused')).toEqual([]);
    world.clock.advance(50 * MINUTE);
    await limiter.consume('b');
    expect((await busy('1h')).map(({ at, allowed }) => [at - START, allowed])).toEqual([
      [10 * MINUTE, 1],
      [60 * MINUTE, 1],
    ]);
  });

  test('a subject with 4% of the calls stands out among 40,000 others, and the totals stay exact', async () => {
    const limiter = world.limiter({ rate: hourly(1e6) });
    for (let round = 0; round < 40; round++) {
      const keys = Array.from({ length: 1000 }, (_, i) => (i % 25 === 0 ? 'heavy' : `${round}.${i}`));
      await Promise.all(keys.map((key) => limiter.consume(key)));
      if (round % 4 === 3) world.clock.advance(2 * SECOND);
    }
    const top = await limiter.top('allowed');
    expect(top).toHaveLength(20);
    expect(top[0].subject).toEqual({ key: 'heavy' });
    expect(top[0].calls).toBeGreaterThan(600);
    expect(top[0].calls).toBeLessThan(3200);
    const { points } = await createOperator(world.store).traffic('1:api', '1h');
    expect(points.at(-1)!.allowed).toBe(40_000);
  });

  test('under a flood, the counts of subjects are estimates that add up', async () => {
    const limiter = world.limiter({ rate: hourly(0) });
    for (let round = 0; round < 10; round++)
      await Promise.all([burst(limiter, 3000, 'a'), burst(limiter, 1000, 'b')]);
    const [a, b] = await limiter.top('refused');
    expect(Math.abs(a.calls - 30_000)).toBeLessThan(1300);
    expect(Math.abs(a.calls + b.calls - 40_000)).toBeLessThan(64 * 10);
  });

  test('a subject is shown as it was given, unless it is very long', async () => {
    const limiter = world.limiter({ rate: hourly(0, { by: ['user', 'route'] }), all: hourly(0, { by: [] }) });
    await limiter.consume({ user: 'zoë|<b>', route: 'GET /a/*rest' });
    await burst(limiter, 2, { user: 'x7'.repeat(101), route: 'GET /' });
    expect(await limiter.top('refused')).toEqual([
      { rule: 'all', subject: {}, calls: 3 },
      {
        rule: 'rate',
        subject: { user: expect.stringMatching(/^(x7){99}…x7x7#[\w-]{22}$/), route: 'GET /' },
        calls: 2,
      },
      { rule: 'rate', subject: { user: 'zoë|<b>', route: 'GET /a/*rest' }, calls: 1 },
    ]);
  });

  test('a call whose subject is not known is not listed as one', async () => {
    const limiter = world.limiter({ load: loadShedder() }, { by: 'user' });
    await limiter.override({ plan: 'free' }, { block: true });
    for (const subject of [{}, { user: 'ann' }]) await limiter.run(subject, () => {});
    await limiter.consume({ plan: 'free' });
    expect(await limiter.top('allowed')).toEqual([{ rule: 'load', subject: { user: 'ann' }, calls: 1 }]);
    expect(await limiter.top('refused')).toEqual([]);
  });

  test('a limiter says what it is, and a process how its guards are doing', async () => {
    const rules = {
      plan: hourly(({ plan }: any) => (plan === 'pro' ? 20 : 2), { blockFor: '1m', unit: 'tokens' }),
      credits: world.packs({ by: 'user', free: { limit: 5, per: 'day' } }),
      load: loadShedder(),
    };
    const limiter = world.limiter(rules, { by: 'user' });
    world.limiter({ unused: hourly(1) }, { name: 'api', shadow: true });
    for (const plan of ['free', 'pro']) await limiter.run({ user: 'a', plan }, () => {});
    await limiter.top('allowed');

    const operator = createOperator(world.peer());
    const [api, shadow] = await operator.limiters();
    expect(api).toMatchObject({
      id: '1:api',
      name: 'api',
      shadow: false,
      attributes: ['user', 'plan'],
      seenAt: START,
    });
    expect(api.rules).toMatchObject([
      { name: 'load', type: 'shedder', isOverridable: false },
      {
        name: 'plan',
        type: 'fixed-window',
        unit: 'tokens',
        blockFor: [MINUTE],
        isDynamic: true,
        settings: [{ limit: 2 }, { limit: 20 }],
      },
      { name: 'credits', type: 'quota-packs', ledger: 'credits', by: ['user'], isOverridable: false },
    ]);
    expect(shadow).toMatchObject({ id: '1s:api', shadow: true });
    expect(await operator.processes()).toMatchObject([
      { pid: process.pid, guards: [{ limiter: '1:api', rule: 'load', figures: { shedding: false } }] },
    ]);
  });
});

test('a limiter with no name has overrides, and says what top needs', async () => {
  const limiter = createLimiter({ limit: 1, window: '1m' });
  await limiter.override({}, { factor: 2 });
  expect((await limiter.peek('a')).limit).toBe(2);
  await expect(limiter.top('refused')).rejects.toThrow('has a name');
});
