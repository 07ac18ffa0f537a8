import {
  ConfigError,
  type Decision,
  type DefaultRules,
  type Limiter,
  type Rules,
  type UnknownRules,
} from '@headgate/core';
import {
  CLIENT_CLOSED_REQUEST,
  Gate,
  type HttpOptions,
  type LimiterSource,
  type RequestOptions,
} from '@headgate/core/http';
import { invalid } from '@headgate/core/internal';
import { fetchHandlers } from './framework';
import { type Args, HandlerRequest, isResponse } from './request';
import { Thrown } from './thrown';

/** What each server passes differs, so a callback or handler may declare any parameters after the request. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type AnyRest = any[];

/** Judges a response by its status and headers. Its body is the client's. */
type ResponseTest<Req> = (request: Req, response: Response) => boolean | PromiseLike<boolean>;

/** The options of `rateLimit()`. Callbacks get the handler's arguments, unless they say otherwise. */
export type RateLimitOptions<
  R extends Rules = UnknownRules,
  Req extends Request = Request,
> = LimiterSource<R> &
  Omit<RequestOptions<[request: Req, ...rest: AnyRest], R>, 'requestWasSuccessful' | 'isFailure'> & {
    /** How many proxies stand in front of the app and add to `X-Forwarded-For`. Default: 0. */
    trustProxy?: number;
    /** Replaces both status tests: a request is successful if this says so, and failed otherwise. */
    requestWasSuccessful?: ResponseTest<Req>;
    /** Whether circuit breakers count the response as a failure. Default: status 500 and up. */
    isFailure?: ResponseTest<Req>;
    /** Returns the response to a refused request, or throws. The headers are added to it. */
    handler?: (request: Req, decision: Decision<R>) => Response | Promise<Response>;
  };

/** Puts a limiter in front of fetch handlers. All that it wraps share its limits. */
export interface RateLimitWrapper<R = UnknownRules, Req extends Request = Request> {
  /** Gives an async handler with the same parameters. */
  <Params extends [request: Req, ...rest: AnyRest], Result>(
    handler: (...args: Params) => Result,
  ): (...args: Params) => Promise<Awaited<Result> | Response>;
  /** The limiter behind the wrapper, for `peek`, `reset`, `block` and events. */
  readonly limiter: Limiter<R>;
  /** This wrapper's own decision on a request. Undefined if it has made none, or skipped the request. */
  decision(request: Request): Decision<R> | undefined;
}

/** Makes a wrapper for fetch handlers. Throws a `ConfigError` for an invalid option. */
export function rateLimit<R extends Rules = DefaultRules, Req extends Request = Request>(
  options: RateLimitOptions<R, Req>,
): RateLimitWrapper<R, Req> {
  if (typeof options === 'function' || isRequest(options))
    throw new ConfigError('rateLimit takes options, and gives a wrapper. Write rateLimit(options)(handler).');
  const { trustProxy, routes, handler: answerRefusal } = Object(options) as RateLimitOptions;
  const framework = fetchHandlers(trustProxy, routes !== undefined);
  const gate = new Gate(framework, withResponses(options as RateLimitOptions), ['trustProxy']);

  async function pass(request: HandlerRequest, args: Args, handle: () => unknown): Promise<unknown> {
    // A wrapper between two limiters may pass on other arguments.
    request.args = args;
    let wasLetIn = false;
    const proceed = async (): Promise<unknown> => {
      wasLetIn = true;
      request.makeCurrent();
      try {
        return await handle();
      } catch (error) {
        throw new Thrown(error);
      }
    };
    const refuse = answerRefusal && ((decision: Decision) => answerRefusal(args[0], decision));
    const result = await gate.handle(request, proceed, refuse).catch((error) => {
      throw error instanceof Thrown ? error.value : error;
    });
    if (wasLetIn || isResponse(result)) return result;
    if (request.hasHungUp()) return new Response(null, { status: CLIENT_CLOSED_REQUEST });
    // Next.js would take no response from proxy.ts as leave to go on.
    throw invalid('result of handler', result, 'Return a Response to the refused request.');
  }

  function wrap(handler: (...args: Args) => unknown): (...args: Args) => Promise<unknown> {
    if (typeof handler !== 'function')
      throw invalid('handler to wrap', handler, 'Pass a function, as in limit(async (request) => response).');
    async function limited(this: unknown, ...args: Args): Promise<unknown> {
      const handle = (): unknown => handler.apply(this, args);
      const outer = HandlerRequest.of(checkRequest(args[0]));
      if (outer?.encloses(limited)) return pass(outer, args, handle);
      const request = new HandlerRequest(limited, args);
      return request.follow(() => pass(request, args, handle));
    }
    // Deno passes only as many arguments as a handler declares, and the second has the address.
    return Object.defineProperty(limited, 'length', { value: Math.max(handler.length, 2) });
  }

  function decision(request: Request): Decision | undefined {
    const handled = HandlerRequest.of(checkRequest(request));
    return handled && gate.decisionOn(handled);
  }

  return Object.assign(wrap, { limiter: gate.limiter, decision }) as unknown as RateLimitWrapper<R, Req>;
}

/** The decision of all the limiters on a request: its `adjust` finds a rule in any of them. Undefined if there is none. */
export function decisionOf(request: Request): Decision | undefined {
  return HandlerRequest.of(checkRequest(request))?.decision;
}

/** Gives the response to the callbacks that judge it, since a handler's arguments do not lead to it. */
function withResponses(options: RateLimitOptions): HttpOptions<Args> {
  let adapted = options as HttpOptions<Args>;
  for (const name of ['requestWasSuccessful', 'isFailure'] as const) {
    const test = options?.[name];
    if (typeof test === 'function')
      adapted = {
        ...adapted,
        [name]: (request: Request) => test(request, HandlerRequest.of(request)!.finalResponse),
      };
  }
  return adapted;
}

function isRequest(value: unknown): value is Request {
  return typeof (value as Request | undefined)?.clone === 'function';
}

function checkRequest(request: unknown): Request {
  if (isRequest(request)) return request;
  throw new ConfigError(
    '@headgate/fetch needs a fetch Request as the first argument. If your framework passes an event, pass its request on.',
  );
}
