import {
  concurrency,
  ConfigError,
  createLimiter,
  DeniedError,
  loadShedder,
  redisStore,
  slidingWindow,
} from '@headgate/core';
import { describeStores, useRedis } from '../support/stores';
import { until } from '../support/until';
import { HeldLoop } from './held-loop';

let loop: HeldLoop;
beforeEach(() => void (loop = new HeldLoop()));

const perHour = (limit: number) => slidingWindow({ limit, window: '1h' });
const figuresOf = (limiter) => limiter.ruleInfo[0].local.report();
/** A limiter's first calls wait for its overrides before they meet the shedder. */
const untilQueued = (limiter, count: number) =>
  until('calls queue', () => figuresOf(limiter).queued === count);
const many = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

describe('options', () => {
  test.each([
    [{ priority: 'urgent' }, /priority: 'urgent'.*'critical', 'high', 'normal', 'low'/],
    [{ priority: 1 }, /priority: 1/],
    [{ maxWait: 'soon' }, /maxWait/],
    [{ limit: 10 }, /Unknown option "limit"/],
  ])('refuses %j', (options: any, message) => {
    expect(() => loadShedder(options)).toThrow(ConfigError);
    expect(() => loadShedder(options)).toThrow(message);
  });

  test('refuses two in one limiter, a cost that names it, and a block or reset of it', async () => {
    expect(() => createLimiter({ rules: { a: loadShedder(), b: loadShedder() } })).toThrow(/'a' and 'b'/);
    const limiter: any = createLimiter({ rules: { shed: loadShedder(), hourly: perHour(1) } });
    await expect(limiter.consume('a', { cost: { shed: 2 } })).rejects.toThrow(ConfigError);
    await expect(limiter.block('a', '1m', { rules: ['shed'] })).rejects.toThrow(ConfigError);
    await expect(limiter.reset('a', { rules: ['shed'] })).rejects.toThrow(ConfigError);
  });

  test('works alone, with no name, store or subject', async () => {
    const limiter = createLimiter({ rules: { shed: loadShedder() } });
    const status = { shed: { priority: 'normal', shedding: false } };
    expect(await limiter.run({}, (_signal, { rules }) => rules)).toEqual(status);
    expect(await limiter.peek('a')).toMatchObject({ allowed: true, degraded: false, rules: status });
    expect(figuresOf(limiter)).toEqual({ limit: Infinity, running: 0, queued: 0, shedding: false });
  });
});

