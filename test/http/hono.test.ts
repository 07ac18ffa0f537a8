// What is particular to Hono. Few tests here have a socket.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  circuitBreaker,
  concurrency,
  ConfigError,
  type Decision,
  memoryStore,
  quotaPacks,
  slidingWindow,
} from '@headgate/core';
import * as followed from '@headgate/hono';
import { rateLimit } from '@headgate/hono';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { compress } from 'hono/compress';
import { HTTPException } from 'hono/http-exception';
import { stream, streamSSE, streamText } from 'hono/streaming';
import { Latch, rulesOf, subjectsOf, until } from './site';

const ONE = { limit: 1, window: '1m' };
const slots = (lease: string | number = '10m') => ({ slots: concurrency({ limit: 1, lease }) });
const free = async (middleware: unknown) => (await rulesOf(middleware)).slots.remaining;
const EVENTS = { 'Content-Type': 'text/event-stream' };
const CHUNK = new TextEncoder().encode('chunk');
const endless = () => new ReadableStream({ start: (body) => body.enqueue(CHUNK) });

let app: Hono;
let errors: Error[];
beforeEach(() => {
  errors = [];
  app = new Hono().onError((error, c) => {
    errors.push(error);
    return error instanceof HTTPException ? error.getResponse() : c.text('Failed', 500);
  });
});
afterEach(() => jest.useRealTimers());

async function statuses(...paths: string[]) {
  const seen = [];
  for (const path of paths) seen.push((await app.request(path)).status);
  return seen;
}

describe('the client', () => {
  test('of app.request() is 127.0.0.1', async () => {
    const middleware = rateLimit(ONE);
    const subjects = subjectsOf(middleware);
    app.use(middleware).get('/', (c) => c.json(c.get('rateLimit').remaining));
    expect(await statuses('/', '/')).toEqual([200, 429]);
    expect(subjects[0]).toMatchObject({ key: '127.0.0.1' });
  });

  test("on another runtime comes from that runtime's getConnInfo", async () => {
    const getConnInfo = ({ env }: any) => ({ remote: { address: env.remoteAddr.hostname } });
    app.use(rateLimit({ ...ONE, getConnInfo })).get('/', (c) => c.text('ok'));
    const seen = [];
    for (const hostname of ['192.0.2.1', '192.0.2.2', '192.0.2.1'])
      seen.push((await app.fetch(new Request('https://app.test/'), { remoteAddr: { hostname } })).status);
    expect(seen).toEqual([200, 200, 429]);
  });

  test('is an error there without it, even for the host localhost', async () => {
    await app.use(rateLimit(ONE)).fetch(new Request('http://localhost/', { headers: { host: 'localhost' } }));
    expect(errors).toEqual([expect.any(ConfigError)]);
    expect(errors[0].message).toContain('getConnInfo');
  });

  test.each([true, '1', 11, -1])('trustProxy %j is refused', (trustProxy: any) => {
    expect(() => rateLimit({ ...ONE, trustProxy })).toThrow(/trustProxy.*0 to 10/);
  });
});

test('mounting rateLimit itself is an error that says so', async () => {
  await app.use(rateLimit as any).request('/');
  expect(errors[0].message).toContain('without being called');
});

describe('the headers', () => {
  test.each<[string, () => Response | Promise<Response>]>([
    ['a bare Response', () => new Response('ok')],
    ['one whose headers cannot change', () => Response.redirect('https://app.test/')],
    ['an HTTPException', () => Promise.reject(new HTTPException(403))],
  ])('reach %s', async (_, handler) => {
    app.use(rateLimit({ rules: slots() })).get('/', handler);
    expect((await app.request('/')).headers.get('RateLimit')).toBe('"slots";r=0');
  });

  test("reach an HTTPException from a refusal's handler", async () => {
    app
      .use(rateLimit({ ...ONE, handler: () => Promise.reject(new HTTPException(429)) }))
      .get('/', (c) => c.text('ok'));
    await app.request('/');
    expect((await app.request('/')).headers.get('Retry-After')).toBe('60');
  });

  test('of the app are kept, cookies too', async () => {
    app
      .use(rateLimit({ rules: slots() }))
      .get('/', (c) => c.json([1], 201, { 'Set-Cookie': ['a=1', 'b=2'] }));
    const response = await app.request('/');
    expect([response.status, response.headers.getSetCookie(), await response.json()]).toEqual([
      201,
      ['a=1', 'b=2'],
      [1],
    ]);
  });
});

