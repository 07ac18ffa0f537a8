import { METHODS } from 'node:http';
import { pathToRegexp } from 'path-to-regexp';
import { ConfigError, invalid } from '../../errors';
import type { ClientReader } from '../framework';
import type { RuntimeRequest } from '../runtime';

/** The route of every request that fits none of `routes`, so that inventing paths gains nothing. */
const UNMATCHED = 'unmatched';
const EXAMPLE = "'GET /users/:id'";

type ListedRoute = { name: string; method: string; pattern: RegExp };

/** Makes the reader of the `route` attribute. */
export function compileRoute(framework: ClientReader, routes: unknown): (request: RuntimeRequest) => string {
  if (routes !== undefined && (!Array.isArray(routes) || routes.length === 0)) {
    throw invalid('routes', routes, `Pass a list of templates, such as [${EXAMPLE}].`);
  }
  const listed = routes?.map(parseRoute);

  return (request) => {
    const method = headAsGet(request.method);
    const template = request.outsideRoutes ? undefined : framework.template(request.args);
    if (typeof template === 'string') return `${method} ${trimSlashes(template)}`;
    if (listed === undefined) {
      if (template === null) return UNMATCHED;
      throw new ConfigError(
        'Cannot work out the attribute "route": the framework does not know the route where this middleware stands. ' +
          `Put it among the route's own handlers, or list the templates, as in routes: [${EXAMPLE}].`,
      );
    }
    const path = trimSlashes(framework.path(request.args));
    return listed.find((route) => route.method === method && route.pattern.test(path))?.name ?? UNMATCHED;
  };
}

function parseRoute(route: unknown): ListedRoute {
  const [, verb = '', path] = (typeof route === 'string' && /^(\S+)\s+(\/\S*)$/.exec(route.trim())) || [];
  const method = headAsGet(verb.toUpperCase());
  if (!METHODS.includes(method)) {
    throw invalid('entry in routes', route, `Write an HTTP method and a path, such as ${EXAMPLE}.`);
  }
  const template = trimSlashes(path);
  try {
    return { name: `${method} ${template}`, method, pattern: pathToRegexp(template).regexp };
  } catch {
    const fix = "Write parameters as '/:id', wildcards as '/*rest' and optional parts as '{/:id}'.";
    throw invalid('entry in routes', route, fix);
  }
}

function headAsGet(method: string): string {
  return method === 'HEAD' ? 'GET' : method;
}

/** Drops doubled and trailing slashes, which routers may overlook. */
function trimSlashes(path: string): string {
  return path.replace(/\/{2,}/g, '/').replace(/(?<=.)\/$/, '');
}