describeStores((world) => {
  const guarded = (rules = {}, options = {}) => world.limiter({ shed: loop.shedder(), ...rules }, options);

  test('alone in a limiter it needs no name, whatever the store', async () => {
    expect(await guarded({}, { name: undefined }).run('a', () => 'done')).toBe('done');
  });

  test('an unknown priority from a function rejects, and takes nothing', async () => {
    const limiter = world.limiter({ hourly: perHour(5), shed: loadShedder({ priority: ({ as }) => as }) });
    for (const as of ['vip', undefined])
      await expect(limiter.consume({ key: 'a', as })).rejects.toThrow(/result of the priority function/);
    expect((await limiter.peek({ key: 'a', as: 'low' })).remaining).toBe(5);
  });

  test('a shed call has its reason and a spread-out wait, and costs nothing', async () => {
    const limiter = guarded({ hourly: perHour(100) });
    loop.busy();
    const calls = many(10, () => limiter.run('a', () => 'done').catch((error) => error));
    await untilQueued(limiter, 10);
    await loop.stall();
    const shed = (await Promise.all(calls)).filter((result) => result !== 'done');

    expect(shed).toHaveLength(7);
    expect(shed[0]).toBeInstanceOf(DeniedError);
    expect(shed[0].decision).toMatchObject({ reason: 'overload', deniedBy: ['shed'], degraded: false });
    const waits = shed.map(({ decision }) => decision.retryAfterMs);
    expect(new Set(waits).size).toBe(7);
    expect(waits.every((ms) => ms >= 1000 && ms < 5000)).toBe(true);
    expect((await limiter.peek('a')).remaining).toBe(97);
    expect(loop.pending.size).toBe(0);
  });

  test('a place is freed by a later refusal, a throw, a settle and a bad cost', async () => {
    const limiter = guarded({ hourly: perHour(2) });
    await expect(limiter.run('a', () => Promise.reject(new Error('Broken')))).rejects.toThrow('Broken');
    const held = await limiter.consume('a');
    expect(await limiter.consume('a')).toMatchObject({ reason: 'limit', deniedBy: ['hourly'] });
    await expect(limiter.consume('a', { cost: -1 })).rejects.toThrow(ConfigError);
    expect(figuresOf(limiter).running).toBe(1);
    await held.settle();
    expect(figuresOf(limiter).running).toBe(0);
  });

  test('a call that is never settled stops counting', async () => {
    const limiter = guarded();
    await limiter.consume('a');
    loop.time += 5000;
    expect(figuresOf(limiter).running).toBe(0);
  });

  test('a call holds no place while it waits for another rule', async () => {
    const limiter = guarded({ slots: concurrency({ limit: 1 }) });
    const first = await limiter.consume('a');
    const waiting = limiter.consume('a', { wait: '10s' });
    loop.time += 50;
    expect(figuresOf(limiter).running).toBe(1);
    await first.settle();
    const second = await waiting;
    expect(figuresOf(limiter).running).toBe(1);
    await second.settle();
    expect(figuresOf(limiter).running).toBe(0);
  });

  test('a signal takes a call out of the queue', async () => {
    const limiter = guarded({ hourly: perHour(5) });
    const controller = new AbortController();
    loop.busy();
    const call = limiter.consume('a', { signal: controller.signal });
    await untilQueued(limiter, 1);
    controller.abort(new Error('Changed my mind'));

    await expect(call).rejects.toThrow('Changed my mind');
    await expect(limiter.consume('a', { signal: controller.signal })).rejects.toThrow('Changed my mind');
    expect(figuresOf(limiter)).toMatchObject({ queued: 0, running: 0 });
    expect((await limiter.peek('a')).remaining).toBe(5);
  });

  test('closing the store answers the queued calls and stops their work', async () => {
    const limiter = guarded({ hourly: perHour(5) });
    loop.busy();
    const calls = many(2, () => limiter.run('a', (signal) => signal.aborted));
    await untilQueued(limiter, 2);
    await world.store.close();

    expect(await Promise.all(calls)).toEqual([true, true]);
    expect(figuresOf(limiter)).toMatchObject({ queued: 0, running: 0 });
  });

  test('a run inside a run passes a shared shedder once, and runs beside it each pass', async () => {
    const shed = loop.shedder();
    const outer = world.limiter({ shed });
    const inner = world.limiter({ shed, hourly: perHour(5) }, { name: 'inner' });
    const running = await outer.run('a', async () => {
      await Promise.resolve();
      loop.busy();
      return inner.run('a', () => figuresOf(inner).running);
    });
    expect(running).toBeLessThanOrEqual(1);

    const beside = [outer.consume('a'), inner.consume('a')];
    await untilQueued(outer, 2);
    await loop.pass(0);
    await Promise.all(beside);
    expect(figuresOf(outer).running).toBe(2);
  });

  test('a shadow limiter never queues, and takes no place from the one that enforces', async () => {
    const shed = loop.shedder();
    const enforcing = world.limiter({ shed });
    const shadow = world.limiter({ shed }, { shadow: true });
    loop.busy();
    const first = await shadow.consume('a');
    loop.time += 5000;
    const decisions = await Promise.all([first, ...many(20, () => shadow.consume('a'))]);

    expect(decisions.every(({ allowed, retryAfterMs }) => allowed && retryAfterMs === 0)).toBe(true);
    expect(decisions.filter(({ reason }) => reason === 'overload').length).toBeGreaterThan(10);
    expect(figuresOf(enforcing)).toMatchObject({ running: 0, shedding: false });
  });
});

test('the queue is bounded, and a full one drops its lowest priority', async () => {
  const limiter = createLimiter({ rules: { shed: loop.shedder({ priority: ({ as }) => as }) } });
  loop.busy();
  const low = limiter.consume({ as: 'low' });
  for (let call = 0; call < 10_000; call++) void limiter.consume({ as: 'normal' });

  expect((await low).reason).toBe('overload');
  expect(figuresOf(limiter).queued).toBe(10_000);
});

describe('with Redis', () => {
  const redis = useRedis();

  test('calls are shed while it answers nothing, so they never reach it', async () => {
    const store = redisStore(redis.client(), { timeout: '20s' });
    const rules = { hourly: perHour(100), shed: loop.shedder() };
    const limiter = createLimiter({ name: 'api', store, rules });
    await limiter.peek('a'); // A limiter's first call waits for its overrides.
    loop.busy();
    const calls = many(5, () => limiter.consume('a'));
    await untilQueued(limiter, 5);
    await redis.command('CLIENT', 'PAUSE', '60000', 'WRITE');
    await loop.stall();
    const shed = await Promise.all(calls.slice(3));
    await redis.command('CLIENT', 'UNPAUSE');

    expect(shed).toMatchObject(many(2, () => ({ reason: 'overload', degraded: false })));
    expect((await Promise.all(calls)).map(({ allowed }) => allowed)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
    await store.close({ drain: 0 });
  });
});