test("a refusal's handler that returns no response is an error, and lets nothing in", async () => {
  const handler = jest.fn();
  app.use(rateLimit({ ...ONE, limit: 0, handler: (() => {}) as any })).get('/', handler);
  expect([await statuses('/'), handler.mock.calls]).toEqual([[500], []]);
});

describe('a permit', () => {
  test.each(['/text', '/empty', '/nowhere'])(
    'is free when %s is answered, although nobody reads it',
    async (path) => {
      const middleware = rateLimit({ rules: slots() });
      app
        .use(middleware)
        .get('/text', (c) => c.text('ok'))
        .get('/empty', (c) => c.body(null, 204));
      await app.request(path);
      expect(await free(middleware)).toBe(1);
    },
  );

  test('is free after HEAD on a stream', async () => {
    const middleware = rateLimit({ rules: slots() });
    await app.get('/', middleware, (c) => c.body(endless())).request('/', { method: 'HEAD' });
    expect(await free(middleware)).toBe(1);
  });

  test('is held to the last byte of a stream, which arrives whole through compression', async () => {
    const job = new Latch();
    const middleware = rateLimit({ rules: slots() });
    app.use(compress()).get('/', middleware, (c) => {
      c.header('Content-Type', 'text/csv');
      return stream(c, async (body) => {
        await body.write('a');
        await job.wait();
        await body.write('b');
      });
    });
    const { body } = await app.request('/', { headers: { 'Accept-Encoding': 'gzip' } });
    const text = new Response(body!.pipeThrough(new DecompressionStream('gzip'))).text();
    expect(await free(middleware)).toBe(0);
    job.release();
    expect([await text, await free(middleware)]).toEqual(['ab', 1]);
  });

  test('is freed after a while if outer middleware drops the stream', async () => {
    jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'queueMicrotask'] });
    const middleware = rateLimit({ rules: slots() });
    app.use((c, next) => next().then(() => void (c.res = new Response('other'))));
    await app.get('/', middleware, (c) => c.body(endless())).request('/');
    expect(await free(middleware)).toBe(0);
    await jest.advanceTimersByTimeAsync(5000);
    expect(await free(middleware)).toBe(1);
  });

  test('is held after a hang-up until a generator has stopped', async () => {
    const job = new Latch();
    const middleware = rateLimit({ rules: slots() });
    async function* generate() {
      yield CHUNK;
      await job.wait();
      yield CHUNK;
    }
    app.get('/', middleware, (c) => c.body((ReadableStream as any).from(generate())));
    await (await app.request('/')).body!.cancel();
    expect(await statuses('/')).toEqual([429]);
    job.release();
    await until(async () => (await free(middleware)) === 1);
  });

  test.each([
    ['unreported', 0],
    ['reported', 1],
  ])(
    'is freed when streamSSE throws, and with the failure %s, %i of the limit is left',
    async (how, left) => {
      const middleware = rateLimit({ rules: { ...slots(), rate: slidingWindow(ONE) } });
      app.get('/', middleware, (c) => {
        const decision = c.get('rateLimit');
        return streamSSE(
          c,
          async (events) => {
            await events.writeSSE({ data: 'one' });
            throw new Error('Broken');
          },
          async () => {
            if (how === 'unreported' || decision.signal.aborted) return;
            await decision.adjust(0);
            await decision.settle('failure');
          },
        );
      });
      await (await app.request('/')).text();
      await until(async () => (await free(middleware)) === 1);
      expect((await rulesOf(middleware)).rate.remaining).toBe(left);
    },
  );

  test('is held for a lease after a hang-up if a job in streamSSE works on unaware', async () => {
    const middleware = rateLimit({ rules: slots(300) });
    const stopped = jest.fn();
    app.post('/', middleware, (c) => streamSSE(c, (events) => (events.onAbort(stopped), new Latch().wait())));
    await (await app.request('/', { method: 'POST' })).body!.cancel();
    await until(() => stopped.mock.calls.length === 1);
    expect(await free(middleware)).toBe(0);
    await until(async () => (await free(middleware)) === 1);
  });

  test('is held for a lease after a hang-up if a job in streamText works on unaware', async () => {
    const middleware = rateLimit({ rules: slots(300) });
    const stopped = jest.fn();
    app.get('/', middleware, (c) => streamText(c, (text) => (text.onAbort(stopped), new Latch().wait())));
    await (await app.request('/')).body!.cancel();
    await until(() => stopped.mock.calls.length === 1);
    expect(await free(middleware)).toBe(0);
    await until(async () => (await free(middleware)) === 1);
  });

  test.each(['application/json', 'text/csv', 'text/plain'])(
    'is freed at once after a hang-up on chunked %s that is passed on from another server',
    async (type) => {
      const middleware = rateLimit({ rules: slots() });
      const headers = { 'Content-Type': type, 'Transfer-Encoding': 'chunked' };
      app.get('/', middleware, () => new Response(endless(), { headers }));
      await (await app.request('/')).body!.cancel();
      await until(async () => (await free(middleware)) === 1);
    },
  );

  test("is held until the handler returns when the request's signal aborts", async () => {
    const job = new Latch();
    const leaving = new AbortController();
    const middleware = rateLimit({ rules: slots() });
    let decision!: Decision;
    app.get('/', middleware, (c) => ((decision = c.get('rateLimit')), job.wait().then(() => c.text('ok'))));
    const answered = app.request('/', { signal: leaving.signal });
    await until(() => job.arrived === 1);
    leaving.abort();
    expect([decision.signal.aborted, await free(middleware)]).toEqual([true, 0]);
    job.release();
    await answered;
    await until(async () => (await free(middleware)) === 1);
  });
});

