import { ENDLESS_WAIT_MS, NOT_BLOCKED } from '../constants';
import type { StoreError } from '../errors';
import type { Standing } from './algorithm';
import type { Check, CommandSender } from './check';

/** Who answered a check: its store or, in an outage, the rule's policy. Times are as in `Charge`. */
export type Source = Readonly<
  | { by: 'store'; decidedAt: number; sentAt: number | undefined }
  | { by: 'local'; decidedAt: number; sentAt?: number; error: StoreError; store: CommandSender }
  | { by: 'allow' | 'deny'; error: StoreError }
>;

/** Why and for how long a rule refuses. */
export interface Refusal {
  /** Above 0, and `Infinity` when waiting cannot help. */
  readonly waitMs: number;
  /** `NOT_BLOCKED`, `BLOCKED` or `NEWLY_BLOCKED`. */
  readonly block: number;
  /** What is left of the block. */
  readonly blockMs: number;
  /** Whether the rule took the cost all the same, which no store does by itself. The call can then be adjusted. */
  readonly isCharged?: boolean;
  /** Whether an override has blocked the call, so that no rule was asked. */
  readonly isBan?: boolean;
}

/** What a store says about one check. It never changes, so it can be shared. */
export class Answer {
  constructor(
    readonly check: Check,
    readonly source: Source,
    readonly standing: Standing,
    /** Undefined if the rule lets the call through. */
    readonly refusal?: Refusal,
    /** What the algorithm's `commit` returned, if it ran. */
    readonly receipt?: unknown,
  ) {}

  /** 0 if the rule lets the call through. */
  get waitMs(): number {
    return this.refusal === undefined ? 0 : this.refusal.waitMs;
  }

  /** Whether asking again as an offence would start the rule's `blockFor`. */
  get couldStartBlock(): boolean {
    const { check, refusal } = this;
    return refusal?.block === NOT_BLOCKED && Boolean(check.rule.definition.blockFor) && !check.oversized;
  }

  withRefusal(refusal: Refusal): Answer {
    return new Answer(this.check, this.source, this.standing, refusal);
  }

  /** The answer as it would be `elapsedMs` later, if nothing happened but time. A refusal stays one. */
  after(elapsedMs: number): Answer {
    const { check, source, standing, refusal } = this;
    const left = (ms: number): number => ms && Math.max(1, ms - elapsedMs);
    const later = refusal && { ...refusal, waitMs: left(refusal.waitMs), blockMs: left(refusal.blockMs) };
    return new Answer(check, source, { ...standing, resetMs: left(standing.resetMs) }, later);
  }
}

/** The answers to one call's checks, in their order. */
export type Answers = readonly Answer[];

/** A wait that is too long for the stores to count exactly is endless. */
export function exactOrEndless(waitMs: number): number {
  return waitMs < ENDLESS_WAIT_MS ? waitMs : Infinity;
}

export function allPass(answers: Answers): boolean {
  return answers.every(({ refusal }) => refusal === undefined);
}
