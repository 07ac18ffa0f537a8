import { Readable } from 'node:stream';
import * as forHono from '@headgate/hono';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { App, Io, Kit, Routes } from './kit';
import { ResponseWriter } from './response-writer';

class ContextWriter extends ResponseWriter {
  constructor(private readonly c: any) {
    super();
  }

  get statusCode() {
    return this.c.res.status;
  }

  setHeader(name: string, value: string) {
    this.c.header(name, value);
  }
}

function io(c: any, next?: any): Io {
  const res: ResponseWriter = (c.writer ??= new ContextWriter(c));
  return {
    req: c.env.incoming,
    res: res as any,
    next,
    decision: c.get('rateLimit'),
    query: c.req.query(),
    // Hono has no address of its own, so this is what an app behind the trusted proxies would read.
    get ip() {
      const forwarded = c.get('hops') > 0 && c.req.header('x-forwarded-for');
      return forwarded ? forwarded.split(',').at(-c.get('hops')).trim() : c.env.incoming.socket.remoteAddress;
    },
    signIn: (user) => c.set('user', user),
    reply(status, body = '') {
      const response = body instanceof Readable ? c.body(Readable.toWeb(body), status) : c.text(body, status);
      res.answer(response);
      return response;
    },
  };
}

function handler(handle: (io: Io) => unknown) {
  return (c: any, ...[next]: any[]) => {
    const view = io(c, next);
    return c.writer.run(
      () => handle(view),
      () => (c.finalized ? undefined : c.writer.made),
    );
  };
}

export function honoKit(): Kit {
  let trustProxy: number | 'all' = 0;
  const routesOn = (app: any): Routes => ({
    use: (...middleware) => app.use(...middleware),
    route: (method, path, ...layers) => app[method](path, ...layers),
    nest(prefix, define) {
      const inner = new Hono();
      define(routesOn(inner));
      app.route(prefix, inner);
    },
  });
  return {
    name: 'Hono 4',
    lacks: ['late routing', 'fall-through', 'sockets', 'proxy setting', 'decorators'],
    adapter: { ...forHono, rateLimit: (options: any) => forHono.rateLimit({ trustProxy, ...options }) },
    proxySetting: 'trustProxy',
    decisionArgument: 1,
    io,
    handler,
    createApp(): App {
      trustProxy = 0;
      const errors: unknown[] = [];
      // It routes as Express does, whatever the case and a trailing slash.
      const getPath = ({ url }: Request) => new URL(url).pathname.toLowerCase().replace(/(?<=.)\/$/, '');
      const app = new Hono<any>({ getPath }).use((c, next) => (c.set('hops', trustProxy), next()));
      app.onError((error: any, c) => {
        errors.push(error);
        return c.text('Failed', error.status ?? 500, error.headers);
      });
      // The server logs each body that breaks.
      jest.spyOn(console, 'error').mockImplementation(() => {});
      jest.spyOn(console, 'info').mockImplementation(() => {});
      return {
        ...routesOn(app),
        trust: (hops) => (trustProxy = hops),
        listener: () => getRequestListener(app.fetch),
        errors,
        native: app,
      };
    },
  };
}
