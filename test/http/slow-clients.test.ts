// A load shedder counts a request only while the app works on it. The shedder's clock is held, and the servers are real.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import * as http2 from 'node:http2';
import type { AddressInfo } from 'node:net';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { rateLimit as forExpress } from '@headgate/express';
import { rateLimit as forFastify } from '@headgate/fastify';
import { rateLimit as forHono } from '@headgate/hono';
import { rateLimit as forKoa } from '@headgate/koa';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { Shedder } from '../../packages/core/src/rules/load-shedder/shedder';
import { HeldLoop } from '../shedding/held-loop';
import { KITS } from './frameworks';
import { describeSites, Latch, until } from './site';

const load = jest.requireActual;
const JSON_TYPE = { 'content-type': 'application/json' };
const figuresOf = ({ limiter }) => limiter.ruleInfo[0].local.report();

let loop: HeldLoop;
let middleware: any;
let decided: number;
const cleanUps: (() => unknown)[] = [];
beforeEach(() => void (loop = new HeldLoop()));
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  jest.restoreAllMocks();
});

function shedding(rateLimit: (options: any) => any) {
  middleware = rateLimit({ rules: { shed: loop.shedder() } });
  decided = 0;
  middleware.limiter.on('decision', () => decided++);
  return middleware;
}

const untilRunning = (count: number) => until(() => decided > 0 && figuresOf(middleware).running === count);

/** Gives the latencies that the shedder has measured so far. */
function watchLatencies() {
  const latencies: number[] = [];
  const { endSpan } = Shedder.prototype;
  jest.spyOn(Shedder.prototype, 'endSpan').mockImplementation(function (this: Shedder, span, isMeasured) {
    if (isMeasured) latencies.push(loop.time - span.startedAt);
    endSpan.call(this, span, isMeasured);
  });
  return latencies;
}

/** A request whose headers have been sent, and whose body is left to the test. */
interface Upload {
  body: NodeJS.WritableStream & { destroy(): unknown };
  status: Promise<number | undefined>;
}

function postHttp1(port: number, headers = {}): Upload {
  const body = request({ host: '127.0.0.1', port, method: 'POST', headers: { ...JSON_TYPE, ...headers } });
  body.flushHeaders();
  cleanUps.push(() => body.destroy());
  const status = new Promise<number | undefined>((resolve) => {
    body.on('response', (response) => resolve(response.resume().statusCode));
    body.on('error', () => resolve(undefined));
  });
  return { body, status };
}

function postHttp2(port: number): Upload {
  const session = http2.connect(`http://127.0.0.1:${port}`);
  cleanUps.push(() => session.destroy());
  const body = session.request({ ':method': 'POST', ...JSON_TYPE }).resume();
  return { body, status: once(body, 'response').then(([headers]) => headers[':status']) };
}

/** The client takes 900 ms over its body, and the app then works for 70. Only the second may count. */
async function expectOnlyWorkToCount(send: () => Upload | Promise<Upload>, work: Latch) {
  const latencies = watchLatencies();
  const { body, status } = await send();
  body.write('{"a":');
  await untilRunning(0);
  loop.time += 900;
  body.end('1}');
  await until(() => work.arrived === 1);
  await untilRunning(1);
  loop.time += 70;
  work.release();

  expect(await status).toBe(200);
  expect(latencies).toEqual([70]);
}

const READERS: Record<string, (req: IncomingMessage) => Promise<string>> = {
  'data events': async (req) => {
    let body = '';
    req.on('data', (chunk) => (body += chunk));
    await once(req, 'end');
    return body;
  },
  'a pipe': (req) => text(req.pipe(new PassThrough())),
  'an iterator': (req) => text(req),
  'a web stream': (req) => text(Readable.toWeb(req) as any),
};

