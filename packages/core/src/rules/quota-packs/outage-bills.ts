// Bills the calls that pass while Redis is away because they cost 0, and that are then adjusted.
import { show } from '../../errors';
import type { Charge, Ending, Hold } from '../../model/hold';
import { warn } from '../../warn';
import type { Tag } from './books/charges';
import type { PackSettings } from './ledger/ledger';
import { outlastOutage } from './ledger/quota-packs';
import type { Receipt } from './ledger/receipt';
import { type Announce, PackHold } from './pack-hold';

/** A ledger keeps this many sums waiting, and as many calls with a charge id. Each takes about 4.5 KB. */
const MAX_WAITING = 10_000;

type PackCharge = Charge<PackSettings, Receipt>;

function chargeIdOf({ details }: PackCharge): string | undefined {
  return (details as Tag | undefined)?.[0] || undefined;
}

/** One final charge for any number of calls. Like any hold, it has one command waiting however often it changes. */
class Bill extends PackHold {
  #total = 0;
  #isNew = true;

  constructor(
    charge: PackCharge,
    announce: Announce,
    private readonly caughtUp: () => void,
  ) {
    super({ ...charge, settings: { ...charge.settings, lease: 0 } }, announce);
  }

  add(units: number): Promise<void> {
    return this.adjust((this.#total += units));
  }

  /** Has the store record the charge id, though nothing is billed. */
  record(): Promise<void> {
    return this.catchUp();
  }

  protected override get isBehind(): boolean {
    return this.#isNew || super.isBehind;
  }

  protected override async step(): Promise<void> {
    // A waiting command cannot change, and a charge that is refunded meanwhile would keep its id from the call's retry.
    // So the cost is read only once the outage is over.
    if (this.#isNew) await this.send(outlastOutage);
    this.#isNew = false;
    await super.step();
    if (!this.isBehind) this.caughtUp();
  }
}

/** A call's part in a bill. It reserves nothing, so a call whose end is seen goes on the bill only then. */
class OutageHold implements Hold {
  #isUnderWay: boolean;
  /** Undefined for as long as it is the 0 that the call came with. */
  #cost: number | undefined;
  #bill: Bill | undefined;
  #billed = 0;

  constructor(
    private readonly charge: PackCharge,
    private readonly bills: OutageBills,
  ) {
    this.#isUnderWay = charge.settings.lease > 0;
    void this.#update();
  }

  adjust(cost: number): Promise<void> {
    this.#cost = cost;
    return this.#update();
  }

  async end({ served }: Ending): Promise<void> {
    if (!this.#isUnderWay) return;
    this.#isUnderWay = false;
    if (!served) this.#cost ??= 0;
    await this.#update();
  }

  cancel(): Promise<void> {
    this.#isUnderWay = false;
    return this.adjust(0);
  }

  async #update(): Promise<void> {
    const { charge, bills } = this;
    const cost = this.#cost;
    if (this.#isUnderWay) return;
    // A call that never cost anything keeps its id, by which the ledger's `adjust` may yet bill it.
    if (cost || (cost === undefined && chargeIdOf(charge))) this.#bill ??= bills.billFor(charge);
    if (!this.#bill) return cost ? warnOfLoss(charge, cost) : undefined;
    if (cost === undefined) return this.#bill.record();
    const change = cost - this.#billed;
    this.#billed = cost;
    return this.#bill.add(change);
  }
}

function warnOfLoss(charge: PackCharge, cost: number): void {
  const chargeId = chargeIdOf(charge);
  const call = `${cost} units to {${charge.subjectKey}}${chargeId ? `, with the id ${JSON.stringify(chargeId)},` : ''}`;
  warn(`Too many charges wait for Redis, so one of ${call} under ${show(charge.ruleName)} is lost.`, {
    code: 'HEADGATE_USAGE_LOST',
  });
}

/** The bills of one ledger that the store does not have in full yet. */
export class OutageBills {
  /** By account and labels. */
  readonly #sums = new Map<unknown, Bill>();
  /** A call with an id has a bill of its own, since only the store can tell whether it is a duplicate. */
  readonly #named = new Map<unknown, Bill>();

  constructor(private readonly announce: Announce) {}

  holdFor(charge: PackCharge): Hold {
    return new OutageHold(charge, this);
  }

  /** Undefined if there is no room for another. A new one must be added to or recorded at once. */
  billFor(charge: PackCharge): Bill | undefined {
    const [waiting, key] = chargeIdOf(charge)
      ? [this.#named, charge]
      : [this.#sums, JSON.stringify([charge.subjectKey, charge.details])];
    let bill = waiting.get(key);
    if (bill || waiting.size >= MAX_WAITING) return bill;
    bill = new Bill(charge, this.announce, () => waiting.get(key) === bill && waiting.delete(key));
    waiting.set(key, bill);
    return bill;
  }
}
