import type { Decision } from '@headgate/core';
import { type Framework, type Refusal, type RuntimeRequest } from '@headgate/core/http';
import {
  explain,
  expressHost,
  ExpressNodeRequest,
  fastifyHost,
  FastifyNodeRequest,
  withConstraints,
} from '@headgate/core/internal';
import { HttpException } from '@nestjs/common';
import type { ResolverCall } from './graphql/resolver-call';
import { ROUTE_CONSTRAINTS } from './route-constraints';

/** The request and response of the app's platform, which Nest does not type either, and a resolver's call. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Args = [req: any, res: any, call?: ResolverCall];

/**
 * What a refused request throws, once its headers are set. Its response is the usual problem body, or the `message`
 * option, which as text becomes Nest's `{ statusCode, message }`. A filter should throw it on if `host.getType()` is 'graphql'.
 */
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

/** A refusal of a resolver. GraphQL sends a thrown error's `message` and `extensions` to the client. */
class ResolverRefusal extends RateLimitException {
  readonly extensions: { code: string; retryAfterMs: number | null };

  constructor(refusal: Refusal, decision: Decision) {
    const { reason, retryAfterMs } = decision;
    const { message, code } = explain(reason!, retryAfterMs);
    const body = refusal.contentType.startsWith('text/') ? refusal.body : message;
    super({ ...refusal, contentType: 'text/plain', body }, decision);
    this.extensions = {
      code: code.toUpperCase(),
      retryAfterMs: retryAfterMs === Infinity ? null : retryAfterMs,
    };
  }
}

/** Set on the requests of an app whose platform is Fastify. */
const ON_FASTIFY = Symbol('headgate.onFastify');

/** Notes the type of the HTTP adapter that a request came through. Call it before any gate meets the request. */
export function notePlatform([req]: Args, type: string): void {
  if (type === 'fastify') req[ON_FASTIFY] = true;
}

const isFastify = ([req]: Args): boolean => ON_FASTIFY in req;
const httpOf = ([req, res]: Args): [Args[0], Args[1]] => [req, res];
const hostOf = (args: Args): typeof expressHost | typeof fastifyHost =>
  isFastify(args) ? fastifyHost : expressHost;

/** How Nest shows a request on either platform. A decorator is made before the platform is known. */
export const nest: Framework<Args> = {
  proxySetting: `on Express ${expressHost.proxySetting}; on Fastify ${fastifyHost.proxySetting}`,
  app: (args) => hostOf(args).app(httpOf(args)),
  trustedHops: (args) => hostOf(args).trustedHops(httpOf(args)),
  forwardedHops: (args) => hostOf(args).forwardedHops(httpOf(args)),
  address: (args) => hostOf(args).address(httpOf(args)),
  userPlaces: expressHost.userPlaces,
  path: (args) => hostOf(args).path(httpOf(args)),
  template([req, res, call]) {
    if (call) return `${call.info.parentType.name}.${call.info.fieldName}`;
    // Nest gives Express each route's full path.
    const template = isFastify([req, res]) ? fastifyHost.template([req, res]) : req.route.path;
    return withConstraints(`${template}`, req[ROUTE_CONSTRAINTS] ?? []);
  },
  locals: ([req, , call]) => call ?? req,
  expose: ([req, , call], decision) => void ((call ?? req).rateLimit = decision),
  send([req, , call], refusal) {
    throw call
      ? new ResolverRefusal(refusal, call.rateLimit!)
      : new RateLimitException(refusal, req.rateLimit);
  },
  awaitsHandler: ([, , call]) => call !== undefined,
};

export function requestOf(...[req, res]: Args): RuntimeRequest<Args> {
  return isFastify([req, res]) ? new FastifyNodeRequest(req, res) : new ExpressNodeRequest(false, req, res);
}
