import type { Settings, Standing } from './algorithm';
import type { Command, Controls } from './command';
import type { CostUse, Reason } from './decision';
import type { Charge, Hold, Holder } from './hold';

/** What a rule does while Redis is away: count in this process, let calls through, or refuse them. */
export type StoreErrorPolicy = 'local' | 'allow' | 'deny';

/** What adapters need to know about a rule's behaviour. */
export interface Traits {
  readonly cost: CostUse;
  /** Whether customers pay for its units. They are then taken last, and never refunded for a success. */
  readonly paid?: boolean;
  /** Whether its refusal is about the service rather than the caller, which over HTTP makes it a 503. */
  readonly refusesAsUnavailable?: boolean;
  /** Whether it can decide a call whose subject is not known, so that this is no error. */
  readonly subjectIsOptional?: boolean;
  /** The fields of its status that label its metrics. Each must have only a few values. */
  readonly metricLabels?: readonly string[];
  /** Set if the rule appears in the `RateLimit` fields, with the quota's unit unless that is requests. */
  readonly header?: { readonly unit?: string };
}

/** All that is particular to a rule, apart from how it counts. Nothing outside its folder asks what kind it is. */
export interface Behaviour<R extends Settings = Settings, Receipt = unknown> extends Traits {
  /** The `reason` of its refusals. */
  readonly reason: Reason;
  /** The policy that it follows, given the one that the user chose, if any. */
  outagePolicy(chosen: StoreErrorPolicy | undefined): StoreErrorPolicy;

  /** The limit that `remaining` is a part of. A rule without one never gives a decision its numbers. */
  limit?(standing: Standing, settings: R): number;
  /** The usage, if that can be more than the limit. */
  used?(standing: Standing): number | undefined;
  /** Its entry in `decision.rules`. A rule without one is left out. */
  status?(standing: Standing, settings: R): object;
  /** Whether the wait in a refusal is exact, rather than a guess. By default it is. */
  knowsWait?(standing: Standing): boolean;
  /** Whether its refusal holds for the whole wait whatever the subject asks, as a block does. */
  refusesEverything?(standing: Standing): boolean;
  /** Makes a blank local state stand where Redis's stood at `seenAt`, so that an outage forgets no usage. */
  restore?(used: number, resetMs: number, seenAt: number): Command;
  /** Whether only time, or a command from this process, is likely to end its refusal within 100 ms. */
  readonly repeatsRefusals?: boolean;

  /** Whether `reset` and `block` act on it when they are given no `rules`. */
  readonly isDefaultTarget?: boolean;
  /** The commands for `reset` and `block`, if they act on its own state and not on the subject's block. */
  readonly controls?: Controls;

  /** Whether everybody shares one state unless the rule has a `by`, whomever the limiter's other rules count. */
  readonly isSharedByDefault?: boolean;
  /** Whether it raises events, which name their subject. */
  readonly raisesEvents?: boolean;

  /**
   * What its hold waits for. `settle`: every call must end it, and the user's `settle` does so early. `end`: it wants
   * to hear the end of a call if that is seen. Otherwise the hold is made only if the call is adjusted or cancelled.
   */
  readonly heldUntil?: 'settle' | 'end';
  /** Whether a receipt tells of something that its hold must act on, so that the hold is made at once. */
  hasNews?(receipt: Receipt): boolean;
  /** Called at most once for each charge. `holder` is missing if the hold is made only to be cancelled. */
  hold?(charge: Charge<R, Receipt>, holder: Holder | undefined): Hold | undefined;
}
