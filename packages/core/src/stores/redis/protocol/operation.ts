import type { StoreError } from '../../../errors';
import type { Target } from '../../../model/applied-rule';
import type { Script } from '../scripts/generate';

/**
 * Where an operation stands with its caller. It starts as `awaited`, and never goes back.
 *
 * - `awaited`: the caller waits for Redis.
 * - `postponed`: the caller has gone on, but the operation must still run. So it is with refunds and releases.
 * - `abandoned`: the caller was answered without Redis. It is not sent again, and is undone if it turns out to have run.
 * - `done`: nothing is left to do.
 */
export type OperationState = 'awaited' | 'postponed' | 'abandoned' | 'done';

/** What an operation does when Redis is away: fail at once, wait to see whether that is a hiccup, or wait it out. */
export type Patience = 'none' | 'hiccup' | 'outage';

/** Counts the operations that are `awaited`. */
export type AwaitedCount = { awaited: number };

/** A call or a command on its way to Redis. */
export abstract class Operation {
  state: OperationState = 'awaited';
  /** When it was asked, by the store's scheduler. */
  since = 0;
  #count: AwaitedCount | undefined;

  /** A subject that it is for. All of its subjects are in one group of the layout. */
  abstract readonly subjectKey: string;
  /** The states that it is for. A table is none. */
  abstract readonly targets: readonly Target[];
  abstract readonly script: Script;
  abstract readonly patience: Patience;
  /** Whether it goes ahead of a queue. */
  abstract readonly isUrgent: boolean;

  /** Whether it has to be sent, if it has not run. */
  get isWanted(): boolean {
    return this.state === 'awaited' || this.state === 'postponed';
  }

  /** Starts the wait, in which it is counted. */
  begin(since: number, count: AwaitedCount): void {
    this.since = since;
    (this.#count = count).awaited++;
  }

  /** Lets the caller go on without Redis, unless this may be a hiccup and the operation waits those out. */
  stopWaiting(error: StoreError, isHiccup = false): void {
    if (this.state !== 'awaited' || (isHiccup && this.patience === 'hiccup')) return;
    if (this.patience !== 'outage') return this.fail(error);
    this.moveTo('postponed');
    this.tellPostponed();
  }

  /** Ends it without a result, however patient it is. */
  fail(error: StoreError): void {
    if (!this.isWanted) return;
    this.moveTo('abandoned');
    this.tellFailed(error);
  }

  protected moveTo(state: Exclude<OperationState, 'awaited'>): void {
    if (this.state === 'awaited') this.#count!.awaited--;
    this.state = state;
  }

  protected tellPostponed(): void {}

  protected abstract tellFailed(error: StoreError): void;
}
