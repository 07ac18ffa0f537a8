// One face over Express and Koa, so that a test is written once and never asks which it runs on.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import type { Decision } from '@headgate/core';
import * as forExpress from '@headgate/express';
import * as forKoa from '@headgate/koa';
import Router from '@koa/router';

/** What a test's handler can see and do. */
export interface Io {
  req: IncomingMessage;
  res: ServerResponse;
  decision: Decision;
  query: Record<string, string>;
  reply(status: number, body?: string | Readable): void;
  signIn(user: unknown): void;
  next(): unknown;
}

export interface Routes {
  use(...middleware: any[]): void;
  route(method: 'get' | 'post' | 'all', path: string, ...middleware: any[]): void;
  /** Mounts a router of its own under `prefix`. */
  nest(prefix: string, define: (routes: Routes) => void): void;
}

export interface App extends Routes {
  /** Runs ahead of the router. */
  use(...middleware: any[]): void;
  /** Runs behind the routes declared so far. */
  useAfterRoutes(middleware: any): void;
  trust(hops: number | 'all'): void;
  listener(): RequestListener;
  /** What reached the framework's error handling. */
  errors: any[];
  native: any;
}

export interface Kit {
  name: string;
  adapter: Record<'rateLimit' | 'RateLimit' | 'SkipRateLimit', (options?: any) => any>;
  /** The setting that says how many proxies to trust. */
  proxySetting: string;
  createApp(): App;
  /** The view of a native handler's arguments. */
  io(...args: any[]): Io;
  /** Makes a native handler. */
  handler(handle: (io: Io) => unknown): (...args: any[]) => unknown;
  /** The decision among the arguments of a refusal's `handler`. */
  decisionArgument: number;
}

function expressKit(name: string, express: any): Kit {
  const io = (req: any, res: any, next: any): Io => ({
    req,
    res,
    next,
    decision: req.rateLimit,
    query: req.query,
    signIn: (user) => (req.user = user),
    reply(status, body = '') {
      if (body instanceof Readable) body.pipe(res.status(status));
      else res.status(status).send(body);
    },
  });
  const routesOn = (router: any): Routes => ({
    use: (...middleware) => router.use(...middleware),
    route: (method, path, ...middleware) => router[method](path, ...middleware),
    nest(prefix, define) {
      const inner = express.Router();
      define(routesOn(inner));
      router.use(prefix, inner);
    },
  });
  return {
    name,
    adapter: forExpress,
    proxySetting: 'trust proxy',
    decisionArgument: 3,
    io,
    handler: (handle) => (req, res, next) => (async () => handle(io(req, res, next)))().catch(next),
    createApp() {
      const app = express();
      const errors: unknown[] = [];
      return {
        ...routesOn(app),
        useAfterRoutes: (middleware) => app.use(middleware),
        trust: (hops) => app.set('trust proxy', hops === 'all' ? true : hops),
        listener: () =>
          app.use((error: unknown, _req: unknown, _res: unknown, next: any) => {
            errors.push(error);
            next(error);
          }),
        errors,
        native: app,
      };
    },
  };
}

function koaKit(name: string, Koa: any): Kit {
  const io = (ctx: any, next: any): Io => ({
    req: ctx.req,
    res: ctx.res,
    next,
    decision: ctx.state.rateLimit,
    query: ctx.query,
    signIn: (user) => (ctx.state.user = user),
    reply(status, body = '') {
      ctx.status = status;
      ctx.body = body;
    },
  });
  const routesOn = (router: any): Routes => ({
    use: (...middleware) => router.use(...middleware),
    route: (method, path, ...middleware) => router[method](path, ...middleware),
    nest(prefix, define) {
      const inner = new Router();
      define(routesOn(inner));
      router.use(prefix, inner.routes());
    },
  });
  return {
    name,
    adapter: forKoa,
    proxySetting: 'maxIpsCount',
    decisionArgument: 1,
    io,
    handler: (handle) => async (ctx, next) => handle(io(ctx, next)),
    createApp() {
      const app = new Koa();
      const router = new Router();
      const last: unknown[] = [];
      const errors: unknown[] = [];
      app.on('error', (error: unknown) => errors.push(error));
      return {
        ...routesOn(router),
        use: (...middleware) => middleware.forEach((each) => app.use(each)),
        useAfterRoutes: (middleware) => last.push(middleware),
        trust: (hops) => Object.assign(app, { proxy: true, maxIpsCount: hops === 'all' ? 0 : hops }),
        listener() {
          [router.routes(), ...last].forEach((each) => app.use(each));
          return app.callback();
        },
        errors,
        native: app,
      };
    },
  };
}

export const EXPRESS_KITS = [
  expressKit('Express 4', jest.requireActual('express4')),
  expressKit('Express 5', jest.requireActual('express')),
];
export const KOA_KITS = [
  koaKit('Koa 2', jest.requireActual('koa2')),
  koaKit('Koa 3', jest.requireActual('koa')),
];
export const KITS = [...EXPRESS_KITS, ...KOA_KITS];
