// The normal form of the attribute `route`: a method in capitals, a space and a template.
// A GraphQL resolver's is `GRAPHQL Type.field`.
import { METHODS } from 'node:http';
import { inspect } from 'node:util';
import { invalid } from '../errors';
import { Fingerprint } from './fingerprint';

/** The route of every request that fits none of `routes`, so that inventing paths gains nothing. */
export const UNMATCHED = 'unmatched';

export function headAsGet(method: string): string {
  return method === 'HEAD' ? 'GET' : method;
}

/** Drops doubled and trailing slashes, which routers may overlook. */
export function trimSlashes(path: string): string {
  return path.replace(/\/{2,}/g, '/').replace(/(?<=.)\/$/, '');
}

/**
 * Sets a template apart from others with the same path, as in `/users (admin.example.com, v2)`. The constraints must be
 * those that the route declares, since what a request sends to meet them is the client's choice.
 */
export function withConstraints(template: string, constraints: readonly string[]): string {
  return constraints.length === 0 ? template : `${trimSlashes(template)} (${constraints.join(', ')})`;
}

/** Fastify's constraints of a route, in the words and order in which `withConstraints` takes them. */
export function describeConstraints(constraints: object = {}): string[] {
  return Object.entries(constraints)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => {
      const text = typeof value === 'string' ? value : inspect(value, { breakLength: Infinity });
      if (name === 'host') return text;
      return name === 'version' ? `v${text}` : `${name}=${text}`;
    });
}

/** A typed method and template in normal form. Undefined for anything else. A template may be `*`. */
export function routeIn(text: string): string | undefined {
  const [, resolver] = /^graphql\s+(\w+\.\w+)$/i.exec(text.trim()) ?? [];
  if (resolver) return `GRAPHQL ${resolver}`;
  const [, verb = '', template] = /^([a-z-]+)\s+([^\w\s].*)$/i.exec(text.trim()) ?? [];
  const method = headAsGet(verb.toUpperCase());
  return METHODS.includes(method) ? `${method} ${trimSlashes(template)}` : undefined;
}

/** The attributes with any `route` in normal form. It throws for a route that no request can have. */
export function withNormalizedRoute(attributes: Readonly<Record<string, string>>): Record<string, string> {
  const { route } = attributes;
  if (route === undefined || Fingerprint.parse(route)) return attributes;
  const normalized = route.trim().toLowerCase() === UNMATCHED ? UNMATCHED : routeIn(route);
  if (normalized) return { ...attributes, route: normalized };
  throw invalid('route', route, "Write an HTTP method and the route's template, such as 'GET /users/:id'.");
}
