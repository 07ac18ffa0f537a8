import { invalid } from '../errors';
import type { Cost, RuleName, UnknownRules } from '../model/decision';
import type { Identifier } from '../model/subject';
import { type Duration, parseDuration } from '../values/duration';

export const CONSUME_OPTION_NAMES = ['cost', 'wait', 'signal', 'chargeId'];

/** The options of `peek`. */
export interface PeekOptions<R = UnknownRules> {
  /** A number for rate rules and packs, or a cost per rule name or unit, where the rest cost 1. Default: 1. */
  cost?: Cost<R>;
}

/** The options of `consume`. */
export interface ConsumeOptions<R = UnknownRules> extends PeekOptions<R> {
  /**
   * How long the call may queue before it is refused. Calls that wait for one count pass in the order in which they
   * came to this process, whatever their cost. Nobody waits behind a call whose obstacle is not theirs. A call that
   * would fit, but cannot wait for its turn, is refused with the `retryAfterMs` of the queue's front. Default: 0.
   */
  wait?: Duration;
  /** Cancels the call: it rejects with the signal's reason and holds nothing. */
  signal?: AbortSignal;
  /** Names the charge to packs. While a call with this id is under way or billed, another is a `duplicate`. */
  chargeId?: Identifier;
}

/** For how long a call may wait, and what cancels it. */
export interface Waiting {
  readonly waitMs: number;
  readonly signal: AbortSignal | undefined;
  /** Whether its checks are no longer the ones that apply to it. */
  isOutdated?(): boolean;
}

export const NO_WAITING: Waiting = { waitMs: 0, signal: undefined };

/** Throws the signal's reason if it has aborted already. */
export function parseWaiting({ wait = 0, signal }: ConsumeOptions): Waiting {
  const waitMs = parseDuration('wait', wait, 0);
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalid('signal', signal, "Pass an AbortSignal, such as an AbortController's signal.");
  }
  signal?.throwIfAborted();
  return { waitMs, signal };
}

/** The options of `run`. */
export interface RunOptions<R = UnknownRules> extends ConsumeOptions<R> {
  /** Whether a throw counts as a failure for breakers. If not, it is `ignored`. Default: any but a `DeniedError`. */
  isFailure?: (error: unknown) => boolean;
}

/** The options of `reset` and `block`. */
export interface TargetOptions<R = UnknownRules> {
  /**
   * The rules to act on. Listing a concurrency or packs rule blocks the subject there, or lifts that block.
   * Default: the rate rules and breakers whose `by` is exactly the attributes given, so `{}` means those with `by: []`.
   */
  rules?: readonly RuleName<R>[];
}
