import type { Timers } from '../../../values/timers';

const TICK_MS = 25;
/** A longer gap between ticks is a stalled event loop, for which Redis is not to blame. */
const MAX_GAP_MS = 2 * TICK_MS;

type Alarm = Readonly<{ at: number; callback: () => void; isIdle: boolean }>;

/**
 * The clock and the timers of a store's deadlines and retries. It counts only time in which the event loop was turning,
 * and lets pending replies be read before it calls back, so that a busy process does not look like a silent server.
 * It runs only while an alarm is set.
 */
export class Scheduler implements Timers {
  readonly #alarms = new Set<Alarm>();
  /** This clock's reading at the latest tick, and that of the real one. */
  #time = 0;
  #tickedAt: number;
  #nextTick: { readonly at: number; readonly isIdle: boolean; cancel(): void } | undefined;

  constructor(private readonly timers: Timers) {
    this.#tickedAt = timers.now();
  }

  now(): number {
    return this.#time + Math.min(this.timers.now() - this.#tickedAt, MAX_GAP_MS);
  }

  after(delayMs: number, callback: () => void, idle?: 'idle'): () => void {
    if (!this.#nextTick) this.#advance();
    const alarm = { at: this.now() + delayMs, callback, isIdle: idle !== undefined };
    this.#alarms.add(alarm);
    this.#tickBy(alarm.at, alarm.isIdle);
    return () => void this.#alarms.delete(alarm);
  }

  nextTurn(callback: () => void): void {
    this.timers.nextTurn(callback);
  }

  /** Drops every alarm. */
  stop(): void {
    this.#alarms.clear();
    this.#nextTick?.cancel();
    this.#nextTick = undefined;
  }

  #advance(): void {
    this.#time = this.now();
    this.#tickedAt = this.timers.now();
  }

  #tickBy(time: number, isIdle: boolean): void {
    const next = this.#nextTick;
    if (next && next.at <= time && (isIdle || !next.isIdle)) return;
    next?.cancel();
    const at = Math.min(time, next?.at ?? this.#time + TICK_MS);
    isIdle &&= next?.isIdle ?? true;
    const cancel = this.timers.after(
      Math.max(1, Math.ceil(at - this.now())),
      this.#tick,
      isIdle ? 'idle' : undefined,
    );
    this.#nextTick = { at, isIdle, cancel };
  }

  readonly #tick = (): void => {
    this.#nextTick = undefined;
    this.#advance();
    const due: Alarm[] = [];
    for (const alarm of this.#alarms) {
      if (alarm.at <= this.#time) due.push(alarm);
      else this.#tickBy(alarm.at, alarm.isIdle);
    }
    if (due.length > 0)
      this.timers.nextTurn(() => due.forEach((alarm) => this.#alarms.delete(alarm) && alarm.callback()));
  };
}
