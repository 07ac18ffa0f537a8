import { ConfigError } from '@headgate/core';
import type { Pack, PacksSpec } from '../scenario';
import { Calendar } from './calendar';

interface Held extends Pack {
  calendar: Calendar;
}

/** Units taken from a pack, which count until `periodEnd`. Without a pack they went into the debt. */
interface Spend {
  pack?: Held;
  periodEnd: number;
  amount: number;
}

/** It is a reservation for as long as it has a `leaseEnd`. */
export interface Call {
  spends: Spend[];
  leaseEnd: number | undefined;
}

const MINUTE = 60_000;
const compare = <T>(a: T, b: T) => Number(a > b) - Number(a < b);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const total = (spends: Spend[]) => sum(spends.map(({ amount }) => amount));
const expiry = (pack: Pack) => pack.expiresAt ?? Infinity;

export class Account {
  private packs: Held[] = [];
  private readonly ids = new Set<string>();
  private readonly spends: Spend[] = [];
  private readonly calls = new Set<Call>();
  private owed = 0;
  /** The spends that have paid debt, oldest first. */
  private readonly repayments: Spend[] = [];
  private readonly announced = new Set<string>();
  private seenAt = 0;

  constructor(
    private readonly spec: PacksSpec,
    private readonly announce: (id: string, threshold: number) => void,
  ) {
    if (spec.free)
      this.packs.push({ id: 'free', ...spec.free, calendar: new Calendar(spec.free.per, spec.timeZone) });
  }

  catchUp(now: number): void {
    for (const call of this.calls) {
      if (call.leaseEnd === undefined || call.leaseEnd > now) continue;
      this.refund(call.spends, Infinity);
      call.leaseEnd = undefined;
    }
    // Every period that has come and gone since the last look pays what it can.
    for (const pack of this.packs) {
      for (let time = Math.max(this.seenAt, pack.startsAt ?? 0); this.owed > 0 && time < expiry(pack);) {
        const periodEnd = Math.min(pack.calendar.end(time), expiry(pack));
        if (periodEnd > now) break;
        const amount = Math.min(this.owed, pack.limit - this.used(pack, time));
        this.repayments.push({ pack, periodEnd, amount });
        this.owed -= amount;
        time = periodEnd;
      }
    }
    if (this.owed > 0) this.owed = this.spend(this.owed, this.repayments, now);
    this.seenAt = now;
  }

  setCost(call: Call, cost: number, leaseEnd: number | undefined, now: number): void {
    const extra = cost - total(call.spends);
    if (extra < 0) this.refund(call.spends, -extra);
    const uncovered = extra > 0 ? this.spend(extra, call.spends, now) : 0;
    call.spends.push({ periodEnd: Infinity, amount: uncovered });
    this.owed += uncovered;
    this.calls.add(Object.assign(call, { leaseEnd }));
    this.catchUp(now);
    if (leaseEnd === undefined) this.announceThresholds(now);
  }

  grant(given: Pack, now: number): boolean {
    if (this.ids.has(given.id)) return false;
    const startsAt = given.startsAt ?? 0;
    const old = this.packs.find((pack) => pack.id === given.replaces && now < expiry(pack));
    if (
      given.replaces &&
      (!old || expiry(given) <= now || startsAt > Math.max(now + MINUTE, old.startsAt ?? 0))
    )
      throw new ConfigError();
    const pack = { ...given, calendar: this.calendarOf(given, old) };
    const periodEnd = pack.calendar.end(old ? Math.max(now, Math.min(startsAt, now + MINUTE)) : now);
    for (const spend of this.spends)
      if (old && spend.pack === old && spend.periodEnd > now) Object.assign(spend, { pack, periodEnd });
    this.ids.add(pack.id);
    this.packs = [...this.packs.filter((other) => other !== old), pack];
    this.spends.push({ pack, periodEnd, amount: given.used ?? 0 });
    this.newlyReached(pack, periodEnd, given.used ?? 0);
    this.catchUp(now);
    this.announceThresholds(now);
    return true;
  }

  revoke(id: string, now: number): boolean {
    const pack = this.packs.find((held) => held.id === id);
    this.ids.add(id);
    this.packs = this.packs.filter((held) => held !== pack);
    return pack !== undefined && now < expiry(pack);
  }

  balance(now: number) {
    const listed = (pack: Held, time: number) => {
      const { id, limit, per, startsAt, expiresAt, priority = 0 } = pack;
      const [used, periodEnd] = [this.used(pack, time), pack.calendar.end(time)];
      const resetsAt = periodEnd < expiry(pack) ? periodEnd : undefined;
      return { id, limit, per, used, remaining: limit - used, priority, resetsAt, startsAt, expiresAt };
    };
    const packs = this.live(now).map((pack) => listed(pack, now));
    const upcoming = this.packs
      .filter(({ startsAt = 0 }) => startsAt > now)
      .sort((a, b) => compare(a.startsAt, b.startsAt) || compare(expiry(a), expiry(b)) || compare(a.id, b.id))
      .map((pack) => listed(pack, pack.startsAt!));
    return { ...this.status(now), owed: this.owed, packs, upcoming };
  }

