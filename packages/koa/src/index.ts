import type { Decision, Limiter } from '@headgate/core';
import {
  createDecorators,
  Gate,
  type Guard,
  type HandlerDecorator,
  type HttpOptions,
  type SkipDecorator,
  Visit,
} from '@headgate/core/http';
import type { Context, Next, ParameterizedContext } from 'koa';
import { koa, type Args } from './framework';

export { ipKey } from '@headgate/core/http';

declare module 'koa' {
  interface DefaultState {
    /** The latest decision on this request. Unset until a limiter has decided it, and if it was skipped. */
    rateLimit: Decision;
  }
}

/** The options of `rateLimit()` and `@RateLimit()`. Callbacks get `(ctx)`. */
export type RateLimitOptions = HttpOptions<[ctx: Context]> & {
  /** Answers a refused request, in place of the usual status and body. The headers are already set. */
  handler?: (ctx: Context, decision: Decision) => unknown;
};

/** Koa middleware. It asks nothing of the app's state, so it fits an app that has its own type for that. */
export interface RateLimitMiddleware {
  (ctx: ParameterizedContext<unknown, unknown>, next: Next): Promise<unknown>;
  /** The limiter behind the middleware, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter;
}

/** Limits the requests that pass through it. Throws a `ConfigError` for an invalid option. */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const { limiter, run } = createGuard(options, (ctx) => !ctx.app.middleware.includes(headgate));
  const headgate = (ctx: unknown, next: Next): Promise<unknown> => run([ctx], next);
  return Object.assign(headgate, { limiter });
}

function createGuard(options: RateLimitOptions, isRouted: (ctx: Context) => boolean = () => true): Guard {
  const gate = new Gate<Args>(koa, options);
  const { handler } = options;

  function run(args: unknown[], proceed: () => unknown): Promise<unknown> {
    const ctx = args[0] as Context;
    const visit = new Visit<Args>(ctx.req, ctx.res, isRouted(ctx), ctx);
    return gate.handle(visit, proceed, handler && ((decision): unknown => handler(ctx, decision)));
  }
  return { limiter: gate.limiter, run };
}

function isRequest([ctx]: unknown[]): boolean {
  return ctx !== undefined && (ctx as Context | null)?.request?.ctx === ctx;
}

const decorators = createDecorators<RateLimitOptions>(isRequest, createGuard);

/** Limits a handler method, or all methods of a controller class together. */
export const RateLimit: (options: RateLimitOptions) => HandlerDecorator = decorators.RateLimit;

/** Exempts a method from its class's `@RateLimit`. */
export const SkipRateLimit: () => SkipDecorator = decorators.SkipRateLimit;
