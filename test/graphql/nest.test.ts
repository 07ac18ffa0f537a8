// Limits on NestJS resolvers, under the real @nestjs/graphql and its drivers.
import 'reflect-metadata';
import { once } from 'node:events';
import * as core from '@headgate/core';
import * as headgate from '@headgate/nest';
import { ApolloDriver } from '@nestjs/apollo';
import * as common from '@nestjs/common';
import * as graphql from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { Throttle } from '@nestjs/throttler';
import { GraphQLError } from 'graphql';
import { WebSocket } from 'ws';
import { compileClass, NEST_OPTIONS, runSource } from '../http/compile';
import { createNestApp } from '../http/kits/nest';
import { catchWarnings, Latch, rulesOf, subjectsOf, times, until } from '../http/site';
import { blocksOf } from '../support/manual';
import { useRedis, World } from '../support/stores';

const { circuitBreaker, concurrency, ConfigError, loadShedder } = core;
const { HeadgateModule, RateLimit } = headgate;
const ONE = { limit: 1, window: '1m' };
const REFUSED = 'RATE_LIMIT_EXCEEDED';
const typeDefs = `type Query { a(n: Int): String, b: String, must: String!, books: [Book] }
  type Mutation { send: String } type Subscription { news: String } type Book { title: String }`;

/** Signs in whoever `X-User` names, and turns others away. */
class Auth {
  canActivate(context: common.ExecutionContext) {
    const { req } = graphql.GqlExecutionContext.create(context).getContext();
    req.user = req.headers['x-user'] && { id: req.headers['x-user'] };
    return Boolean(req.user);
  }
}

const world = new World(useRedis().backend);
let app: any;
let url: string;
afterEach(async () => {
  app?.getHttpServer().closeAllConnections();
  await app?.close().catch(() => {});
  app = undefined;
});

const define = (source: string, more?: object) =>
  compileClass(source, { ...common, ...graphql, ...headgate, Auth, ONE, Throttle, ...more });

async function post(body: unknown, headers: object = {}, signal?: AbortSignal): Promise<any> {
  const init = { method: 'POST', headers: { 'Content-Type': 'application/json', ...headers }, signal };
  return (await fetch(url, { ...init, body: JSON.stringify(body) })).json();
}

/** Each top field's value, or else its error's code or message. */
function fieldsOf({ data, errors = [] }: any) {
  const failed = errors.map(({ path, extensions, message }: any) => [
    path.join('.'),
    /^[A-Z_]+_(EXCEEDED|QUOTA|UNAVAILABLE)$/.test(extensions?.code) ? extensions.code : message,
  ]);
  return { ...data, ...Object.fromEntries(failed) };
}
const ask = async (query: string, user?: string) =>
  fieldsOf(await post({ query }, user ? { 'X-User': user } : {}));

async function startOn(platform: string, options: object, resolver: unknown, global?: any) {
  const imports = [
    HeadgateModule.forRoot({ store: world.store, global }),
    graphql.GraphQLModule.forRoot(options),
  ];
  app = await createNestApp(platform, { imports, providers: [resolver] });
  await app.listen(0, '127.0.0.1');
  url = `${await app.getUrl()}/graphql`;
}

const APOLLO = { driver: ApolloDriver, playground: false, allowBatchedHttpRequests: true };
const named = (options: object, name = 'api') => RateLimit({ name, ...options } as any);
const tenCredits = () => world.packs({ free: { limit: 10, per: 'day' } });
const untilLeft = (limit: unknown, rule: string, count: number) =>
  until(async () => (await rulesOf(limit))[rule].remaining === count);

// The doc's sample is code-first, and its schema would take in every resolver that is defined before it.
test("the manual's sample charges by an argument", async () => {
  const [{ text }] = blocksOf('nestjs.md', 'GraphQL');
  const { BooksResolver } = runSource<any>(
    `${text}; function findTitles() { return ['Emma']; }`,
    NEST_OPTIONS,
  );
  await startOn('Express', { ...APOLLO, autoSchemaFile: true }, BooksResolver);
  expect(await ask('{ titles(first: 60) }')).toEqual({ titles: ['Emma'] });
  expect(await ask('{ titles(first: 41) }')).toEqual({ titles: REFUSED });
  expect(await ask('{ titles(first: 40) }')).toEqual({ titles: ['Emma'] });
});

