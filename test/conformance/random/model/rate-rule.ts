import type { RuleStatus } from '@headgate/core';
import { DAY } from '../../../support/clock';
import type { RateSpec, Subject } from '../scenario';
import { createMeter, type Meter } from './meters';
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

  constructor(private readonly spec: RateSpec) {}

  applies(subject: Subject): boolean {
    return this.spec.limit[subject.plan] < Infinity;
  }

  status(subject: Subject, now: number): RuleStatus {
    const limit = this.spec.limit[subject.plan];
    const remaining = this.remaining(subject, now, 0);
    const resetMs =
      remaining < limit ? shortestWait((wait) => this.remaining(subject, now, wait) > remaining) : 0;
    return { limit, remaining, resetMs };
  }

  refusal(subject: Subject, cost: number, now: number): Refusal | undefined {
    if (cost > this.spec.limit[subject.plan]) return { reason: 'cost', retryAfterMs: Infinity };
    const blockedFor = this.stateOf(subject).blockedUntil - now;
    const retryAfterMs = shortestWait(
      (wait) => wait >= blockedFor && this.remaining(subject, now, wait) >= cost,
    );
    return retryAfterMs > 0 ? { reason: blockedFor > 0 ? 'blocked' : 'limit', retryAfterMs } : undefined;
  }

  charge(subject: Subject, cost: number, now: number): Receipt[] {
    return [this.stateOf(subject).meter.charge(BigInt(cost), now)];
  }

  /** Climbs the `blockFor` ladder, and gives the refusal that results. */
  punish(subject: Subject, refusal: Refusal, now: number): Refusal {
    const { blockFor } = this.spec;
    if (!blockFor || refusal.reason !== 'limit') return refusal;
    const state = this.stateOf(subject);
    if (now >= state.blockedUntil + DAY) state.offences = 0;
    const retryAfterMs = Math.max(
      refusal.retryAfterMs,
      blockFor[Math.min(state.offences++, blockFor.length - 1)],
    );
    state.blockedUntil = now + retryAfterMs;
    return { reason: 'limit', retryAfterMs };
  }

  block(subject: Subject, ms: number, now: number): void {
    const state = this.stateOf(subject);
    if (now >= state.blockedUntil + DAY) state.offences = 0;
    state.blockedUntil = now + ms;
  }

  reset(subject: Subject): void {
    this.states.delete(this.keyOf(subject));
  }

  private remaining(subject: Subject, now: number, wait: number): number {
    const { meter, blockedUntil } = this.stateOf(subject);
    if (wait < blockedUntil - now) return 0;
    return Math.max(0, Number(BigInt(this.spec.limit[subject.plan]) - meter.used(now, wait)));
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
