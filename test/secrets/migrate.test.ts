// The released 0.2.0 writes, the present code takes over, and `migrate` must lose and double nothing.
import { createCluster } from 'redis';
import { addDocumentedUser, deniedCommands } from '../faults/support/acl';
import { PRESENT, RELEASED } from '../formats/versions';
import { DAY, FakeClock, HOUR, MINUTE, SECOND } from '../support/clock';
import { startCluster } from '../support/cluster';
import { useRedis } from '../support/stores';
import { API, FINGERPRINT, KEY, keysWith } from './support';

const redis = useRedis();
const stores = [];
let clock: FakeClock;
beforeEach(() => void (clock = new FakeClock()));
const closeStores = () => Promise.all(stores.splice(0).map((store) => store.close({ drain: 0 })));
afterEach(closeStores);

const RATE_RULES = {
  fixedWindow: (core) => core.fixedWindow({ limit: 1000, window: '1h' }),
  'an aligned fixedWindow': (core) => core.fixedWindow({ limit: 1000, window: '1h', align: 'clock' }),
  slidingCounter: (core) => core.slidingCounter({ limit: 1000, window: '1h' }),
  slidingWindow: (core) => core.slidingWindow({ limit: 1000, window: '1h' }),
  tokenBucket: (core) => core.tokenBucket({ capacity: 1000, refill: 10, per: '1h' }),
  'a limit that is a function': (core) => core.slidingWindow({ limit: () => 1000, window: '1h' }),
};
const hourly = (core, options = {}) => core.fixedWindow({ limit: 10, window: '1h', ...options });

function open(core, target: unknown = redis.url()) {
  const store = core.redisStore(target, { timeout: '20s', now: clock.now });
  stores.push(store);
  return store;
}

/** The same limiter under 0.2.0 and under the present code. */
function deploy(rules: (core: any, store: any) => object, options = {}, target?: unknown) {
  const [old, next] = [RELEASED, PRESENT].map((core) => {
    const store = open(core, target);
    return core.createLimiter({ name: 'api', store, by: 'apiKey', rules: rules(core, store), ...options });
  });
  const store = open(PRESENT, target);
  const operator = PRESENT.createOperator(store);
  /** Both have published what they have seen by then. */
  async function migrate(sweepOptions?: object) {
    await old.top('allowed');
    await next.top('allowed');
    return operator.migrate(sweepOptions);
  }
  return { old, next, store, operator, migrate };
}

const remaining = async (limiter, subject: unknown = KEY) => (await limiter.peek(subject)).remaining;
const leaks = (...servers) => keysWith(KEY, ...servers);

describe.each(Object.entries(RATE_RULES))('%s', (_name, rule) => {
  test.each([0, 7, 60])(
    'with a count of %i since the deploy goes on as if nothing had changed',
    async (cost) => {
      const { old, next, migrate } = deploy((core) => ({ rate: rule(core) }));
      const witness = PRESENT.createLimiter({
        name: 'witness',
        store: open(PRESENT),
        rules: { rate: rule(PRESENT) },
      });
      for (const [limiter, used] of [
        [old, 30],
        [old, 20],
        [next, cost],
      ]) {
        clock.advance(10 * MINUTE);
        await Promise.all([limiter.consume(KEY, { cost: used }), witness.consume('a', { cost: used })]);
      }

      expect(await migrate()).toMatchObject({ states: 1, leftLimiters: [] });
      expect(await migrate()).toMatchObject({ states: 0, entries: 0 });

      expect(await leaks(redis)).toEqual([]);
      for (let step = 0; step < 12; step++) {
        expect((await next.peek(KEY)).rules).toEqual((await witness.peek('a')).rules);
        clock.advance(10 * MINUTE);
      }
    },
  );
});

