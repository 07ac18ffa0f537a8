import { keepHeaders, type Framework } from '@headgate/core/http';
import type { Context } from 'koa';

export type Args = [ctx: Context];

/** A route of @koa/router, or one of its middleware, which has no methods. */
interface Layer {
  path: string | RegExp;
  methods: string[];
}

/** How Koa shows a request and takes a response. */
export const koa: Framework<Args> = {
  proxySetting:
    'set maxIpsCount to the number of proxies in front of the app, as in new Koa({ proxy: true, maxIpsCount: 1 })',
  app: ([ctx]) => ctx.app,
  locals: ([ctx]) => ctx,
  proxyTrust([{ app }]) {
    if (!app.proxy) return 'none';
    return app.maxIpsCount > 0 && app.maxIpsCount <= 100 ? 'some' : 'all';
  },
  address: ([ctx]) => ctx.request.ip,
  user: ([ctx]) => ctx.state.user,
  path: ([ctx]) => ctx.path,
  template([ctx]) {
    // Inside `router.use`, `_matchedRoute` is the middleware's own pattern, and the route is yet to come.
    const layers: Layer[] = ctx.matched ?? [];
    const current = layers.findIndex(({ path }) => path === ctx._matchedRoute);
    if (current === -1) return undefined;
    return layers
      .find(({ methods }, index) => index >= current && methods.includes(ctx.method))
      ?.path.toString();
  },
  expose([ctx], decision) {
    ctx.state.rateLimit = decision;
    // Koa clears the headers when it answers an error, wherever that was thrown.
    const { onerror } = ctx;
    ctx.onerror = (error): void => {
      if (error) keepHeaders(ctx.res);
      onerror.call(ctx, error);
    };
  },
  send([ctx], { status, contentType, body }) {
    ctx.status = status;
    ctx.set('Content-Type', contentType);
    ctx.body = body;
  },
  awaitsHandler: ([ctx]) => ctx.respond !== false,
};
