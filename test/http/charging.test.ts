// The table "Every ending" in docs/charging.md, row by row.
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { connect } from 'node:net';
import { circuitBreaker, concurrency, fixedWindow } from '@headgate/core';
import type { Io } from './frameworks';
import { describeSites, Latch, rulesOf, times, until } from './site';

const broken = (status?: number) => Object.assign(new Error('Broken'), { status });

describeSites((site) => {
  const credits = () => site.world.packs({ free: { limit: 10, per: 'day' } });
  const everyKind = () => ({
    rate: fixedWindow({ limit: 10, window: '1h' }),
    credits: credits(),
    slots: concurrency({ limit: 1, lease: '10m' }),
    db: circuitBreaker({ failures: 1 }),
  });

  /** What the client has been charged once its permit is free. */
  async function bill(middleware: unknown) {
    await until(async () => (await rulesOf(middleware)).slots.remaining === 1);
    const { rate, credits, db } = await rulesOf(middleware);
    return { rate: 10 - rate.remaining, credits: 10 - credits.remaining, db: db.state };
  }

  function startStream({ res }: Io) {
    res.writeHead(200, { 'Content-Type': 'text/event-stream' });
    return new Promise((resolve) => res.write('data: 1\n\n', resolve));
  }

  test.each([
    [200, 1, 'closed'],
    [302, 1, 'closed'],
    [400, 0, 'closed'],
    [404, 0, 'closed'],
    [500, 0, 'open'],
  ])('an answer of %i costs %i credits, and leaves the circuit %s', async (status, credits, db) => {
    const middleware = site.guard({ rules: everyKind() });
    await site.get(`/?status=${status}`);
    expect(await bill(middleware)).toEqual({ rate: 1, credits, db });
  });

  if (site.has('sockets'))
    test('an answer is billed by the status that was sent, not by one that is set afterwards', async () => {
      const middleware = site.guard({ rules: everyKind() }, ({ res }) => {
        res.writeHead(200).end('ok');
        res.statusCode = 500;
      });
      expect(await site.statuses('/')).toEqual([200]);
      expect(await bill(middleware)).toEqual({ rate: 1, credits: 1, db: 'closed' });
    });

  test('under rate rules alone, nothing listens to the request', async () => {
    const counts: number[] = [];
    const count = site.kit.handler(({ req, res, next }) => {
      counts.push(
        res.listenerCount('close') + res.listenerCount('finish') + req.socket.listenerCount('close'),
      );
      return next();
    });
    site.app.use(count, site.limit({ limit: 5, window: '1m' }), count, site.ok);
    await site.get();
    expect(counts).toEqual([counts[0], counts[0]]);
  });

  if (site.has('limits on 404s'))
    test('a path that no route serves costs no credits', async () => {
      const middleware = site.limit({ rules: everyKind() });
      site.app.use(middleware);
      expect(await site.statuses('/nowhere')).toEqual([404]);
      expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'closed' });
    });

  test.each([
    [{ skipFailedRequests: false }, 500, 1],
    [{ skipFailedRequests: ['rate'] }, 500, 0],
    [{ skipFailedRequests: [] }, 500, 0],
    [{ requestWasSuccessful: () => true }, 404, 1],
    [{ requestWasSuccessful: () => false }, 200, 0],
  ])('with %o, an answer of %i costs %i credits', async (options, status, credits) => {
    const middleware = site.guard({ rules: everyKind(), ...options });
    await site.get(`/?status=${status}`);
    expect(await bill(middleware)).toMatchObject({ credits });
  });

  test('a cost that was set with adjust stands after a throw, even if it is the cost that was reserved', async () => {
    const middleware = site.guard({ rules: everyKind(), cost: { credits: 4 } }, async ({ decision }) => {
      await decision.adjust({ credits: 4 });
      throw broken();
    });
    await site.get();
    expect(await bill(middleware)).toEqual({ rate: 1, credits: 4, db: 'open' });
  });

  test("the handler's own settle frees the permit, and leaves the credits to the answer", async () => {
    const middleware = site.guard({ rules: everyKind() }, async (io) => {
      await io.decision.settle();
      io.reply(500);
    });
    await site.get();
    expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'closed' });
  });

  describe('a handler that fails after its headers', () => {
    async function* failingBody() {
      yield 'data: 1\n\n';
      await new Promise(setImmediate);
      throw broken();
    }

    test.each<[string, (io: Io) => unknown]>([
      ['throws', (io) => startStream(io).then(() => Promise.reject(broken()))],
      ['throws a 404', (io) => startStream(io).then(() => Promise.reject(broken(404)))],
      ['destroys the response', (io) => startStream(io).then(() => io.res.destroy())],
      ['has a pipeline that fails', ({ res }) => pipeline(Readable.from(failingBody()), res.writeHead(200))],
    ])('and %s is refunded, and is a failure', async (_, handle) => {
      const middleware = site.guard({ rules: everyKind() }, handle);
      await (
        await site.open()
      ).status;
      expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'open' });
    });

    test('six times opens a circuit of three failures, and costs nothing', async () => {
      const rules = { ...everyKind(), db: circuitBreaker({ failures: 3 }) };
      const middleware = site.guard({ rules }, (io) => startStream(io).then(() => Promise.reject(broken())));
      const statuses = [];
      for (let count = 0; count < 6; count++) {
        statuses.push(await (await site.open()).status);
        await bill(middleware);
      }
      expect(statuses).toEqual([...times(3, 200), ...times(3, 503)]);
      expect(await bill(middleware)).toEqual({ rate: 3, credits: 0, db: 'open' });
    });

    test('because its client left is charged, and is no failure', async () => {
      const middleware = site.guard({ rules: everyKind() }, async (io) => {
        const { signal } = io.decision;
        await startStream(io);
        await new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
      });
      const client = await site.open();
      await client.status;
      await client.hangUp();
      expect(await bill(middleware)).toEqual({ rate: 1, credits: 1, db: 'closed' });
    });
  });

  test('a client that leaves during the handler pays, whatever the handler answers then', async () => {
    const job = new Latch();
    const middleware = site.guard({ rules: everyKind() }, (io) => job.wait().then(() => io.reply(400)));
    const client = await site.open();
    await until(() => job.arrived === 1);
    await client.hangUp();
    job.release();
    expect(await bill(middleware)).toEqual({ rate: 1, credits: 1, db: 'closed' });
  });

  test('half an upload, which a body parser turns away, costs no credits', async () => {
    const parser = jest.fn(({ req }: Io) => req.toArray().catch(() => Promise.reject(broken(400))));
    const middleware = site.guard({ rules: everyKind() }, parser);
    const socket = connect(await site.listen(), '127.0.0.1');
    socket.write('POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 100\r\n\r\nhalf');
    await until(() => parser.mock.calls.length === 1);
    socket.destroy();
    expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'closed' });
  });

  if (site.has('sockets'))
    describe('when the server closes the connection', () => {
      test('for a silent handler, the credits go back, and the permit stays until the handler is over', async () => {
        const job = new Latch();
        const middleware = site.guard({ rules: everyKind() }, async (io) => {
          io.res.setTimeout(5);
          await job.wait();
          io.reply(200);
        });
        expect(await (await site.open()).status).toBeUndefined();
        expect(await site.statuses('/')).toEqual([429]);
        job.release();
        expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'closed' });
      });

      test('on a client that has stopped reading, that client pays, and opens no circuit', async () => {
        const started = jest.fn((io: Io) => {
          const body = new PassThrough();
          body.write(Buffer.alloc(32 * 2 ** 20));
          io.res.setTimeout(20);
          io.reply(200, body);
        });
        const middleware = site.guard({ rules: everyKind() }, started);
        const socket = connect(await site.listen(), '127.0.0.1').on('error', () => {});
        socket.write('GET / HTTP/1.1\r\nHost: test\r\n\r\n');
        await until(() => started.mock.calls.length === 1);
        expect(await bill(middleware)).toEqual({ rate: 1, credits: 1, db: 'closed' });
        socket.destroy();
      });

      test('at shutdown, a stream is refunded, and is no failure', async () => {
        let server: any;
        const middleware = site.guard({ rules: everyKind() }, (io) => {
          server = (io.req.socket as any).server;
          const body = new PassThrough();
          body.write('first chunk');
          io.reply(200, body);
        });
        await (
          await site.open()
        ).status;
        server.close().closeAllConnections();
        expect(await bill(middleware)).toEqual({ rate: 1, credits: 0, db: 'closed' });
      });
    });

  describe('behind several limiters', () => {
    test.each([{}, { skipFailedRequests: false }])(
      'with %j, 10 requests of which a route limit serves 1 cost 1 credit',
      async (options) => {
        const outer = site.limit({ name: 'outer', rules: everyKind(), ...options });
        site.app.use(outer);
        site.guard({ limit: 1, window: '1h' });
        expect(await site.statuses(...times(10, '/'))).toEqual([200, ...times(9, 429)]);
        expect(await bill(outer)).toEqual({ rate: 10, credits: 1, db: 'closed' });
      },
    );

    test('a client that leaves the queue of an inner limiter pays no credit', async () => {
      const outer = site.limit({ name: 'outer', rules: everyKind() });
      const skip = jest.fn();
      site.app.use(outer);
      const inner = site.guard({ rules: { one: concurrency({ limit: 1 }) }, wait: '20s', skip });
      const holder = await inner.limiter.consume('127.0.0.1');
      const client = await site.open();
      await until(() => skip.mock.calls.length === 1);
      await client.hangUp();
      expect(await bill(outer)).toEqual({ rate: 1, credits: 0, db: 'closed' });
      await holder.settle();
    });

    test('a refusal that an inner handler answers with 200 costs no credit', async () => {
      const outer = site.limit({ name: 'outer', rules: everyKind() });
      site.app.use(outer);
      site.guard({ limit: 0, window: '1h', handler: site.ok });
      expect(await site.statuses('/')).toEqual([200]);
      expect(await bill(outer)).toMatchObject({ credits: 0 });
    });
  });

  if (site.has('decorators'))
    describe('under several decorators', () => {
      function reports(methodOptions: object) {
        const { RateLimit } = site.kit.adapter;
        const { store } = site.world;
        const onClass = RateLimit({ name: 'class', store, rules: everyKind() });
        const onMethod = RateLimit({ name: 'method', store, limit: 1, window: '1m', ...methodOptions });
        site.app.route('get', '/', site.kit.decorated!(site.ok, onClass, onMethod));
        return onClass;
      }

      test.each([
        ['the usual answer', {}],
        ['a handler', { handler: (...args: unknown[]) => site.kit.io(...args).reply(429) }],
      ])("a method's refusal with %s costs nothing under the class", async (_, options) => {
        const onClass = reports(options);
        expect(await site.statuses(...times(10, '/'))).toEqual([200, ...times(9, 429)]);
        expect(await bill(onClass)).toEqual({ rate: 1, credits: 1, db: 'closed' });
      });

      test('a refusal shows no count that was taken back', async () => {
        reports({});
        await site.get();
        expect((await site.get()).headers.ratelimit).toBe('"method";r=0;t=60');
      });
    });

  test.each([
    ['has left', 4000],
    ['is still there', 0],
  ])('work that outlasts close, whose client %s, costs %i', async (client, cost) => {
    const job = new Latch();
    const packs = { free: { limit: 5000, per: 'total' } } as const;
    const ledger = site.world.packs({ ...packs, store: site.world.peer() });
    site.guard({ rules: { credits: site.world.packs(packs) }, cost: 4000 }, (io) =>
      job.wait().then(() => io.reply(200)),
    );
    const request = await site.open();
    await until(() => job.arrived === 1);
    if (client === 'has left') await request.hangUp();
    await site.world.store.close({ drain: 0 });
    job.release();

    expect((await ledger.balance('127.0.0.1')).remaining).toBe(5000 - cost);
  });

  test('close lets a handler that stops on its signal set the cost', async () => {
    const reserved = new Latch();
    const packs = { free: { limit: 5000, per: 'total' } } as const;
    const ledger = site.world.packs({ ...packs, store: site.world.peer() });
    const rules = { credits: site.world.packs(packs) };
    site.guard({ rules, cost: 4000 }, async (io) => {
      io.decision.signal.addEventListener('abort', reserved.release);
      await reserved.wait();
      await io.decision.adjust(150);
      io.reply(503);
    });
    const client = await site.open();
    await until(() => reserved.arrived === 1);
    await site.world.store.close({ drain: '20s' });

    expect(await client.status).toBe(503);
    expect((await ledger.balance('127.0.0.1')).remaining).toBe(4850);
  });
});
