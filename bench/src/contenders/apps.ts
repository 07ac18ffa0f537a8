import type { RequestListener } from 'node:http';
import type { Limiter } from '@headgate/core';
import { rateLimit as headgateExpress } from '@headgate/express';
import { rateLimit as headgateKoa } from '@headgate/koa';
import express, { type Request, type RequestHandler } from 'express';
import { rateLimit as expressRateLimit } from 'express-rate-limit';
import Koa, { type Context, type Middleware } from 'koa';
import type { RateLimiterRes } from 'rate-limiter-flexible';
import type { Turn } from '../harness/scenario';
import { HOUR_MS, NO_LIMITER } from './gate';
import { type Algorithm, label, NAME, openStore, RULES } from './headgate';
import { listenTo } from './listener';
import {
  FLEXIBLE,
  flexibleLimiter,
  KOA_RATELIMIT,
  koaRatelimitMiddleware,
  rateLimitRedisStore,
} from './peers';

export const KEY_HEADER = 'x-client';
export const HTTP_LIMIT = 1e6;

export type App = (turn: Turn) => Promise<RequestListener>;

const keyOf = (request: Request | Context): string => request.headers[KEY_HEADER] as string;

/** It has no middleware of its own. These are the fields that its README suggests. */
function flexibleHeaders({ remainingPoints, msBeforeNext }: RateLimiterRes): Record<string, string> {
  return {
    'X-RateLimit-Limit': String(HTTP_LIMIT),
    'X-RateLimit-Remaining': String(remainingPoints),
    'X-RateLimit-Reset': String(Math.ceil((Date.now() + msBeforeNext) / 1000)),
  };
}

async function flexibleForExpress(turn: Turn): Promise<RequestHandler> {
  const limiter = await flexibleLimiter(turn, HTTP_LIMIT);
  return (req, res, next) => {
    limiter.consume(keyOf(req)).then((answer) => {
      res.set(flexibleHeaders(answer));
      next();
    }, next);
  };
}

// Both handlers answer 500 to a degraded decision, which fails the turn.
function expressApp(...middleware: RequestHandler[]): RequestListener {
  return express().get('/', ...middleware, (req, res) => {
    res.status(req.rateLimit?.degraded ? 500 : 200).send('ok');
  });
}

function koaApp(...middleware: Middleware[]): RequestListener {
  const app = new Koa();
  for (const layer of middleware) app.use(layer);
  app.use((ctx) => {
    ctx.status = ctx.state.rateLimit?.degraded ? 500 : 200;
    ctx.body = 'ok';
  });
  return app.callback();
}

type HeadgateOptions = Parameters<typeof headgateExpress>[0] & Parameters<typeof headgateKoa>[0];

function headgateApps<Layer extends { limiter: Limiter }>(
  rateLimit: (options: HeadgateOptions) => Layer,
  serve: (middleware: Layer) => RequestListener,
): Record<string, App> {
  const app =
    (algorithm: Algorithm): App =>
    async (turn) => {
      const rules = { default: RULES[algorithm](HTTP_LIMIT) };
      const middleware = rateLimit({ name: NAME, store: await openStore(turn), rules, keyGenerator: keyOf });
      listenTo(middleware.limiter);
      return serve(middleware);
    };
  return { [label('fixedWindow')]: app('fixedWindow'), [label('slidingWindow')]: app('slidingWindow') };
}

export const EXPRESS_APPS: Record<string, App> = {
  [NO_LIMITER]: async () => expressApp(),
  'express-rate-limit': async (turn) =>
    expressApp(
      expressRateLimit({
        windowMs: HOUR_MS,
        limit: HTTP_LIMIT,
        standardHeaders: true,
        legacyHeaders: false,
        keyGenerator: keyOf,
        store: await rateLimitRedisStore(turn),
      }),
    ),
  [FLEXIBLE]: async (turn) => expressApp(await flexibleForExpress(turn)),
  ...headgateApps<ReturnType<typeof headgateExpress>>(headgateExpress, expressApp),
};

export const KOA_APPS: Record<string, App> = {
  [NO_LIMITER]: async () => koaApp(),
  [KOA_RATELIMIT]: async (turn) => koaApp(koaRatelimitMiddleware(turn, HTTP_LIMIT, keyOf)),
  [FLEXIBLE]: async (turn) => {
    const limiter = await flexibleLimiter(turn, HTTP_LIMIT);
    return koaApp(async (ctx, next) => {
      ctx.set(flexibleHeaders(await limiter.consume(keyOf(ctx))));
      await next();
    });
  },
  ...headgateApps<ReturnType<typeof headgateKoa>>(headgateKoa, koaApp),
};
