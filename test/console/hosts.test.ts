// Each host is mounted as docs/console.md shows, behind its body parser and with its own idea of the signed-in user.
import 'reflect-metadata';
import { createConsole } from '@headgate/console';
import { createLimiter, memoryStore } from '@headgate/core';
import { getRequestListener } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { bodyParser } from '@koa/bodyparser';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { Hono } from 'hono';
import { Client, listen } from './support';

const PATH = '/admin/limits';
const userIn = (header) => (header ? { email: header } : undefined);

const withExpress = (name, parserOf) => (operatorConsole) => {
  const express = require(name);
  const signIn = (req, _res, next) => next(void (req.user = userIn(req.headers['x-user'])));
  return express()
    .use(parserOf(express), signIn)
    .use('/admin', express.Router().use('/limits', operatorConsole));
};

const withKoa = (name) => (operatorConsole) =>
  new (require(name))()
    .use(bodyParser())
    .use((ctx, next) => ((ctx.state.user = userIn(ctx.get('x-user'))), next()))
    .use(async (ctx, next) => {
      if (ctx.path.replace(/\/$/, '') !== PATH) return next();
      ctx.respond = false;
      await operatorConsole(
        Object.assign(ctx.req, { user: ctx.state.user, body: ctx.request.body }),
        ctx.res,
      );
    })
    .callback();

const withFastify = (name) => async (operatorConsole) => {
  const app = require(name)();
  app.addHook('preHandler', async (request) => void (request.user = userIn(request.headers['x-user'])));
  for (const path of [PATH, `${PATH}/`]) {
    app.all(path, (request, reply) => {
      reply.hijack();
      return operatorConsole(
        Object.assign(request.raw, { user: request.user, body: request.body }),
        reply.raw,
      );
    });
  }
  await app.ready();
  return app.routing;
};

function withHono(operatorConsole) {
  const app = new Hono<any>();
  app.use((c, next) => (c.set('user', userIn(c.req.header('x-user'))), next()));
  app.all(`${PATH}/*`, async (c) => {
    await operatorConsole(Object.assign(c.env.incoming, { user: c.get('user') }), c.env.outgoing);
    return RESPONSE_ALREADY_SENT;
  });
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

const withNest = (Adapter) => async (operatorConsole) => {
  class AppModule {}
  Module({})(AppModule);
  const app = await NestFactory.create(AppModule, new Adapter(), { logger: false });
  app.use((req, _res, next) => next(void (req.user = userIn(req.headers['x-user']))));
  app.use(PATH, operatorConsole);
  const host = (await app.init()).getHttpAdapter().getInstance();
  await host.ready?.();
  return host.routing ?? host;
};

const HOSTS: Record<string, (operatorConsole) => any> = {
  'node:http': (operatorConsole) => (req, res) =>
    operatorConsole(Object.assign(req, { user: userIn(req.headers['x-user']) }), res),
  'Express 5 behind json()': withExpress('express', (express) => express.json()),
  'Express 5 behind raw()': withExpress('express', (express) => express.raw({ type: '*/*' })),
  'Express 4 behind text()': withExpress('express4', (express) => express.text({ type: '*/*' })),
  'Express 4 behind urlencoded()': withExpress('express4', (express) =>
    express.urlencoded({ extended: false }),
  ),
  'Koa 3': withKoa('koa'),
  'Koa 2': withKoa('koa2'),
  'Fastify 5': withFastify('fastify'),
  'Fastify 4': withFastify('fastify4'),
  Hono: withHono,
  'NestJS on Express': withNest(ExpressAdapter),
  'NestJS on Fastify': withNest(FastifyAdapter),
};

let store, api, operatorConsole;

beforeEach(async () => {
  store = memoryStore();
  api = createLimiter({ name: 'api', store, by: 'org', limit: 2, window: '1h' });
  await api.consume('acme');
  operatorConsole = createConsole({ store, authorize: (req: any) => req.user?.email });
});
afterEach(() => store.close());

test.each(Object.keys(HOSTS))('%s serves it, with and without the trailing slash', async (host) => {
  const origin = await listen(await HOSTS[host](operatorConsole));
  const headers = { 'x-user': 'ana@example.com' };
  for (const url of [origin + PATH, `${origin}${PATH}/`]) {
    expect((await fetch(url)).status).toBe(403);
    const html = await (await fetch(url, { headers })).text();
    const links = [...html.matchAll(/(?:src|href)="(.+?)"/g)].map(([, link]) => new URL(link, url));
    const assets = await Promise.all(links.map((link) => fetch(link, { headers })));
    expect(assets.map((asset) => asset.headers.get('content-type')!.split(';')[0])).toEqual([
      'image/svg+xml',
      'text/css',
      'text/javascript',
    ]);

    const ops = new Client(url, headers);
    const ban = { limiter: await ops.idOf('api'), subject: { org: url }, effect: { block: true } };
    expect((await ops.send('addOverride', { ...ban, note: 'x'.repeat(40_000) })).status).toBe(413);
    await ops.call('addOverride', { ...ban, note: 'für später' });
  }
  expect(await api.overrides()).toMatchObject(
    Array(2).fill({ author: 'ana@example.com', note: 'für später' }),
  );
});

test('a body that was read and not passed on is an error that names the fix', async () => {
  const url = await listen((req, res) =>
    req.resume().on('end', () => operatorConsole(Object.assign(req, { user: userIn('ana') }), res)),
  );
  expect(await new Client(url).send('history')).toMatchObject({
    status: 500,
    error: expect.stringMatching(/req\.body/),
  });
});
