import { loadShedder } from '@headgate/core';
import { rateLimit } from '@headgate/express';
import type { RequestHandler } from 'express';
import overloadProtection from 'overload-protection';
import { listenTo } from './listener';

export const NO_SHEDDER = 'No shedder';
export const HEADGATE_SHEDDER = 'Headgate loadShedder';

/** Express middleware against overload, each with its default settings. */
export const SHEDDERS: Record<string, () => Promise<RequestHandler>> = {
  [NO_SHEDDER]: async () => (_req, _res, next) => next(),
  // It starts a timer when it is loaded, so no other contender may load it.
  'toobusy-js': async () => {
    const { default: toobusy } = await import('toobusy-js');
    return (_req, res, next) => (toobusy() ? void res.status(503).send('Too busy') : next());
  },
  'overload-protection': async () => overloadProtection('express') as RequestHandler,
  [HEADGATE_SHEDDER]: async () => {
    const middleware = rateLimit({
      rules: { shed: loadShedder({ priority: ({ plan }) => (plan === 'pro' ? 'critical' : 'normal') }) },
      keyGenerator: (req) => req.headers['x-user'] as string,
      attributes: (req) => ({ plan: req.headers['x-plan'] }),
    });
    listenTo(middleware.limiter);
    return middleware;
  },
};
