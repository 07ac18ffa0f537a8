type Callback = () => void;
type Event = { at: number; callback: Callback | undefined };

/** What a turn of the loop costs even if it does nothing. */
const TURN_MS = 0.01;

/** A Node process on a simulated clock: timers, input and immediates in their order, and work that takes time. */
export class SimulatedProcess {
  time = 0;
  /** Input that the kernel hands over one item per turn, as it does with new connections. */
  readonly backlog: Callback[] = [];
  private idle = 0;
  /** Latest first. */
  private events: Event[] = [];
  private immediates: Callback[] = [];

  constructor(private seed: number) {}

  now = () => this.time;
  idleMs = () => this.idle;
  nextTurn = (callback: Callback) => void this.immediates.push(callback);

  /** A Lehmer generator. */
  random = () => (this.seed = (this.seed * 48_271) % 2_147_483_647) / 2_147_483_647;

  exponential = (mean: number) => -mean * Math.log(this.random());

  after(delayMs: number, callback: Callback) {
    return this.at(this.time + delayMs, callback);
  }

  at(at: number, callback: Callback) {
    const event: Event = { at, callback };
    const index = this.events.findLastIndex((other) => other.at > at);
    this.events.splice(index + 1, 0, event);
    return () => void (event.callback = undefined);
  }

  /** Whether anything would keep a real process alive. */
  get hasWork() {
    return this.immediates.length + this.backlog.length > 0 || this.events.some(({ callback }) => callback);
  }

  /** Keeps the loop busy for that long. */
  spend(ms: number) {
    this.time += ms;
  }

  async runUntil(end: number) {
    while (this.time < end) {
      if (this.immediates.length + this.backlog.length === 0) {
        const wakeAt = Math.max(this.time, Math.min(end, this.events.at(-1)?.at ?? end));
        this.idle += wakeAt - this.time;
        this.time = wakeAt;
      }
      const polledAt = this.time;
      while (this.events.length > 0 && this.events.at(-1)!.at <= polledAt)
        await this.events.pop()!.callback?.();
      if (this.backlog.length > 0) await this.backlog.shift()!();
      for (const callback of this.immediates.splice(0)) await callback();
      this.time += TURN_MS;
    }
  }
}
