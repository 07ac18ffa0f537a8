// Event streams and WebSockets, where the connection is the work.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { circuitBreaker, concurrency, loadShedder } from '@headgate/core';
import { createAdaptorServer } from '@hono/node-server';
import { createNodeWebSocket } from '@hono/node-ws';
import { EXPRESS_KITS, type Io, KITS, KOA_KITS } from './frameworks';
import { describeSites, Latch, rulesOf, type Site, until } from './site';

const { WebSocket } = jest.requireActual('ws');

type Listening = [string, (io: Io, stop: () => void) => unknown];

const CLOSE_LISTENERS: Listening[] = [
  ["the request's close", ({ req }, stop) => req.on('close', stop)],
  ["the response's close", ({ res }, stop) => res.once('close', stop)],
  ["the socket's close", ({ req }, stop) => req.socket.once('close', stop)],
];

function rulesFor({ world }: Site, lease: string | number = '10m') {
  return {
    slots: concurrency({ limit: 1, lease }),
    credits: world.packs({ free: { limit: 10, per: 'day' } }),
    db: circuitBreaker({ failures: 1, slowCall: '10m' }),
  };
}

async function untilFree(middleware: unknown) {
  await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
  const { credits, db } = await rulesOf(middleware);
  return { credits: credits.remaining, db: db.state };
}

describeSites((site) => {
  /** Serves an event stream by Node's own methods, and has one client come and go. */
  async function visitStream(options: object, handle: (io: Io) => unknown, method = 'GET') {
    const middleware = site.limit(options);
    site.app.use(middleware, (...args: any[]) => {
      args[0].respond = false;
      return site.kit.handler((io) => {
        io.res.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('data: 1\n\n');
        return handle(io);
      })(...args);
    });
    const client = await site.open('/', { method });
    expect(await client.status).toBe(200);
    await client.hangUp();
    return middleware;
  }

  test.each<Listening>([
    ...(site.has('sockets') ? CLOSE_LISTENERS : []),
    ['its signal', ({ decision }, stop) => decision.signal.addEventListener('abort', stop)],
  ])('an event stream that only stops on %s frees its permit with the connection', async (_, listen) => {
    const middleware = await visitStream({ rules: rulesFor(site) }, (io) => void listen(io, () => {}));
    expect(await untilFree(middleware)).toEqual({ credits: 9, db: 'closed' });
  });

  test('so does a job that streams events and has read its signal', async () => {
    const middleware = await visitStream({ rules: rulesFor(site) }, (io) => void io.decision.signal, 'POST');
    expect(await untilFree(middleware)).toEqual({ credits: 9, db: 'closed' });
  });

  if (site.has('sockets'))
    test('so does one that has no header but those of writeHead', async () => {
      site.app.native.disable?.('x-powered-by');
      const options = { rules: rulesFor(site), standardHeaders: false };
      const middleware = await visitStream(options, ({ res }) => void res.on('close', () => {}));
      expect(await untilFree(middleware)).toEqual({ credits: 9, db: 'closed' });
    });

  if (site.has('sockets'))
    test.each<[string, (io: Io) => unknown]>([
      ['ends', ({ res }) => res.end()],
      ['throws', () => Promise.reject(new Error('Broken'))],
    ])('a job that streams events, and works on unaware, keeps its permit until it %s', async (_, finish) => {
      const job = new Latch();
      const middleware = await visitStream(
        { rules: rulesFor(site) },
        (io) => job.wait().then(() => finish(io)),
        'POST',
      );
      expect(await site.statuses('/')).toEqual([429]);
      job.release();
      expect(await untilFree(middleware)).toMatchObject({ credits: 9 });
    });

  test('one that waits for drain for ever loses its permit after a lease', async () => {
    const middleware = await visitStream(
      { rules: rulesFor(site, 200) },
      ({ res }) => once(res, 'drain'),
      'POST',
    );
    expect(await untilFree(middleware)).toEqual({ credits: 9, db: 'closed' });
  });

  test('a client that only claims to upgrade gains nothing by leaving', async () => {
    const job = new Latch();
    let signal!: AbortSignal;
    const middleware = site.guard({ rules: rulesFor(site) }, (io) => {
      signal = io.decision.signal;
      return job.wait().then(() => io.reply(200));
    });
    const headers = { Connection: 'Upgrade', Upgrade: 'websocket', Accept: 'text/event-stream' };
    const client = request({ host: '127.0.0.1', port: await site.listen(), headers }).on('error', () => {});
    client.end();
    await until(() => job.arrived === 1);
    client.destroy();
    await until(() => signal.aborted);
    expect(await site.statuses('/')).toEqual([429]);
    job.release();
    await untilFree(middleware);
  });
});

