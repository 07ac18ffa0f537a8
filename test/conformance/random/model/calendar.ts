import type { Period } from '../scenario';
import { shortestWait } from './search';

const QUARTER_HOUR = 900_000;

/** A time zone's periods, found by reading dates off `Intl` with no arithmetic on offsets. */
export class Calendar {
  private readonly format: Intl.DateTimeFormat;
  private readonly ends = new Map<string, number>();

  constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat('sv-SE', { timeZone });
  }

  /** When the period that holds `time` ends, which also identifies it. */
  end(per: Period, time: number): number {
    if (per === 'total') return Infinity;
    // Every zone's midnight falls on a quarter hour.
    const from = time - (time % QUARTER_HOUR);
    const key = `${per} ${from}`;
    if (!this.ends.has(key)) {
      const dateIn = (quarters: number) =>
        this.format.format(from + quarters * QUARTER_HOUR).slice(0, per === 'day' ? 10 : 7);
      const today = dateIn(0);
      this.ends.set(key, from + QUARTER_HOUR * shortestWait((quarters) => dateIn(quarters) !== today));
    }
    return this.ends.get(key)!;
  }
}
