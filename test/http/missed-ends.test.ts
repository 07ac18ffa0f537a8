// Ends that real middleware and servers make hard to see. Each lease is long, so a missed end fails its test.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, constants } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { PassThrough } from 'node:stream';
import { circuitBreaker, concurrency, memoryStore, quotaPacks } from '@headgate/core';
import { rateLimit as forFastify } from '@headgate/fastify';
import { rateLimit as forHono } from '@headgate/hono';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { timeout } from 'hono/timeout';
import { EXPRESS_KITS, KOA_KITS } from './frameworks';
import { createNestApp } from './kits/nest';
import { describeSites, Latch, rulesOf, until } from './site';

const load = jest.requireActual;
const GZIP = { headers: { 'Accept-Encoding': 'gzip' } };

function options(store: any = memoryStore()) {
  const credits = quotaPacks({
    name: 'credits',
    store,
    by: 'key',
    secret: false,
    free: { limit: 10, per: 'day' },
  });
  const slots = concurrency({ limit: 1, lease: '10m' });
  return { store, rules: { credits, slots, db: circuitBreaker({ failures: 1 }) } };
}

/** What the client has been charged once its permit is free. */
async function bill(middleware: unknown) {
  await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
  const { credits, db } = await rulesOf(middleware);
  return { credits: 10 - credits.remaining, db: db.state };
}
const BILLED = { credits: 1, db: 'closed' };
const FAILED = { credits: 0, db: 'open' };

const cleanUps: (() => unknown)[] = [];
afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));

