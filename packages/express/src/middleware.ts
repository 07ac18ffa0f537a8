import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  ConfigError,
  type Decision,
  type DefaultRules,
  type Limiter,
  type Rules,
  type UnknownRules,
} from '@headgate/core';
import { errorFor, Gate, type HandlerGate, type HttpOptions, type Refuse } from '@headgate/core/http';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { type Args, express, requestOf } from './framework';

const NOT_EXPRESS =
  'rateLimit from @headgate/express got a request that did not come through an Express app. ' +
  'In Koa use @headgate/koa. Anywhere else, as in an "upgrade" listener, call limiter.consume().';

/** The options of `rateLimit()` and `@RateLimit()`. Callbacks get `(req, res)`. */
export type RateLimitOptions<R extends Rules = UnknownRules> = HttpOptions<
  [req: Request, res: Response],
  R
> & {
  /** Answers a refused request, in place of the usual status and body. The headers are already set. */
  handler?: (req: Request, res: Response, next: NextFunction, decision: Decision<R>) => unknown;
};

/** Express middleware. It asks little of its arguments' types, so a route keeps its typed parameters. */
export interface RateLimitMiddleware<R = UnknownRules> {
  (req: IncomingMessage, res: ServerResponse, next: NextFunction): void;
  /** The limiter behind the middleware, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter<R>;
  /** This middleware's own decision on a request. Undefined if it has made none, or skipped the request. */
  decision(req: IncomingMessage): Decision<R> | undefined;
}

/** Limits the requests that pass through it. Throws a `ConfigError` for an invalid option. */
export function rateLimit<R extends Rules = DefaultRules>(
  options: RateLimitOptions<R>,
): RateLimitMiddleware<R> {
  const { limiter, run, decision } = createHandlerGate(options);
  const headgate: RequestHandler = (req, res, next) => {
    if (res?.locals) return void run([req, res, next], next);
    const error = new ConfigError(NOT_EXPRESS);
    if (typeof next !== 'function') throw error;
    next(error);
  };
  return Object.assign(headgate, { limiter, decision }) as RateLimitMiddleware;
}

export function createHandlerGate(options: RateLimitOptions): HandlerGate {
  const gate = new Gate<Args>(express, options);
  const { handler: answer } = options;

  function run(args: unknown[], proceed: () => unknown, handler?: object): Promise<unknown> {
    const req = args[0] as Request;
    const res = args[1] as Response;
    const next = (typeof args[2] === 'function' ? args[2] : req.next) as NextFunction;
    const fail = (error: unknown): void => next(errorFor(error));
    const refuse: Refuse | undefined =
      answer &&
      ((decision, letIn): unknown => {
        const goOn = (error?: unknown): unknown => {
          if (error === 'route' || error === 'router') return letIn(() => next(error));
          // Under a decorator, what comes next is the decorated method rather than the next middleware.
          return error ? next(error) : (async () => letIn(proceed))().catch(fail);
        };
        return answer(req, res, goOn, decision);
      });
    return gate.handle(requestOf(req, res, args[2]), proceed, refuse, handler).catch(fail);
  }

  function decision(req: object): Decision | undefined {
    const res = (req as Request | undefined)?.res;
    if (!res)
      throw new ConfigError('decision() needs a request. Pass the req that Express gave the handler.');
    return gate.decisionOn(express.locals([req as Request, res]));
  }
  return { limiter: gate.limiter, run, decision };
}
