/// <reference lib="esnext.disposable" preserve="true" />

import type { Attributes } from './subject';

/** How a call ended, for circuit breakers. An `ignored` call counts neither way. */
export type Outcome = 'success' | 'failure' | 'ignored';

/** The state of a circuit breaker. */
export type CircuitState = 'closed' | 'open' | 'half-open';

/** A change of a circuit's state. */
export interface CircuitChange {
  /** The breaker's name in the limiter. */
  rule: string;
  /** The attributes that the breaker counts by. Absent for a circuit that everybody shares. */
  subject?: Partial<Attributes>;
  /** The state before. */
  from: CircuitState;
  /** The state now. */
  to: CircuitState;
}

/** The reasons for a refusal. When several apply, a decision gives the first. */
export const REASONS = [
  'overload',
  'cost',
  'blocked',
  'duplicate',
  'limit',
  'quota',
  'concurrency',
  'circuit-open',
  'store',
] as const;

/** Why a call was refused. */
export type Reason = (typeof REASONS)[number];

/** The reasons that lie with the service rather than the caller. Over HTTP they make a 503. */
export const UNAVAILABLE_REASONS: readonly Reason[] = ['overload', 'circuit-open', 'store'];

/** Where a subject stands under a rule that has a limit. */
export interface LimitStatus {
  /** The rule's limit or capacity for this subject. */
  limit: number;
  /** What is left of it. */
  remaining: number;
  /** Milliseconds until `remaining` next rises; 0 when no such time is known. */
  resetMs: number;
}

/** Where a subject stands under a rule whose type is not known. A breaker's entry and a shedder's have no numbers. */
export interface RuleStatus extends LimitStatus {
  /** Only on the entry of a breaker that was asked. */
  state?: CircuitState;
}

/**
 * What a call's cost means to a rule. `units`: a bare number applies to it, and `adjust` can change that.
 * `places`: a call takes one, unless a cost names the rule. `none`: it has no cost.
 */
export type CostUse = 'units' | 'places' | 'none';

/** What the type checker knows about a rule. */
export interface RuleTypes {
  /** The type of its entry in `decision.rules`. */
  status: object;
  /** What a cost means to it. */
  cost: CostUse;
  /** Its `unit` option. */
  unit?: string;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- `any` is what lets a typed rule or limiter stand for an untyped one */

/** A rule, as `slidingWindow()`, `concurrency()` and the others return it. */
export interface Rule<Types extends RuleTypes = any> {
  /** The name of the rule's family, for people to read. */
  readonly kind: string;
  /** For the type checker only. It has no value. */
  readonly types?: Types;
}

/** A limiter's rules by name. */
export type Rules = Readonly<Record<string, Rule>>;

/** Stands for rules that the type checker does not know, so that any name is accepted. */
export type UnknownRules = any;

/* eslint-enable @typescript-eslint/no-explicit-any */

type TypesOf<R> =
  R extends Rule<infer Types>
    ? unknown extends Types
      ? { status: RuleStatus; cost: CostUse }
      : Types
    : never;
type Known<R> = unknown extends R ? Rules : R;

/** The names of the rules, or of those whose cost is one of `Use`. */
export type RuleName<R = UnknownRules, Use extends CostUse = CostUse> = {
  [Name in keyof Known<R> & string]: [TypesOf<Known<R>[Name]>['cost'] & Use] extends [never] ? never : Name;
}[keyof Known<R> & string];

type UnitOf<Types> = Types extends { unit: infer Unit extends string } ? Unit : never;

/** The units of the rules. */
type UnitName<R> = { [Name in keyof Known<R>]: UnitOf<TypesOf<Known<R>[Name]>> }[keyof Known<R>];

type CostByName<Name extends string> = [Name] extends [never] ? never : { readonly [N in Name]?: number };

/** What a call costs: one number for all rate rules and packs, or a number per rule name or unit. */
export type Cost<R = UnknownRules> = number | CostByName<RuleName<R, 'units' | 'places'> | UnitName<R>>;

/** What a call finally cost: one number for all rate rules and packs, or a number for some by name or unit. */
export type FinalCost<R = UnknownRules> = number | CostByName<RuleName<R, 'units'> | UnitName<R>>;

/** Each rule's status by name. */
export type RuleStatuses<R = UnknownRules> = {
  -readonly [Name in keyof Known<R>]: TypesOf<Known<R>[Name]>['status'];
};

/** The answer to one call. */
export interface Decision<in out R = UnknownRules> extends AsyncDisposable {
  /** Whether the call may go ahead. Always true for a shadow limiter. */
  readonly allowed: boolean;
  /** Why the call was refused, or in shadow mode would have been. */
  readonly reason?: Reason;
  /** Every rule that refused. */
  readonly deniedBy: string[];
  /**
   * Milliseconds until the same call would pass: 0 when allowed, `Infinity` when waiting cannot help. It is exact for
   * rate rules, packs and an open circuit. For permits, probes and outages it is 1000, and for a shed call it is random,
   * from 1 to 5 seconds. For an account in debt it is the time until its next credits.
   */
  readonly retryAfterMs: number;
  /** The limit of the rule that refused for longest, else of the one with least left. Never a breaker's. */
  readonly limit: number;
  /** What is left under that rule. */
  readonly remaining: number;
  /** Milliseconds until `remaining` next rises; 0 when no such time is known. */
  readonly resetMs: number;
  /**
   * The status under each rule, by name. Every name can be read, but only the rules that counted the call are listed.
   * Under a ban, the rate and concurrency rules are listed with nothing left.
   */
  readonly rules: RuleStatuses<R>;
  /** True when the call was decided without Redis. */
  readonly degraded: boolean;
  /** The id of the override that applied, if one did. */
  readonly override?: string;
  /** Aborts if a held permit is lost, if the store closes or, behind a middleware, if the client hangs up. */
  readonly signal: AbortSignal;
  /**
   * Sets what the call finally cost under rate rules and packs; 0 is a refund. An outage never rejects it.
   * A refund is dropped once the window or period that was charged no longer counts or was reset, or once a bucket has
   * been full again. An extra cost is charged now, and may overdraw a rate rule up to a usage of 2^47.
   */
  adjust(cost: FinalCost<R>): Promise<void>;
  /** Frees the call's permits and reports the outcome to breakers. Only the first one counts. */
  settle(outcome?: Outcome): Promise<void>;
}

/** The answer to a `peek`. */
export interface Peeked<in out R = UnknownRules> extends Decision<R> {
  /** The rules that were left out, because the subject lacks an attribute that they count by. */
  readonly skipped: string[];
}
