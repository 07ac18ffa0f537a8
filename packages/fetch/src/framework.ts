import { ConfigError } from '@headgate/core';
import type { Framework } from '@headgate/core/http';
import { trustProxies, userPlacesOn } from '@headgate/core/internal';
import { type Args, HandlerRequest } from './request';

/** How a fetch handler shows a request and gives a response, for a wrapper with these options. */
export function fetchHandlers(trustProxy: unknown, hasRoutes: boolean): Framework<Args> {
  return {
    ...trustProxies<Args>(
      trustProxy,
      ([request]) => request.headers.get('x-forwarded-for'),
      ([request]) => HandlerRequest.of(request)!.peerAddress(),
    ),
    noAddress: trustProxy
      ? 'a Request has no address, and this one has none in X-Forwarded-For.'
      : 'a Request has no address.',
    userPlaces: userPlacesOn('request'),
    path: ([request]) => new URL(request.url).pathname,
    template: hasRoutes ? () => undefined : askForRoutes,
    locals: ([request]) => HandlerRequest.of(request)!,
    expose: ([request], decision) => void (HandlerRequest.of(request)!.decision = decision),
    send: (_, { status, contentType, body }) =>
      new Response(body, { status, headers: { 'Content-Type': contentType } }),
    awaitsHandler: () => true,
  };
}

function askForRoutes(): never {
  throw new ConfigError(
    'Cannot work out the attribute "route": a Request does not show its route. ' +
      "List the templates, as in routes: ['GET /users/:id'].",
  );
}
