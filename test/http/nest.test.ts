// What is particular to NestJS: the module, guards, and controllers that return their answers.
import 'reflect-metadata';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import * as core from '@headgate/core';
import * as forExpress from '@headgate/express';
import * as forFastify from '@headgate/fastify';
import * as headgate from '@headgate/nest';
import * as common from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR, ExternalContextCreator, ModulesContainer, REQUEST } from '@nestjs/core';
import { Throttle, ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import * as rxjs from 'rxjs';
import supertest from 'supertest';
import { startRedis } from '../support/redis-server';
import { compileClass } from './compile';
import { createNestApp } from './kits/nest';
import { Latch, rulesOf, subjectsOf, times, until } from './site';

const { concurrency, ConfigError, memoryStore } = core;
const { HeadgateModule, RateLimit } = headgate;
const ONE = { limit: 1, window: '1m' };

/** Signs in whoever `X-User` names, and turns others away. */
class Auth {
  canActivate(context: common.ExecutionContext) {
    const request = context.switchToHttp().getRequest();
    request.user = request.headers['x-user'] && { id: request.headers['x-user'] };
    return Boolean(request.user);
  }
}

/** Replaces a method, and copies no metadata. */
const Wrap = () => (_target: object, _name: string, descriptor: PropertyDescriptor) => {
  const method = descriptor.value;
  descriptor.value = function (...args: unknown[]) {
    return method.apply(this, args);
  };
};

const define = (source: string, more?: object) =>
  compileClass(source, { ...common, ...headgate, Auth, ONE, Throttle, Wrap, ...more });

/** A controller whose route `/` has these decorators. */
const route = (decorators: string, more?: object) =>
  define(`@Controller() class C { ${decorators} list() { return 'ok'; } }`, more);

describe.each(['Express', 'Fastify'])('on %s', (platform) => {
  let app: any;
  let url: string;
  afterEach(async () => {
    app?.getHttpServer().closeAllConnections();
    await app?.close().catch(() => {});
    app = undefined;
  });

  async function start(
    controller: unknown,
    module: unknown = HeadgateModule.forRoot(),
    more = {},
    prepare?: () => unknown,
  ) {
    app = await createNestApp(platform, {
      imports: [module].flat(),
      controllers: [controller].flat(),
      ...more,
    });
    prepare?.();
    await app.listen(0, '127.0.0.1');
    url = await app.getUrl();
  }

  /** Each request is a path, or the name of a user who asks for `/`. */
  async function statuses(...requests: string[]) {
    const seen = [];
    for (const each of requests) {
      const response = await (each[0] === '/'
        ? fetch(url + each)
        : fetch(url, { headers: { 'X-User': each } }));
      await response.arrayBuffer();
      seen.push(response.status);
    }
    return seen;
  }

  describe('with guards', () => {
    const BY_USER = "@RateLimit({ ...ONE, by: 'user' })";

    test.each([`@Get() @UseGuards(Auth) ${BY_USER}`, `${BY_USER} @UseGuards(Auth) @Get()`])(
      '%s counts the user that the guard has set',
      async (decorators) => {
        await start(route(decorators));
        expect(await statuses('/', 'ann', 'bob', 'ann')).toEqual([403, 200, 200, 429]);
      },
    );

    test("so does a global limit, behind a route's guard", async () => {
      await start(
        route('@Get() @UseGuards(Auth)'),
        HeadgateModule.forRoot({ global: { ...ONE, by: 'userOrIp' } }),
      );
      expect(await statuses('ann', 'bob', 'ann')).toEqual([200, 200, 429]);
    });

    test.each([
      ['ONE', [403, 429, 429]],
      ["{ ...ONE, by: ['ip', 'route'] }", [403, 429, 429]],
      ["{ ...ONE, keyGenerator: () => 'account', beforeGuards: true }", [403, 429, 429]],
      ['{ ...ONE, beforeGuards: false }', [403, 403, 200]],
      ['{ ...ONE, by: [] }', [403, 403, 200]],
      ['{ ...ONE, keyGenerator: (req) => req.user.id }', [403, 403, 200]],
      ['{ ...ONE, attributes: (req) => ({ plan: req.user.plan }) }', [403, 403, 200]],
      ['{ ...ONE, skip: (req) => req.user.isAdmin }', [403, 403, 200]],
      ['{ ...ONE, cost: (req) => req.user.cost ?? 1 }', [403, 403, 200]],
      ['{ ...ONE, limit: ({ user }) => (user ? 1 : 0) }', [403, 403, 200]],
    ])('under %s, two wrong logins and a right one get %j', async (options, expected) => {
      const providers = [{ provide: APP_GUARD, useClass: Auth }];
      await start(route(`@Get() @RateLimit(${options})`), undefined, { providers });
      expect(await statuses('/', '/', 'ann')).toEqual(expected);
    });

    test.each([
      ['a decorator', '@RateLimit(limit)'],
      ['a global limit', ''],
    ])('an event stream under %s has its headers, and then a 429', async (_, decorator) => {
      const redis = await startRedis();
      const store = core.redisStore(redis.url, { timeout: '5s' });
      try {
        // The callback takes longer than Nest waits to begin a stream.
        const limit = { name: 'u', ...ONE, by: 'user', user: (req: any) => sleep(20, req.user.id) };
        const events = rxjs.of({ data: 'one' });
        const source = `@Controller() class C { @Sse() @UseGuards(Auth) ${decorator} list() { return events; } }`;
        const global = decorator ? [] : (limit as any);
        await start(define(source, { limit, events }), HeadgateModule.forRoot({ store, global }));
        const ask = () => fetch(url, { headers: { 'X-User': 'ann' } });

        const admitted = await ask();
        expect(admitted.headers.get('RateLimit')).toBe('"u";r=0;t=60');
        expect(await admitted.text()).toContain('data: one');
        const refused = await ask();
        expect([refused.status, ((await refused.json()) as any).title]).toEqual([429, 'Too many requests']);
        expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
      } finally {
        await store.close();
        await redis.stop();
      }
    });

    test("a refusal does not get the route's @Header", async () => {
      await start(route(`@Get() @Header('Content-Type', 'text/csv') @UseGuards(Auth) ${BY_USER}`));
      await statuses('ann');
      const { status, headers } = await fetch(url, { headers: { 'X-User': 'ann' } });
      expect([status, headers.get('Content-Type')]).toEqual([429, 'application/json; charset=utf-8']);
    });

    test('a method that is replaced after the module was made keeps its limits', async () => {
      const controller = route('@Get()');
      await start(controller, HeadgateModule.forRoot({ global: { ...ONE, beforeGuards: false } }), {}, () => {
        app.get(controller).list = () => 'replaced';
      });
      expect(await statuses('/', '/')).toEqual([200, 429]);
    });

    test('a refusal of a response that a guard has begun ends it, and reaches no filter', async () => {
      const filter = { catch: jest.fn() };
      const begin = {
        canActivate: (context: any) =>
          (context.getArgByIndex(1).raw ?? context.getArgByIndex(1)).write('begun'),
      };
      await start(
        route(
          '@Get() @UseGuards(begin) @UseFilters(filter) @RateLimit({ ...ONE, limit: 0, beforeGuards: false })',
          { begin, filter },
        ),
      );
      expect(await (await fetch(url)).text()).toBe('begun');
      expect(filter.catch).not.toHaveBeenCalled();
    });

    test("a refusal after the guards takes back what the route's decorators charged before them", async () => {
      const byAddress = RateLimit({ limit: 9, window: '1m' });
      await start(route(`@Get() @byAddress @UseGuards(Auth) ${BY_USER}`, { byAddress }));
      expect(await statuses('ann', 'ann', 'ann')).toEqual([200, 429, 429]);
      expect((await rulesOf(byAddress)).default.remaining).toBe(8);
    });
  });

  test("an app's own interceptor, such as a cache, answers no refused request", async () => {
    const providers = [{ provide: APP_INTERCEPTOR, useValue: { intercept: () => rxjs.of('cached') } }];
    await start(route('@Get() @RateLimit({ ...ONE, beforeGuards: false })'), undefined, { providers });
    expect(await statuses('/', '/')).toEqual([200, 429]);
  });

  test('@SkipRateLimit lifts the limits from further out, and leaves its own level', async () => {
    const limited = (name: string) => RateLimit({ name, limit: 9, window: '1m' });
    const users = define(
      `class Base { @Get('inherited') inherited() {} }
      @Controller() @limited('class') class C extends Base {
        @Get('all') @limited('upper') @limited('lower') all() {}
        @Get('none') @SkipRateLimit() none() {}
        @Get('own') @SkipRateLimit() @limited('own') own() {}
      }`,
      { limited },
    );
    const health = define(
      "@Controller() @SkipRateLimit() @limited('health') class C { @Get('up') up() {} }",
      { limited },
    );
    await start([users, health], HeadgateModule.forRoot({ global: limited('global') }));

    const policies = [];
    for (const path of ['all', 'inherited', 'none', 'own', 'up'])
      policies.push((await fetch(`${url}/${path}`)).headers.get('RateLimit')?.match(/\w+(?=")/g));
    expect(policies).toEqual([
      ['global', 'class', 'upper', 'lower'],
      ['global', 'class'],
      undefined,
      ['own'],
      ['health'],
    ]);
  });

  test('the route has the global prefix and the version, in a request-scoped controller too', async () => {
    const limit = RateLimit({ ...ONE, by: 'route' });
    const source = `@Controller({ path: 'users', version: '2', scope: Scope.REQUEST }) @limit
      class C { @Get(':id') show(@RateLimitDecision() decision) { return { left: decision.remaining }; } }`;
    await start(define(source, { limit }), undefined, {}, () =>
      app.setGlobalPrefix('api').enableVersioning(),
    );
    const subjects = subjectsOf(limit);
    expect(await (await fetch(`${url}/api/v2/users/7`)).json()).toEqual({ left: 0 });
    expect(subjects).toEqual([{ route: 'GET /api/v2/users/:id' }]);
  });

  describe('where a function loses its metadata', () => {
    const BINDS = 'constructor() { this.list = this.list.bind(this); }';
    const Replace = (type: any) => new Proxy(type, {});

    test.each([
      '@Controller() class C { @Get() @Wrap() @RateLimit(ONE) list() {} }',
      '@Controller() class C { @Get() @RateLimit({ ...ONE, limit: 9 }) @Wrap() @RateLimit(ONE) list() {} }',
      '@Controller() class C { @Get() @Wrap() @RateLimit({ ...ONE, beforeGuards: false }) list() {} }',
      '@Controller({ scope: Scope.REQUEST }) class C { @Get() @Wrap() @RateLimit(ONE) list() {} }',
      'class Base { @Get() @Wrap() @RateLimit(ONE) list() {} } @Controller() class C extends Base {}',
      `@Controller() class C { ${BINDS} @Get() @RateLimit(ONE) list() {} }`,
      '@Controller() @Replace @RateLimit(ONE) class C { @Get() list() {} }',
      'class Mixin { @Get() @RateLimit(ONE) list() {} } @Controller() class C {} C.prototype.list = Mixin.prototype.list',
    ])('%s is limited', async (source) => {
      await start(define(source, { Replace }));
      expect(await statuses('/', '/')).toEqual([200, 429]);
    });

    test('@SkipRateLimit holds too', async () => {
      await start(route('@Get() @Wrap() @SkipRateLimit()'), HeadgateModule.forRoot({ global: ONE }));
      expect(await statuses('/', '/')).toEqual([200, 200]);
    });

    test('a method that is replaced for each request is an error', async () => {
      const filter = {
        catch: (error: Error, host: any) => host.getArgByIndex(1).status(500).send(`${error}`),
      };
      const source = `@Controller({ scope: Scope.REQUEST }) @UseFilters(filter)
        class C { ${BINDS} @Get() @RateLimit(ONE) list() {} }`;
      await start(define(source, { filter }));
      expect(await (await fetch(url)).text()).toMatch(/^ConfigError: .*replaced on an instance of C/);
    });
  });

  test.each([
    ['a header', { type: common.VersioningType.HEADER, header: 'X-Version' }],
    ['the media type', { type: common.VersioningType.MEDIA_TYPE, key: 'v=' }],
  ])('versions of one path that %s chooses are different routes', async (_, versioning) => {
    const global = RateLimit({ ...ONE, by: 'route' });
    const source = `@Controller({ path: 'users', version: '1' })
      class C { @Get() old() {} @Get() @Version(['2', '3']) list() {} }`;
    await start(define(source), HeadgateModule.forRoot({ global }), {}, () =>
      app.enableVersioning(versioning),
    );
    const subjects = subjectsOf(global);
    const ask = async (version: string) =>
      (await fetch(`${url}/users`, { headers: { 'X-Version': version, Accept: `*/*;v=${version}` } })).status;

    expect([await ask('1'), await ask('2'), await ask('3')]).toEqual([200, 200, 429]);
    expect(subjects.map(({ route }) => route)).toEqual([
      'GET /users (v1)',
      ...times(2, 'GET /users (v2|v3)'),
    ]);
    await global.limiter.override({ route: 'get /users (v1)' }, { factor: 2 });
    expect(await ask('1')).toBe(200);
  });

  if (platform === 'Fastify')
    test('routes that only @RouteConstraints tells apart are different routes', async () => {
      const global = RateLimit({ ...ONE, by: 'route' });
      const source = `@Controller() class C {
        @Get() @RouteConstraints({ host: 'a.example' }) old() {}
        @Get() @RouteConstraints({ host: 'b.example' }) list() {} }`;
      const { RouteConstraints } = jest.requireActual('@nestjs/platform-fastify');
      await start(define(source, { RouteConstraints }), HeadgateModule.forRoot({ global }));
      const subjects = subjectsOf(global);
      const ask = async (host: string) => (await supertest(url).get('/').set('Host', host)).status;

      expect([await ask('a.example'), await ask('b.example'), await ask('b.example')]).toEqual([
        200, 200, 429,
      ]);
      expect(subjects.map(({ route }) => route)).toEqual([
        'GET / (a.example)',
        ...times(2, 'GET / (b.example)'),
      ]);
    });

  test("a route has its controller's host, as it is declared", async () => {
    const global = RateLimit({ ...ONE, by: 'route' });
    const controller = define("@Controller({ host: '127.0.0.:last' }) class C { @Get() list() {} }");
    await start(controller, HeadgateModule.forRoot({ global }));
    const subjects = subjectsOf(global);
    await statuses('/');
    expect(subjects).toEqual([{ route: 'GET / (127.0.0.:last)' }]);
  });

  test('@Throttle goes on working beside ThrottlerModule', async () => {
    const modules = [HeadgateModule.forRoot(), ThrottlerModule.forRoot([{ limit: 9, ttl: 60_000 }])];
    const providers = [{ provide: APP_GUARD, useClass: ThrottlerGuard }];
    await start(route('@Get() @Throttle({ default: { limit: 1 } })'), modules, { providers });
    expect(await statuses('/', '/')).toEqual([200, 429]);
  });

  test('an exception filter gets the refusal as an HttpException with the decision', async () => {
    const filter = {
      catch: (error: any, host: any) =>
        host
          .getArgByIndex(1)
          .status(error.getStatus())
          .send({ says: error.message, why: error.decision.reason }),
    };
    await start(route('@Get() @RateLimit(ONE) @UseFilters(filter)', { filter }));
    await statuses('/');
    const response = await fetch(url);
    expect([response.status, response.headers.get('Retry-After'), await response.json()]).toEqual([
      429,
      '60',
      { says: 'You have reached a rate limit. Try again in 60 seconds.', why: 'limit' },
    ]);
  });

  test("the platform's own middleware stacks with the decorators", async () => {
    await start(route('@Get() @RateLimit(ONE)'), undefined, {}, () =>
      platform === 'Express'
        ? app.use(forExpress.rateLimit(ONE))
        : app.getHttpAdapter().getInstance().addHook('onRequest', forFastify.rateLimit(ONE)),
    );
    expect((await fetch(url)).headers.get('RateLimit')).toBe('"default";r=0;t=60, "default-2";r=0;t=60');
  });

  test('outside HTTP, a global limit stands aside and a decorator is an error', async () => {
    const open = define('@Controller() class C { handle() { return 1; } }');
    const limited = define(
      '@Controller() @RateLimit(ONE) class C { handle() {} @SkipRateLimit() ping() { return 2; } }',
    );
    await start([open, limited], HeadgateModule.forRoot({ global: { ...ONE, limit: 0 } }));
    // This is how Nest calls a message handler. It looks for the handler's module only among providers.
    const creator = app.get(ExternalContextCreator);
    const [rootKey] = [...app.get(ModulesContainer)].find(([, { controllers }]) => controllers.has(limited));
    creator.getContextModuleKey = () => rootKey;
    const call = (type: any, name: string) =>
      creator.create(app.get(type), type.prototype[name], name, ...Array(5), 'rpc')({});

    expect([await call(open, 'handle'), await call(limited, 'ping')]).toEqual([1, 2]);
    await expect(call(limited, 'handle')).rejects.toThrow(/C.handle\(\), which is no HTTP route/);
  });

  describe('a permit', () => {
    async function visit(method: string, more: object) {
      const limit = RateLimit({ rules: { slots: concurrency({ limit: 1, lease: '10m' }) } });
      await start(define(`@Controller() @limit class C { ${method} }`, { limit, ...more }));
      const leaving = new AbortController();
      const response = fetch(url, leaving).catch(() => {});
      const free = async () => (await rulesOf(limit)).slots.remaining;
      return { response, free, leave: () => leaving.abort() };
    }

    test.each([
      ['@Sse', '@Sse() events() { return events; }'],
      ['a StreamableFile', '@Get() file() { return new StreamableFile(file); }'],
    ])('lasts as long as the client stays for %s', async (_, method) => {
      const file = new PassThrough();
      file.write('first chunk');
      const events = rxjs.concat(rxjs.of({ data: 'one' }), rxjs.NEVER);
      const { response, free, leave } = await visit(method, { file, events });
      await response;
      expect(await free()).toBe(0);
      leave();
      await until(async () => (await free()) === 1);
    });

    test.each(['return {}', "throw new Error('Broken')", 'return new StreamableFile(Buffer.alloc(1))'])(
      'outlasts a hang-up, until the method does %s',
      async (end) => {
        const job = new Latch();
        const signals: AbortSignal[] = [];
        const method = `@Get() async work(@RateLimitDecision() { signal }) { signals.push(signal); await job.wait(); ${end}; }`;
        const { free, leave } = await visit(method, { job, signals });
        await until(() => job.arrived === 1);
        leave();
        await until(() => signals[0].aborted);
        expect(await statuses('/')).toEqual([429]);
        job.release();
        await until(async () => (await free()) === 1);
      },
    );
  });

  describe('the module', () => {
    const peek = (store: core.Store, name: string) =>
      core.createLimiter({ name, store, ...ONE }).peek('127.0.0.1');

    test("gives each app's store to the same decorators, and leaves it open", async () => {
      const controller = route("@Get() @RateLimit({ name: 'list', ...ONE })");
      for (const store of [memoryStore(), memoryStore()]) {
        const close = jest.spyOn(store, 'close');
        await start(controller, HeadgateModule.forRoot({ store }));
        expect([await statuses('/', '/'), (await peek(store, 'list')).remaining]).toEqual([[200, 429], 0]);
        app.getHttpServer().closeAllConnections();
        await app.close();
        expect(close).not.toHaveBeenCalled();
      }
    });

    test('takes its options, and so does a decorator, from providers, and then closes the store', async () => {
      const store = memoryStore();
      const close = jest.spyOn(store, 'close');
      const settings = define(
        "@Module({ providers: [{ provide: 'LIMIT', useValue: 1 }], exports: ['LIMIT'] }) class C {}",
      );
      const module = HeadgateModule.forRootAsync({
        imports: [settings],
        inject: ['LIMIT'],
        useFactory: async (limit) => ({ store, global: { name: 'all', ...ONE, limit: limit + 1 } }),
      });
      const factory = "{ inject: ['LIMIT'], useFactory: async (limit) => ({ name: 'list', ...ONE, limit }) }";
      await start(route(`@Get() @RateLimit(${factory})`), module);

      expect((await fetch(url)).headers.get('RateLimit')).toBe('"all";r=1;t=60, "list";r=0;t=60');
      expect((await peek(store, 'list')).remaining).toBe(0);
      app.getHttpServer().closeAllConnections();
      await app.close();
      expect(close).toHaveBeenCalledTimes(1);
    });

    /** `SETTINGS` is request-scoped only through what it depends on. */
    const scoped = define(
      `@Module({ exports: ['SETTINGS', 'TENANT'], providers: [
        { provide: 'TENANT', scope: Scope.REQUEST, useFactory: () => ({}) },
        { provide: 'SETTINGS', inject: ['TENANT'], useFactory: () => ({}) },
      ] }) class C {}`,
    );
    const startInjecting = (token: string) =>
      start(
        route('@Get() @RateLimit(ONE)'),
        HeadgateModule.forRootAsync({ imports: [scoped], inject: [token], useFactory: () => ({}) }),
      );
    const startWithDecoratorInjecting = (token: string) =>
      start(route(`@Get() @RateLimit({ inject: ['${token}'], useFactory: () => ONE })`), [
        scoped,
        HeadgateModule.forRoot(),
      ]);

    test.each<[string, () => Promise<unknown>, RegExp]>([
      ['a request-scoped dependency', () => startInjecting('TENANT'), /request-scoped.*only singletons/],
      ['a dependency that has one', () => startInjecting('SETTINGS'), /request-scoped.*only singletons/],
      ['the request as a dependency', () => startInjecting(REQUEST), /request-scoped.*only singletons/],
      [
        "a decorator's scoped dependency",
        () => startWithDecoratorInjecting('SETTINGS'),
        /SETTINGS.*singletons/,
      ],
      [
        "a decorator's unknown dependency",
        () => startWithDecoratorInjecting('TYPO'),
        /TYPO, which no module/,
      ],
      [
        'no module, under a wrapper',
        () => start(route('@Get() @Wrap() @RateLimit(ONE)'), []),
        /needs Headgate/,
      ],
      ['a limit on a helper', () => start(route('@RateLimit(ONE)')), /C.list\(\), which is no HTTP route/],
      [
        'a limit on what a factory provides',
        () => {
          const Mailer = define('class C { @Wrap() @RateLimit(ONE) send() {} }');
          return start([], undefined, { providers: [{ provide: 'MAIL', useFactory: () => new Mailer() }] });
        },
        /covers MAIL, which is no HTTP route/,
      ],
      [
        'a @Throttle that was left behind',
        () => start(route('@Get() @Throttle({ default: { limit: 1 } })')),
        /@Throttle on C.list\(\) limits nothing.*@RateLimit/,
      ],
      ['no module', () => start(route('@Get() @RateLimit(ONE)'), []), /needs HeadgateModule/],
      [
        'two modules',
        () => start([], [HeadgateModule.forRoot(), HeadgateModule.forRoot({ global: ONE })]),
        /once/,
      ],
      [
        'a bad option',
        () => start(route('@Get() @RateLimit({ limit: 1, ttl: 60000 })')),
        /"ttl".*Use "window"/,
      ],
      ['a handler', () => start(route('@Get() @RateLimit({ ...ONE, handler() {} })')), /exception filter/],
      [
        'a limit among the options',
        () => start([], HeadgateModule.forRoot(ONE as any)),
        /"limit".*store, global/,
      ],
      ['a bad global limit', () => start([], HeadgateModule.forRoot({ global: { limit: 1 } })), /window/],
      [
        'a limit on a service',
        () => start([], undefined, { providers: [define('class C { @RateLimit(ONE) send() {} }')] }),
        /covers C, which is no HTTP route/,
      ],
    ])('with %s, the app does not start', async (_, begin, message) => {
      const started = begin();
      await expect(started).rejects.toThrow(ConfigError);
      await expect(started).rejects.toThrow(message);
    });
  });
});
