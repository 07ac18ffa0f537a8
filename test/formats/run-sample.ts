// Runs a sample from the docs as a program of its own, on servers that the test has started.
import { once } from 'node:events';
import type { Server } from 'node:http';
import ts from 'typescript';
import { START } from '../support/clock';
import { HOST } from '../support/ports';

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const TOP_LEVEL_NAME = /^(?:const|class|function|async function) (?:\{ )?(\w+)/gm;

/** A sample that has run. */
export interface Program {
  /** Its top-level constants, classes and functions. */
  values: Record<string, any>;
  /** The app or HTTP server that it made last, under any framework. */
  app: any;
  /** Each middleware that it made, in order. */
  middleware: any[];
  /** The arguments of each call to the console. */
  printed: unknown[][];
}

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** Runs this when the test is over, before the clean-ups that were asked for earlier. */
export function afterTest(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

/** `declared` supplies what the sample leaves to its reader. */
export async function runSample(source: string, declared: Record<string, unknown>): Promise<Program> {
  const program: Program = { values: {}, app: undefined, middleware: [], printed: [] };
  const print = (...args: unknown[]) => program.printed.push(args);
  const changes = changesToModules(program);
  const globals = {
    ...declared,
    console: { log: print, info: print, error: print },
    exports: {},
    require: (name: string) => (changes[name] ? changes[name](require(name)) : require(name)),
  };

  const code = ts.transpile(source, {
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2022,
    experimentalDecorators: source.includes("'@nestjs/"),
  });
  const names = [...source.matchAll(TOP_LEVEL_NAME)].map(([, name]) => name);
  const run = new AsyncFunction(...Object.keys(globals), `{ ${code}\nreturn { ...exports, ${names} }; }`);
  program.values = await run(...Object.values(globals));
  return program;
}

/** The real modules, changed to note what the program makes, to listen on free ports, and to close after the test. */
function changesToModules(program: Program): Record<string, (module: any) => unknown> {
  function adapter(module: any) {
    function rateLimit(options: object) {
      program.middleware.push(module.rateLimit(options));
      return program.middleware.at(-1);
    }
    return { ...module, __esModule: true, rateLimit, default: module.default && rateLimit };
  }
  return {
    '@headgate/core': (core) => ({
      ...core,
      redisStore(client: unknown, options: object) {
        // A busy test machine must not look like an outage, and no day may end during a test.
        const store = core.redisStore(client, { ...options, timeout: '20s', now: () => START });
        afterTest(() => store.close({ drain: 0 }));
        return store;
      },
    }),
    '@headgate/express': adapter,
    '@headgate/express/compat': adapter,
    '@headgate/fastify': adapter,
    '@headgate/hono': adapter,
    express: (express) => Object.assign(() => (program.app = onFreePort(express())), express),
    koa: (Koa) =>
      function () {
        return (program.app = onFreePort(new Koa()));
      },
    fastify: (fastify) => () => {
      const app = (program.app = fastify());
      const listen = app.listen.bind(app);
      afterTest(() => app.close());
      return Object.assign(app, { listen: () => listen({ port: 0, host: HOST }) });
    },
    hono: ({ Hono }) => ({
      Hono: function () {
        return (program.app = new Hono());
      },
    }),
    '@hono/node-server': ({ serve }) => ({
      serve: ({ fetch }) => closing(serve({ fetch, port: 0, hostname: HOST })),
    }),
    'node:http': ({ createServer }) => ({
      createServer: (listener: unknown) => (program.app = onFreePort(createServer(listener))),
    }),
    ioredis: ({ Redis }) => ({
      Redis: function (url: string) {
        const client = new Redis(url);
        afterTest(() => client.disconnect());
        return client;
      },
    }),
  };
}

/** Has the app listen on a free port, whichever one it asks for. */
function onFreePort(app: any) {
  const listen = app.listen.bind(app);
  return Object.assign(app, { listen: () => closing(listen(0, HOST)) });
}

function closing(server: Server): Server {
  const listening = once(server, 'listening');
  afterTest(() => listening.then(() => server.close()));
  return server;
}
