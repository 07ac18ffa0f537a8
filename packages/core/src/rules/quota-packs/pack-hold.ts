import type { Charge, Ending } from '../../model/hold';
import { CommandSequence } from '../command-sequence';
import { type KeptLease, type Leased, LeaseKeeper } from '../leases';
import type { Tag } from './books/charges';
import { NO_DAY, OVERRULED } from './books/constants';
import { TimeZone } from './calendar/time-zones';
import { storeZone } from './ledger/account-commands';
import { type PackSettings, type Part, sumOf } from './ledger/ledger';
import { renew, revise, reviseAlone } from './ledger/quota-packs';
import type { Receipt } from './ledger/receipt';
import { takeLast } from './ledger/refunds';
import type { Crossing } from './ledger/thresholds';

/** Raises a ledger's events: for a change in what is billed, unless that is 0, and for the thresholds reached. */
export type Announce = (
  account: unknown,
  crossings: readonly Crossing[],
  change?: number,
  chargeId?: string,
) => void;

/**
 * What a call has taken from packs. If its end is seen that is a reservation, which renews itself until then, and
 * goes back if nothing was served and no cost was set.
 *
 * It has one command waiting however often it is adjusted. So the commands of calls that the store has charged never
 * outnumber those that the program held when an outage began. They need no cap, which could only drop a refund.
 */
export class PackHold extends CommandSequence<PackSettings, Receipt> {
  readonly #tag: Tag | undefined;
  readonly #chargeId: string | undefined;
  #cost: number;
  /** Whether the cost is no longer the one that the call came with. */
  #costIsSet = false;
  /** Set for as long as the charge is to stay a reservation. */
  #lease: Leased | undefined;
  #kept: KeptLease | undefined;
  #needsRenewal = false;
  /** What the store was last told, and its answer. */
  #sent: { readonly cost: number; readonly isReserved: boolean; readonly freesId: boolean };
  #leaseEnd = 0;
  #parts: Part[] = [];
  #day = NO_DAY;
  #share = 0;
  /** The final cost that has been announced. */
  #billed = 0;
  /** Units that an outage may have left uncharged. They are not charged again, and never refunded. */
  #unknown = 0;

  constructor(
    charge: Charge<PackSettings, Receipt>,
    private readonly announce: Announce,
  ) {
    super(charge);
    const { cost, receipt, settings, lifetime, sentAt, details } = charge;
    this.#tag = details as Tag | undefined;
    this.#chargeId = this.#tag?.[0] || undefined;
    this.#cost = cost;
    this.#sent = { cost, isReserved: settings.lease > 0, freesId: false };
    if (receipt) this.#accept(receipt);
    if (settings.lease === 0) return;
    this.#lease = { leaseMs: settings.lease, renew: () => this.#renew(), lose: () => this.#keepTrying() };
    this.#kept = LeaseKeeper.of(lifetime).keep(this.#lease, sentAt);
  }

  adjust(cost: number): Promise<void> {
    this.#setCost(cost);
    return this.catchUp();
  }

  end({ served }: Ending): Promise<void> {
    if (this.#lease && !served && !this.#costIsSet) this.#setCost(0);
    this.#kept?.remove();
    this.#lease = undefined;
    return this.catchUp();
  }

  cancel(): Promise<void> {
    this.#setCost(0);
    return this.end({ outcome: 'ignored', served: false });
  }

  protected get isBehind(): boolean {
    const { cost, isReserved, freesId } = this.#sent;
    if (this.#share === OVERRULED) return false;
    if (this.#cost !== cost || this.#freesId !== freesId) return true;
    return (cost > 0 || this.#chargeId !== undefined) && isReserved && (this.#needsRenewal || !this.#lease);
  }

  protected async step(): Promise<void> {
    const before = this.#sent;
    this.#sent = { cost: this.#cost, isReserved: this.#lease !== undefined, freesId: this.#freesId };
    const { cost, isReserved, freesId } = this.#sent;
    const hasOwnEntry = !before.isReserved && this.charge.settings.history !== undefined;
    const command = isReserved && cost === before.cost ? renew : hasOwnEntry ? reviseAlone : revise;
    const given = this.#tag;
    const tag: Tag | false = given ? [given[0], given[1], given[2], this.#day, this.#share, freesId] : false;
    this.#needsRenewal = false;
    this.#unknown = Math.max(0, this.#unknown - Math.max(0, before.cost - cost));
    const sent = await this.send(command(this.#leaseEnd, this.#parts, cost - this.#unknown, isReserved, tag));
    if (sent.status === 'done') return this.#accept(sent.result);
    if (sent.status === 'merged') this.#announce(0, []);
    // The command was merged, or may have run. Whatever is still reserved will lapse, and whatever is final must not be charged twice.
    if (before.isReserved) [this.#leaseEnd, this.#parts] = [0, []];
    if (isReserved) return;
    const known = sumOf(this.#parts);
    takeLast(this.#parts, known - cost);
    // Under an id the store knows what the call has been charged.
    this.#unknown = this.#chargeId === undefined ? Math.max(0, cost - known) : 0;
    this.#billed = cost - this.#unknown;
  }

  #setCost(cost: number): void {
    this.#cost = cost;
    this.#costIsSet = true;
  }

  /** A call that has failed, or was refunded, gives up its id. One that never cost anything keeps it. */
  get #freesId(): boolean {
    return this.#chargeId !== undefined && !this.#lease && this.#cost === 0 && this.#costIsSet;
  }

  #accept([leaseEnd, parts, day = NO_DAY, share = 0, crossings = [], staleZone]: Receipt): void {
    this.#leaseEnd = leaseEnd;
    this.#parts = parts || this.#parts;
    this.#day = day;
    this.#share = share;
    if (share === OVERRULED) return;
    this.#announce(leaseEnd === 0 ? sumOf(this.#parts) : 0, crossings);
    if (staleZone)
      void this.charge.send(storeZone(staleZone, TimeZone.named(staleZone).tableFrom(this.charge.decidedAt)));
  }

  #announce(billed: number, crossings: readonly Crossing[]): void {
    const change = billed - this.#billed;
    this.#billed = billed;
    if (change !== 0 || crossings.length > 0)
      this.announce(Object.values(this.charge.subject!)[0], crossings, change, this.#chargeId);
  }

  async #renew(): Promise<boolean> {
    this.#needsRenewal = true;
    await this.catchUp();
    return true;
  }

  /** The work goes on when a lease lapses, since its cost is then simply taken again. */
  #keepTrying(): void {
    if (this.charge.lifetime.ended) return;
    this.#kept = LeaseKeeper.of(this.charge.lifetime).keep(this.#lease!);
    void this.#renew();
  }
}
