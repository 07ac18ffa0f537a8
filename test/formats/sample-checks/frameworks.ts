// The samples for Koa, Fastify, Hono and NestJS, and those that mount the console outside Express.
import { once } from 'node:events';
import { createConsole } from '@headgate/console';
import { memoryStore, quotaPacks } from '@headgate/core';
import { HeadgateModule } from '@headgate/nest';
import { createAdaptorServer } from '@hono/node-server';
import { Controller, Get, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { handle } from 'hono/aws-lambda';
import { sign } from 'hono/jwt';
import supertest from 'supertest';
import { until } from '../../support/until';
import { afterTest, type Program } from '../run-sample';
import { type Check, expectToPass, ran } from './support';

const koaAnswers = (text: string): Check =>
  ran(({ app }) => supertest(app.callback()).get('/').expect(200, text));

const newConsole = () => createConsole({ store: memoryStore(), authorize: () => 'ops' });
const expectConsole = (site: any, path = '/console/') =>
  site.get(path).expect(200).expect('Content-Type', /html/);

/** `serverOf` gives what supertest needs to reach the sample's app. */
const mountsConsole =
  (serverOf: (app: any) => any): Check =>
  async (run) => {
    const { app } = await run({ declared: { operatorConsole: newConsole() } });
    await expectConsole(supertest(await serverOf(app)));
  };

function fastifyWith({ middleware: [hook] }: Program) {
  const app = Fastify().addHook('onRequest', hook);
  afterTest(() => app.close());
  return app.get('/', async () => 'ok').get('/health', async () => 'ok');
}

const honoWith = (middleware: any) => new Hono().use(middleware).get('/', (c) => c.text('ok'));

const honoStreams = ran(async ({ app }) =>
  expect(await (await app.request('/chat')).text()).toBe('data: hi\n\n'),
);

function moduleOf(metadata: object) {
  class AppModule {}
  Module(metadata)(AppModule);
  return AppModule;
}

function homeController() {
  class Home {
    show() {}
  }
  Get()(Home.prototype, 'show', Object.getOwnPropertyDescriptor(Home.prototype, 'show')!);
  Controller()(Home);
  return Home;
}

async function startNest(module: any, prepare = (_app: any): unknown => undefined) {
  const app = await NestFactory.create(module, { logger: false, abortOnError: false });
  afterTest(() => app.close());
  await prepare(app);
  return supertest((await app.init()).getHttpServer());
}

class SignedIn {
  canActivate(context: any) {
    context.switchToHttp().getRequest().user = { id: 'u1' };
    return true;
  }
}

class WrongPassword {
  canActivate = () => false;
}

export const FRAMEWORK_CHECKS: Record<string, Check> = {
  'docs/middleware.md:27': koaAnswers('2 left'),
  'docs/migrating.md:183': ran(async ({ app }) => {
    const refusal = await expectToPass(100, () => supertest(app.callback()).get('/'), 404);
    expect([refusal.text, refusal.get('X-RateLimit-Limit')]).toEqual(['Slow down', '100']);
  }),
  'packages/koa/README.md:6': koaAnswers('99 left'),

  'docs/fastify.md:5': ran(async ({ app }) => {
    expect((await app.inject('/downloads/7')).json()).toEqual({ id: '7', slotsLeft: 2 });
  }),
  'docs/fastify.md:47': ran(async (program) => {
    const app = fastifyWith(program);
    await expectToPass(100, () => app.inject('/'));
    expect((await app.inject('/health')).statusCode).toBe(200);
  }),
  'docs/fastify.md:65': ran(async (program) => {
    const app = fastifyWith(program);
    expect((await expectToPass(100, () => app.inject('/'))).json()).toEqual({ waitMs: expect.any(Number) });
  }),
  'packages/fastify/README.md:5': ran(async ({ app }) =>
    expect((await app.inject('/')).body).toBe('99 left'),
  ),

  'docs/hono.md:5': ran(async ({ app }) => {
    const headers = { Authorization: `Bearer ${await sign({ sub: 'u1' }, 'secret')}` };
    const response = await app.request('/reports/Sales', { method: 'POST', headers });
    expect(await response.json()).toEqual({ kind: 'sales', left: 4 });
  }),
  'docs/hono.md:42': ran(async ({ middleware: [behindProxy, onLambda] }) => {
    await supertest(createAdaptorServer(honoWith(behindProxy)))
      .get('/')
      .set('X-Forwarded-For', '192.0.2.1');
    const requestContext = { domainName: 'example.com', http: { method: 'GET', sourceIp: '192.0.2.1' } };
    await handle(honoWith(onLambda))({ rawPath: '/', headers: {}, requestContext } as any);
    for (const { limiter } of [behindProxy, onLambda])
      expect((await limiter.peek('192.0.2.1')).remaining).toBe(99);
  }),
  'docs/hono.md:61': honoStreams,
  'docs/hono.md:84': honoStreams,
  'docs/hono.md:111': ran(async ({ middleware }) => {
    const app = honoWith(middleware[0]);
    const refusal = await expectToPass(100, async () => app.request('/'));
    expect(await refusal.json()).toEqual({ waitMs: expect.any(Number) });
  }),
  'packages/hono/README.md:5': ran(async ({ app }) =>
    expect(await (await app.request('/')).text()).toBe('99 left'),
  ),

  'docs/nestjs.md:6': ran(
    async ({ values }) => {
      const site = await startNest(values.AppModule);
      await site.post('/reports').expect(201, { left: 4 });
      await expectToPass(4, () => site.post('/reports'), 201);
      expect((await site.get('/health').expect('ok')).get('RateLimit')).toBeUndefined();
    },
    { declared: { AuthGuard: SignedIn } },
  ),
  'docs/nestjs.md:70': ran(
    async ({ values }) => {
      const site = await startNest(
        moduleOf({ imports: [HeadgateModule.forRoot({})], controllers: [values.LoginController] }),
      );
      await expectToPass(5, () => site.post('/login').send({ email: 'Ann@example.com' }), 403);
    },
    { declared: { PasswordGuard: WrongPassword } },
  ),
  async 'docs/nestjs.md:104'(run, redisUrl) {
    class Settings {
      redisUrl = redisUrl;
      requestsPerMinute = 3;
    }
    const SettingsModule = moduleOf({ providers: [Settings], exports: [Settings] });
    const { values } = await run({
      declared: { Settings, SettingsModule },
      replace: {
        'HeadgateModule.forRootAsync': 'const root = HeadgateModule.forRootAsync',
        'redisStore(settings.redisUrl)': '(settings.store = redisStore(settings.redisUrl))',
      },
    });
    const credits = {
      provide: 'CREDITS',
      inject: [Settings],
      async useFactory(settings: any) {
        const store = await until('the module has made its store', () => settings.store);
        return quotaPacks({ name: 'credits', store, by: 'ip', free: { limit: 2, per: 'day' } });
      },
    };
    const imports = [SettingsModule, values.root];
    const site = await startNest(
      moduleOf({ imports, providers: [credits], controllers: [values.ChatController] }),
    );
    await expectToPass(2, () => site.post('/chat'), 201);
  },
  'docs/nestjs.md:149': ran(async ({ values: { RefusalFilter } }) => {
    const imports = [HeadgateModule.forRoot({ global: { limit: 1, window: '1h' } })];
    const site = await startNest(moduleOf({ imports, controllers: [homeController()] }), (app) =>
      app.useGlobalFilters(new RefusalFilter()),
    );
    expect((await expectToPass(1, () => site.get('/'))).body).toEqual({ waitMs: expect.any(Number) });
  }),
  'docs/nestjs.md:167': ran(
    async ({ values: { root } }) => {
      const site = await startNest(moduleOf({ imports: [root], controllers: [homeController()] }));
      expect((await expectToPass(10, () => site.get('/'))).get('X-RateLimit-Limit')).toBe('10');
    },
    { replace: { 'HeadgateModule.forRoot': 'const root = HeadgateModule.forRoot' } },
  ),
  'packages/nest/README.md:6': ran(async ({ values }) => {
    const site = await startNest(values.AppModule);
    await expectToPass(5, () => site.post('/reports'), 201);
  }),

  'docs/console.md:72': ran(async ({ values: { operatorConsole } }) => {
    const asUser = (isAdmin: boolean) =>
      supertest(
        express().use((req: any, res: any) =>
          operatorConsole(Object.assign(req, { user: { email: 'a', isAdmin } }), res),
        ),
      );
    await asUser(false).get('/console/').expect(403);
    await expectConsole(asUser(true));
  }),
  'docs/console.md:87': mountsConsole((app) => app.callback()),
  'docs/console.md:104': mountsConsole(async (app) => (await app.ready()).server),
  'docs/console.md:126': mountsConsole(createAdaptorServer),
  async 'docs/console.md:146'(run) {
    await expectConsole(
      await startNest(moduleOf({}), (app) => run({ declared: { app, operatorConsole: newConsole() } })),
    );
  },
  'docs/console.md:157': mountsConsole((server) =>
    server.listening ? server : once(server, 'listening').then(() => server),
  ),
};
