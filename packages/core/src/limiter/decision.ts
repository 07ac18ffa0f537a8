/// <reference lib="esnext.disposable" preserve="true" />

/** What a call costs: one number for all rate rules and packs, or a number per rule name. */
export type Cost = number | Readonly<Record<string, number>>;

/** How a call ended, for circuit breakers. An `ignored` call counts neither way. */
export type Outcome = 'success' | 'failure' | 'ignored';

/** The state of a circuit breaker. */
export type CircuitState = 'closed' | 'open' | 'half-open';

/** The reasons for a refusal. When several apply, a decision gives the first. */
export const REASONS = ['cost', 'blocked', 'limit', 'quota', 'concurrency', 'circuit-open', 'store'] as const;

/** Why a call was refused. */
export type Reason = (typeof REASONS)[number];

/** Where a subject stands under one rule. A breaker's entry has only `state`. */
export interface RuleStatus {
  /** The rule's limit or capacity for this subject. */
  limit: number;
  /** What is left of it. */
  remaining: number;
  /** Milliseconds until `remaining` next rises; 0 when no such time is known. */
  resetMs: number;
  /** Only on a breaker's entry. */
  state?: CircuitState;
}

/** The answer to one call. */
export interface Decision extends AsyncDisposable {
  /** Whether the call may go ahead. Always true for a shadow limiter. */
  readonly allowed: boolean;
  /** Why the call was refused, or in shadow mode would have been. */
  readonly reason?: Reason;
  /** Every rule that refused. */
  readonly deniedBy: string[];
  /** Milliseconds until the same call would pass: 0 when allowed, `Infinity` when waiting cannot help. */
  readonly retryAfterMs: number;
  /** The limit of the rule that refused for longest, else of the one with least left. Never a breaker's. */
  readonly limit: number;
  /** What is left under that rule. */
  readonly remaining: number;
  /** Milliseconds until `remaining` next rises; 0 when no such time is known. */
  readonly resetMs: number;
  /** The status under each rule that applied, by name. */
  readonly rules: Record<string, RuleStatus>;
  /** True when the call was decided without Redis. */
  readonly degraded: boolean;
  /** Aborts if a held permit is lost or, behind a middleware, if the client hangs up. */
  readonly signal: AbortSignal;
  /** Sets what the call finally cost under rate rules and packs; 0 is a refund. An outage never rejects it. */
  adjust(cost: Cost): Promise<void>;
  /** Ends the call: frees its permits and reports the outcome to breakers. Only the first one counts. */
  settle(outcome?: Outcome): Promise<void>;
}