async function serve(listener: any) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  cleanUps.push(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

describeSites(
  (site) => {
    describe.each(['before', 'after'])('with compression %s the limiter', (place) => {
      function mount(handler: unknown) {
        const middleware = site.limit(options(site.world.store));
        const layers = [load('compression')(), middleware];
        site.app.use(...(place === 'before' ? layers : layers.reverse()), handler);
        return middleware;
      }

      test('a client that leaves an event stream can reconnect', async () => {
        const middleware = mount((req: any, res: any) => {
          res.type('text/event-stream').write('data: 1\n\n');
          res.flush();
          req.on('close', () => {});
        });
        const client = await site.open('/', GZIP);
        await client.status;
        await client.hangUp();
        expect(await bill(middleware)).toEqual(BILLED);
        expect(await (await site.open('/', GZIP)).status).toBe(200);
      });

      test('a client that leaves a large answer frees its permit', async () => {
        const text = randomBytes(8 * 2 ** 20).toString('hex');
        const middleware = mount((_: unknown, res: any) => res.send(text));
        const client = await site.open('/', GZIP);
        await client.status;
        await client.hangUp();
        expect(await bill(middleware)).toEqual(BILLED);
      });

      test('a job that streams events keeps its permit after a hang-up, until it ends', async () => {
        const job = new Latch();
        const middleware = mount(async (_: unknown, res: any) => {
          res.type('text/event-stream').write('data: 1\n\n');
          res.flush();
          await job.wait();
          res.end();
        });
        const client = await site.open('/', { ...GZIP, method: 'POST' });
        await client.status;
        await client.hangUp();
        expect(await site.statuses('/')).toEqual([429]);
        job.release();
        expect(await bill(middleware)).toEqual(BILLED);
      });
    });
  },
  { kits: EXPRESS_KITS },
);

describeSites(
  (site) => {
    test('an error that the app emits only to log it is no failure', async () => {
      const middleware = site.limit(options(site.world.store));
      site.app.use(middleware, (ctx: any) => {
        ctx.app.emit('error', new Error('The cache is away'), ctx);
        ctx.body = 'ok';
      });
      expect(await site.statuses('/')).toEqual([200]);
      expect(await bill(middleware)).toEqual(BILLED);
    });

    test("after a hang-up, a handler's error is a failure, and the response keeps the status it had", async () => {
      const job = new Latch();
      let response: any;
      const middleware = site.guard(options(site.world.store), ({ res }) => {
        response = res;
        return job.wait().then(() => Promise.reject(new Error('Broken')));
      });
      const client = await site.open();
      await until(() => job.arrived === 1);
      await client.hangUp();
      job.release();
      expect([await bill(middleware), response.statusCode]).toEqual([{ credits: 1, db: 'open' }, 404]);
    });
  },
  { kits: KOA_KITS },
);

describe('on HTTP/2, a client that cancels frees its permit', () => {
  const BODIES: Record<string, () => unknown> = {
    'a large buffer': () => Buffer.alloc(200_000),
    'a stream': () => {
      const body = new PassThrough();
      body.write('first chunk');
      return body;
    },
  };
  const CASES = Object.keys(BODIES).flatMap((body) => [
    [body, 'before'],
    [body, 'after'],
  ]);

  /** Cancels a request before or after its handler, which waits for `job`, has answered. */
  async function cancel(url: string, when: string, job: Latch, hasLeft: () => boolean) {
    const session = connect(url);
    cleanUps.unshift(() => session.destroy());
    const stream = session.request().on('error', () => {});
    await until(() => job.arrived === 1);
    if (when === 'after') await Promise.all([job.release(), once(stream, 'response')]);
    stream.close(constants.NGHTTP2_CANCEL);
    await until(hasLeft);
    job.release();
  }

  describe.each(['fastify4', 'fastify'])('in %s', (module) => {
    test.each(CASES)('with %s, %s the answer', async (body, when) => {
      const job = new Latch();
      const onRequest = forFastify(options());
      let stream: any;
      const app = load(module)({ http2: true }).get('/', { onRequest }, ({ raw }: any) => {
        ({ stream } = raw);
        return job.wait().then(BODIES[body]);
      });
      cleanUps.push(() => app.close());
      await cancel(await app.listen({ port: 0, host: '127.0.0.1' }), when, job, () => stream.closed);
      expect(await bill(onRequest)).toEqual(BILLED);
    });
  });

  test.each(CASES)("with Nest's StreamableFile of %s, %s the answer", async (body, when) => {
    const job = new Latch();
    const { Controller, Get, Req, StreamableFile } = load('@nestjs/common');
    const { HeadgateModule, RateLimit } = load('@headgate/nest');
    const limit = RateLimit(options());
    let stream: any;
    class Files {
      async download({ raw }: any) {
        ({ stream } = raw);
        return new StreamableFile(await job.wait().then(BODIES[body]));
      }
    }
    Req()(Files.prototype, 'download', 0);
    Get()(Files.prototype, 'download', Object.getOwnPropertyDescriptor(Files.prototype, 'download'));
    for (const decorate of [Controller(), limit]) decorate(Files);
    const app = await createNestApp(
      'Fastify',
      { imports: [HeadgateModule.forRoot()], controllers: [Files] },
      { http2: true },
    );
    cleanUps.push(() => app.close());
    await app.listen(0, '127.0.0.1');
    await cancel(await app.getUrl(), when, job, () => stream.closed);
    expect(await bill(limit)).toEqual(BILLED);
  });
});

describe.each(['@hono/node-server', 'fetch'])('Hono on %s', (server) => {
  // The server replaces the global `Response` for good, which `fetch` mode must cope with too.
  beforeAll(() => void getRequestListener(() => {}));

  async function send(app: Hono, init?: RequestInit) {
    return server === 'fetch'
      ? app.request('/', init)
      : fetch(await serve(getRequestListener(app.fetch)), init);
  }

  test('a fetched response is passed on with the headers, and billed', async () => {
    const upstream = await serve((_: unknown, res: any) => res.end('from upstream'));
    const middleware = forHono(options());
    const response = await send(new Hono().get('/', middleware, () => fetch(upstream)));
    expect([response.status, await response.text()]).toEqual([200, 'from upstream']);
    expect(response.headers.get('RateLimit')).toContain('"slots";r=0');
    expect(await bill(middleware)).toEqual(BILLED);
  });

  test('a fetched response that breaks off is a failure', async () => {
    jest.spyOn(console, 'error').mockImplementation(() => {});
    cleanUps.push(() => jest.restoreAllMocks());
    const job = new Latch();
    const upstream = await serve((_: unknown, res: any) =>
      res.write('a', () => job.wait().then(() => res.destroy())),
    );
    const middleware = forHono(options());
    const response = await send(new Hono().get('/', middleware, () => fetch(upstream)));
    job.release();
    await expect(response.text()).rejects.toThrow();
    expect(await bill(middleware)).toEqual(FAILED);
  });

  test('the 504 of a timeout further out is free, and arrives whole', async () => {
    const job = new Latch();
    const middleware = forHono(options());
    const app = new Hono()
      .use(timeout(50))
      .get('/', middleware, (c) => job.wait().then(() => c.text('late')));
    const response = await send(app);
    job.release();
    expect(await bill(middleware)).toEqual(FAILED);
    expect([response.status, await response.text()]).toEqual([504, 'Gateway Timeout']);
  });

  test('what is thrown past the error handler ends the call', async () => {
    const middleware = forHono(options());
    await send(new Hono().get('/', middleware, () => Promise.reject('no Error'))).catch(() => {});
    expect(await bill(middleware)).toEqual(FAILED);
  });

  test('a client that leaves an event stream frees its permit', async () => {
    const middleware = forHono(options());
    const app = new Hono().get('/', middleware, (c) =>
      streamSSE(c, (events) => events.writeSSE({ data: '1' }).then(() => new Latch().wait())),
    );
    await (await send(app)).body!.cancel();
    expect(await bill(middleware)).toEqual(BILLED);
  });

  test('a request that the app makes to itself, with the same bindings, is billed by its own answer', async () => {
    const middleware = forHono(options());
    const app = new Hono().get('/part', middleware, (c) => c.text('Failed', 500));
    app.get('/', async (c) => c.text(`${(await app.request('/part', {}, c.env)).status}`));
    expect(await (await send(app)).text()).toBe('500');
    expect(await bill(middleware)).toEqual(FAILED);
  });
});

test('Hono on @hono/node-server: an error that outer middleware throws afterwards is free', async () => {
  const middleware = forHono(options());
  const app = new Hono()
    .onError((_, c) => c.text('Failed', 500))
    .use((_, next) => next().then(() => Promise.reject(new Error('Broken'))))
    .get('/', middleware, (c) => c.text('ok'));
  expect((await fetch(await serve(getRequestListener(app.fetch)))).status).toBe(500);
  expect(await bill(middleware)).toEqual(FAILED);
});

test('Nest on Fastify limits requests on which a hook has set res, as for Passport', async () => {
  const { Controller, Get } = load('@nestjs/common');
  class Home {
    show() {
      return 'ok';
    }
  }
  Get()(Home.prototype, 'show', Object.getOwnPropertyDescriptor(Home.prototype, 'show'));
  Controller()(Home);
  const imports = [load('@headgate/nest').HeadgateModule.forRoot({ global: { limit: 1, window: '1m' } })];
  const app = await createNestApp('Fastify', { imports, controllers: [Home] });
  cleanUps.push(() => app.close());
  const fastify = app.getHttpAdapter().getInstance();
  fastify.addHook('onRequest', async (request: any, reply: unknown) => void (request.res = reply));
  await app.init();
  expect([(await app.inject('/')).statusCode, (await app.inject('/')).statusCode]).toEqual([200, 429]);
});
