import type { RuleStatus } from '@headgate/core';
import { DAY } from '../../../support/clock';
import type { RateSpec, Subject } from '../scenario';
import { createMeter, type Meter, type Numbers } from './meters';
import type { Terms } from './overrides';
import type { ModelRule, Receipt, Refusal } from './rule';
import { shortestWait } from './search';

interface State {
  meter: Meter;
  blockedUntil: number;
  offences: number;
}

/** A meter for each subject, with blocks on top. Every wait is found by trying. */
export class RateRule implements ModelRule {
  private readonly states = new Map<string, State>();

  constructor(
    private readonly spec: RateSpec,
    readonly termsOf: (subject: Subject) => Terms,
  ) {}

  applies(subject: Subject): boolean {
    return this.spec.limit[subject.plan] < Infinity && !this.termsOf(subject).isExempt;
  }

  status(subject: Subject, now: number): RuleStatus {
    const { numbers } = this.termsOf(subject);
    const left = (wait: number) => this.remaining(subject, now, wait, numbers);
    const [{ limit }, remaining] = [numbers, left(0)];
    return {
      limit,
      remaining,
      resetMs: remaining < limit ? shortestWait((wait) => left(wait) > remaining) : 0,
    };
  }

  refusal(
    subject: Subject,
    cost: number,
    now: number,
    numbers = this.termsOf(subject).numbers,
  ): Refusal | undefined {
    if (cost > numbers.limit) return { reason: 'cost', retryAfterMs: Infinity };
    const blockedFor = this.stateOf(subject).blockedUntil - now;
    const retryAfterMs = shortestWait(
      (wait) => wait >= blockedFor && this.remaining(subject, now, wait, numbers) >= cost,
    );
    return retryAfterMs > 0 ? { reason: blockedFor > 0 ? 'blocked' : 'limit', retryAfterMs } : undefined;
  }

  charge(subject: Subject, cost: number, now: number, numbers: Numbers): Receipt[] {
    return [this.stateOf(subject).meter.charge(BigInt(cost), now, numbers)];
  }

  /** Climbs the `blockFor` ladder if the rule's own limit refuses too, and gives the refusal that results. */
  punish(subject: Subject, cost: number, refusal: Refusal, now: number): Refusal {
    const { blockFor } = this.spec;
    if (!blockFor || refusal.reason !== 'limit') return refusal;
    const offence = this.refusal(subject, cost, now, this.termsOf(subject).numbers.own);
    if (!offence) return refusal;
    const state = this.stateOf(subject);
    if (now >= state.blockedUntil + DAY) state.offences = 0;
    const blockMs = Math.max(offence.retryAfterMs, blockFor[Math.min(state.offences++, blockFor.length - 1)]);
    state.blockedUntil = now + blockMs;
    return { reason: 'limit', retryAfterMs: Math.max(blockMs, refusal.retryAfterMs) };
  }

  block(subject: Subject, ms: number, now: number): void {
    const state = this.stateOf(subject);
    if (now >= state.blockedUntil + DAY) state.offences = 0;
    state.blockedUntil = now + ms;
  }

  reset(subject: Subject): void {
    this.states.delete(this.keyOf(subject));
  }

  private remaining(subject: Subject, now: number, wait: number, numbers: Numbers): number {
    const { meter, blockedUntil } = this.stateOf(subject);
    if (wait < blockedUntil - now) return 0;
    return Math.max(0, Number(BigInt(numbers.limit) - meter.used(now, wait, numbers)));
  }

  private keyOf(subject: Subject): string {
    return this.spec.shared ? '' : subject.key;
  }

  private stateOf(subject: Subject): State {
    const key = this.keyOf(subject);
    if (!this.states.has(key))
      this.states.set(key, { meter: createMeter(this.spec), blockedUntil: 0, offences: 0 });
    return this.states.get(key)!;
  }
}
