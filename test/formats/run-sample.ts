// Runs a sample from the docs as a program of its own, on servers that the test has started.
import { once } from 'node:events';
import type { Server } from 'node:http';
import ts from 'typescript';
import { START } from '../support/clock';

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const TOP_LEVEL_NAME = /^(?:export )?(?:const|function|async function) (?:\{ )?(\w+)/gm;

/** A sample that has run. */
export interface Program {
  /** Its top-level constants and functions. */
  values: Record<string, any>;
  /** The Express app that it made last. */
  expressApp: any;
  /** The Express middleware that it made last. */
  middleware: any;
  /** The arguments of each call to the console. */
  printed: unknown[][];
}

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});

/** `declared` supplies what the sample leaves to its reader. */
export async function runSample(source: string, declared: Record<string, unknown>): Promise<Program> {
  const program: Program = { values: {}, expressApp: undefined, middleware: undefined, printed: [] };
  const core = require('@headgate/core');
  const adapter = require('@headgate/express');
  const modules: Record<string, unknown> = {
    '@headgate/core': {
      ...core,
      redisStore(client: unknown, options: object) {
        // A busy test machine must not look like an outage, and no day may end during a test.
        const store = core.redisStore(client, { ...options, timeout: '20s', now: () => START });
        cleanUps.push(() => store.close());
        return store;
      },
    },
    '@headgate/express': {
      ...adapter,
      rateLimit: (options: object) => (program.middleware = adapter.rateLimit(options)),
    },
    express: Object.assign(() => (program.expressApp = onLoopback(require('express')())), require('express')),
    koa: function Koa() {
      return onLoopback(new (require('koa'))());
    },
  };
  const print = (...args: unknown[]) => program.printed.push(args);
  const globals = {
    ...declared,
    console: { log: print, info: print, error: print },
    exports: {},
    require: (name: string) => modules[name] ?? require(name),
  };

  const code = ts.transpile(source, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
  const names = [...source.matchAll(TOP_LEVEL_NAME)].map(([, name]) => name);
  const run = new AsyncFunction(...Object.keys(globals), `{ ${code}\nreturn { ${names} }; }`);
  program.values = await run(...Object.values(globals));
  return program;
}

/** Has the app listen on a free port, whichever one it asks for. */
function onLoopback(app: any) {
  const listen = app.listen.bind(app);
  app.listen = () => {
    const server: Server = listen(0, '127.0.0.1');
    const listening = once(server, 'listening');
    cleanUps.push(() => listening.then(() => server.close()));
    return server;
  };
  return app;
}
