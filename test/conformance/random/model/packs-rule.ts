import type { RuleStatus } from '@headgate/core';
import type { Pack, PacksSpec, Subject } from '../scenario';
import { Calendar } from './calendar';
import type { ModelRule, Receipt, Refusal } from './rule';

interface Held extends Pack {
  spends: { periodEnd: number; amount: bigint }[];
}

interface Account {
  packs: Held[];
  ids: Set<string>;
}

const compare = <T>(a: T, b: T) => Number(a > b) - Number(a < b);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const expiry = (pack: Pack) => pack.expiresAt ?? Infinity;

/** A ledger that keeps every spend, and never prunes or resets anything. */
export class PacksRule implements ModelRule {
  private readonly accounts = new Map<string, Account>();
  private readonly calendar: Calendar;

  constructor(private readonly spec: PacksSpec) {
    this.calendar = new Calendar(spec.timeZone);
  }

  applies(): boolean {
    return true;
  }

  status({ key }: Pick<Subject, 'key'>, now: number): RuleStatus {
    const remaining = this.remaining(key, now);
    const rise = this.turningPoints(key, now).find(
      (time) => this.remaining(key, time) > this.remaining(key, time - 1),
    );
    return {
      limit: sum(this.live(key, now).map((pack) => pack.limit)),
      remaining,
      resetMs: (rise ?? now) - now,
    };
  }

  refusal({ key }: Subject, cost: number, now: number): Refusal | undefined {
    if (cost <= this.remaining(key, now)) return undefined;
    const enough = this.turningPoints(key, now).find((time) => this.remaining(key, time) >= cost);
    return { reason: 'quota', retryAfterMs: (enough ?? Infinity) - now };
  }

  charge({ key }: Subject, cost: number, now: number): Receipt[] {
    const receipts = this.live(key, now).map((pack): Receipt => {
      const amount = BigInt(Math.min(cost, pack.limit - this.used(pack, now)));
      const spend = { periodEnd: this.calendar.end(pack.per, now), amount };
      pack.spends.push(spend);
      cost -= Number(amount);
      return { amount, refund: (part) => void (spend.amount -= part) };
    });
    const uncovered = { amount: BigInt(cost), refund: () => undefined };
    return [...receipts, uncovered];
  }

  grant(key: string, pack: Pack, now: number): boolean {
    const { packs, ids } = this.account(key);
    if (ids.has(pack.id)) return false;
    ids.add(pack.id);
    const periodEnd = this.calendar.end(pack.per, now);
    packs.push({ ...pack, spends: [{ periodEnd, amount: BigInt(pack.used ?? 0) }] });
    return true;
  }

  revoke(key: string, id: string, now: number): boolean {
    const account = this.account(key);
    const pack = account.packs.find((held) => held.id === id);
    account.ids.add(id);
    account.packs = account.packs.filter((held) => held !== pack);
    return pack !== undefined && now < expiry(pack);
  }

  balance(key: string, now: number) {
    const packs = this.live(key, now).map((pack) => {
      const { id, limit, per, startsAt, expiresAt } = pack;
      const used = this.used(pack, now);
      return { id, limit, per, used, remaining: limit - used, startsAt, expiresAt };
    });
    return { ...this.status({ key }, now), packs };
  }

  /** The packs live at `time`, in spending order. */
  private live(key: string, time: number): Held[] {
    const loss = (pack: Pack) => Math.min(expiry(pack), this.calendar.end(pack.per, time));
    return this.account(key)
      .packs.filter((pack) => (pack.startsAt ?? 0) <= time && time < expiry(pack))
      .sort((a, b) => compare(loss(a), loss(b)) || compare(expiry(a), expiry(b)) || compare(a.id, b.id));
  }

  private used(pack: Held, time: number): number {
    const periodEnd = this.calendar.end(pack.per, time);
    return sum(
      pack.spends.filter((spend) => spend.periodEnd === periodEnd).map((spend) => Number(spend.amount)),
    );
  }

  private remaining(key: string, time: number): number {
    return sum(this.live(key, time).map((pack) => pack.limit - this.used(pack, time)));
  }

  /** Every later time at which the balance could rise, in order. */
  private turningPoints(key: string, now: number): number[] {
    return this.account(key)
      .packs.flatMap((pack) => [pack.startsAt ?? 0, this.calendar.end(pack.per, now)])
      .filter((time) => now < time && time < Infinity)
      .sort(compare);
  }

  private account(key: string): Account {
    if (!this.accounts.has(key)) {
      const { free } = this.spec;
      this.accounts.set(key, { packs: free ? [{ id: 'free', ...free, spends: [] }] : [], ids: new Set() });
    }
    return this.accounts.get(key)!;
  }
}
