// What changes a circuit after the decision: the outcome of each call, and `block` and `reset`.
import { defineCommand, type RuleEvent } from '../../model/command';
import type { CircuitState, Outcome } from '../../model/decision';
import type { Charge, Ending, Hold } from '../../model/hold';
import type { CircuitCapability } from '../../model/rule';
import { MAX_TIMER_MS } from '../../values/duration';
import {
  type BreakerSettings,
  type Change,
  type Circuit,
  type CircuitStanding,
  moveTo,
  report,
} from './circuit-breaker';
import { CLOSED, HALF_OPEN, OPEN } from './constants';

/** The name of each phase, indexed by its stored number. */
const STATES: readonly CircuitState[] = ['closed', 'open', 'half-open'];

function eventOf(change: Change | 0): RuleEvent | undefined {
  if (!change || change[0] === change[1]) return undefined;
  return { name: 'circuit', change: { from: STATES[change[0]], to: STATES[change[1]] } };
}

/** A report that meets an outage is dropped, because by the end of that it would describe the past. */
const reportOutcome = defineCommand({
  name: 'report',
  delivery: 'write',
  run: report,
  effect: (change, { openFor }) => ({
    blockedMs: change && change[1] === OPEN ? openFor : 0,
    event: eventOf(change),
  }),
});

/** Takes a call back by reporting it as `ignored`, which is safe to repeat. */
const withdraw = defineCommand({ name: 'report', delivery: 'release', run: report });

/** The report that an allowed call owes to a breaker. */
export class OwedReport implements Hold {
  #slowCallTimer: NodeJS.Timeout | undefined;
  #reported = false;

  constructor(private readonly charge: Charge<BreakerSettings, number>) {
    const { slowCall } = charge.settings;
    if (slowCall !== undefined) this.#failAfter(slowCall + 1);
    const startedProbing = charge.receipt % 2 === 1;
    if (startedProbing) charge.emit(eventOf([OPEN, HALF_OPEN])!);
  }

  get isTiming(): boolean {
    return this.#slowCallTimer !== undefined;
  }

  stopTiming(): void {
    clearTimeout(this.#slowCallTimer);
    this.#slowCallTimer = undefined;
  }

  end({ outcome }: Ending): Promise<unknown> {
    return this.#report(outcome);
  }

  async #report(outcome: Outcome): Promise<unknown> {
    if (this.#reported) return;
    this.#reported = true;
    const startedAt = this.isTiming && this.charge.decidedAt;
    this.stopTiming();
    return this.charge.send(reportOutcome(this.charge.receipt, outcome, startedAt));
  }

  cancel(): Promise<unknown> {
    this.stopTiming();
    return this.charge.send(withdraw(this.charge.receipt, 'ignored', false));
  }

  #failAfter(delayMs: number): void {
    const fail = (): unknown =>
      delayMs > MAX_TIMER_MS ? this.#failAfter(delayMs - MAX_TIMER_MS) : this.#report('failure');
    this.#slowCallTimer = setTimeout(fail, Math.min(delayMs, MAX_TIMER_MS)).unref();
  }
}

export const circuit: CircuitCapability = {
  stateIn: ({ phase = CLOSED }: CircuitStanding) => STATES[phase],
  openMs: ({ openFor }: BreakerSettings) => openFor,
  reset: defineCommand({
    name: 'reset',
    delivery: 'write',
    run: (state: Circuit, _rule, now) => moveTo(state, CLOSED, now, 0),
    effect: (change: Change) => ({ event: eventOf(change) }),
  }),
  block: defineCommand({
    name: 'block',
    delivery: 'write',
    run: (state: Circuit, _rule, now, durationMs: number) => moveTo(state, OPEN, now, durationMs),
    effect: (change: Change, _rule, blockedMs) => ({ blockedMs, event: eventOf(change) }),
  }),
};
