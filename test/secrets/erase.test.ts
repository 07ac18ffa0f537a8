import * as core from '@headgate/core';
import { circuitBreaker, concurrency, fixedWindow, slidingWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import supertest from 'supertest';
import { SECOND } from '../support/clock';
import { runSample, sampleOf } from '../support/manual';
import { describeStores, useRedis, World } from '../support/stores';
import { API, KEY, keysWith } from './support';

const BOB = 'bob@example.com';
const hourly = (options = {}) => fixedWindow({ limit: 5, window: '1h', ...options });
const PACK = { id: 'paid', limit: 10, per: 'total' } as const;
const NOTHING = { keys: 0, ledgers: [], overrides: 0, entries: 0, leftAttributes: [], leftLedgers: [] };

describeStores((world) => {
  const operator = () => createOperator(world.store);

  test('removes the counts, blocks, permits, packs and overrides of one value, and of nobody else', async () => {
    const packs = world.packs({ by: 'user' });
    const rules = {
      rate: hourly(),
      pair: hourly({ by: ['route', 'user'] }),
      slots: concurrency({ limit: 5 }),
      packs,
    };
    const limiter = world.limiter(rules, { by: 'user' });
    const subjectOf = (user) => ({ user, route: 'GET /' });
    for (const user of [BOB, 'ann']) {
      await packs.grant(user, PACK);
      await limiter.consume(subjectOf(user));
    }
    await limiter.block(BOB, '1h');
    const ban = await limiter.override({ user: BOB, plan: 'free' }, { block: true });
    const kept = await limiter.override(
      { plan: 'free' },
      { factor: 2, note: 'Asked for by Bob@example.com.' },
    );

    expect(await operator().previewErase({ user: BOB })).toMatchObject({
      bans: [{ id: ban.id }],
      accounts: [{ ledger: 'credits', packs: 1, owed: 0 }],
    });
    const erased = await operator().erase({ user: BOB }, { note: `${BOB} asked` });

    expect(erased).toEqual({ ...NOTHING, keys: 3, ledgers: ['credits'], overrides: 1, entries: 7 });
    const left = async (user) =>
      Object.values((await limiter.peek(subjectOf(user))).rules).map((rule: any) => rule.remaining);
    expect([await left(BOB), await left('ann')]).toEqual([
      [5, 5, 5, 0],
      [4, 4, 4, 9],
    ]);
    expect(await limiter.overrides()).toMatchObject([{ id: kept.id, note: 'Asked for by (erased).' }]);
    expect(JSON.stringify([await operator().history(), await limiter.top('allowed')])).not.toMatch(/bob/i);
    expect((await operator().history())[0]).toMatchObject({
      action: 'erase',
      attribute: 'user',
      note: '(erased) asked',
    });
    expect(await operator().erase({ user: BOB })).toEqual(NOTHING);
  });

  test('takes the value off the lists of blocks and circuits', async () => {
    const limiter = world.limiter({
      pair: hourly({ by: ['ip', 'user'] }),
      breaker: circuitBreaker({ by: 'user' }),
    });
    for (const user of [BOB, 'ann']) {
      await limiter.block({ ip: '192.0.2.1', user }, '1h');
      await limiter.block({ user }, '1h');
    }
    expect((await operator().erase({ user: BOB })).entries).toBe(2);
    expect((await operator().erase({ user: BOB })).entries).toBe(0);
    expect(await operator().circuits(API)).toMatchObject([{ subject: { user: 'ann' } }]);
  });

  test('is not undone by the calls that a busy process has yet to publish', async () => {
    const limiter = world.limiter({ rate: hourly() }, { by: 'user' });
    // So many subjects take several rounds, and the quietest is the last to get its turn.
    await Promise.all(Array.from({ length: 192 }, (_, at) => limiter.consume(`u${at % 96}`)));
    await limiter.consume(BOB);
    await limiter.top('allowed');
    world.clock.advance(100);

    await createOperator(world.peer()).erase({ user: BOB });

    for (let round = 0; round < 5; round++) {
      world.clock.advance(100);
      await limiter.consume('ann');
      await limiter.top('allowed');
    }
    const { recent: bob } = await operator().inspect(API, { user: BOB });
    const { recent: ann } = await operator().inspect(API, { user: 'ann' });
    expect(bob.allowed).toBe(0);
    expect(ann.allowed).toBeGreaterThanOrEqual(4);
    expect((await operator().traffic(API, '5m')).points.at(-1).allowed).toBe(198);
  });

  test('leaves the same text under another attribute and says so, unless it is given bare', async () => {
    const packs = world.packs({ by: 'org' });
    const limiter = world.limiter({ users: hourly({ by: 'user' }), orgs: hourly({ by: 'org' }), packs });
    await packs.grant(42, PACK);
    await limiter.consume({ user: 42, org: 42 });
    await limiter.override({ org: 7 }, { factor: 2, note: 'for 42 days' });
    const left = async () =>
      Object.values((await limiter.peek({ user: 42, org: 42 })).rules).map((rule: any) => rule.remaining);

    expect(await operator().erase({ user: '42' })).toMatchObject({ leftAttributes: ['org'], ledgers: [] });
    expect(await left()).toEqual([5, 4, 9]);
    expect(await operator().erase('42')).toMatchObject({ leftAttributes: [], ledgers: ['credits'] });
    expect(await left()).toEqual([5, 5, 0]);
    expect(await limiter.overrides()).toMatchObject([{ note: 'for 42 days' }]);
  });

  test.each([
    [{ user: 'zoë' }, { userOrIp: 'user:zoë' }],
    [{ ip: '2001:DB8::7' }, { userOrIp: 'ip:2001:db8::/56' }],
    [{ ip: '::ffff:198.51.100.7' }, { key: '198.51.100.7' }],
    [{ apiKey: KEY }, { apiKey: KEY }],
  ])('finds %j in the form in which a middleware counts it', async (given, subject) => {
    const [by] = Object.keys(subject);
    const limiter = world.limiter({ rate: hourly() }, { by });
    rateLimit({ limiter, attributes: () => ({}) });
    await limiter.consume(subject);
    expect(await operator().erase(given)).toEqual({ ...NOTHING, keys: 1, entries: 1 });
    expect([(await limiter.peek(subject)).remaining, await limiter.top('allowed')]).toEqual([5, []]);
  });

  test.each([[[]], [['user']]])(
    "takes a label off another account's books, whose sums stay (secret: %j)",
    async (secret) => {
      const packs = world.packs({
        by: 'org',
        free: { limit: 50, per: 'day' },
        labels: ['user'],
        history: 10,
      });
      const limiter = world.limiter({ packs }, { secret });
      for (const [user, cost] of [
        [BOB, 5],
        [null, 1],
        ['ann', 2],
      ] as const)
        await limiter.consume({ org: 'acme', user }, { cost, chargeId: `job-${cost}` });

      expect(await operator().erase({ user: BOB })).toEqual({ ...NOTHING, entries: 3 });

      await packs.adjust('acme', 'job-5', 7);
      expect(await packs.usage('acme', { by: 'user' })).toMatchObject([
        { used: 2 },
        { value: null, used: 8 },
      ]);
      expect((await packs.history('acme')).map(({ labels }) => 'user' in labels)).toEqual([
        false,
        true,
        false,
        false,
      ]);
    },
  );

  test('takes a fingerprint, and reports an account in a ledger that no limiter has published', async () => {
    const limiter = world.limiter({ rate: hourly() }, { by: 'apiKey' });
    const unpublished = world.packs({ name: 'old', secret: true });
    await unpublished.grant(KEY, PACK);
    await limiter.consume(KEY);
    const [{ subject }] = await limiter.top('allowed');
    expect(await operator().erase(subject)).toMatchObject({ keys: 1, leftLedgers: ['old'] });
    expect((await unpublished.balance(KEY)).remaining).toBe(10);
  });

  test.each([[{}], [{ user: BOB, org: 'acme' }], [' '], [{ user: null }]])(
    'refuses %j',
    async (given: any) => {
      await expect(operator().erase(given)).rejects.toThrow(core.ConfigError);
      expect(await operator().history()).toEqual([]);
    },
  );
});

describe('in Redis', () => {
  const redis = useRedis();
  const world = new World(redis.backend);

  test('nothing names a person after the login recipe, from however many addresses', async () => {
    const modules = { '@headgate/core': { ...core, redisStore: () => world.store } };
    const sample = `${sampleOf('recipes.md', 'Login protection')}; exports.guard = guard;`;
    const { app, guard } = runSample(
      sample,
      { passwordIsRight: async () => false, cookieSecret: 's' },
      modules,
    );
    app.set('trust proxy', 1);
    const guess = (username, from) =>
      supertest(app)
        .post('/login')
        .set('X-Forwarded-For', `198.51.100.${from}`)
        .send({ username, password: 'x' });
    for (let call = 0; call < 66; call++) await guess(BOB, Math.min(call, 59));
    await guess('ann', 1);
    const operator = createOperator(world.store);
    await operator.reset('1:login', { ip: '198.51.100.3', username: BOB }, { note: `${BOB} rang` });
    await guard.limiter.top('refused');
    expect((await keysWith(BOB, redis)).length).toBeGreaterThan(5);

    await operator.erase({ username: BOB });

    expect(await keysWith(BOB, redis)).toEqual([]);
    expect(await keysWith('198.51.100.1|ann', redis)).not.toEqual([]);
  });

  test('nothing is left of a long log, an account and its books, a circuit, a renamed rule or an old top list', async () => {
    const packs = world.packs({ by: 'user', labels: ['user'], history: 10 });
    const log = slidingWindow({ limit: 500, window: '1d' });
    const limiter = world.limiter({ log, breaker: circuitBreaker({ by: 'user' }) }, { by: 'user' });
    await world.limiter({ gone: hourly() }, { by: 'user', store: world.peer() }).consume(BOB);
    const paid = world.limiter({ packs }, { name: 'paid' });
    const operator = createOperator(world.store);
    await operator.grant('credits', BOB, { ...PACK, id: `gift-for-${BOB}` });
    await paid.consume({ user: BOB }, { chargeId: 'job' });
    for (let hit = 0; hit < 150; hit++) {
      await limiter.consume(BOB);
      world.clock.advance(SECOND);
    }
    await operator.holdCircuit(API, { rule: 'breaker', subject: { user: BOB } }, '1d');
    await limiter.top('allowed');
    world.clock.advance(1000 * SECOND);

    await operator.erase({ user: BOB });

    expect(await keysWith(BOB, redis)).toEqual([]);
  });
});
