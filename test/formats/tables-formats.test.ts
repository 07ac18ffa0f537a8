// version-1-tables.json is what a service under 0.2.0 left while an operator steered it: every table, and the states of
// blocks and circuits that version-1.json lacks. It never changes.
import { circuitBreaker, createLimiter, fixedWindow, redisStore } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { FakeClock, HOUR, MINUTE } from '../support/clock';
import { useRedis } from '../support/stores';
import { SAVED_AT } from './scenario';
import { loadSnapshot } from './snapshot';
import sample from './version-1-tables.json';

const redis = useRedis();
let clock: FakeClock;
let store: ReturnType<typeof redisStore>;
let operator: ReturnType<typeof createOperator>;

beforeEach(async () => {
  await loadSnapshot(redis.client(), sample);
  clock = new FakeClock(SAVED_AT);
  store = redisStore(redis.client(), { now: clock.now, timeout: '20s' });
  operator = createOperator(store);
});
afterEach(() => store.close({ drain: 0 }));

test('the descriptions of limiters open, with every type of rule', async () => {
  const limiters = await operator.limiters();
  const ids = limiters.map(({ id }) => id).sort();
  expect(ids).toEqual(['1:api', '1:compat', '1:login', '1:site', '1:upstream', '1s:api']);
  expect(limiters.find(({ name }) => name === 'site')!.clients).toMatchObject({ ipv6Subnet: 64 });

  const { verdict, rules } = await operator.inspect('1:api', 'ann');
  expect(verdict).toBe('refused');
  expect(Object.fromEntries(rules.map((each) => [each.rule, each]))).toMatchObject({
    plan: { readings: [{ limit: 2, used: 2 }] },
    counter: { readings: [{ limit: 100, used: 2 }] },
    log: { readings: [{ limit: 100, used: 2 }] },
    bucket: { readings: [{ limit: 100, used: 2 }] },
    slots: { readings: [{ limit: 3, used: 0 }] },
    database: { circuit: 'closed' },
    credits: { balance: { remaining: 55 } },
  });
  expect((await operator.inspect('1:compat', 'ann')).rules).toMatchObject([{ readings: [{ used: 5 }] }]);
  expect((await operator.inspect('1:site', '2001:db8::2')).rules).toMatchObject([
    { readings: [{ used: 1 }] },
  ]);
  expect((await operator.inspect('1s:api', 'ann')).verdict).toBe('refused');
});

test('traffic opens for both spans, and takes more calls', async () => {
  const limiter = createLimiter({ name: 'api', store, by: 'user', limit: 9, window: '1h' });
  await limiter.consume('bob');
  await limiter.top('allowed');
  const latest = { at: SAVED_AT, allowed: 9, refused: 5, reasons: { limit: 4, blocked: 1 }, degraded: 0 };
  const busy = async (span) =>
    (await operator.traffic('1:api', span)).points.filter(({ allowed }) => allowed);
  expect(await busy('5m')).toEqual([latest]);
  expect(await busy('1h')).toMatchObject([{ at: SAVED_AT - 10 * MINUTE, allowed: 1 }, latest]);
});

test('top subjects open, with a ban and the fingerprint of a credential', async () => {
  const refused = await operator.top('1:api', 'refused');
  expect(refused).toHaveLength(3);
  expect(refused).toEqual(
    expect.arrayContaining([
      { rule: 'plan', subject: { user: 'ann' }, calls: 3 },
      { rule: 'plan', subject: { user: 'sk_l…x7x7#lv4zPNADgAsGbS1-jU4InJ' }, calls: 1 },
      { rule: expect.any(String), subject: { user: 'mallory' }, calls: 1, isBanned: true },
    ]),
  );
  expect(await operator.top('1:api', 'allowed')).toContainEqual({
    rule: 'plan',
    subject: { user: 'Zoë' },
    calls: 4,
  });
});

test("a process's report and the secret open", async () => {
  expect(await operator.processes()).toContainEqual(
    expect.objectContaining({
      host: 'web-1',
      state: 'busy',
      guards: [{ limiter: '1:api', rule: 'load', figures: { running: 0, queued: 0, shedding: false } }],
    }),
  );
});

test("the history opens with an operator's actions, and a shadow limiter keeps its own overrides", async () => {
  expect(await operator.history()).toMatchObject([
    { action: 'import', ledger: 'credits', imported: 3, skipped: 1 },
    { action: 'revoke', account: 'ann', id: 'unknown' },
    { action: 'grant', account: 'ann', id: 'gift', limit: 7, per: 'total' },
    { action: 'close-circuit', rule: 'up', subject: { key: 'fine' } },
    { action: 'hold-circuit', subject: { key: 'held' }, forMs: 10 * MINUTE },
    { action: 'add-override', limiter: '1s:api' },
    { action: 'add-override', limiter: '1:api' },
  ]);
  expect(await operator.overrides('1s:api')).toMatchObject([{ match: { user: 'bob' }, factor: 4 }]);
});

test('a block that was set by hand opens, and keeps the offences before it', async () => {
  const tries = fixedWindow({ limit: 1, window: '1s', blockFor: ['1m', '1h', '1d'] });
  const login = createLimiter({ name: 'login', store, by: 'user', rules: { tries } });
  for (const user of ['banned', 'intruder'])
    expect(await login.consume(user)).toMatchObject({ reason: 'blocked', retryAfterMs: 5 * MINUTE });
  clock.advance(5 * MINUTE);
  for (const [user, retryAfterMs] of Object.entries({ banned: MINUTE, intruder: HOUR })) {
    await login.consume(user);
    expect(await login.consume(user)).toMatchObject({ retryAfterMs });
  }
});

test('circuits open that count a failure rate, or that an operator has held or closed', async () => {
  const up = circuitBreaker({ by: 'key', failureRate: 0.5, minimumCalls: 4, slowCall: '10s' });
  const upstream = createLimiter({ name: 'upstream', store, rules: { up } });
  expect(await upstream.peek('held')).toMatchObject({ reason: 'circuit-open', retryAfterMs: 10 * MINUTE });
  for (const key of ['fine', 'shaky']) await (await upstream.consume(key)).settle('failure');
  expect((await upstream.peek('fine')).rules.up.state).toBe('closed');
  expect((await upstream.peek('shaky')).rules.up.state).toBe('open');
});
