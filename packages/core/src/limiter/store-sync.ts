import type { StoreHandle } from '../model/store';
import { systemTimers } from '../values/timers';
import { OverrideBook } from './overrides/override-book';
import type { OverrideCopy } from './overrides/override-copy';
import { Publisher } from './traffic/publisher';

const INTERVAL_MS = 1000;
/** After a pause, no call is decided by overrides that were asked for longer ago than this. */
const MAX_AGE_MS = 1900;

const syncs = new WeakMap<StoreHandle, StoreSync>();

/**
 * Keeps the limiters on one store in touch with other processes. While they have calls, it reads overrides and
 * publishes traffic once a second, in one call to Redis. When they have none it stops, until the next call.
 */
export class StoreSync {
  readonly book: OverrideBook;
  readonly publisher: Publisher;
  /** When the overrides were last asked for, or last could not be, by the store's `clock`. */
  #readAt = -Infinity;
  #calledAt = -Infinity;
  #hadCallSinceTick = false;
  /** The read that every call waits for, and the one that only the calls of new limiters do. */
  readonly #awaited: Partial<Record<'byAll' | 'byNew', Promise<void>>> = {};
  #cancelTick: (() => void) | undefined;

  static of(store: StoreHandle): StoreSync {
    if (!syncs.has(store)) syncs.set(store, new StoreSync(store));
    return syncs.get(store)!;
  }

  private constructor(private readonly store: StoreHandle) {
    this.book = new OverrideBook(store);
    this.publisher = new Publisher(store, () => this.#keepTicking());
    if (!store.shared) return;
    store.on('up', () => {
      this.#markStale();
      void this.publisher.describeAll();
      if (this.publisher.hasWork) this.#keepTicking();
    });
    store.beforeClose = () => {
      this.#cancelTick?.();
      this.publisher.close();
    };
  }

  /**
   * Undefined if the copy is new enough for a call, and otherwise a promise that resolves when it has been read or
   * could not be in time. It reads the clock, because no timer fires in a frozen process until after its first request.
   */
  noteCall(copy: OverrideCopy): Promise<void> | undefined {
    const awaited = this.#awaited;
    if (this.store.shared && this.#endsLongPause()) {
      this.#keepTicking();
      if (this.publisher.hasWork) void this.publisher.publish();
      this.#readFor('byAll');
    }
    if (copy.isLoaded) return awaited.byAll;
    if (this.book.hasNewCopies) this.#readFor('byNew');
    return awaited.byNew ?? awaited.byAll;
  }

  /** Calls that keep coming never wait, even if a stalled event loop or a slow Redis has made a tick late. */
  #endsLongPause(): boolean {
    const now = this.store.clock();
    const pauseMs = Math.abs(now - this.#calledAt);
    this.#calledAt = now;
    this.#hadCallSinceTick = true;
    return pauseMs >= MAX_AGE_MS - INTERVAL_MS && Math.abs(now - this.#readAt) >= MAX_AGE_MS;
  }

  #readFor(callers: 'byAll' | 'byNew'): void {
    if (this.store.lifetime.ended) return;
    const awaited = this.#awaited;
    this.book.hasNewCopies = false;
    awaited.byNew = undefined;
    const reading = (awaited[callers] = this.store.backend.withinDeadline(this.#read()));
    void reading.then(() => awaited[callers] === reading && (awaited[callers] = undefined));
  }

  /** In an outage the overrides that are known stay in force, and calls do not wait to hear that again. */
  async #read(): Promise<void> {
    const askedAt = this.store.clock();
    this.#readAt = await this.book.refresh().then(() => askedAt, this.store.clock);
  }

  /** Redis may change or restart unseen. So the next call reads the overrides, and all limiters are posted again. */
  #markStale(): void {
    this.#readAt = this.#calledAt = -Infinity;
    this.publisher.forgetPosted();
  }

  #keepTicking(): void {
    if (this.store.shared && !this.store.lifetime.ended)
      this.#cancelTick ??= systemTimers.after(INTERVAL_MS, () => this.#tick(), 'idle');
  }

  #tick(): void {
    const { store, publisher } = this;
    const hadCall = this.#hadCallSinceTick;
    const isConnected = store.backend.mayBeConnected;
    this.#cancelTick = undefined;
    this.#hadCallSinceTick = false;
    if (publisher.hasWork) void publisher.publish();
    if (hadCall && isConnected) void this.#read();
    if (hadCall || (publisher.saidBusy && isConnected && !store.isDown)) this.#keepTicking();
    else this.#markStale();
  }
}
