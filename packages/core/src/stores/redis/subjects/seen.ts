import { type Standing, State } from '../../../model/algorithm';
import type { Refusal, Source } from '../../../model/answer';
import type { OutageUsage } from '../outage/outage-usage';
import type { BusySubject } from './busy-subjects';

/** One rule's answer to a refused call, which holds for the very same check until `until`. */
export interface Repeatable {
  /** Of the applied rule. */
  readonly serial: number;
  readonly cost: number;
  readonly source: Source;
  readonly standing: Standing;
  readonly refusal: Refusal | undefined;
  readonly from: number;
  readonly until: number;
}

/**
 * What this process knows of one subject under one rule. Times are by the store's `clock`. Unless the subject is busy,
 * it refers to no rule or call, so that it keeps neither a limiter nor a request alive.
 */
export class Seen extends State {
  /** What Redis last said: the id of the state, and its numbers at that time. */
  stateId = 0;
  limit = 0;
  remaining = 0;
  resetMs = 0;
  seenAt = 0;
  /** When the subject's block, or the open circuit, ends. */
  blockedUntil = 0;
  repeatable: Repeatable | undefined = undefined;
  /** Whether the local state has been made from this, and Redis has said nothing since. */
  isRestored = false;
  /** What was allowed in an outage, and is still to be charged to Redis. There is one for each window that its calls had. */
  unrecorded: readonly OutageUsage[] | undefined = undefined;
  /** Its calls in the second that began at `countedFrom`, until those make it busy. */
  calls = 0;
  countedFrom = 0;
  busy: BusySubject | undefined = undefined;
}