test('a long log keeps the time of each hit, also beside a long new one', async () => {
  const { old, next, migrate } = deploy((core) => ({ log: RATE_RULES.slidingWindow(core) }));
  for (let hit = 0; hit < 400; hit++) {
    await (hit < 250 ? old : next).consume(KEY);
    clock.advance(SECOND);
  }
  await migrate();
  expect([await remaining(next), await leaks(redis)]).toEqual([600, []]);
  clock.advance(HOUR - 300 * SECOND);
  expect(await remaining(next)).toBe(701);
  clock.advance(200 * SECOND);
  expect(await remaining(next)).toBe(850);
});

test('blocks keep their end and their offences, the longer of two stays, and an open circuit stays open', async () => {
  const { old, next, migrate } = deploy((core) => ({
    rate: hourly(core, { blockFor: ['2h', '1d'] }),
    breaker: core.circuitBreaker({ by: 'apiKey' }),
  }));
  const only = (rule) => ({ rules: [rule] });
  await old.consume(KEY, { cost: 10 });
  await old.consume(KEY);
  await next.block(KEY, '5m', only('rate'));
  await old.block('short', '5m', only('rate'));
  await next.block('short', '3h', only('rate'));
  await old.block('broken', '4h', only('breaker'));
  await (await next.consume('broken')).settle('success');

  await migrate();

  expect(await next.peek(KEY)).toMatchObject({ reason: 'blocked', retryAfterMs: 2 * HOUR });
  expect(await next.peek('short')).toMatchObject({ reason: 'blocked', retryAfterMs: 3 * HOUR });
  expect(await next.peek('broken')).toMatchObject({ reason: 'circuit-open', retryAfterMs: 4 * HOUR });
  clock.advance(2 * HOUR);
  await next.consume(KEY, { cost: 10 });
  await next.consume(KEY);
  expect((await next.peek(KEY)).retryAfterMs).toBe(DAY);
});

test('a secret among several attributes is moved, and a count of the same text under another attribute is not', async () => {
  const { old, next, migrate } = deploy((core) => ({
    pair: hourly(core, { by: ['apiKey', 'route'] }),
    users: hourly(core, { by: 'user' }),
    keys: hourly(core),
  }));
  const subjects = ['GET /a', 'GET /é', `GET /${'long'.repeat(12)}`].map((route) => ({
    apiKey: KEY,
    route,
    user: KEY,
  }));
  for (const subject of subjects) await old.consume(subject, { cost: 2 });
  await migrate();
  for (const subject of subjects) {
    expect((await next.peek(subject)).rules).toMatchObject({
      pair: { remaining: 8 },
      users: { remaining: 4 },
      keys: { remaining: 4 },
    });
  }
});

describe('a secret among attributes that 0.2.0 shortened to one hash', () => {
  const route = `POST /${'long'.repeat(8)}`;
  const [counted, blocked] = ['a', 'b'].map((end) => ({ apiKey: `${KEY}-${end}`, route }));

  async function upgrade(quietMs: number) {
    const deployed = deploy((core) => ({ pair: hourly(core, { by: ['apiKey', 'route'] }) }));
    await deployed.old.consume(counted, { cost: 3 });
    await deployed.old.block(blocked, '1d');
    await deployed.old.top('allowed');
    clock.advance(quietMs);
    // Later calls take the places of these in the lists.
    if (quietMs > 0) await deployed.old.consume({ apiKey: 'other', route });
    await deployed.migrate();
    return deployed;
  }

  test('keeps its count and its block, though no list names it', async () => {
    const { next, operator } = await upgrade(10 * MINUTE);
    expect(await remaining(next, counted)).toBe(7);
    expect((await next.peek(blocked)).reason).toBe('blocked');
    expect(await leaks(redis)).toEqual([]);

    const byFingerprint = await operator.conceal(blocked);
    expect(await operator.inspect(API, byFingerprint)).toMatchObject({
      verdict: 'unknown',
      rules: [{ unread: 'fingerprint' }],
    });
    await expect(operator.reset(API, byFingerprint)).rejects.toThrow('Give the whole value');
    expect((await operator.inspect(API, blocked)).reason).toBe('blocked');
    await operator.reset(API, blocked);
    expect(await remaining(next, blocked)).toBe(10);
  });

  test('is read, reset and erased by its fingerprint while a list names it', async () => {
    const { next, operator } = await upgrade(0);
    const [{ subject }] = await next.top('allowed');
    expect((await operator.inspect(API, subject)).rules[0].readings).toMatchObject([{ used: 3 }]);
    await operator.erase({ apiKey: subject.apiKey });
    expect(await remaining(next, counted)).toBe(10);

    await next.block(counted, '1d');
    clock.advance(HOUR);
    expect((await operator.inspect(API, subject.apiKey)).related).toMatchObject([
      { subject, blockedMs: 23 * HOUR },
    ]);
    await operator.reset(API, subject);
    expect([await remaining(next, counted), await leaks(redis)]).toEqual([10, []]);
  });
});

