import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { circuitBreaker, concurrency } from '@headgate/core';
import { catchWarnings, describeSites, Latch, rulesOf, times, until } from './site';

const breaker = (options = {}) => ({ db: circuitBreaker({ failures: 1, openFor: '30s', ...options }) });

describeSites((site) => {
  test('of 8 downloads at once under 3 permits, 3 stream, and keep their permits to the end', async () => {
    const bodies: PassThrough[] = [];
    const middleware = site.guard({ rules: { slots: concurrency({ limit: 3 }) } }, (io) => {
      const body = new PassThrough();
      bodies.push(body);
      body.write('first chunk');
      io.reply(200, body);
    });
    const downloads = await Promise.all(times(8, '/').map((path) => site.open(path)));
    const statuses = await Promise.all(downloads.map(({ status }) => status));

    expect(statuses.sort()).toEqual([...times(3, 200), ...times(5, 429)]);
    expect((await site.get()).headers['retry-after']).toBe('1');
    bodies.forEach((body) => body.end());
    await until(async () => (await rulesOf(middleware)).slots.remaining === 3);
  });

  test('a handler that throws frees its permit', async () => {
    site.guard({ rules: { slots: concurrency({ limit: 1 }) } }, () => Promise.reject(new Error('Broken')));
    expect(await site.statuses('/', '/')).toEqual([500, 500]);
  });

  test('status 500 and up is a failure', async () => {
    site.guard({ rules: breaker() });
    expect(await site.statuses('/?status=404', '/?status=499', '/?status=500', '/')).toEqual([
      404, 499, 500, 503,
    ]);
  });

  test('a thrown error counts by the status it is answered with', async () => {
    site.guard({ rules: breaker() }, ({ query }) => {
      throw Object.assign(new Error('Broken'), { status: Number(query.status) });
    });
    expect(await site.statuses('/?status=403', '/?status=502', '/')).toEqual([403, 502, 503]);
  });

  test('isFailure replaces the test', async () => {
    const isFailure = async (...args: unknown[]) => site.kit.io(...args).res.statusCode === 408;
    site.guard({ rules: breaker(), isFailure });
    expect(await site.statuses('/?status=500', '/?status=408', '/')).toEqual([500, 408, 503]);
  });

  test('an isFailure that throws is a warning, and the permit is freed', async () => {
    const warn = catchWarnings();
    const rules = { ...breaker(), slots: concurrency({ limit: 1 }) };
    site.guard({ rules, isFailure: () => Promise.reject(new Error('Broken')) });

    expect(await site.statuses('/', '/')).toEqual([200, 200]);
    expect(warn.mock.calls[0][1]).toMatchObject({ detail: expect.stringContaining('Broken') });
  });

  test("the handler's own settle comes first", async () => {
    site.guard({ rules: breaker() }, async (io) => {
      await io.decision.settle('failure');
      io.reply(200);
    });
    expect(await site.statuses('/', '/')).toEqual([200, 503]);
  });

  test('a probe that a later limiter refuses leaves the circuit half-open', async () => {
    const outer = site.limit({ name: 'outer', rules: breaker() });
    site.app.use(outer);
    const inner = site.guard({ limit: 1, window: '1h' });
    await site.get('/?status=500');
    site.world.clock.advance(30_000);

    expect(await site.statuses('/', '/')).toEqual([429, 429]);
    expect((await rulesOf(outer)).db.state).toBe('half-open');
    await inner.limiter.reset('127.0.0.1');
    expect(await site.statuses('/')).toEqual([200]);
    expect((await rulesOf(outer)).db.state).toBe('closed');
  });

  test("a later limiter's 503 is no failure", async () => {
    const outer = site.limit({ name: 'outer', rules: breaker() });
    site.app.use(outer);
    await site.guard({ rules: breaker() }).limiter.block({}, '1m', { rules: ['db'] });

    expect(await site.statuses('/')).toEqual([503]);
    expect((await rulesOf(outer)).db.state).toBe('closed');
  });
});

describeSites(
  (site) => {
    test('a response that has not begun within slowCall is a failure', async () => {
      const middleware = site.guard({ rules: breaker({ slowCall: 20 }) }, () => new Latch().wait());
      await site.open();
      await until(async () => (await rulesOf(middleware)).db.state === 'open');
      expect(await site.statuses('/')).toEqual([503]);
    });

    test('a body may stream for longer than slowCall', async () => {
      const middleware = site.guard({ rules: breaker({ slowCall: 50 }) }, async ({ res }) => {
        res.writeHead(200).write('first chunk');
        await sleep(150);
        res.end();
      });
      expect(await site.statuses('/')).toEqual([200]);
      expect((await rulesOf(middleware)).db.state).toBe('closed');
    });

    test('wait queues a request until a permit is free', async () => {
      const job = new Latch();
      const skip = jest.fn();
      site.guard({ rules: { slots: concurrency({ limit: 1 }) }, wait: '20s', skip }, async (io) => {
        await job.wait();
        io.reply(200);
      });
      const requests = [site.get(), site.get()];
      await until(() => skip.mock.calls.length === 2 && job.arrived === 1);
      job.release();
      expect((await Promise.all(requests)).map(({ status }) => status)).toEqual([200, 200]);
    });

    test('a wait that is known to be too short refuses at once', async () => {
      site.guard({ limit: 1, window: '1h', wait: '10m' });
      expect(await site.statuses('/', '/')).toEqual([200, 429]);
    });
  },
  { realTime: true },
);
