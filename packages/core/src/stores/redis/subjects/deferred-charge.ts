import type { Target } from '../../../model/applied-rule';
import { finish, type Finished, type Sent } from '../../../model/command';
import type { DeferredReceipt, StoredCharge } from '../../../model/hold';

const DONE: Finished<undefined> = { status: 'done', result: undefined };

/**
 * Units that this process has allowed under a rate rule, from an allotment or in an outage, and that Redis records later
 * in one charge. It is the receipt of each of those calls.
 */
export class DeferredCharge implements DeferredReceipt {
  /** Until it is recorded, whoever allows a call adds to this. */
  units = 0;
  #target: Target | undefined;
  #recording: Promise<Sent<StoredCharge | 0>> | undefined;
  /** The result of that, once it is known. It is 0 if there is nothing to refund. */
  #stored: StoredCharge | 0 | undefined;

  /** Takes the command that charges its units. */
  record(target: Target, sending: Promise<Sent<StoredCharge | 0>>): void {
    const keep = (sent: Sent<StoredCharge | 0>): Sent<StoredCharge | 0> => {
      if (sent.status === 'postponed')
        return { ...sent, finished: sent.finished.then(keep) as typeof sent.finished };
      this.#stored = sent.status === 'done' ? sent.result : 0;
      return sent;
    };
    this.#target = target;
    this.#recording = sending.then(keep);
  }

  async refund(amount: number): Promise<Sent<unknown>> {
    const target = this.#target!;
    if (this.#recording && this.#stored === undefined) {
      const sent = await this.#recording;
      if (sent.status === 'postponed')
        return { ...sent, finished: sent.finished.then(() => finish(this.refund(amount))) };
    }
    const refunded = Math.min(amount, this.units);
    this.units -= refunded;
    if (!this.#stored || refunded === 0) return DONE;
    return target.rule.owner.store.send(
      target,
      target.rule.definition.rate!.refund(...this.#stored, refunded, 0),
    );
  }
}
