import { ConfigError } from '@headgate/core';
import type { Pack, PacksSpec } from '../scenario';
import { Calendar } from './calendar';

interface Held extends Pack {
  calendar: Calendar;
  /** The units that came from earlier periods into the one that ends at `periodEnd`. */
  carried: number;
  periodEnd: number;
  /** What was carried into each earlier period, by its end. */
  carriedBefore: Map<number, number>;
  /** When it was revoked or replaced. */
  removedAt?: number;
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
const LAST_PRIORITY = 1e9;
const compare = <T>(a: T, b: T) => Number(a > b) - Number(a < b);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const total = (spends: Spend[]) => sum(spends.map(({ amount }) => amount));
const expiry = (pack: Pack) => pack.expiresAt ?? Infinity;
const carries = (pack: Held) => Boolean(pack.rollover || pack.carried);
const held = (pack: Pack, calendar: Calendar): Held => ({
  ...pack,
  calendar,
  carried: 0,
  periodEnd: Infinity,
  carriedBefore: new Map(),
});

export class Account {
  private packs: Held[] = [];
  private readonly ids = new Set<string>();
  private readonly revokedEarly = new Set<string>();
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
      this.packs.push(held({ id: 'free', ...spec.free }, new Calendar(spec.free.per, spec.timeZone)));
  }

  /** Goes through the lapses of leases in their order, with all that was due before each. */
  catchUp(now: number): void {
    const leaseEnds = [...this.calls].map(({ leaseEnd = Infinity }) => leaseEnd).sort(compare);
    for (const leaseEnd of new Set(leaseEnds.filter((time) => time <= now))) {
      this.passTime(leaseEnd - 1);
      this.passTime(leaseEnd);
    }
    this.passTime(now);
  }

  private passTime(now: number): void {
    for (const call of this.calls) {
      if (call.leaseEnd === undefined || call.leaseEnd > now) continue;
      this.refund(call.spends, Infinity);
      call.leaseEnd = undefined;
    }
    // Units that could be carried over pay only after those that are lost anyway.
    const canCarry = (pack: Held) => Boolean(pack.rollover) && now < expiry(pack);
    const inOrder = this.packs.toSorted(
      (a, b) => compare(canCarry(a), canCarry(b)) || compare(expiry(a), expiry(b)) || compare(a.id, b.id),
    );
    for (const pack of inOrder) this.passPeriods(pack, now);
    if (this.owed > 0) this.owed = this.spend(this.owed, this.repayments, now);
    this.seenAt = now;
  }

  setCost(call: Call, cost: number, leaseEnd: number | undefined, now: number): void {
    const isConfirmed = call.leaseEnd !== undefined && leaseEnd === undefined;
    const extra = cost - total(call.spends);
    if (extra < 0) this.refund(call.spends, -extra);
    const uncovered = extra > 0 ? this.spend(extra, call.spends, now) : 0;
    call.spends.push({ periodEnd: Infinity, amount: uncovered });
    this.owed += uncovered;
    this.calls.add(Object.assign(call, { leaseEnd }));
    this.catchUp(now);
    if (leaseEnd === undefined) this.announceThresholds(now);
    if (isConfirmed) this.announceLate(call, now);
  }

  grant(given: Pack, now: number): boolean {
    const startsAt = given.startsAt ?? 0;
    const old = this.packs.find((pack) => pack.id === given.replaces && now < expiry(pack));
    const canReplace = old && expiry(given) > now && startsAt <= Math.max(now + MINUTE, old.startsAt ?? 0);
    if (given.replaces && this.revokedEarly.delete(given.id) && canReplace) this.remove(old, now);
    if (this.ids.has(given.id)) return false;
    if (given.replaces && !canReplace) throw new ConfigError();
    const pack = this.successor(given, old);
    const periodEnd = pack.calendar.end(old ? Math.max(now, Math.min(startsAt, now + MINUTE)) : now);
    if (carries(pack)) pack.periodEnd = periodEnd;
    for (const spend of this.spends)
      if (old && spend.pack === old && spend.periodEnd > now) Object.assign(spend, { pack, periodEnd });
    this.ids.add(pack.id);
    this.remove(old, now);
    this.packs.push(pack);
    this.spends.push({ pack, periodEnd, amount: given.used ?? 0 });
    this.newlyReached(pack, periodEnd, given.used ?? 0);
    this.catchUp(now);
    this.announceThresholds(now);
    return true;
  }

