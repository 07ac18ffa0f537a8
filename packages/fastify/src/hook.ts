import {
  ConfigError,
  type Decision,
  type DefaultRules,
  type Limiter,
  type Rules,
  type UnknownRules,
} from '@headgate/core';
import { errorFor, type Framework, Gate, type HttpOptions } from '@headgate/core/http';
import { fastifyHost, FastifyNodeRequest } from '@headgate/core/internal';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { routeTemplate } from './constraints';
import { checkCall, checkConstraintsAreKnown } from './setup-checks';

type Args = [request: FastifyRequest, reply: FastifyReply];
type Done = (error?: Error) => void;

/** The options of `rateLimit()`. Callbacks get `(request, reply)`. */
export type RateLimitOptions<R extends Rules = UnknownRules> = HttpOptions<Args, R> & {
  /** Answers a refused request with `reply.send`, or throws. The headers are already set. */
  handler?: (request: FastifyRequest, reply: FastifyReply, decision: Decision<R>) => unknown;
};

/** An `onRequest`, `preValidation` or `preHandler` hook. It asks little of its arguments, so a route keeps its types. */
export interface RateLimitHook<R = UnknownRules> {
  (request: { raw: unknown }, reply: { raw: unknown }, done: Done): void;
  /** The limiter behind the hook, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter<R>;
  /** This hook's own decision on a request. Undefined if it has made none, or skipped the request. */
  decision(request: { raw: unknown }): Decision<R> | undefined;
}

const NOT_A_PLUGIN =
  'rateLimit from @headgate/fastify makes an onRequest, preValidation or preHandler hook, which needs a request. ' +
  "Write app.addHook('onRequest', rateLimit(options)), not app.register().";

const fastify: Framework<Args> = {
  ...fastifyHost,
  template([request]) {
    checkConstraintsAreKnown(request.server);
    return routeTemplate(request);
  },
  // A reply is a thenable that waits for its own end, so it is not returned.
  send: ([, reply], { status, contentType, body }) => void reply.code(status).type(contentType).send(body),
};

/** Limits the requests that pass through it. Throws a `ConfigError` for an invalid option. */
export function rateLimit<R extends Rules = DefaultRules>(options: RateLimitOptions<R>): RateLimitHook<R>;
export function rateLimit(
  options: RateLimitOptions,
  ...[, pluginDone]: [unknown?, Done?]
): RateLimitHook | void {
  if (!('addHook' in Object(options))) return createHook(options);
  // Fastify catches nothing that a plugin throws. What goes to its callback rejects `ready()`.
  const error = new ConfigError(NOT_A_PLUGIN);
  if (!pluginDone) throw error;
  pluginDone(error);
}

function createHook(options: RateLimitOptions): RateLimitHook {
  const gate = new Gate(fastify, options);
  const { handler } = options;

  // After an async hook Fastify goes on unless the reply is complete. With `done`, it goes on only when told to.
  function headgate(request: FastifyRequest, reply: FastifyReply, done: Done, ...more: unknown[]): void {
    if (!checkCall([request, reply, done, ...more])) return;
    // Once the headers have gone, `reply.send` may throw where nothing catches it.
    const refuse =
      handler &&
      ((decision: Decision): unknown =>
        reply.raw.headersSent ? reply.raw.end() : handler(request, reply, decision));
    gate.handle(new FastifyNodeRequest<Args>(request, reply), done, refuse).catch((error) => {
      if (!reply.raw.headersSent || reply.sent) return done(errorFor(error));
      // Fastify would write the headers again for its error response, which would end the process.
      request.log.error({ err: error }, 'A rate limit failed after the response had begun');
      reply.raw.destroy();
    });
  }

  function decision(request: FastifyRequest): Decision | undefined {
    if (!request?.raw) throw new ConfigError('decision() needs the request that Fastify gave the handler.');
    return gate.decisionOn(request);
  }
  return Object.assign(headgate, { limiter: gate.limiter, decision }) as unknown as RateLimitHook;
}
