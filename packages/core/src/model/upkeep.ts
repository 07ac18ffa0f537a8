// A store's port for an operator's work on all that it holds: finding subjects, and removing or moving their state.
import type { AppliedRule } from './applied-rule';

/** The namespace of the replies that Redis keeps for a while, so that a command which is sent twice runs once. */
export const KEPT_REPLIES = 'reply';

/** Where a store keeps something about one subject. In Redis it is a key. */
export interface Place {
  /** That of a limiter or a ledger, or a word of the store's own. */
  readonly namespace: string;
  readonly subjectKey: string;
  /** What follows the subject. Under a limiter it is empty for the record, and else starts with a state's id. */
  readonly suffix: string;
}

/** Each method rejects with a `StoreError` in an outage, and is safe to repeat. */
export interface Upkeep {
  /** All of them, some at a time. One may come twice. */
  places(): AsyncIterable<readonly Place[]>;
  /** The ids of the states that a limiter has there, with any that have ended. */
  statesAt(place: Place): Promise<readonly number[]>;
  /** Removes these states or, with no list, all that is there. */
  remove(place: Place, ids?: readonly number[]): Promise<void>;
  /** Only a store that outlives its processes has anything of an earlier release. */
  readonly migration?: Migration;
}

export interface Migration {
  /**
   * Moves a state to another subject, exactly once however often it is interrupted, and says whether there was any.
   * If that subject has the state too, a rate `rule` adds the counts up. With none, the one that lasts longer stays.
   */
  move(from: Place, id: number, subjectKey: string, rule: AppliedRule | undefined): Promise<boolean>;
  /** Removes the name that a ledger keeps beside an account's hash, and says whether there was one. */
  removeName(account: Place): Promise<boolean>;
}

/** The id of the one state that a limiter has in a place other than the record. */
export function stateIn({ suffix }: Place): number {
  return parseInt(suffix.slice(1), 36);
}
