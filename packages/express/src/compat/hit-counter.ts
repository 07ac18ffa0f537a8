import {
  ConfigError,
  createLimiter,
  type Decision,
  fixedWindow,
  type Limiter,
  type LimiterOptions,
  StoreError,
} from '@headgate/core';
import { subjectOf } from './subject';

/**
 * The largest limit that a rule takes. The engine charges nothing for a call that it refuses, but express-rate-limit
 * counts every request. So the rule gets a limit that is never reached, and the middleware judges the count.
 */
const UNREACHABLE_LIMIT = 1e12;

/** A key's count in its present window. */
export type ClientRateLimitInfo = { totalHits: number; resetTime: Date | undefined };

/** A request that has been counted. */
export interface Hit {
  readonly totalHits: number;
  readonly resetTime: Date;
  /** Whether an operator's override refuses it, whatever the app's limit. */
  readonly isBarred: boolean;
  /** Takes it off the count, unless its window has ended or been reset. */
  refund(): Promise<void>;
}

type Placement = Pick<LimiterOptions, 'name' | 'store' | 'onStoreError'>;

/** Counts each key's requests in a fixed window. It has the methods of an express-rate-limit store. */
export class HitCounter {
  #limiter: Limiter | undefined;
  #windowMs: number | undefined;
  readonly #placement: Placement;

  constructor(placement: Placement) {
    this.#placement = placement;
  }

  /** Sets the window. Counts in this process's own memory start afresh. */
  init({ windowMs }: { windowMs: number }): void {
    const rules = { default: fixedWindow({ limit: UNREACHABLE_LIMIT, window: Math.floor(windowMs) }) };
    this.#limiter = createLimiter({ ...this.#placement, rules });
    this.#windowMs = windowMs;
  }

  /**
   * Counts a request. Undefined if an override exempts it. While Redis is away, it gives undefined under the policy
   * `allow`, and rejects under `deny`.
   */
  async hit(key: unknown): Promise<Hit | undefined> {
    const decision = await this.#started.consume(subjectOf(key));
    if (decision.reason === 'store') {
      throw new StoreError(
        'Redis did not answer, and passOnStoreError is false. To count in memory meanwhile, remove that option.',
      );
    }
    if (!decision.rules.default) return undefined;
    return { ...this.#countIn(decision), isBarred: !decision.allowed, refund: () => decision.adjust(0) };
  }

  async increment(key: string): Promise<ClientRateLimitInfo> {
    const hit = await this.hit(key);
    if (!hit)
      throw new StoreError('The key was not counted: Redis did not answer, or an override exempts it.');
    return { totalHits: hit.totalHits, resetTime: hit.resetTime };
  }

  /** Always throws, since the engine refunds a particular request and not a key. */
  decrement(_key: string): Promise<void> {
    throw new ConfigError(
      'store.decrement() is not supported. To take a request off the count, set skipFailedRequests, ' +
        'and have requestWasSuccessful return false for it.',
    );
  }

  async get(key: string): Promise<ClientRateLimitInfo | undefined> {
    const count = this.#countIn(await this.#started.peek(subjectOf(key)));
    return count.totalHits > 0 ? count : undefined;
  }

  async resetKey(key: string): Promise<void> {
    await this.#started.reset(subjectOf(key));
  }

  protected restart(): void {
    if (this.#windowMs !== undefined) this.init({ windowMs: this.#windowMs });
  }

  /** An override may have changed the rule's limit. Its block may have no end, and then a window stands in. */
  #countIn({ limit, remaining, resetMs }: Decision): Pick<Hit, 'totalHits' | 'resetTime'> {
    return { totalHits: limit - remaining, resetTime: new Date(Date.now() + (resetMs || this.#windowMs!)) };
  }

  get #started(): Limiter {
    if (this.#limiter) return this.#limiter;
    throw new ConfigError('This store has no window yet. Pass it to rateLimit() as "store" first.');
  }
}

/** Stands in for express-rate-limit's class of that name. */
export class MemoryStore extends HitCounter {
  constructor() {
    super({});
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
