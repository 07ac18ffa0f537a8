export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Where every fake clock starts: a UTC midnight, so that clock-aligned windows start with the test. */
export const START = Date.parse('2024-01-10T00:00:00Z');

/** A clock that moves only when told to. Pass `now` to a store. */
export class FakeClock {
  constructor(private time = START) {}

  readonly now = (): number => this.time;

  /** Moves the clock; backwards when `ms` is negative. */
  advance(ms: number): void {
    this.time += ms;
  }

  /** Jumps to epoch milliseconds or an ISO time. */
  set(time: number | string): void {
    this.time = new Date(time).getTime();
  }
}
