import * as forKoa from '@headgate/koa';
import Router from '@koa/router';
import { type Io, type Kit, type Routes, decoratedMethod } from './kit';

export function koaKit(name: string, Koa: any): Kit {
  const io = (ctx: any, next: any): Io => ({
    req: ctx.req,
    res: ctx.res,
    next,
    decision: ctx.state.rateLimit,
    query: ctx.query,
    get ip() {
      return ctx.ip;
    },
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
    lacks: [],
    decorated: decoratedMethod,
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
