// What only Express has: sub-apps, shared routers, a `next` for refusals, and handlers with no visible end.
import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { circuitBreaker, concurrency, ConfigError } from '@headgate/core';
import { EXPRESS_KITS } from './frameworks';
import { describeSites, rulesOf, subjectsOf, times, until } from './site';

const ONE = { limit: 1, window: '1m' };

describeSites(
  (site) => {
    const express = jest.requireActual(site.kit.name === 'Express 4' ? 'express4' : 'express');

    /** Mounts a router with `GET /:id` as `mount` says, and gives the route of each path. */
    async function routesOf(mount: (router: unknown) => void, ...paths: string[]) {
      const middleware = site.limit({ by: 'route', limit: 100, window: '1m' });
      const subjects = subjectsOf(middleware);
      mount(express.Router().get('/:id', middleware, site.ok));
      expect(await site.statuses(...paths)).toEqual(paths.map(() => 200));
      return subjects.map(({ route }) => route);
    }

    test('a router mounted twice has the template of the mount in use', async () => {
      const mount = (router: unknown) => site.app.native.use('/v1', router).use('/v2/:tenant/', router);
      expect(await routesOf(mount, '/V1/7', '/v2/acme/7')).toEqual(['GET /v1/:id', 'GET /v2/:tenant/:id']);
    });

    test('a sub-app has the templates of its mounts', async () => {
      const mount = (router: unknown) => {
        site.app.use('/other', express());
        site.app.use('/t/:tenant', express().use('/users', router));
      };
      expect(await routesOf(mount, '/t/a/users/1', '/T/b/Users/2')).toEqual(
        times(2, 'GET /t/:tenant/users/:id'),
      );
    });

    test('a list of mount paths is one route', async () => {
      const mount = (router: unknown) => site.app.use(['/a', '/b'], router);
      expect(await routesOf(mount, '/a/1', '/b/2')).toEqual(times(2, 'GET /a|/b/:id'));
    });

    test('a mount that is a regular expression is one route', async () => {
      const routes = await routesOf((router) => site.app.use(/^\/v\d+/, router), '/v111/1', '/v222/2');
      expect(routes[0]).toBe(routes[1]);
    });

    test('where no mount leads to the route, routes has to say', async () => {
      const middleware = site.limit({ by: 'route', ...ONE, routes: ['GET /admin/:id'] });
      const subjects = subjectsOf(middleware);
      site.app.use(express.Router().use('/admin', express().get('/:id', middleware, site.ok)));
      await site.get('/ADMIN/1');
      expect(subjects).toEqual([{ route: 'GET /admin/:id' }]);
    });

    test('a router that keeps no mount paths still tells a literal mount', async () => {
      const mount = (router: unknown) => {
        const outer = express.Router().use('/api', router);
        delete outer.stack[0].rawPath;
        site.app.use(outer);
      };
      expect(await routesOf(mount, '/API/1')).toEqual(['GET /api/:id']);
    });

    test('a request that was answered already reaches the next handler, and holds nothing', async () => {
      const afterwards = jest.fn();
      site.app.use((_req: unknown, res: any, next: any) => res.sendStatus(202).once('close', next));
      const middleware = site.guard(
        { rules: { slots: concurrency({ limit: 1 }) }, keyGenerator: () => '127.0.0.1' },
        afterwards,
      );
      expect(await site.statuses('/')).toEqual([202]);
      await until(() => afterwards.mock.calls.length === 1);
      await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
      expect(site.app.errors).toEqual([]);
    });

    test('a trust function is judged by what it does', async () => {
      site.guard({ limit: 9, window: '1m' });
      site.app.native.set('trust proxy', 'loopback');
      expect(await site.statuses('/')).toEqual([200]);
      site.app.native.set('trust proxy', () => true);
      expect(await site.statuses('/')).toEqual([500]);
    });

    test('handler may let a refused request through, or pass on an error', async () => {
      const handler = (req: any, _res: unknown, next: any) => next(req.query.strict && { status: 402 });
      site.guard({ ...ONE, handler }, (io) => io.reply(io.decision.allowed ? 200 : 203));
      expect(await site.statuses('/', '/', '/?strict=1')).toEqual([200, 203, 402]);
    });

    test('a refused request that handler lets in is charged and counted by the limiters further out', async () => {
      const credits = site.world.packs({ free: { limit: 10, per: 'day' } });
      const outer = site.limit({ name: 'outer', rules: { credits, db: circuitBreaker({ failures: 1 }) } });
      site.app.use(outer);
      site.guard({ limit: 0, window: '1m', handler: (_req: unknown, _res: unknown, next: any) => next() });

      expect(Object.keys((await site.get()).headers).filter((name) => /retry|cache/.test(name))).toEqual([]);
      expect(await site.statuses('/?status=500', '/')).toEqual([500, 503]);
      expect((await rulesOf(outer)).credits.remaining).toBe(9);
    });

    test('behind compression and an async wrapper, an error after the headers is a failure', async () => {
      const credits = site.world.packs({ free: { limit: 10, per: 'day' } });
      const middleware = site.limit({ rules: { credits, db: circuitBreaker({ failures: 1 }) } });
      const handler = jest.requireActual('express-async-handler')(async (_req: unknown, res: any) => {
        res.type('text').write('first chunk');
        await new Promise(setImmediate);
        throw new Error('Broken');
      });
      site.app.use(jest.requireActual('compression')(), middleware, handler);
      await expect(site.get('/', { 'Accept-Encoding': 'gzip' })).rejects.toThrow();

      await until(async () => (await rulesOf(middleware)).db.state === 'open');
      expect((await rulesOf(middleware)).credits.remaining).toBe(10);
    });

    test('a handler that throws once its answer is complete has served it', async () => {
      const credits = site.world.packs({ free: { limit: 10, per: 'day' } });
      const middleware = site.guard({ rules: { credits, slots: concurrency({ limit: 1 }) } }, (io) => {
        io.reply(200);
        throw new Error('Broken');
      });
      expect(await site.statuses('/')).toEqual([200]);
      await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
      expect((await rulesOf(middleware)).credits.remaining).toBe(9);
    });

    test('req.rateLimit outlasts a sub-app and a new res.locals, and can be assigned', async () => {
      const middleware = site.limit({ limit: 5, window: '1m' });
      site.app.use(express().use(middleware), (_req: unknown, res: any, next: any) => {
        res.locals = {};
        next();
      });
      site.app.use(middleware, (req: any, res: any) => {
        const { remaining } = req.rateLimit;
        req.rateLimit = 'replaced';
        res.json([remaining, req.rateLimit]);
      });
      expect([(await site.get()).body, (await site.get()).body]).toEqual([
        [4, 'replaced'],
        [3, 'replaced'],
      ]);
    });

    test('a request that is not from Express is an error that says what to use', () => {
      const middleware = site.limit(ONE);
      const req = new IncomingMessage(new Socket());
      const next = jest.fn();
      middleware(req, new ServerResponse(req), next);
      expect(next.mock.calls).toEqual([[expect.any(ConfigError)]]);
      expect(() => middleware({ req, state: {} }, next)).toThrow('@headgate/koa');
    });

    test('a callback that rejects without a reason does not let the request in', async () => {
      site.guard({ ...ONE, keyGenerator: () => Promise.reject() });
      expect(await site.statuses('/')).toEqual([500]);
    });

    test('after a hang-up, a handler that never ends its response is ignored after one lease', async () => {
      const started = jest.fn(({ res }) => res.status(500));
      const rules = { slots: concurrency({ limit: 1, lease: 300 }), db: circuitBreaker({ failures: 1 }) };
      const middleware = site.guard({ rules }, started);
      const client = await site.open();
      await until(() => started.mock.calls.length === 1);
      await client.hangUp();

      await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
      expect(await rulesOf(middleware)).toMatchObject({ slots: { remaining: 1 }, db: { state: 'closed' } });
    });
  },
  { kits: EXPRESS_KITS },
);
