import { ConfigError, invalidInstance } from '../errors';
import type { Cost, RuleName, Rules, UnknownRules } from '../model/decision';
import { createLimiter, Limiter } from '../limiter/limiter';
import { LIMITER_OPTION_NAMES, type LimiterOptions } from '../limiter/options';
import type { Attributes } from '../model/subject';
import type { Duration } from '../values/duration';
import { checkCallback, checkOptions } from '../values/options';

/** A function of the request, such as `(req, res)` in Express or `(ctx)` in Koa. It may be async. */
export type Callback<Args extends unknown[], Result> = (...args: Args) => Result | PromiseLike<Result>;

/** What a callback may give to identify a client. */
export type Identifier = string | number | bigint | null | undefined;

/** The options that say who sent a request, and to which route. */
export interface ClientOptions<Args extends unknown[]> {
  /**
   * The client's address, in place of the framework's, which stands in when this gives nothing or `'unknown'`. Any other
   * result that is no address is an error, so return a hash from `keyGenerator` instead.
   */
  ip?: Callback<Args, string | null | undefined>;
  /**
   * The prefix length by which IPv6 clients are grouped, from 1 to 128. Middleware that share a limiter must agree on
   * it. Default: 56.
   */
  ipv6Subnet?: number;
  /** The `user` attribute. Default: the id of the user that the usual authentication libraries leave. */
  user?: Callback<Args, Identifier>;
  /** The `key` attribute, which rules count by unless told otherwise. Default: the client's address. */
  keyGenerator?: Callback<Args, Identifier>;
  /**
   * Further attributes as a plain object, for `by` and for limits that are functions. A callback runs only if a rule
   * needs its attribute, but a limit that is a function may read any, so then all of them run.
   */
  attributes?: Callback<Args, Partial<Attributes> | null | undefined>;
  /**
   * Templates such as `'GET /users/:id'`, for the `route` attribute where the framework cannot tell it: ahead of the
   * router and, in Express, under a sub-app on a `Router`, under a mount with parameters in early releases of version 5,
   * or in a minified bundle that mounts one sub-app twice. Case and doubled or trailing slashes do not matter.
   */
  routes?: readonly string[];
}

/** The body of a refusal: text is sent as plain text, anything else as JSON. */
export type Message = string | Readonly<Record<string, unknown>> | readonly unknown[];

/** The options that concern requests and responses. */
export interface RequestOptions<Args extends unknown[], R = UnknownRules> extends ClientOptions<Args> {
  /** What a request costs. Default: 1. */
  cost?: Cost<R> | Callback<Args, Cost<R>>;
  /** Names the request's charge to packs. While one with that id is under way or billed, another gets a 409. */
  chargeId?: Callback<Args, Identifier>;
  /** How long a request may queue before it is refused. Default: not at all. */
  wait?: Duration;
  /** Exempts a request: it is not counted, and gets no headers and no decision. */
  skip?: Callback<Args, unknown>;
  /** Refunds a request answered with 2xx: under the rules named or, if `true`, under every rate rule. */
  skipSuccessfulRequests?: boolean | readonly RuleName<R, 'units'>[];
  /**
   * Refunds a request answered with 400 or more: under the rules named or, if `true`, rate rules and packs. Packs
   * that a list leaves out behave as with no option. Only `false` keeps them charged.
   */
  skipFailedRequests?: boolean | readonly RuleName<R, 'units'>[];
  /** Replaces both status tests: a request is successful if this says so, and failed otherwise. */
  requestWasSuccessful?: Callback<Args, boolean>;
  /** Whether circuit breakers count the response as a failure. Default: status 500 and up. */
  isFailure?: Callback<Args, boolean>;
  /** Replaces the body of a refusal. */
  message?: Message | Callback<Args, Message | undefined>;
  /** Replaces the status 429, with one from 400 to 599. A 409 or a 503 stays as it is. */
  statusCode?: number;
  /** Sends `RateLimit` and `RateLimit-Policy`. Default: true. */
  standardHeaders?: boolean;
  /** Sends `X-RateLimit-Limit`, `X-RateLimit-Remaining` and `X-RateLimit-Reset`. Default: false. */
  legacyHeaders?: boolean;
}

type OwnLimiter<R extends Rules> = LimiterOptions<R> & { limiter?: undefined };

type ReadyLimiter<R> = { [Name in keyof LimiterOptions]?: undefined } & {
  /** A limiter from `createLimiter`, in place of the options that would make one. */
  limiter: Limiter<R>;
};

/** A limiter, or the options that make one. */
export type LimiterSource<R extends Rules> = OwnLimiter<R> | ReadyLimiter<R>;

/** The options of a middleware or decorator: a limiter or its options, and how to treat requests. */
export type HttpOptions<Args extends unknown[], R extends Rules = UnknownRules> = RequestOptions<Args, R> &
  LimiterSource<R>;

const CLIENT_CALLBACK_NAMES = ['ip', 'user', 'keyGenerator', 'attributes'];
const CALLBACK_NAMES = ['chargeId', 'skip', 'requestWasSuccessful', 'isFailure', 'handler'];
const CHARGE_NAMES = ['limiter', 'cost', 'wait', 'skipSuccessfulRequests', 'skipFailedRequests'];
const RESPONSE_NAMES = ['message', 'statusCode', 'standardHeaders', 'legacyHeaders'];
const CLIENT_NAMES = [...CLIENT_CALLBACK_NAMES, 'ipv6Subnet', 'routes'];
const OPTION_NAMES = LIMITER_OPTION_NAMES.concat(CLIENT_NAMES, CALLBACK_NAMES, CHARGE_NAMES, RESPONSE_NAMES);

/** Refuses unknown options and callbacks that are not functions. Each other option is checked where it is used. */
export function checkHttpOptions(options: object, ownNames: readonly string[]): void {
  if (isRequest(options)) {
    throw new ConfigError(
      'rateLimit was mounted without being called. Write app.use(rateLimit({ limit, window })).',
    );
  }
  checkOptions('rateLimit', options, OPTION_NAMES.concat(ownNames));
  for (const name of [...CLIENT_CALLBACK_NAMES, ...CALLBACK_NAMES])
    checkCallback(name, Reflect.get(options, name));
}

/** Whether it is a request or, as in Hono, a context that has one. */
function isRequest(options: object): boolean {
  return ('headers' in Object(options) && 'method' in options) || Object(options).req?.method !== undefined;
}

/** The ready limiter, or a new one from the limiter's options. */
export function limiterFrom(options: OwnLimiter<Rules> | ReadyLimiter<UnknownRules>): Limiter {
  const { limiter } = options;
  const given = Object.entries(options).filter(
    ([name, value]) => value !== undefined && LIMITER_OPTION_NAMES.includes(name),
  );
  if (limiter === undefined) return createLimiter(Object.fromEntries(given) as LimiterOptions);
  if (!(limiter instanceof Limiter)) {
    const fix = "Pass the result of createLimiter(), or another middleware's .limiter.";
    throw invalidInstance('limiter', limiter, 'admit', fix);
  }
  if (given.length === 0) return limiter;
  const [[name]] = given;
  throw new ConfigError(
    `Option "${name}" has no effect beside a ready "limiter". Pass it to createLimiter(), or drop "limiter".`,
  );
}
