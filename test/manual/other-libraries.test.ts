// Holds the samples for those who come from @fastify/rate-limit and @nestjs/throttler against the real packages.
import 'reflect-metadata';
import fastifyRateLimit from '@fastify/rate-limit';
import * as core from '@headgate/core';
import { HeadgateModule } from '@headgate/nest';
import { Controller, Get } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import Fastify from 'fastify';
import { compileClass } from '../http/compile';
import { createNestApp } from '../http/kits/nest';
import { times } from '../http/site';
import { FakeClock, SECOND } from '../support/clock';
import { runSample, sampleOf } from '../support/manual';

const ok = async () => 'ok';

test("as in @fastify/rate-limit, a route's limit replaces the app's, and 404s are free", async () => {
  const theirs = Fastify();
  await theirs.register(fastifyRateLimit, { max: 100, timeWindow: '1 minute' });
  theirs.post('/login', { config: { rateLimit: { max: 3 } } }, ok);
  const ours = runSample(
    `${sampleOf('migrating.md', 'Coming from @fastify/rate-limit')}; exports.app = app;`,
  ).app;
  const urls = [
    '/nowhere',
    '/login',
    '/login',
    ...times(50, ['/a', '/b']).flat(),
    '/a',
    '/nowhere',
    '/login',
    '/login',
  ];

  async function play(app: any) {
    app.post('/a', ok).post('/b', ok);
    const seen = [];
    for (const url of urls) {
      const { statusCode, headers } = await app.inject({ method: 'POST', url });
      seen.push([statusCode, headers['x-ratelimit-limit'], headers['x-ratelimit-remaining']]);
    }
    await app.close();
    return seen;
  }

  const seen = await play(ours);
  expect(seen).toEqual(await play(theirs));
  expect(seen.slice(-5).map(([status]) => status)).toEqual([200, 429, 404, 200, 429]);
});

describe('@nestjs/throttler, at 10 a minute', () => {
  const C = compileClass("@Controller() class C { @Get('a') a() {} @Get('b') b() {} }", { Controller, Get });
  /** Bursts that come just before and at the ends of windows and blocks. */
  const SECONDS = [0, 30, 39, 40, 59, 60, 89, 90, 149, 150, 151, 210, 211];
  afterEach(() => jest.restoreAllMocks());

  /** How many requests of each burst of six pass, on either route. */
  async function play(module: () => unknown, providers: object[] = []) {
    const clock = new FakeClock();
    jest.spyOn(Date, 'now').mockImplementation(clock.now);
    const app = await createNestApp('Fastify', { imports: [module()], controllers: [C], providers });
    await app.init();
    const passed = [];
    for (const [index, second] of SECONDS.entries()) {
      clock.advance((second - (SECONDS[index - 1] ?? 0)) * SECOND);
      const statuses = [];
      for (const url of times(6, ['/a', '/b']).flat()) statuses.push((await app.inject(url)).statusCode);
      passed.push(statuses.filter((status) => status === 200).length / 2);
    }
    await app.close();
    return passed;
  }
  const theirs = (blockDuration?: number) =>
    play(
      () => ThrottlerModule.forRoot([{ ttl: 60_000, limit: 10, blockDuration }]),
      [{ provide: APP_GUARD, useClass: ThrottlerGuard }],
    );
  const ours = (options: object) => {
    const rules = { default: core.slidingWindow({ limit: 10, window: 60_000, ...options }) };
    return play(() => HeadgateModule.forRoot({ global: { by: ['ip', 'route'], rules } }));
  };

  test('the sample refuses the same requests', async () => {
    const passed = await play(() => runSample(sampleOf('nestjs.md', 'Coming from @nestjs/throttler')).limits);
    expect(passed).toEqual(await theirs());
    expect(passed.slice(0, 8)).toEqual([6, 4, 0, 0, 0, 0, 0, 6]);
  });

  test.each([
    [0, undefined],
    [120_000, 120_000],
  ])('a blockDuration of %s is a blockFor of %s', async (blockDuration, blockFor) => {
    expect(await ours({ blockFor })).toEqual(await theirs(blockDuration));
  });

  test('a blockDuration below ttl clears the count, and a blockFor does not', async () => {
    expect((await theirs(10_000)).slice(0, 4)).toEqual([6, 4, 0, 6]);
    expect((await ours({ blockFor: 10_000 })).slice(0, 4)).toEqual([6, 4, 0, 0]);
  });
});
