import { StoreError } from '../../errors';
import type { Backend } from '../backend';
import type { Origin, Step } from '../step';

/** Waits from here on are not exact, and read as Infinity. */
const ENDLESS_WAIT = 2 ** 53;

/** How long after its deadline Redis keeps the reply to a call that must run only once. */
export const REPLY_GRACE_MS = 5000;

/** Reads the results of one script call in order, as driver.lua describes them. */
export class Reply {
  readonly serverNow: number;
  /** How many of the operations ran: none if the call was late. */
  readonly count: number;
  readonly #origin: Origin;
  readonly #failures: readonly unknown[] | 0;
  #at = 4;

  constructor(
    private readonly values: readonly unknown[],
    store: Backend,
    sentAt: number,
  ) {
    this.serverNow = values[0] as number;
    this.#origin = { store, decidedAt: values[1] as number, sentAt };
    this.count = values[2] as number;
    this.#failures = values[3] as unknown[] | 0;
  }

  /** Why the operation at `index` failed, if it did. */
  failure(index: number): StoreError | undefined {
    if (this.#failures === 0) return undefined;
    const at = this.#failures.indexOf(index);
    return at < 0 ? undefined : new StoreError(`Redis failed on one of the keys: ${this.#failures[at + 1]}`);
  }

  nextResult(): unknown {
    return this.values[this.#at++];
  }

  skipSteps(count: number): void {
    this.#at += 3 * count;
  }

  fillStep(step: Step): void {
    const remaining = this.values[this.#at++] as number | number[];
    const resetMs = this.values[this.#at++] as number;
    const receipt = this.values[this.#at++];
    if (typeof remaining === 'number') step.remaining = remaining;
    else [step.remaining, step.detail, step.block, step.blockMs] = remaining;
    step.resetMs = resetMs < ENDLESS_WAIT ? resetMs : Infinity;
    if (typeof receipt === 'number' && receipt < 0)
      step.waitMs = -receipt < ENDLESS_WAIT ? -receipt : Infinity;
    else step.receipt = receipt;
    step.origin = this.#origin;
  }
}
