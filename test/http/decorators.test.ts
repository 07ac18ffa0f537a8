import { concurrency, ConfigError, fixedWindow } from '@headgate/core';
import { DAY, HOUR, MINUTE } from '../support/clock';
import { compileFixture } from './compile';
import type * as Controllers from './fixtures/controllers';
import { EXPRESS_AND_KOA } from './frameworks';
import { describeSites, Latch, rulesOf, subjectsOf, times, until } from './site';

const compile = (experimentalDecorators: boolean) =>
  compileFixture<typeof Controllers>('controllers.ts', { experimentalDecorators });

describe.each([
  ['standard decorators', compile(false)],
  ['experimentalDecorators', compile(true)],
])('%s', (_, fixtures) => {
  describeSites(
    (site) => {
      const { kit } = site;
      const made: Record<string, unknown> = {};
      const tools = {
        limited: (name: string, limit: number, options: object = { limit, window: '1m' }) =>
          (made[name] = kit.adapter.RateLimit({ name, store: site.world.store, ...options })),
        SkipRateLimit: kit.adapter.SkipRateLimit,
        reply: (args: unknown[], body: string) => kit.io(...args).reply(200, body),
        next: (args: unknown[]) => kit.io(...args).next(),
      };

      function serve(controller: any, ...names: string[]) {
        for (const name of names) site.app.route('get', `/${name}`, controller[name].bind(controller));
      }

      describe('on a method', () => {
        test('it limits that method alone, which keeps its this', async () => {
          serve(fixtures.methods(tools), 'show', 'open');
          const { text, headers } = await site.get('/show');

          expect([text, headers.ratelimit]).toEqual(['Sales', '"show";r=1;t=60']);
          expect(await site.statuses('/show', '/show', '/open')).toEqual([200, 429, 200]);
        });

        test('several apply from the top down', async () => {
          serve(fixtures.methods(tools), 'stacked');
          expect((await site.get('/stacked')).headers.ratelimit).toBe('"outer";r=2;t=60, "inner";r=0;t=60');
          expect(await site.statuses('/stacked')).toEqual([429]);
        });

        test.each([
          { does: 'lifts a block that began meanwhile', retryAfterMs: 0 },
          { does: 'leaves a block that was set by hand', byHand: '1h', retryAfterMs: HOUR },
          { does: 'leaves a block that was earned a window later', laterMs: MINUTE, retryAfterMs: DAY },
        ])('giving a charge back $does', async ({ byHand, laterMs, retryAfterMs }) => {
          const between = new Latch();
          const options = {
            outer: { rules: { rate: fixedWindow({ limit: 1, window: '1m', blockFor: '1d' }) } },
            inner: { limit: 1, window: '1m', cost: () => between.wait().then(() => 2) },
          };
          const limited = (name: string, limit: number) => tools.limited(name, limit, options[name]);
          serve(fixtures.methods({ ...tools, limited }), 'stacked');
          const { limiter } = made.outer as any;
          const first = site.statuses('/stacked');
          await until(() => between.arrived === 1);
          if (laterMs) {
            site.world.clock.advance(laterMs);
            await limiter.consume('127.0.0.1');
          }
          expect((await site.get('/stacked')).headers['retry-after']).toBe('86400');
          if (byHand) await limiter.block('127.0.0.1', byHand);

          between.release();

          expect(await first).toEqual([429]);
          expect((await limiter.peek('127.0.0.1')).retryAfterMs).toBe(retryAfterMs);
        });

        test('what the method throws or rejects with goes to the framework', async () => {
          serve(fixtures.methods(tools), 'fail');
          expect(await site.statuses('/fail', '/fail?later=1')).toEqual([500, 500]);
          expect(site.app.errors.map(({ message }) => message)).toEqual(['At once', 'Later']);
        });

        test('it knows its route', async () => {
          const reports = fixtures.methods(tools, { by: 'route', limit: 9, window: '1m' });
          const subjects = subjectsOf(made.show);
          site.app.nest('/reports', (routes) => routes.route('get', '/:id', reports.show.bind(reports)));
          await site.get('/reports/7');
          expect(subjects).toEqual([{ route: 'GET /reports/:id' }]);
        });

        test('parallel calls for one request are charged once, and refused together', async () => {
          const reply = jest.fn();
          const reports = fixtures.methods({ ...tools, reply });
          site.app.route('get', '/', async (...args: unknown[]) => {
            await Promise.all([reports.show(...args), reports.show(...args)]);
            if (kit.io(...args).decision.allowed) site.ok(...args);
          });
          expect(await site.statuses('/', '/', '/')).toEqual([200, 200, 429]);
          expect(reply).toHaveBeenCalledTimes(4);
        });

        test('a permit is held through a hang-up until the method is over', async () => {
          const job = new Latch();
          const reply = (args: unknown[]) => job.wait().then(() => site.ok(...args));
          serve(
            fixtures.methods({ ...tools, reply }, { rules: { slots: concurrency({ limit: 1 }) } }),
            'show',
          );
          const client = await site.open('/show');
          await until(() => job.arrived === 1);
          await client.hangUp();

          expect(await site.statuses('/show')).toEqual([429]);
          job.release();
          await until(async () => (await rulesOf(made.show)).slots.remaining === 1);
        });

        test('calling it without a request is an error', () => {
          expect(() => fixtures.methods(tools).show(7)).toThrow(
            /show\(\), which was not called with a request/,
          );
        });
      });

      describe('on a class', () => {
        test('its methods share one limit, static and inherited ones too', async () => {
          const { Users, users, base } = fixtures.controller(tools);
          serve(users, 'list', 'inherited');
          serve(Users, 'count');
          site.app.route('get', '/base', base.inherited);

          const paths = ['/inherited', '/count', '/list', '/inherited', '/count', '/base'];
          expect(await site.statuses(...paths)).toEqual([200, 200, 429, 429, 429, 200]);
        });

        test('methods that call each other charge once, and helpers stay synchronous', async () => {
          serve(fixtures.controller(tools).users, 'forward');
          const { text, headers } = await site.get('/forward');
          expect([text, headers.ratelimit]).toEqual(['request 4', '"users";r=1;t=60']);
        });

        test("a method's own limit applies after the class's", async () => {
          serve(fixtures.controller(tools).users, 'create');
          expect((await site.get('/create')).headers.ratelimit).toBe('"users";r=1;t=60, "create";r=0;t=60');
        });

        test('@SkipRateLimit exempts a method and the helpers it calls', async () => {
          serve(fixtures.controller(tools).users, 'health');
          expect(await site.statuses(...times(3, '/health'))).toEqual(times(3, 200));
          const { text, headers } = await site.get('/health');
          expect([text, headers.ratelimit]).toEqual(['request', undefined]);
        });

        test('an exempt method does not exempt the next handler', async () => {
          const { users } = fixtures.controller(tools);
          site.app.route('get', '/', users.prepare.bind(users), users.list.bind(users));
          expect(await site.statuses(...times(3, '/'))).toEqual([200, 200, 429]);
        });

        test("@SkipRateLimit leaves a method's own limit, above or below it", async () => {
          serve(fixtures.controller(tools).users, 'skipAbove', 'skipBelow');
          expect((await site.get('/skipAbove')).headers.ratelimit).toBe('"above";r=2;t=60');
          expect((await site.get('/skipBelow')).headers.ratelimit).toBe('"below";r=2;t=60');
        });

        test('methods keep their names and their numbers of parameters', () => {
          const { onError } = fixtures.controller(tools).users;
          expect([onError.name, onError.length, onError(1, 2, 3, 4)]).toEqual(['onError', 4, [1, 2, 3, 4]]);
        });
      });

      test.each([
        ['onField', /list, which is not a method/],
        ['skipOnClass', /Users, which is not a method/],
      ] as const)('%s would protect nothing, and is an error', (fixture, message) => {
        expect(() => fixtures[fixture](tools)).toThrow(ConfigError);
        expect(() => fixtures[fixture](tools)).toThrow(message);
      });
    },
    { kits: EXPRESS_AND_KOA },
  );
});
