// Runs the released core beside the present one on one Redis, as during a deploy. Each test runs both ways round.
import { exported, startRun, usage } from '../conformance/packs/support';
import { DAY, FakeClock, HOUR, MINUTE, SECOND, START } from '../support/clock';
import { useRedis } from '../support/stores';
import { dailyRules } from './daily-rules';
import { PRESENT, RELEASED } from './versions';

const redis = useRedis();
const stores = [];
afterEach(() => Promise.all(stores.splice(0).map((store) => store.close({ drain: 0 }))));

const RATE_RULES = {
  fixedWindow: (core, more = {}) => core.fixedWindow({ limit: 10, window: '1h', ...more }),
  'an aligned fixedWindow': (core, more = {}) =>
    core.fixedWindow({ limit: 10, window: '1h', align: 'clock', ...more }),
  slidingCounter: (core, more = {}) => core.slidingCounter({ limit: 10, window: '1h', ...more }),
  slidingWindow: (core, more = {}) => core.slidingWindow({ limit: 10, window: '1h', ...more }),
  tokenBucket: (core, more = {}) => core.tokenBucket({ capacity: 10, refill: 10, per: '1h', ...more }),
};
const ANNIVERSARY = { id: 'plan', limit: 100, per: 'month', startsAt: Date.parse('2023-12-20') };

