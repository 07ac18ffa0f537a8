import { DUPLICATE, ENDLESS_WAIT_MS, NOT_BLOCKED } from '../constants';
import type { StoreError } from '../errors';
import type { Standing } from './algorithm';
import type { CommandSender } from './applied-rule';
import type { Check } from './check';
import type { CircuitState } from './decision';

/**
 * Who answered a check: its store; this process, for a local rule or a ban; or, in an outage, the rule's policy.
 * Times are as in `Charge`.
 */
export type Source = Readonly<
  | { by: 'store'; decidedAt: number; sentAt: number | undefined }
  | { by: 'process' }
  | { by: 'local'; decidedAt: number; sentAt?: number; error: StoreError; store: CommandSender }
  | { by: 'allow' | 'deny'; decidedAt: number; sentAt?: undefined; error: StoreError }
>;

export const THIS_PROCESS: Source = { by: 'process' };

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
  /** Whether the call repeats an earlier one. That says nothing about the subject's other calls. */
  readonly isDuplicate?: boolean;
}

/** The refusal for a result of an algorithm's `check`. */
export function refusalOf(waitMs: number, block: number, blockMs: number): Refusal {
  if (waitMs === DUPLICATE) return { waitMs: Infinity, block, blockMs, isDuplicate: true };
  return { waitMs, block, blockMs };
}

/** What is said about one check. It never changes. */
export class Answer {
  constructor(
    readonly check: Check,
    readonly source: Source,
    readonly standing: Standing,
    /** Undefined if the rule lets the call through. */
    readonly refusal?: Refusal,
    /** What the algorithm's `commit` returned, if it ran. A local rule gives its hold. */
    readonly receipt?: unknown,
  ) {}

  /** 0 if the rule lets the call through. */
  get waitMs(): number {
    return this.refusal === undefined ? 0 : this.refusal.waitMs;
  }

  /** What `remaining` is a part of. Undefined under a rule that has no limit, such as a breaker. */
  get limit(): number | undefined {
    const { isBlockOnly, settings, definition } = this.check.rule;
    if (isBlockOnly) return Infinity;
    return settings.limit ?? (definition.ledger && (this.standing.limit ?? 0));
  }

  /** Undefined unless the rule is a circuit. */
  get circuitState(): CircuitState | undefined {
    return this.check.rule.definition.circuit?.stateIn(this.standing);
  }

  /** The outage in which it was given, if it was. */
  get outage(): StoreError | undefined {
    const { source } = this;
    return source.by === 'store' || source.by === 'process' ? undefined : source.error;
  }

  /** Whether the rule was really asked, and not passed over by `allow` or `deny` in an outage. */
  get hasStanding(): boolean {
    return this.source.by !== 'allow' && this.source.by !== 'deny';
  }

  /** Whether asking again as an offence would start the rule's `blockFor`. */
  get couldStartBlock(): boolean {
    const { check, refusal } = this;
    return refusal?.block === NOT_BLOCKED && check.rule.blockFor !== undefined && !check.oversized;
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

/** A wait or a count that is too large for the stores to count exactly is endless. */
export function exactOrEndless(amount: number): number {
  return amount < ENDLESS_WAIT_MS ? amount : Infinity;
}

export function allPass(answers: Answers): boolean {
  return answers.every(({ refusal }) => refusal === undefined);
}
