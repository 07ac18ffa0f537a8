import {
  ConfigError,
  type Decision,
  type DefaultRules,
  type Limiter,
  type Rules,
  type UnknownRules,
} from '@headgate/core';
import { CLIENT_CLOSED_REQUEST, Gate, type HttpOptions } from '@headgate/core/http';
import { checkCallback } from '@headgate/core/internal';
import type { Context, MiddlewareHandler, Next } from 'hono';
import type { GetConnInfo } from 'hono/conninfo';
import { hono } from './framework';
import { HonoNodeRequest } from './node-request';
import { type Args, HonoFetchRequest, isInProcess, nodeBindingsOf } from './request';

/** The options of `rateLimit()`. Callbacks get `(c)`. */
export type RateLimitOptions<R extends Rules = UnknownRules> = HttpOptions<Args, R> & {
  /** How many proxies stand in front of the app and add to `X-Forwarded-For`. Default: 0. */
  trustProxy?: number;
  /** Your runtime's `getConnInfo`, which tells the peer's address. @hono/node-server needs none. */
  getConnInfo?: GetConnInfo;
  /** Returns the response to a refused request, or throws. The headers are already set. */
  handler?: (c: Context, decision: Decision<R>) => Response | Promise<Response>;
};

/** Hono middleware. */
export type RateLimitMiddleware<R = UnknownRules> = MiddlewareHandler & {
  /** The limiter behind the middleware, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter<R>;
  /** This middleware's own decision on a request. Undefined if it has made none, or skipped the request. */
  decision(c: Context): Decision<R> | undefined;
};

type HonoRequest = HonoNodeRequest | HonoFetchRequest;

/** Where a context keeps the request that all its limiters share. */
const REQUEST = Symbol('headgate.request');

/** Limits the requests that pass through it. Throws a `ConfigError` for an invalid option. */
export function rateLimit<R extends Rules = DefaultRules>(
  options: RateLimitOptions<R>,
): RateLimitMiddleware<R> {
  const { trustProxy, getConnInfo, handler } = Object(options) as RateLimitOptions;
  checkCallback('getConnInfo', getConnInfo);
  function readPeer(c: Context): string | undefined {
    if (isInProcess(c)) return '127.0.0.1';
    return getConnInfo ? getConnInfo(c).remote.address : nodeBindingsOf(c).incoming?.socket?.remoteAddress;
  }
  const framework = hono(trustProxy, readPeer);
  const gate = new Gate(framework, options as RateLimitOptions, ['trustProxy', 'getConnInfo']);

  async function pass(c: Context, request: HonoRequest, next: Next): Promise<void> {
    request.readPeer = readPeer;
    let wasLetIn = false;
    const proceed = async (): Promise<void> => {
      wasLetIn = true;
      await next();
      // Hono has answered the error already. It is thrown again only for the gate to see.
      if (c.error) throw c.error;
    };
    try {
      const refusal = await gate.handle(request, proceed, handler && ((decision) => handler(c, decision)));
      if (refusal) c.res = refusal as Response;
      else if (!wasLetIn && !c.finalized && request.hasHungUp())
        c.res = new Response(null, { status: CLIENT_CLOSED_REQUEST });
    } catch (error) {
      if (!c.error || error !== c.error) throw error;
    }
  }

  async function headgate(c: Context & { [REQUEST]?: HonoRequest }, next: Next): Promise<void> {
    if (checkContext(c)[REQUEST]) return pass(c, c[REQUEST]!, next);
    const request = (c[REQUEST] = HonoNodeRequest.of(c) ?? new HonoFetchRequest(c));
    if (request instanceof HonoNodeRequest) return pass(c, request, next);
    return request.follow(() => pass(c, request, next));
  }

  const decision = (c: Context): Decision | undefined => gate.decisionOn(checkContext(c));
  return Object.assign(headgate, { limiter: gate.limiter, decision }) as unknown as RateLimitMiddleware<R>;
}

function checkContext<C extends Context>(c: C): C {
  if (c?.req?.raw) return c;
  throw new ConfigError('rateLimit from @headgate/hono needs the context of a Hono app.');
}