test('a body that fails at once is a failure, and its reader gets the error', async () => {
  const broken = () => new ReadableStream({ pull: (body) => body.error(new Error('Broken')) });
  app.get('/', rateLimit({ rules: { db: circuitBreaker({ failures: 1 }) } }), (c) => c.body(broken()));
  await expect((await app.request('/')).text()).rejects.toThrow('Broken');
  expect(await statuses('/')).toEqual([503]);
});

test('under rate rules alone, a signal that a stream reads late aborts on a hang-up, and its call ends', async () => {
  const job = new Latch();
  const store = memoryStore();
  let signal: AbortSignal | undefined;
  app.get('/', rateLimit({ ...ONE, store }), (c) =>
    stream(c, async () => {
      await job.wait();
      await once((signal = c.get('rateLimit').signal), 'abort');
    }),
  );
  const { body } = await app.request('/');
  job.release();
  await until(() => signal);
  await body!.cancel();
  expect(signal!.aborted).toBe(true);
  await store.close({ drain: '10m' });
});

test('a client that has left @hono/node-server before the limiter reaches no handler', async () => {
  const lookUp = new Latch();
  const handler = jest.fn();
  const passed = jest.fn();
  app.use((_, next) => lookUp.wait().then(next).then(passed));
  app.get('/', rateLimit({ rules: slots() }), handler);
  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  const leaving = new AbortController();
  fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, leaving).catch(() => {});
  const [socket] = await once(server, 'connection');
  await until(() => lookUp.arrived === 1);
  leaving.abort();
  await once(socket, 'close');
  lookUp.release();
  await until(() => passed.mock.calls.length === 1);
  server.close();
  (server as Server).closeAllConnections();
  expect([handler.mock.calls, errors]).toEqual([[], []]);
});

