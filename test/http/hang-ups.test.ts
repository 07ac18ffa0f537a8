import { once } from 'node:events';
import { connect } from 'node:net';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { circuitBreaker, concurrency, fixedWindow, type Decision } from '@headgate/core';
import type { Io } from './frameworks';
import { describeSites, Latch, rulesOf, times, until } from './site';

const TEN = { limit: 10, window: '1m' };
const slots = (limit = 1) => ({ slots: concurrency({ limit, lease: '10m' }) });

describeSites((site) => {
  const free = async (middleware: unknown) => (await rulesOf(middleware)).slots.remaining;

  /** Sends one request and hangs up in the middle of its handler, which goes on with `rest` once `job` is released. */
  async function leaveDuring(options: object, rest: (io: Io) => unknown) {
    const job = new Latch();
    const middleware = site.guard(options, async (io) => {
      await job.wait();
      await rest(io);
    });
    const client = await site.open();
    await until(() => job.arrived === 1);
    await client.hangUp();
    return { job, middleware };
  }

  describe('after the handler has started', () => {
    test('clients that start a job and hang up, again and again, never have more than 3 running', async () => {
      const job = new Latch();
      const middleware = site.guard({ rules: slots(3) }, async (io) => {
        await job.wait();
        io.reply(200);
      });
      for (let count = 1; count <= 3; count++) {
        const client = await site.open();
        await until(() => job.arrived === count);
        await client.hangUp();
      }
      expect(await site.statuses(...times(3, '/'))).toEqual(times(3, 429));
      expect(job.arrived).toBe(3);

      job.release();
      await until(async () => (await free(middleware)) === 3);
    });

    test.each([
      ['rate rules', () => TEN],
      ['permits', () => ({ rules: slots() })],
    ])('with %s, signal aborts on a hang-up and only then', async (_, options) => {
      const signals: AbortSignal[] = [];
      site.guard(options(), async (io) => {
        signals.push(io.decision.signal);
        if (io.query.stay) await once(io.decision.signal, 'abort');
        io.reply(200);
      });
      await site.get();
      const client = await site.open('/?stay=1');
      await until(() => signals.length === 2);
      expect(signals[1].aborted).toBe(false);

      await client.hangUp();
      expect(signals.map(({ aborted }) => aborted)).toEqual([false, true]);
      expect(signals[1].reason.name).toBe('AbortError');
    });

    test('a signal first read after the hang-up has aborted', async () => {
      let aborted: boolean | undefined;
      const { job } = await leaveDuring(TEN, (io) => (aborted = io.decision.signal.aborted));
      job.release();
      await until(() => aborted !== undefined);
      expect(aborted).toBe(true);
    });

    test('a signal first read after a complete response has not', async () => {
      let decision!: Decision;
      site.guard(TEN, (io) => {
        decision = io.decision;
        io.reply(200);
      });
      await site.get('/', { Connection: 'close' });
      expect(decision.signal.aborted).toBe(false);
    });

    test.each([200, 500])('no refund is made, though the handler ends with %i', async (status) => {
      const rules = { ...slots(), calls: fixedWindow(TEN) };
      const options = { rules, skipSuccessfulRequests: true, skipFailedRequests: true };
      const { job, middleware } = await leaveDuring(options, (io) => io.reply(status));
      job.release();

      await until(async () => (await free(middleware)) === 1);
      expect((await rulesOf(middleware)).calls.remaining).toBe(9);
    });

    test('a cost adjusted to 40,000 is charged', async () => {
      let adjusted = false;
      const options = { limit: 100_000, window: '1m', skipFailedRequests: true };
      const { job, middleware } = await leaveDuring(options, async (io) => {
        await io.decision.adjust(40_000);
        io.reply(500);
        adjusted = true;
      });
      job.release();

      await until(() => adjusted);
      await nextTurn();
      expect((await rulesOf(middleware)).default.remaining).toBe(60_000);
    });

    test.each<[string, (io: Io) => unknown, string]>([
      ['answers 200', (io) => io.reply(200), 'closed'],
      ['answers 500', (io) => io.reply(500), 'open'],
      ['throws', () => Promise.reject(new Error('Broken')), 'open'],
      ['throws a 404', () => Promise.reject(Object.assign(new Error('None'), { status: 404 })), 'closed'],
      ['stops on its signal', (io) => io.decision.signal.throwIfAborted(), 'half-open'],
      [
        'has an SDK that throws its own error on the signal',
        (io) => io.decision.signal && Promise.reject(new Error('Stopped')),
        'half-open',
      ],
    ])('a probe whose handler %s is settled by that', async (_, rest, state) => {
      const rules = { ...slots(), db: circuitBreaker({ failures: 1, openFor: '30s' }) };
      await (await site.limit({ rules }).limiter.consume('127.0.0.1')).settle('failure');
      site.world.clock.advance(30_000);
      const { job, middleware } = await leaveDuring({ rules }, rest);
      job.release();

      await until(async () => (await free(middleware)) === 1);
      expect((await rulesOf(middleware)).db.state).toBe(state);
    });

    if (site.has('sockets'))
      test.each(['', 'first chunk'])(
        'a pipeline that has sent %j when a hang-up breaks it is no failure',
        async (chunk) => {
          const started = jest.fn(({ res }) => {
            const body = new PassThrough();
            body.write(chunk);
            return pipeline(body, res);
          });
          const middleware = site.guard(
            { rules: { ...slots(), db: circuitBreaker({ failures: 1 }) } },
            started,
          );
          const client = await site.open();
          await until(() => started.mock.calls.length === 1);
          await client.hangUp();

          await until(async () => site.app.errors.length > 0 && (await free(middleware)) === 1);
          expect((await rulesOf(middleware)).db.state).toBe('closed');
        },
      );

    test('leaving a download frees its permit', async () => {
      const middleware = site.guard({ rules: slots() }, (io) => {
        const body = new PassThrough();
        body.write('first chunk');
        io.reply(200, body);
      });
      const client = await site.open();
      await client.status;
      expect(await free(middleware)).toBe(0);

      await client.hangUp();
      await until(async () => (await free(middleware)) === 1);
    });

    if (site.has('sockets'))
      test.each([
        ['a generator', (generate: () => AsyncIterable<string>) => generate],
        ['a stream over a generator', (generate: () => AsyncIterable<string>) => Readable.from(generate())],
      ])('a pipeline from %s keeps its permit until that has stopped', async (_, source) => {
        const job = new Latch();
        async function* generate() {
          yield 'first chunk';
          await job.wait();
          yield 'second chunk';
        }
        const middleware = site.guard({ rules: slots() }, ({ res }) => pipeline(source(generate), res));
        const client = await site.open();
        await until(() => job.arrived === 1);
        await client.hangUp();
        expect(await site.statuses('/')).toEqual([429]);

        job.release();
        await until(async () => (await free(middleware)) === 1);
      });

    test('a handler that destroys the response is over', async () => {
      const { job, middleware } = await leaveDuring({ rules: slots() }, ({ res }) => res.destroy());
      expect(await free(middleware)).toBe(0);
      job.release();
      await until(async () => (await free(middleware)) === 1);
    });

    test('a download that starts after the hang-up frees its permit', async () => {
      const { job, middleware } = await leaveDuring({ rules: slots() }, (io) =>
        io.reply(200, new PassThrough()),
      );
      expect(await free(middleware)).toBe(0);
      job.release();
      await until(async () => (await free(middleware)) === 1);
    });

    if (site.has('sockets'))
      test('pipelined requests free their permits, though their responses never had the connection', async () => {
        const job = new Latch();
        const signals: AbortSignal[] = [];
        const middleware = site.guard({ rules: slots(3) }, async (io) => {
          signals.push(io.decision.signal);
          await job.wait();
          io.reply(200);
        });
        const socket = connect(await site.listen(), '127.0.0.1');
        socket.write('GET / HTTP/1.1\r\nHost: test\r\n\r\n'.repeat(3));
        await until(() => job.arrived === 3);
        socket.destroy();
        await until(() => signals.every(({ aborted }) => aborted));
        expect(await free(middleware)).toBe(0);

        job.release();
        await until(async () => (await free(middleware)) === 3);
      });
  });

  describe('before the handler starts', () => {
    test('leaving while a permit is being acquired: no handler, no permit, no pack spent', async () => {
      const lookUp = new Latch();
      const handler = jest.fn();
      const paid = site.world.packs({ free: { limit: 10, per: 'day' } });
      const middleware = site.guard(
        { rules: { ...slots(), calls: fixedWindow(TEN), paid }, cost: () => lookUp.wait().then(() => 1) },
        handler,
      );
      const client = await site.open();
      await until(() => lookUp.arrived === 1);
      await client.hangUp();
      lookUp.release();

      await until(async () => {
        const left = await rulesOf(middleware);
        return left.calls.remaining === 9 && left.slots.remaining === 1 && left.paid.remaining === 10;
      });
      expect(handler).not.toHaveBeenCalled();
    });

    test('leaving before the address was read is no error, and frees what earlier limiters hold', async () => {
      const lookUp = new Latch();
      const handler = jest.fn();
      const outer = site.limit({ name: 'outer', rules: slots(), keyGenerator: () => '127.0.0.1' });
      site.app.use(outer);
      site.guard({ ...TEN, skip: () => lookUp.wait() }, handler);
      const client = await site.open();
      await until(() => lookUp.arrived === 1);
      await client.hangUp();
      lookUp.release();

      await until(async () => (await free(outer)) === 1);
      expect(handler).not.toHaveBeenCalled();
      expect(site.app.errors).toEqual([]);
    });

    if (site.has('connection'))
      test('a connection that is reset right after its request is no error', async () => {
        // Resetting from within the request leaves the server no turn in which to notice.
        const skip = jest.fn((): void => void socket.resetAndDestroy());
        const handler = jest.fn();
        // A limiter's first call waits for its overrides, which would be such a turn.
        await rulesOf(site.guard({ ...TEN, skip }, handler));
        const socket = connect(await site.listen(), '127.0.0.1');
        socket.write('GET / HTTP/1.1\r\nHost: test\r\n\r\n');

        await until(() => skip.mock.calls.length === 1);
        await nextTurn();
        expect(handler).not.toHaveBeenCalled();
        expect(site.app.errors).toEqual([]);
      });

    test('leaving the queue gives up the place in it', async () => {
      const served: string[] = [];
      const skip = jest.fn();
      const middleware = site.guard({ rules: slots(), wait: '20s', skip }, (io) => {
        served.push(io.query.who);
        io.reply(200);
      });
      const holder = await middleware.limiter.consume('127.0.0.1');
      const impatient = await site.open('/?who=impatient');
      await until(() => skip.mock.calls.length === 1);
      const patient = site.get('/?who=patient');
      await until(() => skip.mock.calls.length === 2);
      await impatient.hangUp();
      await holder.settle();

      expect((await patient).status).toBe(200);
      expect([served, site.app.errors, await free(middleware)]).toEqual([['patient'], [], 1]);
    });
  });
});