describeSites(
  (site) => {
    const guard = (handle: Parameters<typeof site.guard>[1]) =>
      shedding((options) => site.guard(options, handle));
    // No parser takes this type, so the handler gets the stream.
    const post = async (headers = {}) =>
      postHttp1(await site.listen(), { 'content-type': 'a/b', ...headers });

    test.each(Object.keys(READERS))(
      'a slow body is no work for a handler that reads it with %s',
      async (name) => {
        const work = new Latch();
        let received: string | undefined;
        guard(async (io) => {
          received = await READERS[name](io.req);
          await work.wait();
          io.reply(200);
        });
        await expectOnlyWorkToCount(post, work);
        expect(received).toBe('{"a":1}');
      },
    );

    test('nor is the wait for a body that was announced with Expect: 100-continue', async () => {
      const work = new Latch();
      guard((io) => text(io.req).then(() => work.wait().then(() => io.reply(200))));
      await expectOnlyWorkToCount(async () => {
        const upload = await post({ expect: '100-continue', 'content-length': 7 });
        await once(upload.body, 'continue');
        return upload;
      }, work);
    });

    test('work is measured although a body that it does not read is withheld, and the stream is left alone', async () => {
      const latencies = watchLatencies();
      const work = new Latch();
      let flowing: unknown;
      guard(async (io) => {
        await work.wait();
        flowing = io.req.readableFlowing;
        io.reply(200);
      });
      const { status } = await post({ 'content-length': 7 });
      await until(() => work.arrived === 1);
      loop.time += 300;
      expect(figuresOf(middleware).running).toBe(1);
      work.release();

      expect([await status, flowing, latencies]).toEqual([200, null, [300]]);
    });

    test('work before the body is read is measured, although the upload is then abandoned', async () => {
      const latencies = watchLatencies();
      const work = new Latch();
      const failed = new Latch();
      guard((io) => work.wait().then(() => text(io.req).catch(() => [io.reply(400), failed.wait()])));
      const { body } = await post({ 'content-length': 7 });
      await until(() => work.arrived === 1);
      loop.time += 300;
      work.release();
      await untilRunning(0);
      loop.time += 900;
      body.destroy();
      await until(() => failed.arrived === 1);

      expect([figuresOf(middleware).running, latencies]).toEqual([0, [300]]);
    });

    test('a client that does not read its response adds nothing', async () => {
      const latencies = watchLatencies();
      const chunk = Buffer.alloc(2 ** 16);
      const endless = new Readable({ read: () => void setImmediate(() => endless.push(chunk)) });
      guard((io) => io.reply(200, endless));
      const client = request({ host: '127.0.0.1', port: await site.listen() }).end();
      await once(client, 'response');
      loop.time += 900;

      expect([figuresOf(middleware).running, latencies]).toEqual([0, [0]]);
      client.destroy();
    });

    test('a long poll that stops when its client leaves is not measured, and work that runs on is', async () => {
      const latencies = watchLatencies();
      const work = new Latch();
      jest.spyOn(performance, 'now').mockImplementation(() => loop.time);
      guard(async (io) => {
        await (io.query.poll ? once(io.req.socket, 'close') : work.wait());
        io.reply(200);
      });
      for (const path of ['/?poll=1', '/']) {
        await until(() => figuresOf(middleware).running === 0);
        const client = await site.open(path);
        await untilRunning(1);
        loop.time += 400;
        await client.hangUp();
      }
      loop.time += 100;
      work.release();
      await untilRunning(0);

      expect(latencies).toEqual([500]);
    });

    test('under overload uploads are limited, and requests that are complete still get in', async () => {
      guard((io) => text(io.req).then(() => io.reply(200), Boolean));
      loop.busy();
      const backlog = Array.from({ length: 4 }, () => site.get());
      await until(() => figuresOf(middleware).queued === 4);
      await loop.stall();
      await Promise.all(backlog);
      const statusOf = async ({ status }: Upload) => {
        await until(() => figuresOf(middleware).queued === 1);
        await loop.pass(0);
        return { status };
      };
      for (let count = 0; count < 16; count++) await statusOf(await post());
      await untilRunning(0);

      expect(await (await statusOf(await post())).status).toBe(503);
      const port = await site.listen();
      const whole = request({ host: '127.0.0.1', port, method: 'POST', headers: { 'content-type': 'a/b' } });
      const status = once(whole.end('body'), 'response').then(([response]) => response.resume().statusCode);
      expect(await (await statusOf({ body: whole, status })).status).toBe(200);
    });
  },
  { kits: KITS.filter(({ lacks }) => !lacks.includes('connection')) },
);

describe('with a real body parser behind the limiter', () => {
  type Listener = (req: any, res: any) => unknown;
  let work: Latch;
  let parsed: unknown;
  beforeEach(() => void ([work, parsed] = [new Latch(), undefined]));
  afterEach(() => expect(parsed).toEqual({ a: 1 }));

  async function handle(body: unknown) {
    parsed = body;
    await work.wait();
    return 'ok';
  }

  async function listen(server: ReturnType<typeof createServer> | http2.Http2Server) {
    cleanUps.push(() => void server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  }

  const express = (module: string) => (): Listener =>
    load(module)().post('/', shedding(forExpress), load(module).json(), async (req: any, res: any) =>
      res.send(await handle(req.body)),
    );
  const koa = (): Listener =>
    new (load('koa'))()
      .use(shedding(forKoa))
      .use(load('@koa/bodyparser').bodyParser())
      .use(async (ctx: any) => (ctx.body = await handle(ctx.request.body)))
      .callback();
  const fastify =
    (module: string) =>
    async (isHttp2 = false): Promise<Listener> => {
      const app = load(module)({ http2: isHttp2 }).post(
        '/',
        { onRequest: shedding(forFastify) },
        ({ body }: any) => handle(body),
      );
      await app.ready();
      return app.routing;
    };
  const honoApp = () =>
    new Hono().post('/', shedding(forHono), async (c) => c.text(await handle(await c.req.json())));
  const hono = (): Listener => getRequestListener(honoApp().fetch);

  const BOTH = {
    'Koa 3': koa,
    'Fastify 4': fastify('fastify4'),
    'Fastify 5': fastify('fastify'),
    Hono: hono,
  };
  const HTTP1 = { ...BOTH, 'Express 4': express('express4'), 'Express 5': express('express') };

  test.each(Object.entries(HTTP1))('a slow body is no work on %s', async (_name, makeListener) => {
    const port = await listen(createServer(await makeListener()));
    await expectOnlyWorkToCount(() => postHttp1(port), work);
  });

  test.each(Object.entries(BOTH))('a slow body is no work on %s over HTTP/2', async (_name, makeListener) => {
    const port = await listen(http2.createServer(await makeListener(true)));
    await expectOnlyWorkToCount(() => postHttp2(port), work);
  });

  test('a slow body is no work on a server that speaks fetch', async () => {
    await expectOnlyWorkToCount(() => {
      const body = new PassThrough();
      const init: any = { method: 'POST', body: Readable.toWeb(body), duplex: 'half' };
      return { body, status: Promise.resolve(honoApp().request('/', init)).then(({ status }) => status) };
    }, work);
  });

  test('a parser ahead of the limiter leaves it only the work', async () => {
    const latencies = watchLatencies();
    const app = load('express')();
    app.use(load('express').json(), shedding(forExpress), async (req: any, res: any) =>
      res.send(await handle(req.body)),
    );
    const server = createServer(app);
    const { body, status } = postHttp1(await listen(server));
    await once(server, 'request');
    loop.time += 900;
    body.end('{"a":1}');
    await untilRunning(1);
    loop.time += 70;
    work.release();

    expect([await status, latencies]).toEqual([200, [70]]);
  });
});