  status(now: number) {
    const rise = this.turningPoints(now).find((time) => this.remaining(time) > this.remaining(time - 1));
    const limit = sum(this.live(now).map((pack) => pack.limit));
    return { limit, remaining: this.remaining(now), resetMs: (rise ?? now) - now };
  }

  waitFor(cost: number, now: number): number {
    if (cost <= this.remaining(now)) return 0;
    if (this.owed > 0) return this.status(now).resetMs || Infinity;
    return (this.turningPoints(now).find((time) => this.remaining(time) >= cost) ?? Infinity) - now;
  }

  private keepsSchedule(pack: Pack, old: Held): boolean {
    return old.per === pack.per && pack.startsAt === undefined && pack.renews === undefined;
  }

  private calendarOf(pack: Pack, old: Held | undefined): Calendar {
    const { per, startsAt, renews } = pack;
    if (old && this.keepsSchedule(pack, old))
      return new Calendar(per, pack.timeZone ?? old.calendar.timeZone, old.calendar.origin);
    const timeZone = pack.timeZone ?? this.spec.timeZone;
    const hasAnniversary = per !== 'day' && startsAt !== undefined && renews !== 'calendar';
    return new Calendar(per, timeZone, hasAnniversary ? Calendar.localTime(startsAt, timeZone) : undefined);
  }

  /** Returns what no pack covered. */
  private spend(cost: number, spends: Spend[], now: number): number {
    for (const pack of this.live(now)) {
      const spend = {
        pack,
        periodEnd: pack.calendar.end(now),
        amount: Math.min(cost, pack.limit - this.used(pack, now)),
      };
      this.spends.push(spend);
      spends.push(spend);
      cost -= spend.amount;
    }
    return cost;
  }

  /** The latest spend comes back first. */
  private refund(spends: Spend[], amount: number): void {
    for (const spend of spends.toReversed()) {
      const back = Math.min(amount, spend.amount);
      spend.amount -= back;
      amount -= back;
      if (spend.pack || back === 0) continue;
      this.refund(this.repayments, Math.max(0, back - this.owed));
      this.owed = Math.max(0, this.owed - back);
    }
  }

  private announceThresholds(now: number): void {
    const reserved = [...this.calls].flatMap(({ spends, leaseEnd }) =>
      leaseEnd === undefined ? [] : spends,
    );
    if (reserved.some(({ pack, amount }) => !pack && amount > 0)) return;
    for (const pack of this.live(now)) {
      const final = total(this.spendsOn(pack, now).filter((spend) => !reserved.includes(spend)));
      for (const threshold of this.newlyReached(pack, pack.calendar.end(now), final))
        this.announce(pack.id, threshold);
    }
  }

  private newlyReached({ id, limit }: Held, periodEnd: number, used: number): number[] {
    return (this.spec.thresholds ?? []).filter((threshold) => {
      const key = `${id} ${periodEnd} ${threshold}`;
      return limit > 0 && used / limit >= threshold && !this.announced.has(key) && this.announced.add(key);
    });
  }

  /** The packs live at `time`, in spending order. */
  private live(time: number): Held[] {
    const loss = (pack: Held) => Math.min(expiry(pack), pack.calendar.end(time));
    return this.packs
      .filter((pack) => (pack.startsAt ?? 0) <= time && time < expiry(pack))
      .sort(
        (a, b) =>
          compare(a.priority ?? 0, b.priority ?? 0) ||
          compare(loss(a), loss(b)) ||
          compare(expiry(a), expiry(b)) ||
          compare(a.id, b.id),
      );
  }

  private spendsOn(pack: Held, time: number): Spend[] {
    return this.spends.filter((spend) => spend.pack === pack && spend.periodEnd > time);
  }

  private used(pack: Held, time: number): number {
    return Math.min(pack.limit, total(this.spendsOn(pack, time)));
  }

  private remaining(time: number): number {
    return sum(this.live(time).map((pack) => pack.limit - this.used(pack, time)));
  }

  /** Every later time at which the balance could rise, in order. */
  private turningPoints(now: number): number[] {
    const times = [
      ...this.packs.map((pack) => pack.startsAt ?? 0),
      ...this.spends.map((spend) => spend.periodEnd),
    ];
    return [...new Set(times)].filter((time) => now < time && time < Infinity).sort(compare);
  }
}