describe.each([
  ['Apollo', 'Express', APOLLO],
  ['Apollo', 'Fastify', APOLLO],
  ['Mercurius', 'Fastify', { driver: MercuriusDriver, allowBatchedQueries: true }],
])('%s on %s', (_, platform, driver) => {
  const start = (members: string, more?: object, global?: object) =>
    startOn(platform, { ...driver, typeDefs }, define(`@Resolver() class C { ${members} }`, more), global);

  test('a refusal is an error on its field, with a code and a wait, and the response is otherwise unchanged', async () => {
    await start(
      "@Query() @RateLimit({ name: 'a', ...ONE }) a() { return 'a'; } @Query() b() { return 'b'; }",
    );
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(url, { method: 'POST', headers, body: '{"query":"{ x: a y: a b }"}' });
    expect([response.status, response.headers.get('Retry-After')]).toEqual([200, null]);
    expect(await response.json()).toMatchObject({
      data: { x: 'a', y: null, b: 'b' },
      errors: [
        {
          message: 'You have reached a rate limit. Try again in 60 seconds.',
          path: ['y'],
          extensions: { code: REFUSED, retryAfterMs: 60_000 },
        },
      ],
    });
  });

  test("aliases in a batch share a global limit, by the user that a resolver's guard sets", async () => {
    const a = jest.fn(() => 'a');
    await start(
      '@Query() @UseGuards(Auth) a() { return a(); }',
      { a },
      named({ ...ONE, limit: 3, by: 'user' }),
    );
    await post(times(3, { query: '{ x: a y: a }' }), { 'X-User': 'ann' });
    expect(a).toHaveBeenCalledTimes(3);
    expect([await ask('{ a }', 'ann'), await ask('{ a }', 'bob')]).toEqual([{ a: REFUSED }, { a: 'a' }]);
  });

  test('a permit outlasts a hang-up until its resolver ends, and the client pays', async () => {
    const [job, signals] = [new Latch(), [] as AbortSignal[]];
    const limit = named({
      rules: { slots: concurrency({ limit: 1 }), credits: tenCredits() },
    });
    const method =
      "async a(@RateLimitDecision() { signal }) { signals.push(signal); await job.wait(); throw 'Late'; }";
    await start(`@Query() @limit ${method}`, { limit, job, signals });
    const leaving = new AbortController();
    post({ query: '{ a }' }, {}, leaving.signal).catch(() => {});
    await until(() => job.arrived === 1);
    leaving.abort();
    await until(() => signals[0].aborted);
    expect(await ask('{ a }')).toEqual({ a: REFUSED });
    job.release();
    await untilLeft(limit, 'slots', 1);
    expect((await rulesOf(limit)).credits.remaining).toBe(9);
  });

  test('a call that a guard turns away counts by address, is not billed, and keeps no permit', async () => {
    const rules = {
      rate: core.slidingWindow({ limit: 5, window: '1m' }),
      slots: concurrency({ limit: 1 }),
      credits: tenCredits(),
    };
    const limit = named({ rules });
    await start("@Query() @UseGuards(Auth) @limit a() { return 'a'; }", { limit });
    expect(await ask('{ a }')).toEqual({ a: 'Forbidden resource' });
    await untilLeft(limit, 'slots', 1);
    expect(await rulesOf(limit)).toMatchObject({ rate: { remaining: 4 }, credits: { remaining: 10 } });
  });

  test('a context that has no request is an error', async () => {
    const context = () => ({ req: { headers: {} } });
    const resolver = define(
      "@Resolver() class C { @Query() a() {} @Query() @SkipRateLimit() b() { return 'b'; } }",
    );
    await startOn(platform, { ...driver, typeDefs, context }, resolver, named(ONE));
    expect(await ask('{ a b }')).toEqual({
      a: expect.stringMatching(/^Cannot limit Query.a: "req"/),
      b: 'b',
    });
  });
});