  revoke(id: string, now: number, reclaim = false): boolean {
    const pack = this.packs.find((other) => other.id === id);
    const isLive = pack !== undefined && now < expiry(pack);
    if (reclaim && isLive && pack.per !== 'total') throw new ConfigError();
    if (!this.ids.has(id)) this.revokedEarly.add(id);
    this.ids.add(id);
    this.remove(pack, now);
    return (reclaim && this.reclaim(id, now)) || isLive;
  }

  /** Turns the spends of an ended `total` pack into debt, for as long as its statement is kept. */
  private reclaim(id: string, now: number): boolean {
    const isKept = (pack: Held) => now < Math.min(expiry(pack), pack.removedAt!) + 400 * 24 * 60 * MINUTE;
    const spends = this.spends.filter(({ pack }) => pack?.id === id && pack.per === 'total' && isKept(pack));
    if (total(spends) === 0) return false;
    this.owed += total(spends);
    for (const spend of spends) spend.pack = undefined;
    this.catchUp(now);
    return true;
  }

  balance(now: number) {
    const listed = (pack: Held, time: number) => {
      const { id, per, startsAt, expiresAt, priority = 0, rollover = 0 } = pack;
      const carried = time < pack.periodEnd ? pack.carried : Math.min(pack.carried, rollover);
      const [limit, periodEnd] = [pack.limit + carried, pack.calendar.end(time)];
      const used = Math.min(limit, total(this.spendsOn(pack, time)));
      const carrying = rollover + carried > 0 && { rollover, carried };
      const resetsAt = periodEnd < expiry(pack) ? periodEnd : undefined;
      return {
        id,
        limit,
        per,
        used,
        remaining: limit - used,
        priority,
        resetsAt,
        startsAt,
        expiresAt,
        ...carrying,
      };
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
    const limit = sum(this.live(now).map((pack) => this.limit(pack, now)));
    if (limit === Infinity) return { limit, remaining: limit, resetMs: 0 };
    return { limit, remaining: this.remaining(now), resetMs: (rise ?? now) - now };
  }

  waitFor(cost: number, now: number): number {
    if (cost <= this.remaining(now)) return 0;
    if (this.owed > 0) return this.status(now).resetMs || Infinity;
    return (this.turningPoints(now).find((time) => this.remaining(time) >= cost) ?? Infinity) - now;
  }

  /** Goes through the periods that have ended since the last look. Each pays what it can of the debt, and passes on the rest. */
  private passPeriods(pack: Held, now: number): void {
    const { startsAt = 0, rollover = 0 } = pack;
    let inHand = pack.carried;
    const payAndCarry = (periodEnd: number) => {
      const amount = Math.min(this.owed, inHand);
      this.repayments.push({ pack, periodEnd, amount });
      this.owed -= amount;
      inHand = Math.min(rollover, inHand - amount);
    };
    if (startsAt > now || (this.owed === 0 && pack.periodEnd > now)) return;
    if (pack.periodEnd <= startsAt) payAndCarry(startsAt);
    for (let time = Math.max(this.seenAt, startsAt); time < expiry(pack);) {
      const periodEnd = Math.min(pack.calendar.end(time), expiry(pack));
      if (periodEnd > now) break;
      inHand = Math.max(0, inHand + pack.limit - total(this.spendsOn(pack, time)));
      payAndCarry(periodEnd);
      // Later periods have no usage, and so leave a full hand as it is.
      time = this.owed === 0 && inHand === rollover ? Infinity : periodEnd;
    }
    if (pack.periodEnd > now) return;
    pack.carriedBefore.set(pack.periodEnd, pack.carried);
    Object.assign(pack, {
      carried: inHand,
      periodEnd: now < expiry(pack) ? pack.calendar.end(now) : Infinity,
    });
  }

  private remove(pack: Held | undefined, now: number): void {
    if (pack) pack.removedAt = now;
    this.packs = this.packs.filter((other) => other !== pack);
  }

  /** The pack with what it takes over from the one that it replaces. */
  private successor(given: Pack, old: Held | undefined): Held {
    const pack = held(given, this.calendarOf(given, old));
    pack.priority ??= old?.priority || (given.limit === Infinity ? LAST_PRIORITY : 0);
    if (given.per === 'total' || given.limit === Infinity) {
      const limit = given.limit + (old?.carried ?? 0);
      return { ...pack, limit: limit === Infinity ? limit : Math.min(limit, 1e12) };
    }
    return { ...pack, rollover: given.rollover ?? old?.rollover, carried: old?.carried ?? 0 };
  }

  private keepsSchedule(pack: Pack, old: Held): boolean {
    return old.per === pack.per && pack.startsAt === undefined && pack.renews === undefined;
  }

  private calendarOf(pack: Pack, old: Held | undefined): Calendar {
    const { per, startsAt, renews } = pack;
    if (old && this.keepsSchedule(pack, old))
      return new Calendar(per, pack.timeZone ?? old.calendar.timeZone, old.calendar.origin);
    const timeZone = pack.timeZone ?? this.spec.timeZone;
    const hasAnniversary = renews ? renews === 'anniversary' : per !== 'day' && startsAt !== undefined;
    return new Calendar(per, timeZone, hasAnniversary ? Calendar.localTime(startsAt!, timeZone) : undefined);
  }

  /** Returns what no pack covered. */
  private spend(cost: number, spends: Spend[], now: number): number {
    for (const pack of this.live(now)) {
      const spend = {
        pack,
        periodEnd: pack.calendar.end(now),
        amount: Math.min(cost, this.limit(pack, now) - this.used(pack, now)),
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
      const { pack } = spend;
      if (pack && spend.periodEnd < pack.periodEnd)
        pack.carried = Math.max(pack.carried, Math.min(pack.rollover ?? 0, pack.carried + back));
      if (pack || back === 0) continue;
      const paid = Math.max(0, back - this.owed);
      this.owed = Math.max(0, this.owed - back);
      this.refund(this.repayments, paid);
    }
  }

  private announceThresholds(now: number): void {
    const reserved = this.reserved();
    if (reserved.some(({ pack, amount }) => !pack && amount > 0)) return;
    for (const pack of this.live(now)) {
      const final = total(this.spendsOn(pack, now).filter((spend) => !reserved.includes(spend)));
      for (const threshold of this.newlyReached(pack, pack.calendar.end(now), final))
        this.announce(pack.id, threshold);
    }
  }

  /** A reservation that becomes final after its period has ended counts towards the thresholds of that period. */
  private announceLate({ spends }: Call, now: number): void {
    const reserved = this.reserved();
    for (const { pack, periodEnd, amount } of spends) {
      if (!pack || amount === 0 || Math.min(periodEnd, expiry(pack)) > (pack.removedAt ?? now)) continue;
      const inPeriod = this.spends.filter((spend) => spend.pack === pack && spend.periodEnd === periodEnd);
      const final = total(inPeriod.filter((spend) => !reserved.includes(spend)));
      for (const threshold of this.newlyReached(pack, periodEnd, final)) this.announce(pack.id, threshold);
    }
  }

  private reserved(): Spend[] {
    return [...this.calls].flatMap(({ spends, leaseEnd }) => (leaseEnd === undefined ? [] : spends));
  }

  private newlyReached(pack: Held, periodEnd: number, used: number): number[] {
    const { id } = pack;
    const limit = pack.limit + (pack.carriedBefore.get(periodEnd) ?? pack.carried);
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
    return Math.min(this.limit(pack, time), total(this.spendsOn(pack, time)));
  }

  /** For waits, a pack with a rollover counts as full from its next renewal on. */
  private limit(pack: Held, time: number): number {
    const { limit, carried, periodEnd, rollover = 0, startsAt = 0 } = pack;
    if (time < periodEnd) return limit + carried;
    const used = periodEnd > startsAt ? this.used(pack, periodEnd - 1) : 0;
    return limit + (limit > 0 ? rollover : Math.min(rollover, carried - used));
  }

  private remaining(time: number): number {
    return sum(this.live(time).map((pack) => this.limit(pack, time) - this.used(pack, time)));
  }

  /** Every later time at which the balance could rise, in order. */
  private turningPoints(now: number): number[] {
    const times = [
      ...this.packs.flatMap((pack) => [pack.startsAt ?? 0, pack.periodEnd]),
      ...this.spends.map((spend) => spend.periodEnd),
    ];
    return [...new Set(times)].filter((time) => now < time && time < Infinity).sort(compare);
  }
}
