import type { Decision } from '@headgate/core';
import { type Framework, type Refusal, type RuntimeRequest } from '@headgate/core/http';
import { expressHost, ExpressNodeRequest, fastifyHost, FastifyNodeRequest } from '@headgate/core/internal';
import { HttpException } from '@nestjs/common';
import { ROUTE_SUFFIX } from './route-suffix';

/** The request and response of the app's platform, which Nest does not type either. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Args = [req: any, res: any];

/** What a refused request throws. Its response is the usual problem body, or the `message` option. */
export class RateLimitException extends HttpException {
  constructor(
    { status, contentType, body }: Refusal,
    /** The decision of the limiter that refused. */
    readonly decision: Decision,
  ) {
    const response = contentType.startsWith('text/') ? body : JSON.parse(body);
    super(response, status);
    // Exception filters tend to show `message`.
    if (typeof response.detail === 'string') this.message = response.detail;
  }
}

/** Set on the requests of an app whose platform is Fastify. */
const ON_FASTIFY = Symbol('headgate.onFastify');

/** Notes the type of the HTTP adapter that a request came through. Call it before any gate meets the request. */
export function notePlatform([req]: Args, type: string): void {
  if (type === 'fastify') req[ON_FASTIFY] = true;
}

const isFastify = ([req]: Args): boolean => ON_FASTIFY in req;
const hostOf = (args: Args): typeof expressHost | typeof fastifyHost =>
  isFastify(args) ? fastifyHost : expressHost;

/** How Nest shows a request on either platform. A decorator is made before the platform is known. */
export const nest: Framework<Args> = {
  proxySetting: `on Express ${expressHost.proxySetting}; on Fastify ${fastifyHost.proxySetting}`,
  app: (args) => hostOf(args).app(args),
  trustedHops: (args) => hostOf(args).trustedHops(args),
  forwardedHops: (args) => hostOf(args).forwardedHops(args),
  address: (args) => hostOf(args).address(args),
  userPlaces: expressHost.userPlaces,
  path: (args) => hostOf(args).path(args),
  // Nest gives Express each route's full path.
  template: (args) =>
    `${isFastify(args) ? fastifyHost.template(args) : args[0].route.path}${args[0][ROUTE_SUFFIX] ?? ''}`,
  locals: (args) => hostOf(args).locals(args),
  expose: (args, decision) => hostOf(args).expose(args, decision),
  send([req], refusal) {
    throw new RateLimitException(refusal, req.rateLimit);
  },
  awaitsHandler: () => false,
};

export function requestOf(...args: Args): RuntimeRequest<Args> {
  return isFastify(args) ? new FastifyNodeRequest(...args) : new ExpressNodeRequest(false, ...args);
}
