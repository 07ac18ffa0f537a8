// Our decorators among those of other libraries, in every order.
import 'reflect-metadata';
import * as headgate from '@headgate/express';
import * as nest from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import autobind from 'autobind-decorator';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import * as routing from 'routing-controllers';
import supertest from 'supertest';
import * as tsyringe from 'tsyringe';
import { runSource } from './compile';
import { EXPRESS_AND_KOA } from './frameworks';
import { describeSites } from './site';

const limited = () => headgate.RateLimit({ limit: 1, window: '1m' });

/** Runs a program that ends in the class `C`, compiled as these libraries ask, with `scope` as its variables. */
function define(source: string, scope: object): any {
  const program = `const { ${Object.keys(scope)} } = require('scope'); ${source}; exports.C = C;`;
  const options = { experimentalDecorators: true, emitDecoratorMetadata: true };
  return runSource<any>(program, options, () => scope as any).C;
}

function ordersOf(...decorators: string[]): string[] {
  if (decorators.length === 1) return decorators;
  return decorators.flatMap((first) =>
    ordersOf(...decorators.filter((other) => other !== first)).map((rest) => `${first} ${rest}`),
  );
}

/** The statuses of a request without the key, and then of two with it. */
async function statusesOf(server: any) {
  const get = async (key: string) => (await supertest(server).get('/users').set('X-Key', key)).status;
  return [await get('wrong'), await get('right'), await get('right')];
}
const hasKey = (req: any) => req.headers['x-key'] === 'right';

describe('NestJS', () => {
  class Service {}
  const guard = { canActivate: (context: any) => hasKey(context.switchToHttp().getRequest()) };
  const HANDLER = 'list(@nest.Req() req, @nest.Res() res) { res.send(this.service.constructor.name); }';
  const CONSTRUCTOR = 'constructor(private service: Service, @nest.Optional() @nest.Inject("none") none) {}';
  const [GET, GUARD, CONTROLLER] = ['@nest.Get()', '@nest.UseGuards(guard)', '@nest.Controller("users")'];

  async function serve(source: string) {
    const controller = define(source, { nest, guard, limited, Service });
    class App {}
    nest.Module({ controllers: [controller], providers: [Service] })(App);
    const app = await (await NestFactory.create(App, { logger: false, abortOnError: false })).init();
    return statusesOf(app.getHttpServer()).finally(() => app.close());
  }

  test.each(ordersOf(GET, GUARD, '@limited()'))('on a method: %s', async (decorators) => {
    const source = `${CONTROLLER} class C { ${CONSTRUCTOR} ${decorators} ${HANDLER} }`;
    expect(await serve(source)).toEqual([403, 200, 429]);
  });

  test.each(ordersOf(CONTROLLER, GUARD, '@limited()'))('on a class: %s', async (decorators) => {
    expect(await serve(`${decorators} class C { ${CONSTRUCTOR} ${GET} ${HANDLER} }`)).toEqual([
      403, 200, 429,
    ]);
  });

  test("a base class's limit covers a subclass, whose guard stays", async () => {
    const source = `@limited() class Base {}
      ${CONTROLLER} class C extends Base { service = {}; ${GET} ${GUARD} ${HANDLER} }`;
    expect(await serve(source)).toEqual([403, 200, 429]);
  });

  test.each([
    `${CONTROLLER} class C { ${GET} @limited() ${GUARD} list() {} }`,
    `${CONTROLLER} @limited() class C { ${GET} ${GUARD} list(@nest.Query() query) {} }`,
  ])('a route that takes no request is guarded, and then an error: %s', async (source) => {
    expect(await serve(source)).toEqual([403, 500, 500]);
  });
});

