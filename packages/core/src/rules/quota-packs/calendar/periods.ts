import { DAY_MS, END_OF_TIME } from '../../../constants';
import { FIRST_MONDAY, SHORTEST_PERIOD_MS } from '../constants';
import { TimeZone } from './time-zones';

export const PERIODS = ['day', 'week', 'month', 'year', 'total'] as const;

/** How often a pack's usage resets. A `total` pack's never does. */
export type PackPeriod = (typeof PERIODS)[number];

/** What decides when a pack resets. */
export interface Schedule {
  readonly per: PackPeriod;
  /** The local time of one of its renewals, as if it were UTC. Without one it follows the calendar. */
  readonly anniversary?: number;
  /** Without one it follows the ledger's. */
  readonly timeZone?: string;
}

type Ledger = { readonly timeZone: string };

/** When the zone's clocks show `local`. A time that comes twice is the first, and one that is skipped moves ahead. */
function instantOf(zone: TimeZone, local: number): number {
  const [before, after] = [zone.offsetAt(local - DAY_MS), zone.offsetAt(local + DAY_MS)];
  const isAfter = zone.offsetAt(local - before) !== before && zone.offsetAt(local - after) === after;
  return local - (isAfter ? after : before);
}

/** The date at `time` in the ledger's zone, as days since 1970. */
export function dayAt({ timeZone }: Ledger, time: number): number {
  return Math.floor((time + TimeZone.named(timeZone).offsetAt(time)) / DAY_MS);
}

function monthOf(local: number): number {
  const date = new Date(local);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

function startOfMonth(month: number): number {
  return Date.UTC(Math.floor(month / 12), month % 12);
}

/** The same day and time some months later, or the last day of a month that is too short. */
function addMonths(local: number, months: number): number {
  const month = monthOf(local);
  const lastDay = startOfMonth(month + months + 1) - DAY_MS;
  const intoMonth = local - startOfMonth(month);
  return Math.min(startOfMonth(month + months) + intoMonth, lastDay + (intoMonth % DAY_MS));
}

/** The first renewal after `time`, and its place in the count of the pack's renewals. `per` is not `total`. */
export function nextRenewal(pack: Schedule, ledger: Ledger, time: number): [at: number, count: number] {
  const zone = TimeZone.named(pack.timeZone ?? ledger.timeZone);
  const origin = pack.anniversary ?? (pack.per === 'week' ? FIRST_MONDAY : 0);
  const months = pack.per === 'year' ? 12 : Number(pack.per === 'month');
  const length = pack.per === 'week' ? 7 * DAY_MS : DAY_MS;
  // The search starts a day early, which is more than any zone's offset.
  const early = time - DAY_MS;
  let count = Math.floor(
    months ? (monthOf(early) - monthOf(origin)) / months : (early - origin) / length + 1,
  );
  for (; ; count++) {
    const at = instantOf(zone, months ? addMonths(origin, count * months) : origin + count * length);
    if (at > time) return [at, count];
  }
}

/** When the period that is running at `time` ends. `resetsAt` is the end of the latest one that was used, or 0. */
export function periodEnd(pack: Schedule & { resetsAt: number }, ledger: Ledger, time: number): number {
  if (pack.resetsAt > time) return pack.resetsAt;
  if (pack.per === 'total') return END_OF_TIME;
  return nextRenewal(pack, ledger, Math.max(time, pack.resetsAt && pack.resetsAt + SHORTEST_PERIOD_MS))[0];
}