/** The tests that every WebSocket library must pass. `serve` mounts the middleware, and greets each socket. */
function describeWebSockets(site: Site, name: string, serve: (middleware: unknown) => any) {
  describe(name, () => {
    let server: any;
    const sockets: any[] = [];
    afterEach(() => {
      for (const socket of sockets.splice(0)) socket.terminate();
      server.close();
    });

    async function start(rules: object) {
      const middleware = site.limit({ rules });
      await once((server = serve(middleware)), 'listening');
      return middleware;
    }

    /** Resolves to the socket once it is greeted, or to nothing if it is turned away. */
    function connect() {
      const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      sockets.push(socket);
      return new Promise<any>((resolve) => {
        socket.on('message', () => resolve(socket));
        for (const event of ['close', 'error']) socket.on(event, () => resolve(undefined));
      });
    }

    test.each(['close', 'terminate'])('a socket holds its permit until its %s', async (leave) => {
      const middleware = await start(rulesFor(site));
      const first = await connect();
      expect(await connect()).toBeUndefined();
      first[leave]();
      expect(await untilFree(middleware)).toEqual({ credits: 9, db: 'closed' });
      expect(await connect()).toBeDefined();
    });

    test('an open socket is no work for a load shedder', async () => {
      const { limiter } = await start({ shed: loadShedder() });
      expect(await connect()).toBeDefined();
      expect(limiter.ruleInfo[0].local.report().running).toBe(0);
    });

    test('a socket may stay open for longer than slowCall', async () => {
      const middleware = await start({ db: circuitBreaker({ failures: 1, slowCall: 100 }) });
      await connect();
      await sleep(120);
      expect((await rulesOf(middleware)).db.state).toBe('closed');
    });
  });
}

describeSites(
  (site) => {
    describeWebSockets(site, 'express-ws', (middleware) => {
      const app = site.app.native;
      const server = createServer(app);
      jest.requireActual('express-ws')(app, server, { leaveRouterUntouched: true });
      app.use(middleware).ws('/', (socket: any) => socket.send('hello'));
      return server.listen(0, '127.0.0.1');
    });

    describeWebSockets(site, 'ws, in a handler', (middleware) => {
      const sockets = new WebSocket.Server({ noServer: true });
      const greet = (req: any) =>
        sockets.handleUpgrade(req, req.socket, Buffer.alloc(0), (ws: any) => ws.send('hello'));
      return site.app.native.use(middleware, greet).listen(0, '127.0.0.1');
    });
  },
  { kits: EXPRESS_KITS },
);

describeSites(
  (site) => {
    describeWebSockets(site, 'koa-websocket', (middleware) => {
      const app = jest.requireActual('koa-websocket')(site.app.native);
      app.ws.use(middleware).use((ctx: any) => ctx.websocket.send('hello'));
      return app.listen(0, '127.0.0.1');
    });

    describeWebSockets(site, 'koa-easy-ws', (middleware) => {
      const app = site.app.native.use(jest.requireActual('koa-easy-ws')()).use(middleware);
      return app.use(async (ctx: any) => (await ctx.ws()).send('hello')).listen(0, '127.0.0.1');
    });
  },
  { kits: KOA_KITS },
);

describeSites(
  (site) => {
    test('on Hono only the upgrade is limited, so a socket can take a permit of its own from the same limiter', async () => {
      const middleware = site.limit({ rules: { slots: concurrency({ limit: 1, lease: '10m' }) } });
      const app = site.app.native.use(middleware);
      const { upgradeWebSocket, injectWebSocket } = createNodeWebSocket({ app });
      let permit: any;
      const events = {
        async onOpen(_: unknown, socket: any) {
          permit = await middleware.limiter.consume('127.0.0.1', { wait: '10s' });
          socket.send(`${permit.allowed}`);
        },
        onClose: () => permit.settle(),
      };
      app.get(
        '/',
        upgradeWebSocket(() => events),
      );
      const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false });
      injectWebSocket(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');

      const socket = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      const greeting = String(await once(socket, 'message').then(([data]) => data));
      const { remaining } = (await rulesOf(middleware)).slots;
      socket.close();
      server.close();

      expect({ greeting, remaining }).toEqual({ greeting: 'true', remaining: 0 });
      await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
    });
  },
  { kits: KITS.filter(({ name }) => name === 'Hono 4') },
);