describe('under any driver', () => {
  const start = (source: string, more?: object, { global, ...options }: any = {}) =>
    startOn('Express', { ...APOLLO, typeDefs, ...options }, define(source, more), global);

  test('each resolver is one route, whatever the alias, method or path', async () => {
    const global = named({ ...ONE, by: 'route' });
    await start("@Resolver() class C { @Query() a() { return 'a'; } @Mutation() send() {} }", {}, { global });
    const subjects = subjectsOf(global);
    await ask('{ x: a }');
    await ask('mutation { send }');
    const response = await fetch(`${url}/other?query={a}`, { headers: { 'Apollo-Require-Preflight': '1' } });
    expect(fieldsOf(await response.json())).toEqual({ a: REFUSED });
    expect(subjects.map(({ route }) => route)).toEqual([
      'GRAPHQL Query.a',
      'GRAPHQL Mutation.send',
      'GRAPHQL Query.a',
    ]);
    await global.limiter.override({ route: ' graphql  Query.a' }, { factor: 2 });
    expect(await ask('{ a }')).toEqual({ a: 'a' });
  });

  test.each(['', '@Injectable({ scope: Scope.REQUEST })'])(
    "a class's limit covers its queries together, and a refusal takes back its charge %s",
    async (scope) => {
      const limit = named({ limit: 3, window: '1m' });
      const source = `${scope} @Resolver() @limit class C {
        @Query() @RateLimit({ name: 'a', ...ONE, beforeGuards: false }) a() { return 'a'; }
        @Query() b() { return 'b'; }
        @Mutation() @SkipRateLimit() send() { return 'sent'; }
      }`;
      await start(source, { limit });
      expect([await ask('{ a }'), await ask('{ a }')]).toEqual([{ a: 'a' }, { a: REFUSED }]);
      expect(Object.values(await ask('{ x: b y: b z: b }')).sort()).toEqual([REFUSED, 'b', 'b']);
      expect(await ask('mutation { send }')).toEqual({ send: 'sent' });
    },
  );

  test.each([
    ['by default', {}, 8],
    [
      'under a test that was written for routes',
      { requestWasSuccessful: (_req, res) => res.statusCode < 400 },
      8,
    ],
    ['under a test of the result', { requestWasSuccessful: (_req, _res, { result }) => result === 'ok' }, 9],
  ])('failures are not billed %s', async (_, options, left) => {
    const limit = named({ rules: { credits: tenCredits() }, ...options });
    const source = `@Resolver() class C { @Query() @limit a(@Args('n') n) {
      if (n === 2) throw new Error('Thrown');
      return ['ok', 'sorry', , new Error('Returned')][n];
    } }`;
    await start(source, { limit });
    expect(await ask('{ w: a(n: 0) x: a(n: 1) y: a(n: 2) z: a(n: 3) }')).toEqual({
      w: 'ok',
      x: 'sorry',
      y: 'Thrown',
      z: 'Returned',
    });
    expect((await rulesOf(limit)).credits.remaining).toBe(left);
  });

  test('each of many aliases adjusts its own charge, and no listener leaks', async () => {
    const warn = catchWarnings();
    const limit = named({ rules: { credits: world.packs({ free: { limit: 1000, per: 'day' } }) } });
    const method = "async a(@Args('n') n, @RateLimitDecision() decision) { await decision.adjust(n); }";
    await start(`@Resolver() class C { @Query() @limit ${method} }`, { limit });
    await ask(`{ ${times(20, 0).map((_, n) => `a${n}: a(n: ${n})`)} }`);
    expect([(await rulesOf(limit)).credits.remaining, warn.mock.calls]).toEqual([1000 - 190, []]);
    warn.mockRestore();
  });

  test('a permit is freed when its resolver ends, before the response does', async () => {
    const limit = named({ rules: { slots: concurrency({ limit: 1 }), shedder: loadShedder() } });
    await start("@Resolver() class C { @Mutation() @limit send() { return 'sent'; } }", { limit });
    expect(await ask('mutation { x: send y: send }')).toEqual({ x: 'sent', y: 'sent' });
  });

  test('a resolver that outlasts the response keeps its permit, and is billed', async () => {
    const job = new Latch();
    const limit = named({
      rules: { slots: concurrency({ limit: 1 }), credits: tenCredits() },
    });
    const source = `@Resolver() class C { @Query() @limit a() { return job.wait(); }
      @Query() async must() { await until(() => job.arrived === 1); throw new Error('Broken'); } }`;
    await start(source, { limit, job, until });
    expect(await ask('{ a must }')).toEqual({ must: 'Broken' });
    expect((await rulesOf(limit)).slots.remaining).toBe(0);
    job.release();
    await untilLeft(limit, 'slots', 1);
    expect((await rulesOf(limit)).credits.remaining).toBe(9);
  });

  test('a call whose client leaves while it queues never runs', async () => {
    const job = new Latch();
    const limit = named({ rules: { slots: concurrency({ limit: 1 }) }, wait: '20s' });
    const signals: AbortSignal[] = [];
    const method = 'a(@RateLimitDecision() { signal }) { signals.push(signal); return job.wait(); }';
    await start(`@Resolver() class C { @Query() @limit ${method} }`, { limit, job, signals });
    const leaving = new AbortController();
    post({ query: '{ x: a y: a }' }, {}, leaving.signal).catch(() => {});
    await until(() => job.arrived === 1);
    leaving.abort();
    await until(() => signals[0].aborted);
    job.release();
    await ask('{ a }');
    expect(signals).toHaveLength(2);
  });

  test("a breaker counts the server's errors, and not the client's", async () => {
    const errors = [
      new common.NotFoundException('Gone'),
      new GraphQLError('Typo', { extensions: { code: 'BAD_USER_INPUT' } }),
      new Error('Broken'),
    ];
    const limit = named({ rules: { health: circuitBreaker({ failures: 1 }) } });
    await start("@Resolver() class C { @Query() @limit a(@Args('n') n) { throw errors[n]; } }", {
      limit,
      errors,
    });
    const seen = [];
    for (const n of [0, 1, 2, 0]) seen.push((await ask(`{ a(n: ${n}) }`)).a);
    expect(seen).toEqual(['Gone', 'Typo', 'Broken', 'SERVICE_UNAVAILABLE']);
  });

  test('a context object that all requests share is an error, and not one client', async () => {
    await start(
      "@Resolver() class C { @Query() a() { return 'a'; } }",
      {},
      { global: named({ ...ONE, limit: 9 }), context: {} },
    );
    await ask('{ a }');
    expect((await ask('{ a }')).a).toMatch(/return a new object for each/);
  });

  test('a query over a WebSocket is an error, and does not run', async () => {
    const [a, subscriptions] = [jest.fn(), { 'graphql-ws': true }];
    await start(
      '@Resolver() class C { @Query() a() { a(); } }',
      { a },
      { global: named(ONE), subscriptions },
    );
    const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws');
    const exchange = async (message: object) => {
      socket.send(JSON.stringify(message));
      return JSON.parse((await once(socket, 'message'))[0]);
    };
    await once(socket, 'open');
    await exchange({ type: 'connection_init' });
    const { payload } = await exchange({ type: 'subscribe', id: '1', payload: { query: '{ a }' } });
    socket.terminate();
    expect([fieldsOf(payload).a, a.mock.calls]).toEqual([expect.stringMatching(/over HTTP/), []]);
  });

  const BOOKS = '@Query() books() { return [{}, {}, {}]; }';

  test.each([[['interceptors']], [['guards', 'interceptors']]])(
    'with the enhancers %j, a field resolver has its own limit and no other',
    async (fieldResolverEnhancers) => {
      const source = `@Resolver('Book') @RateLimit({ name: 'class', ...ONE }) class C { ${BOOKS}
        @ResolveField() @RateLimit({ name: 'title', ...ONE, limit: 2 }) title() { return 'Emma'; } }`;
      await start(source, {}, { fieldResolverEnhancers, global: named(ONE) });
      expect(await ask('{ books { title } }')).toEqual({
        books: [{ title: 'Emma' }, { title: 'Emma' }, { title: null }],
        'books.2.title': REFUSED,
      });
    },
  );

  test('a subscription runs beside global limits, and in a limited class if it is exempt', async () => {
    const source = `@Resolver() @RateLimit({ name: 'class', ...ONE }) class C { ${BOOKS}
      @Subscription() @SkipRateLimit() async *news() { yield { news: 'Hello' }; } }`;
    await start(source, {}, { global: named({ ...ONE, limit: 0 }) });
    const { parse, subscribe } = jest.requireActual('graphql');
    const { schema } = app.get(graphql.GraphQLSchemaHost);
    const events = await subscribe({ schema, document: parse('subscription { news }'), contextValue: {} });
    expect((await events.next()).value.data.news).toBe('Hello');
  });

  test.each([
    [
      "@Resolver('Book') class C { @ResolveField() @limit title() {} }",
      /C.title\(\), a field.*fieldResolverEnhancers/,
    ],
    ["@Resolver('Book') @limit class C { @ResolveField() title() {} }", /covers C, which has no query/],
    [
      '@Resolver() class C { @Subscription() @limit news() {} }',
      /C.news\(\), which is a subscription.*consume/,
    ],
    [`@Resolver() @limit class C { ${BOOKS} @Subscription() news() {} }`, /subscription.*@SkipRateLimit/],
    [`@Resolver() class C { ${BOOKS} @limit helper() {} }`, /C.helper\(\), which is no query/],
    ['@Resolver() class C { @Query() @Throttle({ default: { limit: 1 } }) a() {} }', /@Throttle on C.a\(\)/],
  ])('%s does not start', async (source, message) => {
    const started = start(source, { limit: named(ONE) });
    await expect(started).rejects.toThrow(ConfigError);
    await expect(started).rejects.toThrow(message);
  });
});
