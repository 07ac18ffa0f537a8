import type { IncomingMessage, ServerResponse } from 'node:http';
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
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import { express, type Args } from './framework';

export { ipKey } from '@headgate/core/http';

declare global {
  namespace Express {
    interface Request {
      /** The latest decision on this request. Unset until a limiter has decided it, and if it was skipped. */
      rateLimit: Decision;
    }
  }
}

/** The options of `rateLimit()` and `@RateLimit()`. Callbacks get `(req, res)`. */
export type RateLimitOptions = HttpOptions<[req: Request, res: Response]> & {
  /** Answers a refused request, in place of the usual status and body. The headers are already set. */
  handler?: (req: Request, res: Response, next: NextFunction, decision: Decision) => unknown;
};

/** Express middleware. It asks little of its arguments' types, so a route keeps its typed parameters. */
export interface RateLimitMiddleware {
  (req: IncomingMessage, res: ServerResponse, next: NextFunction): void;
  /** The limiter behind the middleware, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter;
}

/** Limits the requests that pass through it. Throws a `ConfigError` for an invalid option. */
export function rateLimit(options: RateLimitOptions): RateLimitMiddleware {
  const { limiter, run } = createGuard(options);
  const headgate: RequestHandler = (req, res, next) => void run([req, res, next], next);
  return Object.assign(headgate, { limiter }) as RateLimitMiddleware;
}

function createGuard(options: RateLimitOptions): Guard {
  const gate = new Gate<Args>(express, options);
  const { handler } = options;

  function run(args: unknown[], proceed: () => unknown): Promise<unknown> {
    const [req, res, given] = args as [Request, Response, unknown];
    const next = (typeof given === 'function' ? given : req.next) as NextFunction;
    // Express would take a rejection without a reason as leave to go on.
    const fail = (error: unknown): void => next(error || new Error('Rejected without a reason'));
    // The `next` of a refusal's handler. Under a decorator, what comes next is the method.
    const letIn = (error?: unknown): unknown => (error ? next(error) : (async () => proceed())().catch(fail));
    // A router's middleware is given `req.next`; a route's handlers are given another function.
    const visit = new Visit<Args>(req, res, given !== req.next, req, res);
    const refuse = handler && ((decision: Decision): unknown => handler(req, res, letIn, decision));
    return gate.handle(visit, proceed, refuse).catch(fail);
  }
  return { limiter: gate.limiter, run };
}

function isRequest([req, res]: unknown[]): boolean {
  return res !== undefined && (req as Request | undefined)?.res === res;
}

const decorators = createDecorators(isRequest, createGuard);

/** Limits a handler method, or all methods of a controller class together. */
export const RateLimit: (options: RateLimitOptions) => HandlerDecorator = decorators.RateLimit;

/** Exempts a method from its class's `@RateLimit`. */
export const SkipRateLimit: () => SkipDecorator = decorators.SkipRateLimit;