describe.each([
  ['0.2.0, then the present code', [RELEASED, PRESENT]],
  ['the present code, then 0.2.0', [PRESENT, RELEASED]],
])('%s', (_order, cores) => {
  let clock: FakeClock;
  beforeEach(() => void (clock = new FakeClock()));

  /** Runs the same program under each version, with a connection of its own. */
  function both(program: (core: any, store: any) => any): any[] {
    return cores.map((core) => {
      const store = core.redisStore(redis.url(), { timeout: '20s', now: clock.now });
      stores.push(store);
      return program(core, store);
    });
  }

  const limiters = (rules: (core: any) => object, options = {}) =>
    both((core, store) => core.createLimiter({ name: 'api', store, rules: rules(core), ...options }));

  describe.each(Object.entries(RATE_RULES))('%s', (_name, rule) => {
    test('has one count, which either side can refund and reset', async () => {
      const [one, two] = limiters((core) => ({ rate: rule(core) }));
      const decision = await one.consume('a', { cost: 6 });
      expect(await two.consume('a', { cost: 3 })).toMatchObject({ remaining: 1, degraded: false });
      expect(await two.consume('a', { cost: 2 })).toMatchObject({ reason: 'limit' });
      await decision.adjust(2);
      expect((await two.peek('a')).remaining).toBe(5);
      await two.reset('a');
      await two.consume('a', { cost: 4 });
      await decision.adjust(0);
      expect((await one.peek('a')).remaining).toBe(6);
      clock.advance(2 * HOUR);
      expect((await one.consume('a')).remaining).toBe(9);
    });

    test('has one ladder of blocks', async () => {
      const [one, two] = limiters((core) => ({ rate: rule(core, { blockFor: ['3h', '1d'] }) }));
      for (const [offender, witness, retryAfterMs] of [
        [one, two, 3 * HOUR],
        [two, one, DAY],
      ]) {
        await offender.consume('a', { cost: 10 });
        await offender.consume('a');
        expect(await witness.consume('a')).toMatchObject({ reason: 'blocked', retryAfterMs });
        clock.advance(retryAfterMs);
      }
      await one.block('b', '5m');
      expect(await two.peek('b')).toMatchObject({ reason: 'blocked', retryAfterMs: 5 * MINUTE });
      await two.reset('b');
      expect((await one.consume('b')).allowed).toBe(true);
    });
  });

  test('a long log is shared, down to its oldest hit', async () => {
    const sides = limiters((core) => ({ log: core.slidingWindow({ limit: 300, window: '1h' }) }));
    const decisions = [];
    for (let hit = 0; hit < 300; hit++) {
      decisions.push(await sides[hit % 2].consume('a'));
      clock.advance(SECOND);
    }
    await decisions[0].adjust(0);
    expect(await sides[1].peek('a', { cost: 3 })).toMatchObject({
      remaining: 1,
      retryAfterMs: 3302 * SECOND,
    });
  });

  test('subjects have the same keys, and a rule that only one side has keeps its count', async () => {
    const subject = { user: `{é}${'x'.repeat(100)}`, route: 'GET /a' };
    const [one, two] = both((core, store) => {
      const rules = {
        pair: core.fixedWindow({ limit: 10, window: '1h' }),
        all: core.fixedWindow({ limit: 10, window: '1h', by: [] }),
        ...(core === cores[0] && { extra: core.slidingWindow({ limit: 10, window: '1h' }) }),
      };
      return core.createLimiter({ name: 'the {api}', store, by: ['user', 'route'], rules });
    });
    await one.consume(subject);
    await two.consume(subject);
    expect((await one.peek(subject)).rules).toMatchObject({
      pair: { remaining: 8 },
      all: { remaining: 8 },
      extra: { remaining: 9 },
    });
  });

  test('permits are shared until they are released, or their lease ends', async () => {
    const [one, two] = limiters((core) => ({ slots: core.concurrency({ limit: 3, lease: '10m' }) }));
    const heavy = await one.consume('a', { cost: { slots: 2 } });
    expect((await two.consume('a')).remaining).toBe(0);
    expect((await two.consume('a')).reason).toBe('concurrency');
    await heavy.settle();
    expect((await two.peek('a')).remaining).toBe(2);
    clock.advance(10 * MINUTE);
    expect((await one.peek('a')).remaining).toBe(3);
  });

  test('a circuit opens, is probed and closes by the calls of both, and can be held open', async () => {
    const [one, two] = limiters((core) => ({ up: core.circuitBreaker({ failures: 2, probes: 2 }) }));
    for (const side of [one, two]) await (await side.consume({})).settle('failure');
    expect(await one.consume({})).toMatchObject({ reason: 'circuit-open', retryAfterMs: 30 * SECOND });
    clock.advance(30 * SECOND);
    const probes = [await one.consume({}), await two.consume({})];
    expect(await one.peek({})).toMatchObject({ allowed: false, rules: { up: { state: 'half-open' } } });
    for (const probe of probes) await probe.settle();
    expect((await one.peek({})).rules.up.state).toBe('closed');
    await one.block({}, '1h', { rules: ['up'] });
    expect(await two.peek({})).toMatchObject({ reason: 'circuit-open', retryAfterMs: HOUR });
    await two.reset({}, { rules: ['up'] });
    expect((await one.peek({})).allowed).toBe(true);
  });

  describe('packs', () => {
    function ledgers(options = {}) {
      const events = [];
      const sides = both((core, store) => {
        const credits = core.quotaPacks({
          name: 'credits',
          store,
          by: 'key',
          ...core.NOT_SECRET,
          thresholds: [0.8],
          ...options,
        });
        credits.on('threshold', ({ id }) => events.push(id));
        const limiter = core.createLimiter({ name: 'api', store, rules: { credits } });
        async function spend(cost: number, account = 'a') {
          const decision = await limiter.consume(account, { cost });
          expect(decision).toMatchObject({ allowed: true, degraded: false });
          return decision;
        }
        return { credits, limiter, spend };
      });
      return [...sides, events];
    }

    test('each sees what the other grants, spends, refunds and revokes', async () => {
      const [one, two] = ledgers({ free: { limit: 10, per: 'week' } });
      await one.credits.grant('a', { ...ANNIVERSARY, priority: 1 });
      await two.credits.grant('a', { id: 'top-up', limit: 50, per: 'total' });
      await one.credits.grant('a', { id: 'gone', limit: 1, per: 'total', expiresAt: START + HOUR });
      await two.credits.revoke('a', 'gone');
      await one.spend(30);
      await (await two.spend(40)).adjust(35);
      for (const { credits } of [one, two]) {
        expect(await usage(credits)).toEqual({ free: 10, 'top-up': 50, plan: 5 });
        for (const id of ['top-up', 'gone', 'plan'])
          expect(await credits.grant('a', { id, limit: 1, per: 'day' })).toBe(false);
      }
    });

    test.each([
      ['an anniversary', ANNIVERSARY, '2024-01-21', '2024-02-20'],
      ['a start and the calendar', { ...ANNIVERSARY, renews: 'calendar' }, '2024-02-02', '2024-03-01'],
      ['a week', { per: 'week' }, '2024-01-23', '2024-01-29'],
      ['a year', { per: 'year' }, '2025-01-02', '2026-01-01'],
      ['a zone', { per: 'day', timeZone: 'Asia/Tokyo' }, '2024-01-10T16:00Z', '2024-01-11T15:00Z'],
    ])(
      'a pack with %s is renewed on time by the side that did not grant it',
      async (_name, terms, time, end) => {
        const [one, two] = ledgers();
        await one.credits.grant('a', { id: 'plan', limit: 100, ...terms });
        await one.spend(100);
        clock.set(time);
        const decision = await two.spend(60);
        expect((await one.spend(1)).resetMs).toBe(Date.parse(end) - clock.now());
        await decision.adjust(40);
        expect(await usage(one.credits)).toEqual({ plan: 41 });
        clock.set(end);
        expect(await usage(one.credits)).toEqual({ plan: 0 });
      },
    );

    test('reservations stay open across the calls of the other side, which returns those that lapse', async () => {
      const [one, two] = ledgers();
      await one.credits.grant('a', { id: 'p', limit: 100, per: 'total' });
      const kept = await startRun(one.limiter, 10);
      const failed = await startRun(one.limiter, 20);
      await startRun(one.limiter, 5);
      const other = await startRun(two.limiter, 7);
      expect(await usage(two.credits)).toEqual({ p: 42 });
      expect(await exported(two.credits)).toMatchObject([{ packs: [{ used: 0 }] }]);
      await other.succeed();
      await kept.succeed();
      await failed.fail();
      expect(await usage(two.credits)).toEqual({ p: 22 });
      clock.advance(30 * SECOND);
      expect(await usage(two.credits)).toEqual({ p: 17 });
    });

    test("a refund follows the other side's change of plan, and its payment of a debt", async () => {
      const [one, two] = ledgers();
      await one.credits.grant('a', { id: 'basic', limit: 10, per: 'total' });
      const early = await one.spend(5);
      await two.credits.grant('a', { id: 'pro', limit: 100, per: 'total', replaces: 'basic' });
      await early.adjust(1);
      const late = await one.spend(1);
      await late.adjust(129);
      await two.credits.grant('a', { id: 'top-up', limit: 20, per: 'total' });
      expect(await usage(two.credits)).toEqual({ pro: 100, 'top-up': 20, owed: 10 });
      await late.adjust(104);
      expect(await usage(two.credits)).toEqual({ pro: 100, 'top-up': 5 });
    });

    test('a threshold is announced once in each period', async () => {
      const [one, two, events] = ledgers({ free: { limit: 10, per: 'day' } });
      await one.credits.grant('a', { id: 'daily', limit: 10, per: 'day', priority: 1 });
      for (let day = 0; day < 2; day++) {
        for (const side of [one, two, two, one]) await side.spend(side === one ? 8 : 1);
        await two.spend(1);
        expect(events.splice(0)).toEqual(['free', 'daily']);
        clock.advance(DAY);
      }
    });

    test('a spent pack that one side has archived keeps its priority when the other refunds it', async () => {
      const [one, two] = ledgers();
      await one.credits.grant('a', { id: 'z-first', limit: 1, per: 'total', priority: -5 });
      const decision = await two.spend(1);
      for (let id = 0; id < 17; id++) await one.credits.grant('a', { id, limit: 1, per: 'total' });
      expect(await usage(two.credits)).not.toHaveProperty('z-first');
      await decision.adjust(0);
      expect((await one.credits.balance('a')).packs[0]).toMatchObject({ id: 'z-first', used: 0 });
    });

    describe('new terms', () => {
      function bySide() {
        const sides = ledgers();
        return { present: sides[cores.indexOf(PRESENT)], released: sides[cores.indexOf(RELEASED)] };
      }

      test('0.2.0 spends carried units, and what it fails to carry at a renewal is made up for', async () => {
        const { present, released } = bySide();
        const left = async () => (await present.credits.balance('a')).remaining;
        await present.credits.grant('a', { id: 'plan', limit: 100, per: 'day', rollover: 500 });
        await present.spend(30);
        clock.advance(2 * DAY);
        await released.spend(10);
        await released.credits.grant('a', { id: 'other', limit: 0, per: 'week' });
        expect(await left()).toBe(260);
        await released.spend(250);
        clock.advance(DAY);
        expect(await left()).toBe(110);
        await released.credits.revoke('a', 'plan');
        expect(await left()).toBe(0);
      });

      test('0.2.0 spends a pack without a ceiling last, and renews a day pack at its time of day', async () => {
        const { present, released } = bySide();
        await present.credits.grant('a', { id: 'metered', limit: Infinity, per: 'month' });
        const startsAt = START - 15 * HOUR;
        await present.credits.grant('a', {
          id: 'day',
          limit: 5,
          per: 'day',
          startsAt,
          renews: 'anniversary',
        });
        await released.spend(1e12);
        clock.advance(9 * HOUR);
        await released.spend(2);
        expect((await present.credits.balance('a')).packs).toMatchObject([
          { id: 'day', used: 2, resetsAt: START + 33 * HOUR },
          { id: 'metered', used: 1e12 - 5, limit: Infinity },
        ]);
      });

      test('0.2.0 reserves on an account that was erased under an open call', async () => {
        const { present, released } = bySide();
        await present.credits.grant('a', { id: 'p', limit: 100, per: 'total' });
        await startRun(present.limiter, 10);
        await present.credits.forget('a');
        await released.credits.grant('a', { id: 'q', limit: 100, per: 'total' });
        await (await startRun(released.limiter, 20)).succeed();
        await released.credits.balance('a');
        clock.advance(HOUR);
        expect(await usage(released.credits)).toEqual({ q: 20 });
      });
    });

    test('a large account that one side has imported opens on the other', async () => {
      const [one, two] = ledgers();
      const ids = Array.from({ length: 600 }, (_, at) => `${1000 + at}`);
      const packs = ids.map((id, at) => ({ id, limit: 5, per: 'total', used: at && 5, priority: 2 }));
      const record = {
        version: 1,
        account: 'a',
        owed: 0,
        packs,
        free: [],
        endedIds: ids.map((id) => `x${id}`),
      };
      await one.credits.import([record]);
      expect(await two.credits.import([record])).toEqual({ imported: 0, skipped: 1 });
      expect(await exported(two.credits)).toMatchObject([record]);
      expect((await two.spend(1)).remaining).toBe(4);
    });

    test("each restores the other's export, and erases the other's account", async () => {
      const [one, two] = ledgers({ free: { limit: 10, per: 'day' } });
      await one.credits.grant('Zoë', { ...ANNIVERSARY, priority: 2, timeZone: 'Europe/Berlin' });
      await one.credits.grant('Zoë', { id: 'refunded', limit: 1, per: 'total' });
      await one.credits.revoke('Zoë', 'refunded');
      await (await one.spend(1, 'Zoë')).adjust(115);
      const records = await exported(one.credits);
      expect(await exported(two.credits)).toEqual(records);
      expect(await two.credits.forget('Zoë')).toBe(true);
      expect(await two.credits.import(records)).toEqual({ imported: 1, skipped: 0 });
      expect(await usage(one.credits, 'Zoë')).toEqual({ free: 10, plan: 100, owed: 5 });
      expect(await exported(one.credits)).toEqual(records);
    });
  });

  describe('overrides', () => {
    const open = () => limiters((core) => ({ rate: RATE_RULES.fixedWindow(core) }), { by: 'user' });
    const ANN = { user: 'ann', ip: '198.51.100.7' };

    test.each([
      [{ user: 'ann' }, { factor: 3 }, { allowed: true, limit: 30, remaining: 15 }],
      [{}, { limits: { rate: 50 } }, { allowed: true, limit: 50, remaining: 35 }],
      [{ user: 'ann' }, { exempt: true, rules: ['rate'] }, { allowed: true }],
      [{ user: 'ann' }, { enforce: false }, { allowed: true, limit: 10 }],
      [{ ip: '198.51.100.0/24' }, { block: true }, { reason: 'blocked' }],
    ])(
      '%j with %j is followed within 2 s, and can be removed, by the other side',
      async (match, effect, result) => {
        const [one, two] = open();
        await two.consume('bob');
        const { id } = await one.override(match, { ...effect, note: 'launch day' });
        clock.advance(2 * SECOND);
        expect(await two.consume(ANN, { cost: 15 })).toMatchObject({ ...result, override: id });
        expect(await two.overrides()).toMatchObject([{ id, match, ...effect, note: 'launch day' }]);
        expect(await two.removeOverride(id)).toBe(true);
        clock.advance(2 * SECOND);
        expect(await one.consume(ANN, { cost: 15 })).toMatchObject({ reason: 'cost', limit: 10 });
      },
    );

    test('one that has a duration ends on both sides', async () => {
      const [one, two] = open();
      await one.override({ user: 'ann' }, { block: true, for: '1h' });
      expect(await two.consume(ANN)).toMatchObject({ reason: 'blocked', retryAfterMs: HOUR });
      clock.advance(HOUR);
      for (const side of [two, one]) expect((await side.consume(ANN)).allowed).toBe(true);
    });

    test('a factor covers the same rules on both sides, as the side that added it chose', async () => {
      const sides = limiters((core) => ({
        own: RATE_RULES.fixedWindow(core),
        all: RATE_RULES.fixedWindow(core, { by: [] }),
      }));
      await sides[0].override({ key: 'a' }, { factor: 2 });
      const limits = { own: { limit: 20 }, all: { limit: cores[0] === RELEASED ? 20 : 10 } };
      for (const side of sides) expect((await side.peek('a')).rules).toMatchObject(limits);
    });

    test('a ban that the present code repeats stays one, which either side can remove', async () => {
      const sides = open();
      const { id } = await sides[0].override({ user: 'ann' }, { block: true, for: '1h' });
      await sides[1].overrides();
      const present = sides[cores.indexOf(PRESENT)];
      await present.override({ user: 'ann' }, { block: true, for: '2h' });
      for (const side of sides)
        expect(await side.overrides()).toMatchObject([{ id, expiresAt: START + 2 * HOUR }]);
      expect(await sides[1].removeOverride(id)).toBe(true);
      await present.override({ user: 'ann' }, { block: true, for: '1m' });
      expect(await sides[0].overrides()).toMatchObject([{ expiresAt: START + MINUTE }]);
    });

    test('a bucket that a slowed call has charged holds for the others on both sides', async () => {
      const sides = limiters((core) => ({ rate: RATE_RULES.tokenBucket(core) }));
      const present = sides[cores.indexOf(PRESENT)];
      await present.override({ plan: 'free' }, { factor: 0.5 });
      await present.consume({ key: 'a', plan: 'free' }, { cost: 4 });
      clock.advance(12 * MINUTE);
      await present.consume({ key: 'a', plan: 'free' });
      expect((await sides[0].consume('a')).remaining).toBe(6);
      expect((await sides[1].consume('a')).remaining).toBe(5);
    });

    test('a bucket whose refill is a function holds on both sides', async () => {
      const sides = limiters((core) => ({
        rate: core.tokenBucket({ capacity: 10, refill: () => 1, per: '1m' }),
      }));
      const remaining = [];
      for (const side of [...sides, ...sides]) {
        remaining.push((await side.consume('a', { cost: 3 })).remaining);
        clock.advance(MINUTE);
      }
      expect(remaining).toEqual([7, 5, 3, 1]);
    });
  });

  describe('operators', () => {
    function open() {
      return both((core, store) => {
        const rules = {
          plan: core.fixedWindow({ limit: ({ plan }) => (plan === 'pro' ? 20 : 2), window: '1h' }),
          counter: RATE_RULES.slidingCounter(core),
          log: RATE_RULES.slidingWindow(core, { blockFor: '1m' }),
          bucket: RATE_RULES.tokenBucket(core),
          slots: core.concurrency({ limit: 3 }),
          database: core.circuitBreaker({ by: [] }),
          credits: core.quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 50, per: 'day' } }),
          load: core.loadShedder(),
        };
        const limiter = core.createLimiter({ name: 'api', store, by: 'user', rules });
        async function call(times: number, user: string) {
          while (times-- > 0) await limiter.run({ user, plan: 'free' }, () => {}).catch(() => {});
          // Asking for the top subjects publishes this process's traffic.
          await limiter.top('refused');
        }
        return { limiter, call, operator: core.createOperator(store) };
      });
    }

    test('read the traffic, the top subjects and the processes of both sides', async () => {
      const [one, two] = open();
      await one.call(3, 'ann');
      await two.call(2, 'ann');
      await two.call(3, 'Zoë');
      for (const { operator } of [one, two]) {
        for (const span of ['5m', '1h']) {
          const { points } = await operator.traffic('1:api', span);
          expect(points.at(-1)).toMatchObject({ at: START, allowed: 4, refused: 4, reasons: { limit: 4 } });
        }
        expect(await operator.top('1:api', 'refused')).toMatchObject([
          { rule: 'plan', subject: { user: 'ann' }, calls: 3 },
          { rule: 'plan', subject: { user: 'Zoë' }, calls: 1 },
        ]);
        const report = { guards: [{ limiter: '1:api', rule: 'load', figures: { shedding: false } }] };
        expect(await operator.processes()).toMatchObject([report, report]);
      }
    });

    test('inspect and steer a limiter that only the other side has published', async () => {
      const [one] = open();
      const [, operator] = both((core, store) => core.createOperator(store));
      await one.call(3, 'ann');
      const { verdict, rules } = await operator.inspect('1:api', 'ann');
      const rule = (name: string) => rules.find((each) => each.rule === name);
      expect(verdict).toBe('refused');
      for (const name of ['plan', 'counter', 'log', 'bucket'])
        expect(rule(name).readings).toMatchObject([{ used: 2 }]);
      expect(rule('slots').readings).toMatchObject([{ limit: 3, used: 0 }]);
      expect([rule('database').circuit, rule('credits').balance.remaining]).toEqual(['closed', 48]);

      await operator.reset('1:api', 'ann');
      await operator.grant('credits', 'ann', { id: 'gift', limit: 7, per: 'total' });
      await operator.override('1:api', { user: 'ann' }, { factor: 2 });
      await operator.holdCircuit('1:api', { rule: 'database', subject: {} }, '1m');
      clock.advance(2 * SECOND);
      expect((await one.limiter.peek({ user: 'ann', plan: 'free' })).rules).toMatchObject({
        plan: { remaining: 4 },
        credits: { remaining: 55 },
        database: { state: 'open' },
      });
      const history = await one.operator.history();
      expect(history.map(({ action }) => action)).toEqual(['hold-circuit', 'add-override', 'grant', 'reset']);
    });
  });
});

test('0.2.0 writes to a record that has allotments out, and both sides keep an exact count', async () => {
  const limit = 1e6;
  const [present, released] = [PRESENT, RELEASED].map((core) => {
    const store = core.redisStore(redis.url(), { timeout: '20s' });
    stores.push(store);
    return core.createLimiter({ name: 'api', store, rules: dailyRules(core, limit) });
  });
  let [calls, allotted] = [0, 0];
  present.on('decision', (_decision, _subject, elapsedMs) => (allotted += Number(elapsedMs === 0)));

  while (allotted < 2000) {
    const limiter = ++calls % 50 === 0 ? released : present;
    expect(await limiter.consume('a')).toMatchObject({ allowed: true, degraded: false });
  }

  const left = { remaining: limit - calls };
  for (const limiter of [present, released])
    expect((await limiter.peek('a')).rules).toMatchObject({
      fixed: left,
      log: left,
      counter: left,
      bucket: left,
    });
});
