import { randomInt } from 'node:crypto';
import type { Standing } from '../../../model/algorithm';
import { Answer, type Source } from '../../../model/answer';
import type { Target } from '../../../model/applied-rule';
import type { Check } from '../../../model/check';
import { DeferredCharge } from '../subjects/deferred-charge';
import type { Granted } from './commands';

/** Redis drops the fraction of its millisecond, and its clock may run a little faster than ours. */
const SAFETY = { ms: 1, rate: 0.98 };

/** Units that Redis has set aside for this process, under one rule and for one subject. Times are by `Timers`. */
export class Allotment {
  readonly id = randomInt(2 ** 48 - 1);
  /** It is `planned` until it is asked for, at the end of the present stretch of code. */
  state: 'planned' | 'asked' | 'open' | 'ended' = 'planned';
  /** The calls that wait for it to be granted. Each is called once it is open or has ended. */
  readonly waiting: (() => void)[] = [];
  /** Their cost. */
  waitingCost = 0;
  /** Nothing is spent from this time on. */
  endsAt = 0;
  /** What has been taken from it. */
  readonly spent = new DeferredCharge();
  cancelTimer: (() => void) | undefined;
  #units = 0;
  #remaining = 0;
  #forOthers = 0;
  #resetsAt = 0;
  #source!: Source;

  constructor(readonly target: Target) {}

  /**
   * Its life is counted from `askedAt`, which is no later than Redis began to count it. Its answers leave `forOthers` out
   * of what is left, since a client is better told too little than too much.
   */
  open([units, lifeMs, remaining, resetMs, grantedAt]: Granted, askedAt: number, forOthers: number): void {
    this.state = 'open';
    this.endsAt = askedAt + lifeMs * SAFETY.rate - SAFETY.ms;
    this.#units = units;
    this.#remaining = remaining;
    this.#forOthers = forOthers;
    this.#resetsAt = askedAt + (resetMs || this.#resetAfterFirstUnit(grantedAt));
    this.#source = { by: 'store', decidedAt: grantedAt, sentAt: askedAt };
  }

  covers({ rule, cost }: Check, now: number): boolean {
    return (
      this.state === 'open' &&
      rule === this.target.rule &&
      now < this.endsAt &&
      this.spent.units + cost <= this.#units
    );
  }

  /** It must cover the check. */
  spend(check: Check, now: number): Answer {
    this.spent.units += check.cost;
    return new Answer(check, this.#source, this.standing(now, this.#forOthers), undefined, this.spent);
  }

  /** Where the subject stands, as far as this process knows. */
  standing(now: number, leftOut = 0): Standing {
    const remaining = this.#remaining - this.spent.units - leftOut;
    return { remaining, resetMs: Math.max(1, Math.ceil(this.#resetsAt - now)) };
  }

  /** Redis gives no time while it has no usage, so the rule's twin is asked. */
  #resetAfterFirstUnit(now: number): number {
    const { algorithm, settings } = this.target.rule;
    const state = algorithm.blank();
    algorithm.commit(state, settings, now, 1);
    return algorithm.status(state, settings, now).resetMs;
  }
}
