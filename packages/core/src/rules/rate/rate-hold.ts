import type { Command } from '../../model/command';
import type { Charge, DeferredReceipt } from '../../model/hold';
import type { RateCommands } from '../../model/rule';
import { CommandSequence } from '../command-sequence';

export type RateReceipt = number | DeferredReceipt;

/** One of the charges that make up a call's cost. `stored` is undefined if an outage lost the charge. */
type Part = { amount: number; readonly stored: [receipt: RateReceipt, decidedAt: number] | undefined };

/** What a call owes under a rate rule. */
export class RateHold extends CommandSequence<object, RateReceipt> {
  /** Oldest first. A refund takes from the newest. */
  readonly #parts: Part[];
  #cost: number;
  #owedPardon: Command | undefined;

  constructor(
    charge: Charge<object, RateReceipt>,
    private readonly commands: RateCommands,
    /** Lifts a block that this charge may have led to. Only a rule with `blockFor` has it. */
    private readonly pardon: Command | undefined,
  ) {
    super(charge);
    this.#cost = charge.cost;
    this.#parts =
      charge.cost > 0 ? [{ amount: charge.cost, stored: [charge.receipt, charge.decidedAt] }] : [];
  }

  adjust(cost: number): Promise<void> {
    this.#cost = cost;
    return this.catchUp();
  }

  /** The charge stays. It resolves once an adjustment that nobody awaited has been stored. */
  end(): Promise<void> {
    return this.catchUp();
  }

  /** The pardon follows the refund, so that the charge cannot lead to another block in between. */
  cancel(): Promise<void> {
    if (this.#cost > 0) this.#owedPardon = this.pardon;
    return this.adjust(0);
  }

  protected get isBehind(): boolean {
    return this.#difference !== 0 || this.#owedPardon !== undefined;
  }

  protected async step(): Promise<void> {
    const difference = this.#difference;
    if (difference === 0) {
      await this.send(this.#owedPardon!);
      this.#owedPardon = undefined;
      return;
    }
    if (difference > 0) {
      const sent = await this.send(this.commands.charge(difference));
      this.#parts.push({ amount: difference, stored: sent.status === 'done' ? sent.result : undefined });
      return;
    }
    const part = this.#parts.at(-1)!;
    const from = part.amount;
    part.amount = Math.max(0, from + difference);
    if (part.amount === 0) this.#parts.pop();
    if (!part.stored) return;
    const [receipt, decidedAt] = part.stored;
    if (typeof receipt === 'number')
      await this.send(this.commands.refund(receipt, decidedAt, from, part.amount));
    else await this.follow(receipt.refund(from - part.amount));
  }

  get #difference(): number {
    return this.#parts.reduce((left, { amount }) => left - amount, this.#cost);
  }
}
