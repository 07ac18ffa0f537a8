// What only Koa has: middleware that works on the way out, handlers that bypass it, and HTTP/2.
import { once } from 'node:events';
import { connect, constants, createServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { circuitBreaker, concurrency } from '@headgate/core';
import Router from '@koa/router';
import { KOA_KITS } from './frameworks';
import { describeSites, Latch, rulesOf, subjectsOf, times, until } from './site';

const rules = () => ({ slots: concurrency({ limit: 1, lease: '10m' }), db: circuitBreaker({ failures: 1 }) });

async function* failingBody() {
  yield 'first chunk';
  await sleep(5);
  throw new Error('Broken');
}

describeSites(
  (site) => {
    test("routes count by their router's host, as it was declared", async () => {
      const middleware = site.limit({ by: 'route', limit: 9, window: '1m' });
      const subjects = subjectsOf(middleware);
      for (const host of ['a.example', /\.test$/, ['b.example', 'c.example'], undefined])
        site.app.use(new Router({ host }).get('/', middleware, site.ok).routes());
      const hosts = ['a.example', 'a.test', 'b.test', 'c.example', 'other.example'];
      await site.statuses(...hosts.map((host) => ({ host })));
      expect(subjects.map(({ route }) => route)).toEqual([
        'GET / (a.example)',
        ...times(2, 'GET / (/\\.test$/)'),
        'GET / (b.example|c.example)',
        'GET /',
      ]);
    });

    const free = async (middleware: unknown) => (await rulesOf(middleware)).slots.remaining;

    test.each([{ prefix: '/api', sensitive: true }, {}])(
      'router.use limits a router with %j',
      async (options) => {
        const router = new Router(options).use(site.limit({ limit: 1, window: '1m' }));
        site.app.use(router.get('prefix' in options ? '/x' : '/api/x', site.ok).routes());
        expect(await site.statuses('/api/x', '/api/x')).toEqual([200, 429]);
      },
    );

    test('the headers survive an error thrown further out', async () => {
      site.app.use(async (_: unknown, next: any) => {
        await next();
        throw new Error('Broken');
      });
      site.guard({ limit: 5, window: '1m' });
      const { status, headers } = await site.get();
      expect([status, headers.ratelimit]).toEqual([500, '"api";r=4;t=60']);
    });

    test('after a hang-up, an error counts by the status that outer middleware gives it', async () => {
      const job = new Latch();
      site.app.use((ctx: any, next: any) => next().catch(() => (ctx.status = 422)));
      const middleware = site.guard({ rules: rules() }, () =>
        job.wait().then(() => Promise.reject(new Error('Bad'))),
      );
      const client = await site.open();
      await until(() => job.arrived === 1);
      await client.hangUp();
      job.release();

      await until(async () => (await free(middleware)) === 1);
      expect((await rulesOf(middleware)).db.state).toBe('closed');
    });

    test('after a hang-up, a handler that bypasses Koa keeps its permit until it ends the response', async () => {
      const responses: any[] = [];
      const middleware = site.limit({ rules: rules() });
      site.app.use(middleware, (ctx: any) => {
        ctx.respond = false;
        responses.push(ctx.res);
      });
      const client = await site.open();
      await until(() => responses.length === 1);
      await client.hangUp();
      expect(await site.statuses('/')).toEqual([429]);

      responses[0].end();
      await until(async () => (await free(middleware)) === 1);
    });

    test('after a hang-up, a handler that bypasses Koa and destroys the response is over when it returns', async () => {
      const job = new Latch();
      const middleware = site.limit({ rules: rules() });
      site.app.use(middleware, async (ctx: any) => {
        ctx.respond = false;
        await job.wait();
        ctx.res.destroy();
      });
      const client = await site.open();
      await until(() => job.arrived === 1);
      await client.hangUp();
      job.release();
      await until(async () => (await free(middleware)) === 1);
    });

    test('after a hang-up, a body that is still being generated keeps its permit', async () => {
      const job = new Latch();
      async function* generate() {
        yield await job.wait().then(() => 'chunk');
      }
      const middleware = site.guard({ rules: rules() }, (io) => io.reply(200, Readable.from(generate())));
      const client = await site.open();
      await until(() => job.arrived === 1);
      await client.hangUp();
      expect(await site.statuses('/')).toEqual([429]);

      job.release();
      await until(async () => (await free(middleware)) === 1);
    });

    test('the arguments of an Express handler are an error that says what to use', () => {
      expect(() => site.limit({ limit: 1, window: '1m' })({ headers: {} }, {}, () => {})).toThrow(
        '@headgate/express',
      );
    });

    test.each<[string, (ctx: any) => unknown]>([
      ['a body that fails on its way', (ctx) => (ctx.body = Readable.from(failingBody()))],
      [
        'a compressed body that fails on its way',
        (ctx) => Object.assign(ctx, { type: 'text', body: Readable.from(failingBody()) }),
      ],
      ['an error that outer middleware turns into a redirect', () => Promise.reject(new Error('Broken'))],
    ])('%s is a failure, and is refunded', async (_, handle) => {
      const credits = site.world.packs({ free: { limit: 10, per: 'day' } });
      const middleware = site.limit({ rules: { ...rules(), credits } });
      site.app.use((ctx: any, next: any) => next().catch(() => ctx.redirect('/sorry')));
      site.app.use(jest.requireActual('koa-compress')({ defaultEncoding: 'gzip' }), middleware, handle);
      await site.open();

      await until(async () => (await rulesOf(middleware)).db.state === 'open');
      expect(await rulesOf(middleware)).toMatchObject({
        credits: { remaining: 10 },
        slots: { remaining: 1 },
      });
    });

    test('on HTTP/2, sessions that drop in the middle of their requests leave no permit held', async () => {
      let started = 0;
      const slots = concurrency({ limit: 1000, lease: '10m' });
      const middleware = site.guard({ rules: { slots }, keyGenerator: () => '127.0.0.1' }, async (io) => {
        await sleep(started++ % 8);
        io.reply(200, 'x'.repeat(200_000));
      });
      const server = createServer(site.app.listener() as any).listen(0, '127.0.0.1');
      await once(server, 'listening');
      for (let count = 0; count < 20; count++) {
        const session = connect(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
        const streams = times(5, {}).map((headers) =>
          session
            .request(headers)
            .on('error', () => {})
            .resume(),
        );
        await once(streams[0], 'response');
        session.destroy();
      }
      server.close();
      expect(started).toBeGreaterThan(20);
      await until(async () => (await free(middleware)) === 1000);
    });

    test('on HTTP/2 a cancelled stream is a hang-up, and HEAD is not', async () => {
      const job = new Latch();
      const signals: AbortSignal[] = [];
      const middleware = site.guard({ rules: rules() }, async (io) => {
        signals.push(io.decision.signal);
        if (io.query.job) await job.wait();
        // Koa 2 by itself never ends a response to HEAD on HTTP/2.
        io.res.writeHead(200).end();
      });
      const server = createServer(site.app.listener() as any).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const session = connect(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
      try {
        for (const method of ['GET', 'HEAD']) {
          const [headers] = await once(session.request({ ':method': method }).resume(), 'response');
          expect(headers).toMatchObject({ ':status': 200, ratelimit: '"api.slots";r=0' });
          await until(async () => (await free(middleware)) === 1);
        }
        const stream = session.request({ ':path': '/?job=1' });
        await until(() => job.arrived === 1);
        stream.close(constants.NGHTTP2_CANCEL);
        await until(() => signals[2].aborted);
        expect(signals.map(({ aborted }) => aborted)).toEqual([false, false, true]);
        expect(await free(middleware)).toBe(0);

        job.release();
        await until(async () => (await free(middleware)) === 1);
      } finally {
        session.destroy();
        server.close();
      }
    });
  },
  { kits: KOA_KITS },
);
