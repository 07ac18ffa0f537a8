// No handler escapes its class's decorator, however the class is written or compiled.
import { ConfigError } from '@headgate/core';
import { createDecorators } from '@headgate/core/http';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import { noteRequest } from '../../packages/core/src/http/decorators/late-error';
import { compileFixture, readFixture } from './compile';
import type * as Shapes from './fixtures/class-shapes';
import { EXPRESS_AND_KOA } from './frameworks';
import { catchWarnings, describeSites, times } from './site';

const compile = (options: ts.CompilerOptions) => compileFixture<typeof Shapes>('class-shapes.ts', options);

function minify(experimentalDecorators: boolean): typeof Shapes {
  const { code } = transformSync(readFixture('class-shapes.ts'), {
    loader: 'ts',
    format: 'cjs',
    target: 'es2022',
    minify: true,
    tsconfigRaw: { compilerOptions: { experimentalDecorators } },
  });
  const module = { exports: {} };
  new Function('module', code)(module);
  return module.exports as typeof Shapes;
}

describe.each([
  ['standard decorators', compile({})],
  ['experimentalDecorators', compile({ experimentalDecorators: true })],
  ['fields as assignments', compile({ experimentalDecorators: true, useDefineForClassFields: false })],
  ['standard decorators, minified', minify(false)],
  ['experimentalDecorators, minified', minify(true)],
])('%s', (_, shapes) => {
  const toolsOf = ({ adapter, io }: any, store?: unknown) => ({
    limited: (name: string, limit: number) => adapter.RateLimit({ name, store, limit, window: '1m' }),
    SkipRateLimit: adapter.SkipRateLimit,
    reply: (args: unknown[], body: string) => io(...args).reply(200, body),
    next: () => {},
  });

  describe.each([EXPRESS_AND_KOA[1], EXPRESS_AND_KOA[3]])('at start-up on $name', (kit) => {
    const tools = toolsOf(kit);

    // Once a process has had a request, an error that has no caller is a warning.
    beforeAll(noteRequest);
    let warn: jest.SpyInstance;
    beforeEach(() => void (warn = catchWarnings()));
    afterEach(() => warn.mockRestore());

    test.each(Object.keys(shapes.refused))('%s is refused', (name) => {
      const start = () => shapes.refused[name](tools, () => {});
      expect(start).toThrow(ConfigError);
      expect(start).toThrow(/\.list, a field that holds a function\. Write it as a method/);
    });

    test('a class whose handlers are all private is refused', () => {
      expect(() => shapes.privateHandler(tools, () => {})).toThrow(/nothing to limit.*public methods/);
    });

    test("in a process that serves, a subclass's field warns, and the class stops working", async () => {
      const Users = shapes.subclassWithMadeField(tools, () => (request) => request);
      const users = await new Users();
      expect(warn.mock.calls).toEqual([[expect.stringContaining('.list, a field'), expect.anything()]]);
      expect(() => users.show()).toThrow(/\.list, a field/);
      expect(() => new Users()).toThrow(/\.list, a field/);
    });
  });

  test('the decorators on one handler name one handler to their gates, and no other does', async () => {
    const handlers: unknown[] = [];
    const run = async (_: unknown, proceed: () => unknown, handler: unknown) => (
      handlers.push(handler),
      proceed()
    );
    const { RateLimit } = createDecorators(
      () => true,
      () => ({ run }) as any,
    );
    const Users = shapes.stacked({ limited: RateLimit, next() {} } as any);
    const users = new Users();

    await users.list({});
    await users.show({});
    await new Users().list({});
    expect(handlers.map((handler) => handlers.indexOf(handler))).toEqual([0, 0, 0, 3, 4, 4, 4]);
  });

  describeSites(
    (site) => {
      const service = (request: unknown) => request;
      const router = Object.assign((request: unknown) => request, { stack: [] });
      const make = () => shapes.covered(toolsOf(site.kit, site.world.store), service, router);

      test('bound, wrapped, static and computed handlers, and those of a subclass, share the limit', async () => {
        const { Users, users, admins } = make();
        const handlers = [users.registered, users.wrapped, users.fromGetter, Users.staticField];
        handlers.push(admins.added.bind(admins), admins.status.bind(admins), admins.registered);
        if (site.kit.name.startsWith('Express')) {
          handlers.push(jest.requireActual('express-async-handler')(users.list.bind(users)));
        }
        handlers.forEach((handler, index) => site.app.route('get', `/${index}`, handler));

        expect((await site.get('/0')).text).toBe('4');
        expect(await site.statuses(...handlers.map((_, index) => `/${index}`))).toEqual(
          times(handlers.length, 429),
        );
        expect([users.service, users.router, users.now()]).toEqual([service, router, 7]);
        expect([users.constructor === Users, admins instanceof Users]).toEqual([true, true]);
      });

      test('@SkipRateLimit holds below a decorator that replaces the method, and in a subclass', async () => {
        const { users, admins } = make();
        site.app.route('get', '/a', users.health.bind(users));
        site.app.route('get', '/b', admins.health.bind(admins));
        site.app.route('get', '/c', users.status.bind(users));
        expect(await site.statuses('/a', '/a', '/b', '/b', '/c', '/c')).toEqual(times(6, 200));
      });

      test("the other framework's decorator is an error", async () => {
        const other = EXPRESS_AND_KOA.find(({ adapter }) => adapter !== site.kit.adapter);
        const { users } = shapes.covered(toolsOf(other), service, router);
        site.app.route('get', '/', users.registered);
        expect(await site.statuses('/')).toEqual([500]);
        expect(site.app.errors[0].message).toMatch(/list\(\), which was not called with a request/);
      });
    },
    { kits: EXPRESS_AND_KOA },
  );
});
