import type { Charge, Ending } from '../../model/hold';
import { CommandSequence } from '../command-sequence';
import { type Leased, LeaseKeeper } from '../leases';
import { TimeZone } from './calendar/time-zones';
import { storeZone } from './ledger/account-commands';
import type { PackSettings, Part } from './ledger/ledger';
import { type Receipt, renew, revise } from './ledger/quota-packs';
import { takeLast } from './ledger/refunds';
import type { Crossing } from './ledger/thresholds';

/** Raises the `threshold` events of an account. */
export type Announce = (account: unknown, crossings: readonly Crossing[]) => void;

/**
 * What a call has taken from packs. If its end is seen that is a reservation, which renews itself until then, and
 * goes back if nothing was served and no cost was set.
 */
export class PackHold extends CommandSequence<PackSettings, Receipt> {
  #cost: number;
  #costIsSet = false;
  /** Set for as long as the charge is to stay a reservation. */
  #lease: Leased | undefined;
  #needsRenewal = false;
  /** What the store was last told, and its answer. */
  #sent: { readonly cost: number; readonly isReserved: boolean };
  #leaseEnd = 0;
  #parts: Part[] = [];
  /** Units that an outage may have left uncharged. They are not charged again, and never refunded. */
  #unknown = 0;

  constructor(
    charge: Charge<PackSettings, Receipt>,
    private readonly announce: Announce,
  ) {
    super(charge);
    const { cost, receipt, settings, lifetime, sentAt } = charge;
    this.#cost = cost;
    this.#sent = { cost, isReserved: settings.lease > 0 };
    if (cost > 0) this.#accept(receipt);
    if (settings.lease === 0) return;
    this.#lease = { leaseMs: settings.lease, renew: () => this.#renew(), lose: () => this.#keepTrying() };
    LeaseKeeper.of(lifetime).keep(this.#lease, sentAt);
  }

  adjust(cost: number): Promise<void> {
    this.#cost = cost;
    this.#costIsSet = true;
    return this.catchUp();
  }

  end({ served }: Ending): Promise<void> {
    if (this.#lease && !served && !this.#costIsSet) this.#cost = 0;
    if (this.#lease) LeaseKeeper.of(this.charge.lifetime).drop(this.#lease);
    this.#lease = undefined;
    return this.catchUp();
  }

  cancel(): Promise<void> {
    this.#cost = 0;
    return this.end({ outcome: 'ignored', served: false });
  }

  protected get isBehind(): boolean {
    const { cost, isReserved } = this.#sent;
    return this.#cost !== cost || (cost > 0 && isReserved && (this.#needsRenewal || !this.#lease));
  }

  protected async step(): Promise<void> {
    const before = this.#sent;
    const { cost, isReserved } = (this.#sent = { cost: this.#cost, isReserved: this.#lease !== undefined });
    const command = isReserved && cost === before.cost ? renew : revise;
    this.#needsRenewal = false;
    this.#unknown = Math.max(0, this.#unknown - Math.max(0, before.cost - cost));
    const sent = await this.send(command(this.#leaseEnd, this.#parts, cost - this.#unknown, isReserved));
    if (sent.status === 'done') return this.#accept(sent.result);
    // The command was merged, or may have run. Whatever is still reserved will lapse, and whatever is final must not be charged twice.
    if (before.isReserved) [this.#leaseEnd, this.#parts] = [0, []];
    if (isReserved) return;
    const known = this.#parts.reduce((sum, [, amount]) => sum + amount, 0);
    takeLast(this.#parts, known - cost);
    this.#unknown = Math.max(0, cost - known);
  }

  #accept([leaseEnd, parts = this.#parts, crossings, staleZone]: Receipt): void {
    const { subject, decidedAt } = this.charge;
    this.#leaseEnd = leaseEnd;
    this.#parts = parts;
    if (crossings?.length) this.announce(Object.values(subject!)[0], crossings);
    if (staleZone)
      void this.charge.send(storeZone(staleZone, TimeZone.named(staleZone).tableFrom(decidedAt)));
  }

  async #renew(): Promise<boolean> {
    this.#needsRenewal = true;
    await this.catchUp();
    return true;
  }

  /** The work goes on when a lease lapses, since its cost is then simply taken again. */
  #keepTrying(): void {
    if (this.charge.lifetime.ended) return;
    LeaseKeeper.of(this.charge.lifetime).keep(this.#lease!);
    void this.#renew();
  }
}
