import { type ClientReader, userInSession } from '@headgate/core/http';
import { withConstraints } from '@headgate/core/internal';
import type { Context, Middleware } from 'koa';
import { PROXY_SETTING, trustedHopsOf } from './proxy-trust';
import type { Layer } from './router-use';

export type Args = [ctx: Context];

/** How Koa tells `middleware`, or a decorator if there is none, who sent a request and to which route. */
export function clientReader(middleware?: Middleware): ClientReader<Args> {
  return {
    proxySetting: PROXY_SETTING,
    app: ([ctx]) => ctx.app,
    trustedHops: ([ctx]) => trustedHopsOf(ctx.app),
    forwardedHops: ([ctx]) => ctx.request.ips.length,
    address: ([ctx]) => ctx.request.ip,
    userPlaces: [
      { name: 'ctx.state.user', read: ([ctx]) => ctx.state.user },
      { name: 'the user in ctx.session', read: ([ctx]) => userInSession(ctx.session) },
    ],
    path: ([ctx]) => ctx.path,
    // Middleware on the app stands outside every route, so a route on the context is stale there.
    template: ([ctx]) =>
      middleware && ctx.app.middleware.includes(middleware) ? undefined : routeTemplate(ctx),
  };
}

function routeTemplate(ctx: Context): string | undefined {
  // Inside `router.use`, `routerPath` is the middleware's own pattern, and the route is yet to come.
  const layers: Layer[] = ctx.matched ?? [];
  const current = layers.findIndex(({ path }) => path === ctx.routerPath);
  if (current === -1) return undefined;
  const route = layers.find(({ methods }, index) => index >= current && methods.includes(ctx.method));
  const host: unknown = ctx.router?.opts?.host;
  return route && withConstraints(route.path.toString(), host ? [[host].flat().join('|')] : []);
}
