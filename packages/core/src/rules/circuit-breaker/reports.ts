// What changes a circuit after the decision: the outcome of each call, and `block` and `reset`.
import { defineCommand, type RuleEvent } from '../../model/command';
import type { CircuitState, Outcome } from '../../model/decision';
import type { Charge, Ending, Hold, Holder } from '../../model/hold';
import type { CircuitCapability } from '../../model/rule';
import {
  type BreakerSettings,
  type Change,
  type Circuit,
  type CircuitStanding,
  moveTo,
  report,
} from './circuit-breaker';
import { CLOSED, HALF_OPEN, OPEN } from './constants';
import { Countdown } from './countdown';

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
  #untilSlow: Countdown | undefined;
  #hasWaited = false;
  #reported = false;

  constructor(
    private readonly charge: Charge<BreakerSettings, number>,
    private readonly holder: Holder | undefined,
  ) {
    const { slowCall } = charge.settings;
    if (slowCall !== undefined) this.#untilSlow = new Countdown(slowCall + 1, () => this.#outlasted());
    const startedProbing = charge.receipt % 2 === 1;
    if (startedProbing) charge.emit(eventOf([OPEN, HALF_OPEN])!);
  }

  get isTiming(): boolean {
    return this.#untilSlow !== undefined;
  }

  stopTiming(): void {
    this.#untilSlow?.stop();
    this.#untilSlow = undefined;
  }

  excuse(waiting: Promise<unknown>): void {
    this.#hasWaited = true;
    this.#untilSlow?.pauseFor(waiting);
  }

  end({ outcome }: Ending): Promise<unknown> {
    return this.#report(outcome);
  }

  async #report(outcome: Outcome): Promise<unknown> {
    if (this.#reported) return;
    this.#reported = true;
    // The store's clock has run on through any wait, so then the countdown alone judges.
    const startedAt = this.isTiming && !this.#hasWaited && this.charge.decidedAt;
    this.stopTiming();
    return this.charge.send(reportOutcome(this.charge.receipt, outcome, startedAt));
  }

  cancel(): Promise<unknown> {
    this.stopTiming();
    return this.charge.send(withdraw(this.charge.receipt, 'ignored', false));
  }

  /** Work that was interrupted may have stopped long ago. To fail it would let a client open the circuit by leaving. */
  #outlasted(): void {
    if (this.holder?.isInterrupted) this.stopTiming();
    else void this.#report('failure');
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