test('a ban holds before and after, and no table or running process keeps the value', async () => {
  const { old, next, operator, migrate } = deploy((core) => ({ rate: hourly(core) }));
  const long = KEY.repeat(3);
  for (const apiKey of [KEY, long]) await old.consume(apiKey);
  await old.top('allowed');
  clock.advance(HOUR / 2);
  const ban = await old.override({ apiKey: KEY }, { block: true, for: '1d', note: `${KEY} leaked` });
  await old.removeOverride((await old.override({ apiKey: long }, { factor: 2 })).id);
  await RELEASED.createOperator(open(RELEASED)).reset(API, { apiKey: long });
  await next.overrides();
  expect(await next.consume(KEY)).toMatchObject({ reason: 'blocked', override: ban.id });

  await migrate();

  const [listed] = await next.overrides();
  expect(listed).toMatchObject({
    ...ban,
    match: { apiKey: FINGERPRINT },
    note: `${listed.match.apiKey} leaked`,
  });
  expect(await next.consume(KEY)).toMatchObject({ reason: 'blocked', override: ban.id });
  await next.removeOverride(ban.id);
  expect((await operator.history()).map(({ action }) => action)).toEqual(
    'remove-override migrate reset remove-override add-override add-override'.split(' '),
  );
  expect(await keysWith('sk_l', redis)).toEqual([]);
});

test.each([
  [false, 10, {}],
  [true, 0, { credits: 1 }],
])('no pack is touched in a ledger with secret: %s', async (secret, spendable, leftAccounts) => {
  const ledgers = [];
  const { next, migrate } = deploy((core, store) => {
    ledgers.push(
      core.quotaPacks({ name: 'credits', store, by: 'apiKey', ...(core === PRESENT && { secret }) }),
    );
    return { packs: ledgers.at(-1) };
  });
  const [long, pack] = ['x'.repeat(70), { id: 'paid', limit: 10, per: 'total' }];
  for (const account of [KEY, long]) await ledgers[0].grant(account, pack);

  expect(await migrate()).toMatchObject({ leftAccounts });

  expect([await remaining(next), await remaining(next, long)]).toEqual([spendable, 10]);
  expect((await ledgers[0].balance(KEY)).remaining).toBe(10);
  expect(await keysWith(long, redis)).toHaveLength(secret ? 0 : 1);
});

test('an attribute that is made secret later leaves the keys and the list of blocks', async () => {
  const [before, after] = [undefined, ['email']].map((secret) => {
    const rules = { pair: hourly(PRESENT, { by: ['email', 'org'] }) };
    return PRESENT.createLimiter({ name: 'api', store: open(PRESENT), rules, secret });
  });
  const subject = { email: 'bob@example.com', org: 'acme' };
  await before.block(subject, '1h');
  await before.top('allowed');
  clock.advance(MINUTE);
  await after.top('allowed');
  const operator = PRESENT.createOperator(open(PRESENT));

  await operator.migrate();

  expect(await keysWith(subject.email, redis)).toEqual([]);
  expect(await after.peek(subject)).toMatchObject({ reason: 'blocked', retryAfterMs: 59 * MINUTE });
  expect((await operator.inspect(API, { email: subject.email })).related).toHaveLength(1);
});

