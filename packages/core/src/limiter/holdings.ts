import type { BreakerSettings, Change } from '../rules/circuit-breaker/circuit-breaker';
import type { Step } from '../stores/step';
import { MAX_TIMER_MS } from '../values/duration';
import type { Outcome } from './decision';
import { type Holder, type Lease, LeaseKeeper } from './leases';

/** Whom a call's holdings tell about their effects. */
export interface HoldingsListener {
  circuitChanged(step: Step, change: Change): void;
}

/** What an allowed call holds until it is settled: its permits, and the reports that it owes to breakers. */
export class Holdings {
  readonly leases: Lease[] = [];
  /** The breakers not yet told, each with its `slowCall` timer while that runs. */
  #owed: Map<Step, NodeJS.Timeout | undefined> | undefined;

  /** `holder` is told of a lost permit. A shadow limiter has none: it must not disturb the work that it watches. */
  constructor(
    steps: readonly Step[],
    private readonly listener: HoldingsListener,
    holder: Holder | undefined,
  ) {
    for (const step of steps) {
      if (!step.tookCost) continue;
      if (step.rule.kind === 'permits')
        this.leases.push(LeaseKeeper.of(step.origin!.store).keep(step, holder));
      if (step.rule.kind === 'breaker') (this.#owed ??= new Map()).set(step, this.#startSlowCallTimer(step));
    }
  }

  get hasSlowCallTimer(): boolean {
    return [...(this.#owed?.values() ?? [])].some(Boolean);
  }

  stopSlowCallTimers(): void {
    this.#owed?.forEach((timer, step, owed) => {
      clearTimeout(timer);
      owed.set(step, undefined);
    });
  }

  /** Call once. An outage does not reject it. */
  settle(outcome: Outcome): Promise<unknown> {
    const pending = this.leases.map((lease) => {
      const store = lease.step.origin!.store;
      LeaseKeeper.of(store).drop(lease);
      return store.undo(lease.step);
    });
    for (const step of this.#owed?.keys() ?? []) pending.push(this.#report(step, outcome));
    return pending.length === 1 ? pending[0] : Promise.all(pending);
  }

  #startSlowCallTimer(step: Step): NodeJS.Timeout | undefined {
    const { slowCall } = step.rule.settings as BreakerSettings;
    if (slowCall === undefined) return undefined;
    const wait = (leftMs: number): NodeJS.Timeout =>
      setTimeout(
        () =>
          leftMs > MAX_TIMER_MS
            ? this.#owed?.set(step, wait(leftMs - MAX_TIMER_MS))
            : this.#report(step, 'failure'),
        Math.min(leftMs, MAX_TIMER_MS),
      ).unref();
    return wait(slowCall + 1);
  }

  /** A report that meets an outage is dropped: by its end it would describe the past. */
  async #report(step: Step, outcome: Outcome): Promise<void> {
    const timer = this.#owed?.get(step);
    clearTimeout(timer);
    this.#owed?.delete(step);
    const args = [step.receipt, outcome, timer ? step.origin!.decidedAt : false];
    const change = await step.origin!.store.run(step, 'report', args).catch(() => undefined);
    if (change) this.listener.circuitChanged(step, change as Change);
  }
}
