// Fastify shows a route's constraints to onRoute hooks, and not to requests. The route's `config` reaches both.
import { describeConstraints, withConstraints } from '@headgate/core/internal';
import type { FastifyRequest, RouteOptions } from 'fastify';

const CONSTRAINTS = Symbol.for('headgate.constraints');

/** An onRoute hook that copies a route's constraints into its `config`. It leaves other routes as they are. */
export function noteConstraints(route: RouteOptions): void {
  const constraints = describeConstraints(route.constraints);
  if (constraints.length > 0) route.config = Object.assign({}, route.config, { [CONSTRAINTS]: constraints });
}

/** The template of a request's route, with its constraints. Null if no route serves the request. */
export function routeTemplate({ routeOptions: { url, config } }: FastifyRequest): string | null {
  return url === undefined ? null : withConstraints(url, Reflect.get(config, CONSTRAINTS) ?? []);
}
