import { setImmediate as nextTurn } from 'node:timers/promises';

/** The core's `Timers` on a clock that moves only by `pass`, or by setting `time` as a stalled event loop would. */
export class SimulatedTimers {
  time = 0;
  pending = new Set<{ at: number; callback: () => void }>();
  now = () => this.time;
  nextTurn = (callback) => void this.after(0, callback);

  after(delayMs, callback) {
    if (delayMs >= 2 ** 31) throw new Error('No timer can hold that');
    const timer = { at: this.time + delayMs, callback };
    this.pending.add(timer);
    return () => void this.pending.delete(timer);
  }

  sleep = (ms) => new Promise<void>((resolve) => this.after(ms, resolve));

  async pass(ms) {
    const end = this.time + ms;
    for (;;) {
      await nextTurn();
      const at = [...this.pending].reduce((soonest, timer) => Math.min(soonest, timer.at), Infinity);
      this.time = Math.min(end, Math.max(this.time, at));
      if (at > end) return;
      // As in Node, the promises that one callback settles run before the next callback.
      const timer = [...this.pending].find((each) => each.at === at)!;
      this.pending.delete(timer);
      timer.callback();
    }
  }
}
