import type { StoreError } from '../errors';
import type { Answers } from './answer';
import type { Checks, CommandSender } from './check';
import type { Later } from './later';

/** A call that a backend could not decide. */
export class Unanswered {
  constructor(
    readonly checks: Checks,
    readonly mode: number,
    readonly error: StoreError,
  ) {}
}

/** Keeps state and decides checks, or wraps another backend that does. It knows no algorithm. */
export interface Backend<Result extends object = Answers> extends CommandSender {
  /**
   * Checks every rule and, if `mode` has `COMMIT`, commits all or none. The result comes as it is if it is at
   * hand, and there is always one. `since` is given for a later step of a call, so that all steps share one deadline.
   */
  decide(checks: Checks, mode: number, since?: number): Result | Later<Result>;
}

/** The part of a backend that decides. */
export type Deciding = Pick<Backend, 'decide'>;

/** What a backend gives that can be out of reach. */
export type MaybeAnswers = Answers | Unanswered;
