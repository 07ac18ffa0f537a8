// A breaker's `slowCall` times the app's work, so that no client can open a circuit for everybody.
import { once } from 'node:events';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { circuitBreaker, concurrency } from '@headgate/core';
import { memoryBackend, World } from '../support/stores';
import { EXPRESS_KITS, type Io } from './frameworks';
import { Latch, rulesOf, Site } from './site';

const SLOW_CALL_MS = 1000;

// Hosts differ only in how they show an upload, which slow-clients.test.ts covers.
const site = new Site(EXPRESS_KITS[1], new World(memoryBackend));

describe('under slowCall', () => {
  let middleware: unknown;
  let steps: number;
  beforeEach(() => {
    steps = 0;
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask', 'Date', 'hrtime'] });
    middleware = site.limit({ rules: { db: circuitBreaker({ failures: 1, slowCall: SLOW_CALL_MS }) } });
    site.app.use(middleware);
  });
  afterEach(() => jest.useRealTimers());

  const serve = (handle: (io: Io) => unknown, ...limiters: unknown[]) =>
    site.app.route('all', '/', ...limiters, site.kit.handler(handle));

  async function untilStep(step: number) {
    do await new Promise(setImmediate);
    while (steps < step);
  }

  async function stateAfter(ms: number) {
    jest.advanceTimersByTime(ms);
    return (await rulesOf(middleware)).db.state;
  }

  async function post() {
    const client = request({ host: '127.0.0.1', port: await site.listen(), method: 'POST' });
    client.on('error', () => {}).flushHeaders();
    return client;
  }

  test('an upload is left out, and the work before and after it adds up', async () => {
    const work = new Latch();
    serve(async ({ req }) => {
      steps++;
      await work.wait();
      steps++;
      await text(req);
      steps++;
    });
    const client = await post();
    await untilStep(1);
    expect(await stateAfter(600)).toBe('closed');
    work.release();
    await untilStep(2);
    expect(await stateAfter(5000)).toBe('closed');
    client.end('body');
    await untilStep(3);
    expect([await stateAfter(400), await stateAfter(1)]).toEqual(['closed', 'open']);
  });

  test("a call that settles after a slow upload is not slow by the store's clock either", async () => {
    serve(async ({ req, decision }) => {
      steps++;
      await text(req);
      await decision.settle();
      steps++;
    });
    const client = await post();
    await untilStep(1);
    site.world.clock.advance(5000);
    client.end('body');
    await untilStep(2);
    expect(await stateAfter(0)).toBe('closed');
  });

  test('a response that is never read is left out', async () => {
    const endless = new Readable({ read: () => void endless.push(Buffer.alloc(2 ** 16)) });
    serve((io) => io.reply(200, endless));
    await once((await post()).end(), 'response');
    expect(await stateAfter(5000)).toBe('closed');
  });

  test("the wait in a later limiter's queue is left out", async () => {
    const rules = { slots: concurrency({ limit: 1 }) };
    const queue = site.limit({ name: 'queue', rules, wait: '20s', skip: () => void steps++ });
    await queue.limiter.consume('127.0.0.1');
    serve((io) => io.reply(200), queue);
    await site.open();
    await untilStep(1);
    expect(await stateAfter(1500)).toBe('closed');
  });

  test.each([
    ['may have stopped on its signal is not timed', (io: Io) => io.decision.signal, '', 'closed'],
    ['has lost the body that it was to read is not timed', () => {}, 'body', 'closed'],
    ['knows nothing of it is still timed', () => {}, '', 'open'],
  ])('after a hang-up, a handler that %s', async (_, begin, body, state) => {
    serve((io) => {
      begin(io);
      io.res.on('close', () => steps++);
      steps++;
    });
    const client = (await post()).end(body);
    await untilStep(1);
    client.socket!.end();
    await untilStep(2);
    expect(await stateAfter(5000)).toBe(state);
  });
});
