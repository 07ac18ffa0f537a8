import { PassThrough } from 'node:stream';
import { concurrency, slidingWindow } from '@headgate/core';
import { HeldLoop } from '../shedding/held-loop';
import { describeSites, Latch, rulesOf, times, until } from './site';

const figuresOf = ({ limiter }) => limiter.ruleInfo[0].local.report();
const perHour = (limit: number) => slidingWindow({ limit, window: '1h' });

describeSites((site) => {
  let loop: HeldLoop;
  beforeEach(() => void (loop = new HeldLoop()));

  test('a shed request gets a 503 with a spread-out Retry-After, and is not counted', async () => {
    const middleware = site.guard({ rules: { shed: loop.shedder(), hourly: perHour(100) }, statusCode: 420 });
    loop.busy();
    const requests = times(8, '/').map((path) => site.get(path));
    await until(() => figuresOf(middleware).queued === 8);
    await loop.stall();
    const shed = (await Promise.all(requests)).filter(({ status }) => status !== 200);

    expect(shed.map(({ status }) => status)).toEqual(times(5, 503));
    expect(shed[0].body).toMatchObject({ 'violated-policies': ['api.shed'], error: { code: 'overloaded' } });
    expect(shed[0].headers.ratelimit).toBeUndefined();
    expect(new Set(shed.map(({ headers }) => headers['retry-after']))).toEqual(new Set(['2', '3', '4', '5']));
    expect((await rulesOf(middleware)).hourly.remaining).toBe(97);
  });

  test('the priority comes from the request, and the highest starts first', async () => {
    const order: string[] = [];
    const middleware = site.guard(
      {
        rules: { shed: loop.shedder({ priority: ({ as }) => as }) },
        attributes: (...args: unknown[]) => ({ as: site.kit.io(...args).query.as }),
      },
      (io) => {
        order.push(io.query.as);
        io.reply(200);
      },
    );
    expect((await site.get('/?as=vip')).status).toBe(500);
    loop.busy();
    const requests = ['low', 'normal', 'critical', 'high'].map((as) => site.get(`/?as=${as}`));
    await until(() => figuresOf(middleware).queued === 4);
    await loop.pass(0);
    await Promise.all(requests);

    expect(order).toEqual(['critical', 'high', 'normal', 'low']);
  });

  test('a client that leaves the queue is skipped, and costs nothing', async () => {
    const handle = jest.fn((io) => io.reply(200));
    const middleware = site.guard({ rules: { shed: loop.shedder(), hourly: perHour(5) } }, handle);
    loop.busy();
    const request = await site.open();
    await until(() => figuresOf(middleware).queued === 1);
    await request.hangUp();
    await loop.pass(0);

    expect(figuresOf(middleware)).toMatchObject({ queued: 0, running: 0 });
    expect(handle).not.toHaveBeenCalled();
    expect(site.app.errors).toEqual([]);
    expect((await rulesOf(middleware)).hourly.remaining).toBe(5);
  });

  test('stacked middleware and a run in the handler pass a shared shedder once', async () => {
    const shed = loop.shedder();
    const inner = site.world.limiter({ shed }, { name: 'inner' });
    site.app.use(site.limit({ name: 'outer', rules: { shed } }));
    const middleware = site.guard({ rules: { shed, hourly: perHour(1) } }, async (io) =>
      io.reply(200, await inner.run('a', () => `${figuresOf(middleware).running} running`)),
    );

    expect((await site.get()).text).toBe('1 running');
    expect((await site.get()).status).toBe(429);
    await until(() => figuresOf(middleware).running === 0);
  });

  test('a stream gives up its place when its response begins', async () => {
    const body = new PassThrough();
    const latch = new Latch();
    const middleware = site.guard({ rules: { shed: loop.shedder() } }, async (io) => {
      await latch.wait();
      body.write('first chunk');
      io.reply(200, body);
    });
    const request = await site.open();
    await until(() => latch.arrived === 1);
    expect(figuresOf(middleware).running).toBe(1);
    latch.release();

    expect(await request.status).toBe(200);
    expect(figuresOf(middleware).running).toBe(0);
    body.end();
  });

  test('a request holds no place while a later middleware keeps it waiting', async () => {
    const latch = new Latch();
    const shedding = site.limit({ name: 'outer', rules: { shed: loop.shedder() } });
    let admitted = 0;
    shedding.limiter.on('decision', () => admitted++);
    site.app.use(shedding);
    site.guard({ rules: { slots: concurrency({ limit: 1 }) }, wait: '10s' }, async (io) => {
      await latch.wait();
      io.reply(200);
    });
    const requests = times(3, '/').map((path) => site.get(path));
    await until(() => admitted === 3 && latch.arrived === 1);
    loop.time += 50;

    expect(figuresOf(shedding).running).toBe(1);
    latch.release();
    expect((await Promise.all(requests)).map(({ status }) => status)).toEqual(times(3, 200));
    await until(() => figuresOf(shedding).running === 0);
  });

  test('a client that cannot be identified is still served', async () => {
    site.app.use(site.limit({ rules: { shed: loop.shedder({ by: 'user' }) } }));
    site.guard({ rules: { shed: loop.shedder() } });

    expect((await site.get('/', { 'X-Forwarded-For': '203.0.113.9' })).status).toBe(200);
  });
});