describe('routing-controllers', () => {
  const guard = (req: any, res: any, next: any) => (hasKey(req) ? next() : res.sendStatus(403));
  const [CONTROLLER, GUARD] = ['@routing.Controller("/users")', '@routing.UseBefore(guard)'];

  function serve(source: string) {
    const controllers = [define(source, { routing, guard, limited })];
    const app = routing.useExpressServer(express(), { controllers, defaultErrorHandler: false });
    // The library takes a refusal's empty result for a missing one.
    app.use((error: unknown, _req: unknown, res: any, next: any) => res.headersSent || next(error));
    return statusesOf(app);
  }

  test.each(ordersOf(CONTROLLER, GUARD, '@limited()'))('on a class: %s', async (decorators) => {
    const handler = '@routing.Get() list(@routing.Req() req, @routing.Res() res) { return res.send("ok"); }';
    expect(await serve(`${decorators} class C { ${handler} }`)).toEqual([403, 200, 429]);
  });

  test('a route that takes no request is an error', async () => {
    const source = `${CONTROLLER} ${GUARD} @limited() class C { @routing.Get() list() { return 'ok'; } }`;
    expect(await serve(source)).toEqual([403, 500, 500]);
  });
});

test("under Fastify or Hono, a class with Express's decorator is an error", async () => {
  const users = new (define('@limited() class C { list() { return new Response(); } }', { limited }))();
  const list = users.list.bind(users);
  const hono = new Hono().onError((error, c) => c.text(error.message, 500)).get('/', list);
  expect(await (await hono.request('/')).text()).toMatch(/not called with a request/);
  expect((await Fastify().get('/', list).inject('/')).json().message).toMatch(/not called with a request/);
});

test('a field with a bound private method is refused, and a getter may keep its handler in one', async () => {
  const Private = define('@limited() class C { list = this.#list.bind(this); #list() {} show() {} }', {
    limited,
  });
  expect(() => new Private()).toThrow(/C\.list, a field/);

  const source = `@limited() @tsyringe.injectable() class C {
    constructor() {}
    get list() { return Object.defineProperty(this, 'list', { value: (req, res) => res.end(), configurable: true }).list; }
    show() {}
  }`;
  const app = express().get('/users', new (define(source, { limited, tsyringe }))().list);
  expect(await statusesOf(app)).toEqual([200, 429, 429]);
});

describeSites(
  (site) => {
    class Service {}
    const scope = () => ({
      tsyringe,
      autobind,
      Service,
      ok: site.ok,
      skip: site.kit.adapter.SkipRateLimit,
      limited: () =>
        site.kit.adapter.RateLimit({ name: 'api', store: site.world.store, limit: 1, window: '1m' }),
    });

    describe.each(ordersOf('@tsyringe.injectable()', '@limited()'))('%s', (decorators) => {
      test('the class gets its dependencies and its limit', async () => {
        const source = `${decorators} class C {
        constructor(public service: Service) { this.names = [1].map((id) => id); }
        list(...args) { this.last = (id) => id; ok(...args); }
      }`;
        const users: any = tsyringe.container.resolve(define(source, scope()));
        site.app.route('get', '/', users.list.bind(users));
        expect(users.service).toBeInstanceOf(Service);
        expect(await site.statuses('/', '/')).toEqual([200, 429]);
      });

      test('an arrow field is refused when a method is bound or called', () => {
        const source = `${decorators} class C { constructor(service: Service) {} show() {} list = (req, res) => {}; }`;
        const users: any = tsyringe.container.resolve(define(source, scope()));
        expect(() => users.show.bind(users)).toThrow(/C\.list, a field/);
        expect(() => users.show()).toThrow(/C\.list, a field/);
      });
    });

    test('a method under @autobind is limited, however often it is read, unless it is exempt', async () => {
      const source = `@limited() class C {
      @autobind list(...args) { ok(...args); }
      @autobind @skip() health(...args) { ok(...args); }
    }`;
      const users = new (define(source, scope()))();
      for (const path of ['/a', '/b']) site.app.route('get', path, users.list);
      site.app.route('get', '/health', users.health);
      expect(await site.statuses('/a', '/a', '/b', '/health')).toEqual([200, 429, 429, 200]);
    });

    test('a decorated helper is an error until @SkipRateLimit marks it', () => {
      const source = `const noted = () => {};
      @limited() class C { @noted one() { return 1; } @noted @skip() two() { return 2; } }`;
      const helpers = new (define(source, scope()))();
      expect(() => helpers.one()).toThrow(/one\(\).*add @SkipRateLimit\(\)/);
      expect(helpers.two()).toBe(2);
    });
  },
  { kits: EXPRESS_AND_KOA },
);
