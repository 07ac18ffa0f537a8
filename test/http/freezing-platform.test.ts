// A real server on a platform that may freeze the process once the client has its response.
import { once } from 'node:events';
import { connect, createServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Io } from './frameworks';

// The middleware reads this when it is loaded.
process.env.K_SERVICE = 'test';
const { circuitBreaker, concurrency } = require('@headgate/core') as typeof import('@headgate/core');
const { rateLimit } = require('@headgate/fastify') as typeof import('@headgate/fastify');
const { describeSites } = require('./site') as typeof import('./site');
const { KOA_KITS } = require('./frameworks') as typeof import('./frameworks');

const load = jest.requireActual;

/** Options under which a call takes 30 ms to end, and then opens its circuit. */
const slowToEnd = () => ({
  rules: { db: circuitBreaker({ failures: 1 }) },
  isFailure: () => sleep(30, true),
});

const ANSWERS: [string, (io: Io) => unknown][] = [
  ['a plain answer', (io) => io.reply(201, 'ok')],
  [
    'a stream',
    async ({ res }) => {
      res.writeHead(201).write('ok');
      await sleep(5);
      res.end();
    },
  ],
  [
    'a stream of a declared length',
    async ({ res }) => {
      res.writeHead(201, { 'Content-Length': '2' }).write('o');
      await sleep(5);
      res.write('k');
      await sleep(5);
      res.end();
    },
  ],
];

function guardSlowly(site: import('./site').Site, answer: (io: Io) => unknown) {
  const opened = jest.fn();
  site.guard(slowToEnd(), answer).limiter.on('circuit', opened);
  return opened;
}

describeSites((site) => {
  test.each(ANSWERS)('the client gets %s only when the call has ended in the store', async (_, answer) => {
    const opened = guardSlowly(site, answer);
    const response = await fetch(`http://127.0.0.1:${await site.listen()}`);
    expect([response.status, await response.text()]).toEqual([201, 'ok']);
    expect(opened).toHaveBeenCalledTimes(1);
  });

  if (site.has('sockets') && !site.kit.name.startsWith('Koa'))
    test('a handler that answers and then throws has answered', async () => {
      site.guard(slowToEnd(), (io) => {
        io.reply(201, 'ok');
        throw new Error('Broken');
      });
      expect(await site.get()).toMatchObject({ status: 201, text: 'ok' });
    });

  if (site.has('sockets'))
    test('a bare end() has ended the response at once, and sends no chunks', async () => {
      let hasEnded = false;
      site.guard(slowToEnd(), ({ res }) => void (hasEnded = res.end().writableEnded));
      const { headers } = await site.get();
      expect([hasEnded, headers['content-length'], headers['transfer-encoding']]).toEqual([
        true,
        '0',
        undefined,
      ]);
    });
});

describeSites(
  (site) => {
    test.each(ANSWERS)('on HTTP/2, so it does %s', async (_, answer) => {
      const opened = guardSlowly(site, answer);
      const server = createServer(site.app.listener() as any).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const session = connect(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
      const body = (await session.request().toArray()).join('');
      session.destroy();
      server.close();
      expect([body, opened.mock.calls.length]).toEqual(['ok', 1]);
    });
  },
  { kits: KOA_KITS },
);

describe.each(['fastify4', 'fastify'])('%s', (module) => {
  const CLIENTS: Record<string, (app: any) => Promise<number>> = {
    'a socket': async (app) => (await fetch(await app.listen({ port: 0, host: '127.0.0.1' }))).status,
    inject: async (app) => (await app.inject('/')).statusCode,
    'serverless-http': async (app) =>
      (await load('serverless-http')(app)({ httpMethod: 'GET', path: '/' }, {})).statusCode,
  };

  test.each(Object.keys(CLIENTS))(
    'over %s, no handler runs after an async hook has refused',
    async (client) => {
      const handler = jest.fn(async () => 'secret');
      const app = load(module)({ forceCloseConnections: true });
      app.addHook('onRequest', rateLimit({ rules: { slots: concurrency({ limit: 1 }) } }));
      app.addHook('onRequest', async (_: unknown, reply: any) => {
        reply.send(Object.assign(new Error('No token'), { statusCode: 401 }));
      });
      const status = await CLIENTS[client](app.get('/', handler));
      await app.close();
      expect([status, handler.mock.calls.length]).toEqual([401, 0]);
    },
  );
});
