// An app that was typed for express-rate-limit, with only the import changed. It is compiled, never run.
import { redisStore } from '@headgate/core';
import byDefault, {
  type AugmentedRequest,
  type ClientRateLimitInfo,
  ipKeyGenerator,
  MemoryStore,
  MINUTE,
  type Options,
  rateLimit,
  type RateLimitExceededEventHandler,
  type RateLimitInfo,
  type RateLimitRequestHandler,
  type ValueDeterminingMiddleware,
} from '@headgate/express/compat';
import express, { type NextFunction, type Request, type Response } from 'express';

// This would clash with the main entry's declaration, if the compat entry brought that in.
declare global {
  namespace Express {
    interface Request {
      rateLimit?: RateLimitInfo;
    }
  }
}

const keyGenerator: ValueDeterminingMiddleware<string> = (req) => ipKeyGenerator(req.ip!, 64);
const handler: RateLimitExceededEventHandler = (req, res, _next, options) => {
  void options.store.resetKey((req as AugmentedRequest).quota.key);
  res.status(options.statusCode).json({ text: options.message.error, seconds: options.windowMs / 1000 });
};
const annotated = (req: Request, res: Response, _next: NextFunction, options: Options) =>
  res.status(options.statusCode).json(req.rateLimit?.resetTime?.getTime());

const common: Partial<Options> = {
  windowMs: 15 * MINUTE,
  standardHeaders: 'draft-8',
  validate: { ip: false },
};
const store: MemoryStore = new MemoryStore();
const limiter: RateLimitRequestHandler = rateLimit({ ...common, keyGenerator, handler, store });
export const count: Promise<ClientRateLimitInfo | undefined> = limiter.getKey('a');
export const lifted = limiter.limiter.override({ key: 'a' }, { limits: { default: 9 } });
// @ts-expect-error Its one rule is named `default`.
void limiter.limiter.override({}, { limits: { hourly: 9 } });

express().use(
  limiter,
  byDefault(),
  byDefault({ handler: annotated, max: process.env.MAX, store: redisStore('redis://127.0.0.1') }),
  rateLimit({ limit: async (req) => (req.path === '/' ? 1 : 2), skip: (req) => req.method === 'GET' }),
  // @ts-expect-error A misspelt option is caught.
  rateLimit({ windowsMs: 1 }),
);
