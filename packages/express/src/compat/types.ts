// The types of express-rate-limit's interface, under its names.
import type { Store as HeadgateStore } from '@headgate/core';
import type { NextFunction, Request, RequestHandler, Response } from 'express';
import type { ClientRateLimitInfo, CountingLimiter, HitCounter, MemoryStore } from './hit-counter';
import type { Logger, LoggerFn } from './logger';

export type { ClientRateLimitInfo, Logger, LoggerFn };

/** A function of the request. It may be async. */
export type ValueDeterminingMiddleware<T> = (req: Request, res: Response) => T | Promise<T>;

type ValueOrCallback<T> = T | ValueDeterminingMiddleware<T>;

/** Answers a refused request. The headers are already set, but not the status. */
export type RateLimitExceededEventHandler = (
  req: Request,
  res: Response,
  next: NextFunction,
  options: Settings,
) => void;

export type DraftHeadersVersion = 'draft-6' | 'draft-7' | 'draft-8';
export type EnabledValidations = Record<string, boolean | undefined>;

/** The result of Headgate's `redisStore()` or `memoryStore()`, or a `MemoryStore` from this module. */
export type Store = HeadgateStore | MemoryStore;

/** express-rate-limit's options, and two of Headgate's: `name` and `ip`. */
export interface Options {
  /** How long a window lasts from a client's first request. Default: 60,000. */
  windowMs: number;
  /**
   * The requests allowed per window. 0 refuses all. Default: `max`, or else 5. A function runs before the request is
   * counted, so a request for which it throws is not.
   */
  limit: ValueOrCallback<number>;
  /** The older name of `limit`. */
  max?: ValueOrCallback<number>;
  /** What the default `handler` gives to `res.send`, or a function of the request that returns it. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- handlers read its fields without casts
  message: any;
  /** The status that the default `handler` sets. Default: 429. */
  statusCode: number;
  /** Answers a refused request. */
  handler: RateLimitExceededEventHandler;
  /** Sends the `X-RateLimit-*` headers. Default: `headers`, or else true. */
  legacyHeaders: boolean;
  /** The older name of `legacyHeaders`. */
  headers?: boolean;
  /** Sends the `RateLimit` headers of that IETF draft; `true` is draft 6. Default: false. */
  standardHeaders: boolean | DraftHeadersVersion;
  /** The policy's name in the headers of draft 8. Default: one such as `100-in-15min`. */
  identifier: ValueOrCallback<string>;
  /** The seconds in `Retry-After`. Default: those left of the window. */
  retryAfter?: ValueOrCallback<number>;
  /** The property of the request that gets the `RateLimitInfo`. Default: `'rateLimit'`. */
  requestPropertyName: string;
  /** Whom the request counts against. Default: its address. */
  keyGenerator: ValueDeterminingMiddleware<string>;
  /** The prefix length by which the default `keyGenerator` groups IPv6 clients, or false not to. Default: 56. */
  ipv6Subnet: ValueOrCallback<number> | false;
  /** Exempts a request: it is not counted, and gets no headers. */
  skip: ValueDeterminingMiddleware<boolean>;
  /**
   * Takes a request off the count if it fails, is refused or is never answered in full. It leaves only the window that
   * it was counted in, not one that began after a `resetKey`.
   */
  skipFailedRequests: boolean;
  /** Takes a request off the count if it succeeds. */
  skipSuccessfulRequests: boolean;
  /** Default: whether the status is below 400. */
  requestWasSuccessful: ValueDeterminingMiddleware<boolean>;
  /** Default: this process's memory. */
  store: Store | HitCounter;
  /** While Redis is away, true lets requests through and false fails them. Left out, each process counts alone. */
  passOnStoreError: boolean;
  /** Only `false`, `default` and `knownOptions` have an effect: they silence the warning about unknown options. */
  validate: boolean | EnabledValidations;
  /** Gets that warning, a failed `resetKey`, and errors that come after the response. Default: the console. */
  logger: Logger;
  /**
   * Names the counts in Redis. Limiters with equal names and windows share them, and a change to either starts them
   * afresh. Default: one made from the window, as in `unnamed-900000`.
   */
  name?: string;
  /** `['key']` hashes every key in Redis, and `false` none. Default: those of 20 characters or more that are no address. */
  secret?: readonly string[] | false;
  /** The client's address for the default `keyGenerator`, in place of `req.ip`. */
  ip?: ValueDeterminingMiddleware<string | null | undefined>;
}

/** The options with their defaults filled in, as `handler` gets them. */
export type Settings = Options & { store: HitCounter };

/** What `rateLimit` takes. Numbers may be text, as they come from the environment. */
export type PassedOptions = Partial<Omit<Options, 'windowMs' | 'limit' | 'max'>> & {
  windowMs?: number | string;
  limit?: ValueOrCallback<number | string>;
  max?: ValueOrCallback<number | string>;
};

/** Where a request's client stands: `req.rateLimit`. */
export type RateLimitInfo = {
  limit: number;
  /** The requests in this window, with this one and with those that were refused. */
  used: number;
  remaining: number;
  /** When the window ends. It varies between requests by the time that the store took to answer. */
  resetTime: Date | undefined;
  key: string;
};

/** A request that has its `RateLimitInfo`, under whichever property name. */
export type AugmentedRequest = Request & { [property: string]: RateLimitInfo };

/** The middleware. */
export type RateLimitRequestHandler = RequestHandler & {
  /**
   * The limiter behind it, for overrides and statistics. Its one rule, `default`, counts by `key`. A request that an
   * override exempts or blocks is not counted, and a blocked one goes to `handler` with the limit as its `used`.
   * If `limit` is a function or `store` is a `MemoryStore`, give the limit with the subject: `peek({ key, limit: 100 })`.
   */
  readonly limiter: CountingLimiter;
  /** Clears a key's count. It never rejects: a failure goes to `logger`. */
  resetKey: (key: string) => Promise<void>;
  /** A key's count. Undefined if that is 0, its window has ended, or an override exempts or blocks it. */
  getKey: (key: string) => Promise<ClientRateLimitInfo | undefined>;
};
