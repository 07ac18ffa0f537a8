import type { StoreHandle } from '../../model/store';
import { systemTimers } from '../../values/timers';
import { OverrideBook } from '../overrides/override-book';
import { ProcessReporter } from '../traffic/process-reporter';
import type { Publisher } from '../traffic/publisher';

const INTERVAL_MS = 1000;
/** After a pause, no call is decided by overrides that were asked for longer ago than this. */
const MAX_AGE_MS = 1900;
/** After this many calls in one millisecond, the rest of that turn of the event loop does not read the clock. */
const BURST_CALLS = 32;
/** A program that makes limiters without end has only its latest ones kept here. */
const MAX_LIMITERS = 1000;

const syncs = new WeakMap<StoreHandle, StoreSync>();

/**
 * Keeps the limiters on one store in touch with other processes. While they have calls, it reads overrides and
 * publishes traffic once a second, in one call to Redis. When they have none it stops, and the next call waits for it.
 */
export class StoreSync {
  readonly book: OverrideBook;
  readonly #reporter: ProcessReporter;
  /** By their description's key. */
  readonly #limiters = new Map<string, Publisher>();
  /** Those that had news at the last exchange, or have had since. */
  readonly #busy = new Set<Publisher>();
  /** When the overrides were last asked for, or last could not be, by the store's `clock`. */
  #freshAt = -Infinity;
  #refreshing: { readonly startedAt: number; readonly done: Promise<void> } | undefined;
  /** The refresh that calls are waiting for. */
  #catchingUp: Promise<void> | undefined;
  /** When the latest call came, and whether one has since the last tick. */
  #usedAt = -Infinity;
  #wasUsed = false;
  #callsThisMs = 0;
  #isInBurst = false;
  #saidBusy = false;
  #cancelTick: (() => void) | undefined;

  static of(store: StoreHandle): StoreSync {
    if (!syncs.has(store)) syncs.set(store, new StoreSync(store));
    return syncs.get(store)!;
  }

  private constructor(private readonly store: StoreHandle) {
    this.book = new OverrideBook(store);
    this.#reporter = new ProcessReporter(store);
    if (!store.shared) return;
    store.on('up', () => {
      this.#markStale();
      void this.#describeAll();
      if (this.#busy.size > 0 || this.#saidBusy) this.#keepTicking();
    });
    store.beforeClose = () => this.#close();
  }

  register(publisher: Publisher): void {
    this.#limiters.set(publisher.describer.key, publisher);
    if (this.#limiters.size > MAX_LIMITERS) this.#limiters.delete(this.#limiters.keys().next().value!);
  }

  becameBusy(publisher: Publisher): void {
    this.#busy.add(publisher);
    if (this.store.shared) this.#keepTicking();
    else if (this.#busy.size > MAX_LIMITERS) void this.publish();
  }

  /**
   * Undefined if a call can be decided now, and otherwise a promise that resolves when the overrides have been read.
   * It reads the clock, because no timer fires in a process that was frozen until after its first request.
   */
  whenFresh(): Promise<void> | undefined {
    const { store } = this;
    if (!store.shared) return undefined;
    if (!this.#isInBurst) this.#noteCall(store.clock());
    return this.#catchingUp ?? store.backend.until;
  }

  /** Publishes what a reader in this process would otherwise miss. */
  async publishIfNew(): Promise<void> {
    if ([...this.#busy].some(({ hasNews }) => hasNews) || !this.store.shared) return this.publish();
    await this.#describeAll();
  }

  /** Publishes all that is known now. It never rejects. */
  async publish(): Promise<void> {
    if (this.#limiters.size === 0) return;
    const busy = [...this.#busy];
    const isBusy = busy.some(({ hasNews }) => hasNews);
    const sending = busy.map(async (publisher) => {
      const hadNews = publisher.hasNews;
      // It stays for one more round, which takes the subjects that did not get their turn.
      if ((await publisher.publish()) && !hadNews && !publisher.hasNews) this.#busy.delete(publisher);
    });
    const known = [...this.#limiters.values()];
    const describing = known.filter((one) => !this.#busy.has(one)).map((one) => one.describe(false));
    this.#saidBusy = isBusy && this.store.shared;
    const describers = known.map(({ describer }) => describer);
    const reporting = this.#reporter.report(this.#saidBusy, describers, this.book.clockOffset);
    await Promise.all([...sending, ...describing, reporting]);
  }

  #describeAll(): Promise<unknown> {
    return Promise.all([...this.#limiters.values()].map((publisher) => publisher.describe(false)));
  }

  #noteCall(now: number): void {
    const pauseMs = Math.abs(now - this.#usedAt);
    this.#usedAt = now;
    this.#wasUsed = true;
    // Calls that keep coming do not wait, even if a stalled event loop or a slow Redis has made a tick late.
    const isStale = pauseMs >= MAX_AGE_MS - INTERVAL_MS && Math.abs(now - this.#freshAt) >= MAX_AGE_MS;
    if (isStale && !this.store.lifetime.ended) this.#catchUp(now);
    this.#callsThisMs = pauseMs === 0 ? this.#callsThisMs + 1 : 1;
    if (this.#callsThisMs < BURST_CALLS) return;
    this.#callsThisMs = 0;
    this.#isInBurst = true;
    systemTimers.nextTurn(() => (this.#isInBurst = false));
  }

  #catchUp(now: number): void {
    this.#keepTicking();
    if (this.#busy.size > 0) void this.publish();
    const done = (this.#catchingUp = this.#refresh(now));
    void done.then(() => done === this.#catchingUp && (this.#catchingUp = undefined));
  }

  /** Redis may change or restart unseen. So the next call waits for the overrides, and all limiters are posted again. */
  #markStale(): void {
    this.#freshAt = this.#usedAt = -Infinity;
    this.#isInBurst = false;
    for (const publisher of this.#limiters.values()) publisher.forgetPosted();
  }

  #refresh(startedAt: number): Promise<void> {
    if (this.#refreshing && Math.abs(startedAt - this.#refreshing.startedAt) < MAX_AGE_MS)
      return this.#refreshing.done;
    const finish = (freshAt: number): void => {
      this.#freshAt = freshAt;
      if (this.#refreshing?.done === done) this.#refreshing = undefined;
    };
    // In an outage the overrides that are known stay in force, and calls do not wait to hear that again.
    const done = this.book.refresh().then(
      () => finish(startedAt),
      () => finish(this.store.clock()),
    );
    this.#refreshing = { startedAt, done };
    return done;
  }

  #keepTicking(): void {
    if (!this.store.lifetime.ended)
      this.#cancelTick ??= systemTimers.after(INTERVAL_MS, () => this.#tick(), 'idle');
  }

  #tick(): void {
    const wasUsed = this.#wasUsed;
    this.#cancelTick = undefined;
    this.#wasUsed = false;
    // A program may close its own client and leave the store open. That is no outage.
    const isConnected = this.store.mayBeConnected();
    if (isConnected && (this.#busy.size > 0 || this.#saidBusy)) void this.publish();
    if (isConnected && wasUsed) void this.#refresh(this.store.clock());
    if (wasUsed || (isConnected && this.#saidBusy && !this.store.isDown)) this.#keepTicking();
    else this.#markStale();
  }

  /** The calls that wait for the overrides go on to Redis first. The store then waits for what has been sent. */
  async #close(): Promise<void> {
    this.#cancelTick?.();
    await this.#refreshing?.done;
    if (!this.store.mayBeConnected()) return;
    for (const publisher of this.#busy) void publisher.publish();
    if (this.#reporter.hasReported) void this.#reporter.withdraw();
  }
}