describe.each(['fetch', '@hono/node-server'])("on %s, Headgate's", (host) => {
  let server: Server | undefined;
  afterEach(() => {
    server?.close().closeAllConnections();
    jest.restoreAllMocks();
  });

  async function send(method: string) {
    if (host === 'fetch') return app.request('/', { method });
    server = serve({
      fetch: app.fetch,
      port: 0,
      hostname: '127.0.0.1',
      overrideGlobalObjects: false,
    }) as Server;
    await once(server, 'listening');
    return fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, { method });
  }

  function guard(helper: string, work: (body: any) => Promise<unknown>, onError?: unknown) {
    const store = memoryStore();
    const credits = quotaPacks({ store, by: 'key', secret: false, free: { limit: 5, per: 'day' } });
    const middleware = rateLimit({ store, rules: { ...slots(), credits } });
    app.all('/', middleware, (c) => followed[helper](c, work, onError));
    return async () => {
      await until(async () => (await free(middleware)) === 1);
      return 5 - (await rulesOf(middleware)).credits.remaining;
    };
  }

  test('middleware frees the permit of a fetched event stream once a hang-up has cancelled that', async () => {
    const upstream = createServer((_, res) => res.writeHead(200, EVENTS).write('data: 1\n\n'));
    await once(upstream.listen(0, '127.0.0.1'), 'listening');
    const cancelled = once(upstream, 'request').then(([, res]) => once(res, 'close'));
    const middleware = rateLimit({ rules: slots() });
    app.post('/', middleware, () => fetch(`http://127.0.0.1:${(upstream.address() as AddressInfo).port}`));
    const { body } = await send('POST');
    expect(await free(middleware)).toBe(0);
    await body!.cancel();
    await cancelled;
    upstream.close();
    await until(async () => (await free(middleware)) === 1);
  });

  describe.each([
    ['stream', 'GET'],
    ['streamText', 'GET'],
    ['streamSSE', 'GET'],
    ['streamSSE', 'POST'],
  ])('%s, for a %s,', (helper, method) => {
    test('is billed when its callback returns', async () => {
      const billed = guard(helper, (body) => body.write('whole'));
      expect([await (await send(method)).text(), await billed()]).toEqual(['whole', 1]);
    });

    test('is free when its callback throws at once', async () => {
      const logged = jest.spyOn(console, 'error').mockImplementation(() => {});
      const error = Object.assign(new Error('Broken'), { statusCode: 200 });
      const billed = guard(helper, () => Promise.reject(error));
      await (await send(method)).text();
      expect([await billed(), logged.mock.calls]).toEqual([0, [[error]]]);
    });

    test('is free when its callback throws later, and the client gets what onError writes', async () => {
      const job = new Latch();
      const billed = guard(
        helper,
        async (body) => {
          await body.write('part, ');
          await job.wait();
          throw new Error('Broken');
        },
        (error, body) => body.sleep(5).then(() => body.write(error.message)),
      );
      const response = await send(method);
      job.release();
      expect([await response.text(), await billed()]).toEqual([expect.stringMatching(/^part, Broken/), 0]);
    });

    const isFeed = helper === 'streamSSE' && method === 'GET';
    test(`frees its permit after a hang-up ${isFeed ? 'at once' : 'when its callback ends'}, and is billed`, async () => {
      jest.spyOn(console, 'error').mockImplementation(() => {});
      const job = new Latch();
      const left = jest.fn();
      const billed = guard(helper, async (body) => {
        body.onAbort(left);
        await body.write('part');
        await job.wait();
        throw new Error('Nobody listens');
      });
      await (await send(method)).body!.cancel();
      await until(() => left.mock.calls.length === 1);
      if (!isFeed) {
        await sleep(20);
        expect(await statuses('/')).toEqual([429]);
        job.release();
      }
      expect(await billed()).toBe(1);
    });
  });
});

describe('the route', () => {
  const pass = (_c: unknown, next: () => Promise<void>) => next();
  async function routesOf(define: (app: Hono) => unknown, ...paths: string[]) {
    const middleware = rateLimit({ limit: 9, window: '1m', by: 'route' });
    const subjects = subjectsOf(middleware);
    define(app.use(middleware));
    for (const path of paths) await app.request(path);
    return subjects.map(({ route }) => route);
  }

  test('in a sub-app with onError, wildcards and routes for all methods have their templates', async () => {
    const api = new Hono()
      .onError((_, c) => c.text('failed', 500))
      .use(pass)
      .get('/files/*', (c) => c.text('file'))
      .all('/rpc/:name', (c) => c.text('result'));
    const routes = await routesOf(
      (root) => root.route('/api', api),
      '/api/files/a/b',
      '/api/rpc/x',
      '/api/y',
    );
    expect(routes).toEqual(['GET /api/files/*', 'GET /api/rpc/:name', 'unmatched']);
  });

  test('a wildcard that takes next is the route only where no other follows', async () => {
    const define = (root: Hono) =>
      root.get('/static/*', serveStatic({ root: __dirname })).get('/static/list', (c) => c.text('list'));
    expect(await routesOf(define, '/static/a.css', '/static/list')).toEqual([
      'GET /static/*',
      'GET /static/list',
    ]);
  });
});
