import {
  ConfigError,
  createLimiter,
  type Decision,
  type Limiter,
  type LimiterOptions,
  StoreError,
} from '@headgate/core';
import { type AttemptRule, attemptWindow, attachNormalizer } from '@headgate/core/internal';
import { isOtherNetwork, type KeyFormat, OWN_KEYS } from './key-format';
import { limitAmong, wholeLimit } from './limits';
import { consoleLogger, type Logger } from './logger';
import { subjectOf } from './subject';

/** A key's count in its present window. */
export type ClientRateLimitInfo = { totalHits: number; resetTime: Date | undefined };

type Rules = { default: AttemptRule };
type Counted = Decision<Rules>;
export type CountingLimiter = Limiter<Rules>;

/** A request that the engine has decided. */
export interface Hit {
  readonly isAllowed: boolean;
  /** The app's limit as the app gave it, unless an override has changed it. */
  readonly limit: number;
  /** A block hides the count, and then the limit stands in. */
  readonly used: number;
  readonly remaining: number;
  readonly resetTime: Date;
  /** Takes it off the count, unless its window has ended or been reset. */
  refund(): Promise<void>;
}

interface CounterOptions extends Pick<LimiterOptions, 'store' | 'onStoreError'> {
  /** Undefined if each request brings its own, in the attribute `limit`. */
  limit: number | undefined;
  keyFormat: KeyFormat;
}

type Terms = Pick<LimiterOptions, 'name' | 'secret'> & { windowMs: number; logger?: Logger };
type Attributes = Record<string, unknown>;

/** Counts each key's requests in a fixed window. It has the methods of an express-rate-limit store. */
export class HitCounter {
  #limiter: CountingLimiter | undefined;
  #terms: Terms | undefined;
  readonly #options: CounterOptions;

  constructor(options: CounterOptions) {
    this.#options = options;
  }

  /** @internal */
  get keyFormat(): KeyFormat {
    return this.#options.keyFormat;
  }

  get limiter(): CountingLimiter {
    if (this.#limiter) return this.#limiter;
    throw new ConfigError('This store has no window yet. Pass it to rateLimit() as "store" first.');
  }

  /** Sets the window. Counts in this process's own memory start afresh. */
  init({ windowMs, name, secret, logger }: Terms): void {
    const { limit, keyFormat, ...placement } = this.#options;
    const rule = attemptWindow({
      limit: limit === undefined ? limitAmong : wholeLimit(limit),
      window: Math.floor(windowMs),
    });
    this.#limiter = createLimiter({ ...placement, name, secret, rules: { default: rule } });
    attachNormalizer(this.#limiter, keyFormat.ipv6Subnet, keyFormat.hasOwnKeys);
    this.#terms = { windowMs, name, secret, logger };
  }

  /** @internal A key, and the limit that the app gives it, as the engine's subject. */
  subjectFor(key: unknown, limit = Infinity): Attributes {
    const subject = { key: subjectOf(key) };
    return this.#options.limit === undefined ? { ...subject, limit: wholeLimit(limit) } : subject;
  }

  /**
   * What the limiter's decision says about a request. Undefined if an override exempts it. While Redis is away, it
   * gives undefined under the policy `allow`, and throws under `deny`.
   * @internal
   */
  hitOf(decision: Decision, ownLimit: number): Hit | undefined {
    const status = statusIn(unlessDenied(decision as Counted));
    if (!status) return undefined;
    const limit = status.limit === wholeLimit(ownLimit) ? ownLimit : status.limit;
    return {
      isAllowed: decision.allowed,
      limit,
      used: status.used ?? status.limit,
      remaining: status.used === undefined ? 0 : Math.max(0, limit - status.used),
      resetTime: this.#timeAfter(status.resetMs),
      refund: () => decision.adjust(0),
    };
  }

  async increment(key: string): Promise<ClientRateLimitInfo> {
    const count = this.#countIn(unlessDenied(await this.limiter.consume(this.subjectFor(key))));
    if (count) return count;
    throw new StoreError('The key was not counted: Redis did not answer, or it is exempt or blocked.');
  }

  /** Always throws, since the engine refunds a particular request and not a key. */
  decrement(_key: string): Promise<void> {
    throw new ConfigError(
      'store.decrement() is not supported. To take a request off the count, set skipFailedRequests, ' +
        'and have requestWasSuccessful return false for it.',
    );
  }

  async get(key: string): Promise<ClientRateLimitInfo | undefined> {
    if (isOtherNetwork(key, this.keyFormat)) return undefined;
    return this.#countIn(await this.limiter.peek(this.subjectFor(key)));
  }

  /** Logs a failure and never rejects. Apps seldom await it, and an unhandled rejection would end the process. */
  async resetKey(key: string): Promise<void> {
    try {
      if (!isOtherNetwork(key, this.keyFormat)) await this.limiter.reset(subjectOf(key));
    } catch (error) {
      const logger = this.#terms?.logger ?? consoleLogger;
      logger.error(error, 'Headgate: resetKey failed, so the store may still hold the count.');
    }
  }

  protected restart(): void {
    if (this.#terms) this.init(this.#terms);
  }

  #countIn({ rules: { default: status } }: Counted): ClientRateLimitInfo | undefined {
    return status?.used ? { totalHits: status.used, resetTime: this.#timeAfter(status.resetMs) } : undefined;
  }

  /** A block may have no end, and then a window stands in. */
  #timeAfter(resetMs: number): Date {
    return new Date(Date.now() + (resetMs || this.#terms!.windowMs));
  }
}

/** Stands in for express-rate-limit's class of that name. */
export class MemoryStore extends HitCounter {
  constructor() {
    // Several middlewares may share it, each with its own limit and keys.
    super({ limit: undefined, keyFormat: OWN_KEYS });
  }

  /** Clears every count. */
  async resetAll(): Promise<void> {
    this.restart();
  }

  /** Clears every count. There is no timer to stop. */
  shutdown(): void {
    this.restart();
  }
}

/** Undefined if the rule did not count the request. */
function statusIn({ rules }: Counted): Counted['rules']['default'] | undefined {
  return Object.values(rules)[0];
}

/** Throws if the policy `deny` has refused. Only it does so without a status, and under a limit of 0 its reason is not `store`. */
function unlessDenied(decision: Counted): Counted {
  if (decision.allowed || statusIn(decision)) return decision;
  throw new StoreError(
    'Redis did not answer, and passOnStoreError is false. To count in memory meanwhile, remove that option.',
  );
}
