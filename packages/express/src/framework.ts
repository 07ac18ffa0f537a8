import type { Framework, ProxyTrust } from '@headgate/core/http';
import type { Request, Response } from 'express';
import { routeTemplate } from './route';

export type Args = [req: Request, res: Response];

type TrustFunction = (address: string, hop: number) => boolean;

const trustLevels = new WeakMap<TrustFunction, ProxyTrust>();

/** How Express shows a request and takes a response. */
export const express: Framework<Args> = {
  proxySetting:
    "set 'trust proxy' to the number of proxies in front of the app, as in app.set('trust proxy', 1)",
  app: ([req]) => req.app,
  // Each Express request has a hidden class of its own, so a new property on it costs five times as much.
  locals: ([, res]) => res.locals,
  proxyTrust([req]) {
    const { settings } = req.app;
    return settings['trust proxy'] ? levelOf(settings['trust proxy fn']) : 'none';
  },
  address: ([req]) => req.ip,
  user: ([req]) => (req as { user?: { id?: unknown } }).user,
  path: ([req]) => req.baseUrl + req.path,
  template: ([req]) => routeTemplate(req),
  expose([req], decision) {
    req.rateLimit = decision;
  },
  send([, res], { status, contentType, body }) {
    res.status(status).type(contentType).send(body);
  },
  awaitsHandler: () => false,
};

/** Whoever trusts a stranger a hundred hops away trusts everybody, however the setting is spelled. */
function levelOf(trusts: TrustFunction): ProxyTrust {
  let level = trustLevels.get(trusts);
  if (level === undefined) {
    level = trusts('203.0.113.254', 100) ? 'all' : 'some';
    trustLevels.set(trusts, level);
  }
  return level;
}
