// Finds limits that are declared where nothing would enforce them. A hook is given no app until a request arrives, so
// apps are found through Fastify's diagnostics channel. One that was made before this file loaded is checked on requests.
import { channel, type ChannelListener } from 'node:diagnostics_channel';
import { ConfigError } from '@headgate/core';
import { type Warned, warnOnce } from '@headgate/core/internal';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions } from 'fastify';
import { noteConstraints } from './constraints';

const SUPPORTED_HOOKS = ['onRequest', 'preValidation', 'preHandler'];
const OTHER_ROUTE_FUNCTIONS = [
  ...['preParsing', 'preSerialization', 'onSend', 'onResponse', 'onError', 'onTimeout', 'onRequestAbort'],
  ...['handler', 'errorHandler'],
];
const FIX =
  "It must be an onRequest, preValidation or preHandler hook, as in app.addHook('onRequest', rateLimit(options)).";

/** The HTTP servers of the apps that are checked at start-up. An app's plugins share its server. */
const watched = new WeakSet<object>();
const warnings = new WeakMap<object, Warned>();

function warnApp({ server }: FastifyInstance, code: string, message: string): void {
  if (!warnings.has(server)) warnings.set(server, new Set());
  warnOnce(warnings.get(server)!, code, message);
}

function isLimiter(value: unknown): boolean {
  return typeof value === 'function' && 'limiter' in value && 'decision' in value;
}

function misplacedError(place: string): ConfigError {
  return new ConfigError(`rateLimit from @headgate/fastify cannot limit requests as ${place}. ${FIX}`);
}

/** The error for a route's limit that only @fastify/rate-limit reads, unless that plugin is there. */
function ignoredConfigError(app: FastifyInstance, config: unknown, route: string): ConfigError | undefined {
  const { rateLimit } = Object(config);
  if (!rateLimit || app.hasPlugin('@fastify/rate-limit')) return undefined;
  const limit = typeof rateLimit.max === 'number' ? rateLimit.max : 100;
  const window = ['number', 'string'].includes(typeof rateLimit.timeWindow) ? rateLimit.timeWindow : '1m';
  return new ConfigError(
    `${route} has config.rateLimit, which limits nothing without @fastify/rate-limit. Replace it with the route ` +
      `option onRequest: rateLimit({ limit: ${limit}, window: ${typeof window === 'string' ? `'${window}'` : window} }).`,
  );
}

function checkRoute(app: FastifyInstance, options: RouteOptions): void {
  const route = `${options.method} ${options.url}`;
  const place = OTHER_ROUTE_FUNCTIONS.find((name) => [Reflect.get(options, name)].flat().some(isLimiter));
  const error = place
    ? misplacedError(`the ${place} of ${route}`)
    : ignoredConfigError(app, options.config, route);
  if (error) throw error;
}

/** Makes a wrong set-up fail before the app is ready. It adds nothing to the path of a request. */
function watch(app: FastifyInstance): void {
  watched.add(app.server);
  const routes: [FastifyInstance, RouteOptions][] = [];
  app.addHook('onRoute', function (options) {
    routes.push([this, options]);
    noteConstraints(options);
  });
  // Until then, the app's own onRoute hooks may change a route's options.
  app.addHook('onReady', async () =>
    routes.splice(0).forEach(([owner, options]) => checkRoute(owner, options)),
  );

  // Fastify announces routes, but not hooks.
  const addHook = app.addHook as (...args: unknown[]) => FastifyInstance;
  app.addHook = function (this: FastifyInstance, name: string, hook: unknown): FastifyInstance {
    if (isLimiter(hook) && !SUPPORTED_HOOKS.includes(name))
      throw misplacedError(`a hook of the kind ${name}`);
    const result = addHook.call(this, name, hook);
    // Such a hook may set a route's constraints or replace its config, so they are noted again behind it.
    if (name === 'onRoute') addHook.call(this, name, noteConstraints);
    return result;
  } as FastifyInstance['addHook'];
}

/** Throws if the app has routes with a host or a version, which were declared before this file could note them. */
export function checkConstraintsAreKnown(app: FastifyInstance): void {
  if (watched.has(app.server) || !['host', 'version'].some((name) => app.hasConstraintStrategy(name))) return;
  throw new ConfigError(
    'Cannot work out the attribute "route": this app has routes with constraints, which @headgate/fastify cannot see ' +
      "because it was loaded after the app was made. Add import '@headgate/fastify' to your entry file.",
  );
}

/**
 * Whether a limiter was called as a hook that can stop a request, on a route that is set up rightly. If not, the
 * error has gone to the callback among `args`, or is thrown for want of one.
 */
export function checkCall(args: unknown[]): boolean {
  const [request, reply, done] = args as [FastifyRequest, FastifyReply, unknown];
  let error: ConfigError | undefined;
  if (!request?.raw) error = misplacedError('a plugin, or outside a request');
  else if (typeof done !== 'function' || reply.sent) error = misplacedError('this kind of hook or handler');
  else if (!watched.has(request.server.server)) {
    const { config, method, url } = request.routeOptions;
    error = ignoredConfigError(request.server, config, `${method} ${url}`);
  }
  if (!error) return true;

  // Once the reply has gone Fastify only logs an error, and its logger is off by default.
  if (reply?.sent) warnApp(request.server, 'HEADGATE_MISPLACED_HOOK', error.message);
  const callback = args.findLast((arg) => typeof arg === 'function');
  if (!callback) throw error;
  callback(error);
  return false;
}

// A test runner loads this file many times in one process. Only the newest copy listens, so the others can be freed.
const LISTENER = Symbol.for('headgate.fastifyListener');
const newApps: ReturnType<typeof channel> & { [LISTENER]?: ChannelListener } =
  channel('fastify.initialization');
if (newApps[LISTENER]) newApps.unsubscribe(newApps[LISTENER]);
newApps.subscribe(
  (newApps[LISTENER] = (message): void => watch((message as { fastify: FastifyInstance }).fastify)),
);
