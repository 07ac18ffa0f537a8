// How to read a Fastify request, for the Fastify adapter and for NestJS on that platform.
import type { IncomingMessage } from 'node:http';
import type { Decision } from '../../model/decision';
import { countTrustedHops } from '../client/proxies';
import { userPlacesOn } from '../client/user-places';
import type { Framework } from '../framework';

/** What is read of Fastify's `request`. */
export interface FastifyRequest {
  readonly raw: IncomingMessage;
  readonly server: object;
  readonly url: string;
  readonly ip: string;
  /** The peer and the forwarded addresses that are trusted. Unset without `trustProxy`. */
  readonly ips?: readonly string[];
  readonly routeOptions: { readonly url?: string };
  rateLimit?: Decision;
}

const hopCounts = new WeakMap<object, number>();

/** All of Fastify's `Framework` that does not depend on who sends the responses. */
export const fastifyHost: Omit<Framework<[request: FastifyRequest, reply: unknown]>, 'send'> = {
  proxySetting:
    "set Fastify's trustProxy to the addresses of the proxies in front of the app, as in { trustProxy: '10.0.0.0/8' }",
  app: ([request]) => request.server,
  trustedHops: ([request]) => trustedHopsOf(request),
  forwardedHops: ([request]) => (request.ips?.length ?? 1) - 1,
  address: ([request]) => request.ip,
  userPlaces: userPlacesOn('request'),
  path: ([request]) => request.url.split('?', 1)[0],
  template: ([request]) => request.routeOptions.url ?? null,
  locals: ([request]) => request,
  expose: ([request], decision) => void (request.rateLimit = decision),
  awaitsHandler: () => false,
};

/** Fastify does not show its `trustProxy`, so this asks what it makes of a request that came through strangers. */
function trustedHopsOf(request: FastifyRequest): number {
  let hops = hopCounts.get(request.server);
  if (hops === undefined) {
    hops = countTrustedHops((stranger, hop) => {
      const headers = { 'x-forwarded-for': `${stranger},`.repeat(hop) + stranger };
      const raw = { headers, socket: { remoteAddress: stranger } };
      const { ips = [] }: FastifyRequest = Object.create(request, { raw: { value: raw } });
      return ips.length > hop + 1;
    });
    hopCounts.set(request.server, hops);
  }
  return hops;
}
