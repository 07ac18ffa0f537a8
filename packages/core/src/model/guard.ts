import type { Lifetime } from '../values/lifetime';
import type { Settings, Standing } from './algorithm';
import type { Hold } from './hold';

/** What a call holds under a guard, from the moment that it is let in. */
export interface GuardHold extends Hold {
  /** False once it has ended or been cancelled. */
  readonly isHeld: boolean;
  excuse(waiting: Promise<unknown>): void;
}

/** The parts of a check that a guard reads. */
export interface GuardedCheck {
  readonly subjectKey: string;
  readonly rule: { readonly settings: Settings; readonly owner: { readonly lifetime: Lifetime } };
}

/** What a guard says about one check. */
export interface GuardResult {
  readonly standing: Standing;
  /** Above 0 for a refusal: how long the caller should stay away. */
  readonly waitMs: number;
  /** Given if the call was let in. It becomes the answer's receipt. */
  readonly hold?: GuardHold;
}

/** What a guard can learn about whoever made a call. */
export interface Caller {
  readonly signal?: AbortSignal;
  hasLeft?(): boolean;
  /** Whether part of a request's body has yet to arrive. */
  isUploading?(): boolean;
}

/** Decides a rule that protects this process. It keeps its own state, and is asked before the store is. */
export interface Guard {
  /** Lets a call in or refuses it, at once or after queueing it. Rejects, holding nothing, if its caller leaves. */
  enter(check: GuardedCheck, caller: Caller): GuardResult | Promise<GuardResult>;
  /** Where the guard stands. Changes nothing. */
  standing(): Standing;
  /** This process's present figures, for metrics and operators. They are cheap to read. */
  report(): GuardReport;
}

/** A guard's figures by name. A number may be `Infinity`. */
export type GuardReport = Readonly<Record<string, number | boolean>>;
