import { ConfigError } from '@headgate/core';
import type { Context } from 'koa';

/** A route of @koa/router, or one of its middleware, which has no methods. */
export interface Layer {
  path: string | RegExp;
  methods: string[];
  regexp: RegExp;
  stack: unknown[];
}

/**
 * Under a prefix, @koa/router 15 minds case for what `router.use` mounts, but not for routes. So `/API/x` would reach
 * its handler without passing `middleware`. Throws if it is mounted that way.
 */
export function refuseIfSkippable(ctx: Context, middleware: unknown): void {
  const layers: Layer[] | undefined = ctx.matched;
  const mount = layers?.find(({ methods, stack }) => methods.length === 0 && stack.includes(middleware));
  if (!mount || mount.regexp.ignoreCase) return;
  const reachesRoute = (path: string): boolean =>
    layers!.some(({ methods, regexp }) => methods.length > 0 && regexp.test(path));
  const variants = [ctx.path.toUpperCase(), ctx.path.toLowerCase()];
  const bypass = variants.find((path) => !mount.regexp.test(path) && reachesRoute(path));
  if (bypass === undefined) return;
  throw new ConfigError(
    `@koa/router would skip this limiter for ${bypass}, since router.use() minds a prefix's case and routes do not. ` +
      'Mount it on the app or on the routes, or make the routers with { sensitive: true }.',
  );
}
