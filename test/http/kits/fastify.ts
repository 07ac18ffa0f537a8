import * as forFastify from '@headgate/fastify';
import type { Io, Kit, Routes } from './kit';

export const fastifyIo = (request: any, reply: any, done: any): Io => ({
  req: request.raw,
  res: reply.raw,
  next: () => done(),
  decision: request.rateLimit,
  query: request.query,
  get ip() {
    return request.ip;
  },
  signIn: (user) => (request.user = user),
  reply: (status, body = '') => void reply.code(status).send(body),
});

/** The options under which Fastify routes as Express does, and trusts as many hops as `hops` gives. */
export function fastifyOptions(major: number, hops: () => number | 'all') {
  const routerOptions = { caseSensitive: false, ignoreTrailingSlash: true };
  const trustProxy = (_: string, hop: number) => hops() === 'all' || hop < Number(hops());
  return { ...(major === 4 ? routerOptions : { routerOptions }), trustProxy };
}

/** Fastify would answer an error although the headers are sent, and crash. So an app that writes to `raw` does this. */
export function abortIfBegun(reply: any): boolean {
  if (reply.raw.headersSent) reply.hijack().raw.destroy();
  return reply.raw.headersSent;
}

export function fastifyKit(name: string, module: string): Kit {
  const routesOn = (app: any): Routes => ({
    use: (...hooks) => hooks.forEach((hook) => app.addHook('onRequest', hook)),
    route: (method, path, ...layers) => app[method](path, { preHandler: layers.slice(0, -1) }, layers.at(-1)),
    nest: (prefix, define) => app.register(async (inner: unknown) => define(routesOn(inner)), { prefix }),
  });
  return {
    name,
    lacks: ['fall-through', 'late routing', 'decorators'],
    adapter: forFastify,
    proxySetting: 'trustProxy',
    decisionArgument: 2,
    io: fastifyIo,
    handler: (handle) => (request, reply, done) => {
      const handled = (async () => handle(fastifyIo(request, reply, done)))();
      return done ? void handled.catch(done) : handled.then(() => reply);
    },
    createApp() {
      let trusted: number | 'all' = 0;
      const errors: unknown[] = [];
      const app = jest.requireActual(module)(fastifyOptions(module === 'fastify4' ? 4 : 5, () => trusted));
      app.addHook('onError', (_request: unknown, _reply: unknown, error: unknown, done: () => void) => {
        errors.push(error);
        done();
      });
      app.setErrorHandler((error: unknown, _request: unknown, reply: any) => {
        if (!abortIfBegun(reply)) throw typeof error === 'string' ? new Error(error) : error;
      });
      app.addContentTypeParser('*', (_request: unknown, _body: unknown, done: any) => done(null));
      return {
        ...routesOn(app),
        trust: (hops) => (trusted = hops),
        listener() {
          const ready = app.ready();
          return (req, res) => ready.then(() => app.routing(req, res));
        },
        errors,
        native: app,
      };
    },
  };
}
