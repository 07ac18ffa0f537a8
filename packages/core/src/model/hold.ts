import type { Lifetime } from '../values/lifetime';
import type { Settings } from './algorithm';
import type { Command, RuleEvent, Sent } from './command';
import type { Outcome } from './decision';

export const DEFAULT_LEASE_MS = 30_000;

/** How a call ended. Each of its holds decides what that means under its own rule. */
export interface Ending {
  readonly outcome: Outcome;
  /** Whether the caller got what it asked for, or gave up on work that had started. */
  readonly served: boolean;
}

/** The reason with which `signal` aborts when the service stops the work, and not its caller. */
export class Interruption extends Error {}

/** What an allowed call took under one rule, and the way back to the store that gave it. */
export interface Charge<R extends Settings = Settings, Receipt = unknown> {
  readonly ruleName: string;
  readonly settings: R;
  /** The next four are as in the check. */
  readonly subjectKey: string;
  readonly subject: object | undefined;
  readonly details: unknown;
  readonly cost: number;
  /** What the algorithm's `commit` returned. */
  readonly receipt: Receipt;
  /** Whether the store knows nothing of the call, which an outage let through under a ledger because it cost 0. */
  readonly isUnrecorded: boolean;
  /** By the store's clock. */
  readonly decidedAt: number;
  /** By `performance.now()`, when the call left this process. Undefined if it was decided here. */
  readonly sentAt: number | undefined;
  /** Ends when the store closes. */
  readonly lifetime: Lifetime;
  send<Result>(command: Command<Result>): Promise<Sent<Result>>;
  emit(event: RuleEvent): void;
}

/** What a refund under a rate rule needs in order to find a charge again. */
export type StoredCharge = [receipt: number, decidedAt: number];

/** In place of a receipt, for a call whose cost this process has taken by itself and Redis records later. */
export interface DeferredReceipt {
  refund(amount: number): Promise<Sent<unknown>>;
}

/** The work that a hold belongs to. It is told to stop if the hold is lost. */
export interface Holder {
  /** Whether its caller has left in a way that it may have noticed, so that it may have stopped without a sign. */
  readonly isInterrupted: boolean;
  abort(reason: Error): void;
}

/**
 * What an allowed call keeps under one rule: a charge that can be refunded, a permit, a report owed to a breaker.
 * No method rejects, and each resolves once its effect is stored or an outage has put that off.
 */
export interface Hold {
  /** Sets what the call finally cost. */
  adjust?(cost: number): Promise<unknown>;
  /** It is called at most once. `adjust` may still follow. */
  end(ending: Ending): Promise<unknown>;
  /** Gives everything back, as if the call had been refused. Nothing else is called afterwards. */
  cancel(): Promise<unknown>;
  /** How long the hold outlives a process that has died. */
  readonly leaseMs?: number;
  /** Whether the call's duration is being measured, until `stopTiming` or `end`. */
  readonly isTiming?: boolean;
  stopTiming?(): void;
  /** Leaves out of that duration the time until `waiting` settles, in which the call waits for its client or a limiter. */
  excuse?(waiting: Promise<unknown>): void;
}
