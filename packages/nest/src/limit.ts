import { ConfigError, type Rules, type Store, type UnknownRules } from '@headgate/core';
import { Gate, type HttpOptions } from '@headgate/core/http';
import { parseChoice } from '@headgate/core/internal';
import type { FactoryProvider, InjectionToken } from '@nestjs/common';
import { type Args, nest } from './framework';

/** The options of `@RateLimit()` and of a global limit. Callbacks get the platform's `(req, res)`, and a resolver's call. */
export type RateLimitOptions<R extends Rules = UnknownRules> = HttpOptions<Args, R> & {
  /**
   * Decides ahead of all guards, so that what they turn away counts too. Default: true for a limit that goes by
   * the client's address alone, and false for any that may need what guards set: one that counts by anything but
   * the address and `route`, has a setting that is a function, or has a `keyGenerator`, `user`, `attributes`, `skip` or
   * `cost` callback. Pass false if an override that matches on `user` should reach a limit by address.
   */
  beforeGuards?: boolean;
};

/** Options that come from providers, such as configuration or quota packs. */
export interface RateLimitFactory<R extends Rules = UnknownRules> {
  inject?: InjectionToken[];
  useFactory: FactoryProvider<RateLimitOptions<R>>['useFactory'];
}

/** One limit in one app. */
export class Limit {
  readonly gate: Gate<Args>;
  readonly beforeGuards: boolean;

  /** `store` is the module's. It serves unless the options have a store or a limiter. */
  constructor(options: RateLimitOptions, store?: Store) {
    if (Object(options).handler !== undefined) {
      throw new ConfigError(
        'Option "handler" is not for NestJS. Answer a refusal in an exception filter: @Catch(RateLimitException).',
      );
    }
    const complete = store && !hasOwnStore(options) ? ({ ...options, store } as RateLimitOptions) : options;
    this.gate = new Gate(nest, withResolverFailures(complete), ['beforeGuards']);
    const { beforeGuards = this.goesByAddressAlone(options) } = options;
    this.beforeGuards = parseChoice('beforeGuards', beforeGuards, [true, false]);
  }

  private goesByAddressAlone({ keyGenerator, user, attributes, skip, cost }: RateLimitOptions): boolean {
    if (user || attributes || skip || typeof cost === 'function') return false;
    const isAddress = (name: string): boolean => name === 'ip' || (name === 'key' && !keyGenerator);
    return this.gate.rules.every(
      ({ by, dynamic }) =>
        !dynamic && by.some(isAddress) && by.every((name) => isAddress(name) || name === 'route'),
    );
  }
}

/** A resolver's error is a 200, so a `requestWasSuccessful` that was written for routes would have it billed. */
function withResolverFailures(options: RateLimitOptions): RateLimitOptions {
  const { requestWasSuccessful: judge } = Object(options);
  if (typeof judge !== 'function') return options;
  return {
    ...options,
    requestWasSuccessful: (...args) => (!args[2] || 'result' in args[2]) && judge(...args),
  };
}

function hasOwnStore(options: object): boolean {
  const { store, limiter } = Object(options);
  return store !== undefined || limiter !== undefined;
}

/** A limit as it is written. A decorator outlives an app, and tests start many, so each app makes its own `Limit`. */
export class DeclaredLimit {
  /** Made at once if it needs nothing from an app. */
  private readonly fixed: Limit | undefined;
  private latest: Limit | undefined;

  constructor(private readonly source: RateLimitOptions | RateLimitFactory) {
    if (Object(source) !== source || hasOwnStore(source)) this.fixed = new Limit(source as RateLimitOptions);
  }

  /** That of the app that started last. */
  get gate(): Gate<Args> {
    const limit = this.fixed ?? this.latest;
    if (limit) return limit.gate;
    throw new ConfigError(
      "This limit gets its store from HeadgateModule, so it has no limiter until the app's onModuleInit.",
    );
  }

  async create(store: Store | undefined, get: (token: InjectionToken) => unknown): Promise<Limit> {
    if (this.fixed) return this.fixed;
    const { source } = this;
    const options =
      'useFactory' in source ? await source.useFactory(...(source.inject ?? []).map(get)) : source;
    return (this.latest = new Limit(options, store));
  }
}
