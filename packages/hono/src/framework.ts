import { type Framework, userInSession } from '@headgate/core/http';
import { trustProxies } from '@headgate/core/internal';
import type { Context, Hono } from 'hono';
import { inspectRoutes } from 'hono/dev';
import { matchedRoutes } from 'hono/route';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Args, PeerReader } from './request';

/** How Hono shows a request and takes a response, for a middleware that trusts so many proxies. */
export function hono(trustProxy: unknown, readPeer: PeerReader): Framework<Args> {
  return {
    ...trustProxies<Args>(
      trustProxy,
      ([c]) => c.req.header('x-forwarded-for'),
      ([c]) => readPeer(c),
    ),
    noAddress:
      'the connection has no address, as on a Unix socket. ' +
      'On a server other than @hono/node-server, pass the option getConnInfo from its Hono adapter.',
    userPlaces: [
      { name: "c.get('user')", read: ([c]) => c.get('user') },
      { name: "c.get('jwtPayload')", read: ([c]) => c.get('jwtPayload') },
      { name: "the user in c.get('session')", read: ([c]) => userInSession(c.get('session')) },
    ],
    path: ([c]) => c.req.path,
    template: ([c]) => routeTemplate(c),
    locals: ([c]) => c,
    expose: ([c], decision) => c.set('rateLimit', decision),
    send: ([c], { status, contentType, body }) =>
      c.body(body, status as ContentfulStatusCode, { 'Content-Type': contentType }),
    awaitsHandler: () => true,
  };
}

/**
 * The first route from here on. Hono lists middleware among the routes: it takes `next`, and is for all methods or
 * for a wildcard. With no other route, the last wildcard for one method serves the request, as `serveStatic()` does.
 */
function routeTemplate(c: Context): string | null {
  // Hono 5 has only the helper. In Hono 4 that fails on a context from Hono's other copy, ESM or CommonJS.
  const matched = (c.req.matchedRoutes ?? matchedRoutes(c)).slice(c.req.routeIndex);
  // This sees through the wrapper that Hono puts around the handlers of a sub-app with `onError`.
  const routes = inspectRoutes({ routes: matched } as Hono);
  const route =
    routes.find(
      ({ isMiddleware, method, path }) => !isMiddleware || (method !== 'ALL' && !path.endsWith('*')),
    ) ?? routes.findLast(({ method }, index) => index > 0 && method !== 'ALL');
  return route?.path ?? null;
}
