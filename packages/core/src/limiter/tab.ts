import type { Origin, Step } from '../stores/step';

interface Charge {
  amount: number;
  readonly receipt: unknown;
  readonly decidedAt: number;
}

/** What one call owes under one rate rule or ledger. It brings the store to the latest cost, a command at a time. */
export class Tab {
  /** Oldest first. A refund takes from the newest. */
  readonly #charges: Charge[] = [];
  #charged: number;
  #cost: number;
  /** `delayed` while a command waits for an outage to end. */
  #state: 'idle' | 'busy' | 'delayed' = 'idle';
  readonly #callers: (() => void)[] = [];

  constructor(
    private readonly step: Step,
    private readonly origin: Origin,
  ) {
    this.#charged = this.#cost = step.cost;
    if (step.cost > 0)
      this.#charges.push({ amount: step.cost, receipt: step.receipt, decidedAt: origin.decidedAt });
  }

  /** Resolves when the store has the cost, or an outage has put that off. */
  setCost(cost: number): Promise<void> {
    this.#cost = cost;
    return new Promise((resolve) => {
      if (this.#state === 'delayed') return resolve();
      this.#callers.push(resolve);
      if (this.#state === 'idle') this.#next();
    });
  }

  #next(): void {
    const difference = this.#cost - this.#charged;
    if (difference === 0) this.#release('idle');
    else if (difference > 0) this.#charge(difference);
    else this.#refund(-difference);
  }

  #charge(amount: number): void {
    this.#charged += amount;
    this.#submit('charge', [amount], (result) => {
      const [receipt, decidedAt] = (result as [unknown, number] | undefined) ?? [undefined, 0];
      this.#charges.push({ amount, receipt, decidedAt });
    });
  }

  #refund(wanted: number): void {
    const charge = this.#charges.at(-1)!;
    const from = charge.amount;
    charge.amount = Math.max(0, from - wanted);
    this.#charged -= from - charge.amount;
    if (charge.amount === 0) this.#charges.pop();
    // A charge that was given up in an outage has no receipt.
    if (charge.receipt === undefined) this.#next();
    else this.#submit('refund', [charge.receipt, charge.decidedAt, from, charge.amount]);
  }

  #submit(verb: string, args: unknown[], record?: (result: unknown) => void): void {
    this.#state = 'busy';
    this.origin.store.submit({
      step: this.step,
      verb,
      args,
      delivery: 'once',
      failed: () => this.#release('delayed'),
      done: (result) => {
        record?.(result);
        this.#next();
      },
    });
  }

  #release(state: 'idle' | 'delayed'): void {
    this.#state = state;
    for (const resolve of this.#callers.splice(0)) resolve();
  }
}