test('a limiter that only 0.2.0 has published is left as it is', async () => {
  const old = RELEASED.createLimiter({
    name: 'api',
    store: open(RELEASED),
    by: 'apiKey',
    limit: 10,
    window: '1h',
  });
  await old.consume(KEY);
  await old.override({ apiKey: KEY }, { factor: 2 });
  await old.top('allowed');
  expect(await PRESENT.createOperator(open(PRESENT)).migrate()).toEqual({
    states: 0,
    entries: 0,
    leftLimiters: [API],
    leftAccounts: {},
  });
  expect(await remaining(old)).toBe(19);
});

test.each(['detach', 'merge', 'discard'])(
  'a run that ends after the step %s is finished by the next, with what 0.2.0 has counted meanwhile',
  async (step) => {
    const { old, next, store, migrate } = deploy((core) => ({ rate: hourly(core) }));
    await old.consume(KEY, { cost: 4 });
    await next.consume(KEY, { cost: 2 });
    const { keys } = store.backend.upkeep;
    const { run } = keys;
    const dying = jest.spyOn(keys, 'run').mockImplementation(async (...args) => {
      const result = await run(...args);
      if (args[2] === step) throw new Error('killed');
      return result;
    });
    await expect(migrate()).rejects.toThrow('killed');
    dying.mockRestore();
    await old.consume(KEY);

    await migrate();

    expect([await remaining(next), await leaks(redis)]).toEqual([3, []]);
  },
);

test('two runs at once, while both releases count, add each call once', async () => {
  const { old, next, migrate } = deploy((core) => ({ rate: RATE_RULES.fixedWindow(core) }));
  await migrate();
  const other = PRESENT.createOperator(open(PRESENT));
  const calls = async (limiter) => {
    for (let call = 0; call < 100; call++) await limiter.consume(KEY);
  };
  await Promise.all([calls(old), calls(next), migrate().then(() => migrate()), other.migrate()]);
  await migrate();
  expect(await remaining(next)).toBe(800);
});

test('on a Cluster it can be stopped, tells its progress, and needs only the documented permissions', async () => {
  const cluster = await startCluster();
  const defaults = await addDocumentedUser(cluster.nodes, ['A Cluster', '`migrate`']);
  const client = await createCluster({ rootNodes: cluster.rootNodes, defaults }).connect();
  try {
    const { old, next, operator } = deploy((core) => ({ rate: RATE_RULES.slidingWindow(core) }), {}, client);
    const keys = Array.from({ length: 120 }, (_, at) => `${KEY}${at}`);
    await Promise.all(keys.flatMap((key) => [old.consume(key, { cost: 5 }), next.consume(key)]));
    await Promise.all([stores[0].close(), next.top('allowed')]);
    const stop = new AbortController();
    await expect(
      operator.migrate({ signal: stop.signal, onProgress: () => stop.abort('stop') }),
    ).rejects.toBe('stop');
    const onProgress = jest.fn();

    const { states } = await operator.migrate({ onProgress });

    expect(states).toBeGreaterThan(0);
    expect(states).toBeLessThan(120);
    expect(onProgress.mock.lastCall[0]).toBeGreaterThan(120);
    expect(new Set(await Promise.all(keys.map((key) => remaining(next, key))))).toEqual(new Set([994]));
    expect(await leaks(...cluster.primaries)).toEqual([]);
    await operator.erase({ apiKey: keys[0] });
    expect([await remaining(next, keys[0]), await remaining(next, keys[1])]).toEqual([1000, 994]);
    expect(await deniedCommands(...cluster.nodes)).toEqual([]);
  } finally {
    await closeStores();
    client.destroy();
    await cluster.stop();
  }
});
