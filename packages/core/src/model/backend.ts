import type { MaybePromise } from '../values/maybe-promise';
import type { Answers } from './answer';
import type { AppliedRule, CommandSender } from './applied-rule';
import type { Checks } from './check';
import type { TableCommand, TableName } from './table';
import type { Upkeep } from './upkeep';

/**
 * Keeps state and decides checks. It knows no particular rule. Operations on one subject take effect in the order in
 * which they are asked, whether or not the earlier ones are awaited.
 */
export interface Backend extends CommandSender {
  /** Checks every rule and, if `mode` has `COMMIT`, commits all or none. In an outage the rules' policies answer. */
  decide(checks: Checks, mode: number): MaybePromise<Answers>;
  /** Rejects with a `StoreError` in an outage. */
  sendToTable<Result>(table: TableName, command: TableCommand<Result>): Promise<Result>;
  /** Lists the subjects that have state under a rule whose `storage` is `'own-key'`, some at a time. */
  subjectKeysOf(rule: AppliedRule): AsyncIterable<readonly string[]>;
  readonly upkeep: Upkeep;
  /** An estimate of the time that the tables see now. */
  now(): number;
  /** Resolves when `work` has settled, or when a call that began now could wait no longer. */
  withinDeadline(work: Promise<unknown>): Promise<void>;
  /** False while the client is known to have no connection. */
  readonly mayBeConnected: boolean;
  /** Resolves when all that it was asked has been answered or has failed. It waits up to `graceMs` for an outage to end. */
  close(graceMs: number): Promise<void>;
}
