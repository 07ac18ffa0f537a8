// A limit that a Fastify app declares is enforced, or is an error.
import { channel } from 'node:diagnostics_channel';
import { ConfigError } from '@headgate/core';
import { rateLimit } from '@headgate/fastify';
import { catchWarnings, until } from './site';

const load = jest.requireActual;
const ONE = { limit: 1, window: '1m' };
const ROUTE_HOOKS = ['preParsing', 'preSerialization', 'onSend', 'onResponse', 'onError', 'onTimeout'];
const LEFT_BEHIND = { config: { rateLimit: { max: 3, timeWindow: '1 minute' } } };
const REPLACEMENT = /GET \/api\/login has config.rateLimit.*rateLimit\(\{ limit: 3, window: '1 minute' \}\)/;
const ok = async () => ({ ok: true });

let app: any;
afterEach(() => app.close());

const withLogin = (options: object) =>
  app.register(async (api: any) => void api.get('/login', options, ok), { prefix: '/api' });

describe.each(['fastify4', 'fastify'])('%s', (module) => {
  describe('the app does not start', () => {
    beforeEach(() => void (app = load(module)()));

    test.each([...ROUTE_HOOKS, 'onRequestAbort', 'onReady', 'onRoute'])(
      'with an %s limiter in a plugin',
      async (name) => {
        const ready = app.register(async (plugin: any) => void plugin.addHook(name, rateLimit(ONE))).ready();
        await expect(ready).rejects.toThrow(ConfigError);
        await expect(ready).rejects.toThrow(new RegExp(`${name}.*addHook\\('onRequest'`));
      },
    );

    test.each([...ROUTE_HOOKS, 'handler'])("with a limiter as a route's %s", async (name) => {
      const limiter = name === 'handler' ? rateLimit(ONE) : [rateLimit(ONE)];
      app.route({ method: 'POST', url: '/', handler: ok, [name]: limiter });
      await expect(app.ready()).rejects.toThrow(`as the ${name} of POST /`);
    });

    test("with a route's config for @fastify/rate-limit, even where no limiter stands", async () => {
      const ready = withLogin(LEFT_BEHIND).ready();
      await expect(ready).rejects.toThrow(ConfigError);
      await expect(ready).rejects.toThrow(REPLACEMENT);
      expect(() => rateLimit({ limit: 3, window: '1 minute' })).not.toThrow();
    });
  });

  test("an onRoute hook may turn a route's config into a limiter, and rateLimit: false is no limit", async () => {
    app = load(module)().addHook('onRoute', (route: any) => {
      if (!route.config?.rateLimit) return;
      route.onRequest = rateLimit(ONE);
      route.config = {};
    });
    withLogin(LEFT_BEHIND).get('/health', { config: { rateLimit: false } }, ok);
    await app.inject('/api/login');
    expect((await app.inject('/api/login')).statusCode).toBe(429);
  });

  describe('where the package loads after the app was made, as with autoloaded plugins', () => {
    const limiter: any = rateLimit({ ...ONE, limit: 9 });
    beforeEach(() => {
      const publish = jest.spyOn(channel('fastify.initialization'), 'publish').mockImplementation(() => {});
      app = load(module)();
      publish.mockRestore();
    });

    test.each(['preParsing', 'preSerialization', 'onSend'])(
      'an %s limiter fails the request',
      async (name) => {
        const response = await app.addHook(name, limiter).get('/', ok).inject('/');
        expect([response.statusCode, response.body]).toEqual([
          500,
          expect.stringMatching(/must be an onRequest/),
        ]);
      },
    );

    test('so does one that is called without its callback', async () => {
      app.addHook('onRequest', async (request: unknown, reply: unknown) => limiter(request, reply));
      expect((await app.get('/', ok).inject('/')).json().message).toMatch(/must be an onRequest/);
    });

    test('an onResponse limiter warns, once', async () => {
      const warn = catchWarnings();
      app.addHook('onResponse', limiter).get('/', ok);
      await app.inject('/');
      await app.inject('/');
      await until(() => warn.mock.calls.length > 0);
      expect(warn.mock.calls).toEqual([[expect.stringMatching(/must be an onRequest/), expect.anything()]]);
      warn.mockRestore();
    });

    test.each([
      [{ host: 'a.example' }, 'route', 500],
      [{ version: '1.0.0' }, 'route', 500],
      [{ host: 'a.example' }, 'ip', 200],
      [{}, 'route', 200],
    ])('with the constraints %j, counting by %s gives a %i', async (constraints, by, status) => {
      app.addHook('onRequest', rateLimit({ ...ONE, by })).get('/', { constraints }, ok);
      const headers = { host: 'a.example', 'accept-version': '1.x' };
      const { statusCode, body } = await app.inject({ url: '/', headers });
      expect([statusCode, /constraints.*import/.test(body)]).toEqual([status, status === 500]);
    });

    test("a route's config fails its requests", async () => {
      withLogin(LEFT_BEHIND).addHook('onRequest', limiter);
      expect((await app.inject('/api/login')).json().message).toMatch(REPLACEMENT);
    });
  });
});

test('beside @fastify/rate-limit, its config goes on working', async () => {
  app = load('fastify')().addHook('onRequest', rateLimit({ ...ONE, limit: 9 }));
  await app.register(load('@fastify/rate-limit'), { global: false });
  withLogin({ config: { rateLimit: { max: 1 } } });
  await app.inject('/api/login');
  expect((await app.inject('/api/login')).statusCode).toBe(429);
});
