// What is particular to Fastify.
import { once } from 'node:events';
import { connect } from 'node:http2';
import { PassThrough } from 'node:stream';
import { circuitBreaker, concurrency, ConfigError } from '@headgate/core';
import { rateLimit } from '@headgate/fastify';
import { Latch, rulesOf, subjectsOf, times, until } from './site';

const load = jest.requireActual;
const ONE = { limit: 1, window: '1m' };
const slots = () => ({ slots: concurrency({ limit: 1, lease: '10m' }) });

let app: any;
afterEach(() => app.close());

async function statuses(...requests: (string | object)[]) {
  const seen = [];
  for (const request of requests) seen.push((await app.inject(request)).statusCode);
  return seen;
}

describe.each(['fastify4', 'fastify'])('%s', (module) => {
  const create = (options = {}) => (app = load(module)({ forceCloseConnections: true, ...options }));
  const from = (address: string) => ({ url: '/', headers: { 'x-forwarded-for': address } });

  test.each(['onRequest', 'preValidation', 'preHandler'])(
    'as %s, a slow onSend lets no refusal in',
    async (stage) => {
      const handler = jest.fn(async () => 'ok');
      create().addHook('onSend', () => new Promise((resolve) => setTimeout(resolve, 5)));
      app.get('/', { [stage]: rateLimit(ONE) }, handler);
      expect(await statuses('/', '/')).toEqual([200, 429]);
      expect(handler).toHaveBeenCalledTimes(1);
    },
  );

  test('under inject, permits and refunds are settled when the response arrives', async () => {
    create().get('/', { onRequest: rateLimit({ rules: slots() }) }, async () => 'ok');
    app.get('/login', { onRequest: rateLimit({ ...ONE, skipSuccessfulRequests: true }) }, async () => 'ok');
    expect(await statuses('/', '/', '/login', '/login')).toEqual([200, 200, 200, 200]);
  });

  test("a refusal ignores the route's response schema, and replaces what the reply had for caches", async () => {
    create().addHook('onRequest', async (_: unknown, reply: any) => {
      reply.headers({ 'cache-control': 'max-age=600', etag: '"a"', 'access-control-allow-origin': '*' });
    });
    const schema = { response: { '4xx': { type: 'object', properties: {} } } };
    app.get('/', { schema, onRequest: rateLimit({ ...ONE, limit: 0 }) }, async () => 'ok');
    const response = await app.inject('/');
    expect(response.json().status).toBe(429);
    expect(response.headers).toMatchObject({
      'cache-control': 'no-store',
      'access-control-allow-origin': '*',
    });
    expect(response.headers.etag).toBeUndefined();
  });

  test('a hijacked reply has the headers', async () => {
    create().get(
      '/',
      { onRequest: rateLimit(ONE) },
      (_: unknown, reply: any) => void reply.hijack().raw.end(),
    );
    expect((await app.inject('/')).headers.ratelimit).toBe('"default";r=0;t=60');
  });

  test('an error that the error handler answers with 200 is still a failure', async () => {
    create().setErrorHandler(async (_error: unknown, _request: unknown, reply: any) =>
      reply.code(200).send('sorry'),
    );
    const onRequest = rateLimit({ rules: { db: circuitBreaker({ failures: 1 }) } });
    app.get('/', { onRequest }, () => Promise.reject(new Error('Broken')));
    expect(await statuses('/', '/')).toEqual([200, 503]);
  });

  test.each([['loopback'], [['127.0.0.1', '10.0.0.0/8']]])(
    'trustProxy %j tells clients apart',
    async (trustProxy) => {
      create({ trustProxy }).get('/', { onRequest: rateLimit(ONE) }, async () => 'ok');
      const clients = ['192.0.2.1', '192.0.2.2', '198.51.100.1, 192.0.2.1'];
      expect(await statuses(...clients.map(from))).toEqual([200, 200, 429]);
    },
  );

  test.each([true, false, '10.0.0.0/8'])(
    'behind a local proxy, trustProxy %j is an error',
    async (trustProxy) => {
      create({ trustProxy }).get('/', { onRequest: rateLimit(ONE) }, async () => 'ok');
      const response = await app.inject(from('192.0.2.1'));
      expect([response.statusCode, response.json().message]).toEqual([
        500,
        expect.stringContaining('trustProxy'),
      ]);
    },
  );

  describe('routes with constraints', () => {
    const ok = async () => 'ok';

    async function routesOf(url: string, ...requests: object[]) {
      const onRequest = rateLimit({ by: 'route', limit: 9, window: '1m' });
      const subjects = subjectsOf(onRequest);
      app.addHook('onRequest', onRequest);
      await statuses(...requests.map((headers) => ({ url, headers })), { url, method: 'HEAD' });
      return subjects.map(({ route }) => route);
    }

    test('count by what each declares, and never by what a client sends', async () => {
      const declared = [
        {},
        { version: '1.2.0' },
        { host: /\.test$/ },
        { version: '2.0.0', host: 'a.example' },
      ];
      create();
      for (const constraints of declared) app.get('/x/', { constraints }, ok);
      const versions = ['1.x', '1.2.0'].map((version) => ({ 'accept-version': version }));
      const hosts = ['a.test', 'b.test', 'other.example'].map((host) => ({ host }));
      expect(
        await routesOf('/x/', ...versions, ...hosts, { host: 'a.example', 'accept-version': '2.x' }),
      ).toEqual([
        ...times(2, 'GET /x (v1.2.0)'),
        ...times(2, 'GET /x (/\\.test$/)'),
        'GET /x',
        'GET /x (a.example, v2.0.0)',
        'GET /x',
      ]);
    });

    test("may have them from a plugin's onRoute hook, or from a strategy of the app's", async () => {
      create().addConstraintStrategy({
        name: 'tenant',
        storage: () => new Map(),
        deriveConstraint: ({ headers }: any) => headers.tenant,
      });
      app.get('/x', ok).register(async (plugin: any) => {
        plugin
          .addHook('onRoute', (route: any) => void (route.constraints = { tenant: 'acme' }))
          .get('/x', ok);
      });
      expect(await routesOf('/x', { tenant: 'acme' })).toEqual(['GET /x (tenant=acme)', 'GET /x']);
    });
  });

  test.each([
    ['the hook', rateLimit(ONE)],
    ['rateLimit itself', rateLimit],
  ])('registering %s as a plugin is an error that says what to write', async (_, plugin) => {
    const registered = create().register(plugin, ONE).ready();
    await expect(registered).rejects.toThrow(ConfigError);
    await expect(registered).rejects.toThrow(/addHook/);
  });

  test('so is rateLimit itself, when it is given the app or made a hook', async () => {
    expect(() => rateLimit(create())).toThrow(/addHook/);
    expect((await app.addHook('onRequest', rateLimit).inject('/')).json().message).toMatch(
      /without being called/,
    );
  });

  test('on HTTP/2, a download holds its permit until the client cancels it', async () => {
    const onRequest = rateLimit({ rules: slots() });
    const body = new PassThrough();
    body.write('first chunk');
    create({ http2: true }).get('/', { onRequest }, async () => body);
    const session = connect(await app.listen({ port: 0, host: '127.0.0.1' }));
    const stream = session.request({ ':path': '/' });
    await once(stream, 'data');
    expect((await rulesOf(onRequest)).slots.remaining).toBe(0);
    session.destroy();
    await until(async () => (await rulesOf(onRequest)).slots.remaining === 1);
  });

  test('an async handler that returns its answer after a hang-up frees its permit then', async () => {
    const job = new Latch();
    const onRequest = rateLimit({ rules: slots() });
    const leaving = new AbortController();
    let signal!: AbortSignal;
    create().get('/', { onRequest }, (request: any) => {
      signal = request.rateLimit.signal;
      return job.wait().then(() => ({ done: true }));
    });
    fetch(await app.listen({ port: 0, host: '127.0.0.1' }), leaving).catch(() => {});
    await until(() => job.arrived === 1);
    leaving.abort();
    await until(() => signal.aborted);
    expect(await statuses('/')).toEqual([429]);
    job.release();
    await until(async () => (await rulesOf(onRequest)).slots.remaining === 1);
  });
});

