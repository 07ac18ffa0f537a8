import type { Answers } from '../../model/answer';
import { undo, wasCharged } from '../../model/charge';
import type { Check } from '../../model/check';
import type { Claim, Line } from './line';

/** A call's relation to the line of one of its checks. It stands in that line unless `position` is -1. */
export interface Place extends Claim {
  readonly waiter: Waiter;
  readonly line: Line<Place>;
  /** The index of the check. */
  readonly index: number;
}

/** A call with `wait`, from its arrival to its final answer. */
export interface Waiter {
  readonly checks: readonly Check[];
  readonly signal: AbortSignal | undefined;
  /** Whether its checks are no longer the ones that apply to it. */
  readonly isOutdated: (() => boolean) | undefined;
  /** One for each check, from the most particular count to the most widely shared. */
  places: readonly Place[];
  deadline: number;
  /** A standing call is in a line. An asking one is in none, and an answer on its way decides what becomes of it. */
  state: 'standing' | 'asking' | 'done';
  /** Set from the first time that it stands. It ends the call's timer and listeners. */
  dismiss?: () => void;
  resolve(answers: Answers | Promise<never>): void;
}

/** The rejection of a waiting call whose checks are outdated. It holds nothing, and is to be planned again. */
export class Outdated extends Error {}

/** Ends a call whose signal aborted while it was being decided: it gives back what it took, and rejects. */
export async function withdraw(answers: Answers, signal: AbortSignal): Promise<never> {
  if (wasCharged(answers)) await undo(answers);
  throw signal.reason;
}