describe("with Fastify's own plugins", () => {
  beforeEach(() => void (app = load('fastify')()));

  test("behind @fastify/jwt, a token's subject is the user", async () => {
    await app.register(load('@fastify/jwt'), { secret: 'a secret for tests' });
    const limit = rateLimit({ ...ONE, by: 'user' });
    const subjects = subjectsOf(limit);
    app.get('/', { onRequest: [(request: any) => request.jwtVerify(), limit] }, async () => 'ok');
    await app.inject({ url: '/', headers: { authorization: `Bearer ${app.jwt.sign({ sub: 'ann' })}` } });
    expect(subjects).toEqual([{ user: 'ann' }]);
  });

  test('with @fastify/websocket, a socket holds its permit until it closes', async () => {
    await app.register(load('@fastify/websocket'));
    const onRequest = rateLimit({ rules: slots() });
    app.get('/', { websocket: true, onRequest }, (socket: any) => socket.send('hello'));
    const url = (await app.listen({ port: 0, host: '127.0.0.1' })).replace('http', 'ws');
    const { WebSocket } = load('ws');
    const first = new WebSocket(url);
    await once(first, 'message');
    await expect(once(new WebSocket(url), 'message')).rejects.toThrow(/429/);
    first.close();
    await until(async () => (await rulesOf(onRequest)).slots.remaining === 1);
  });
});
