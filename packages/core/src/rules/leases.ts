import type { Lifetime } from '../values/lifetime';
import { LinkedList, ListEntry } from '../values/linked-list';

const MAX_TICK_MS = 1000;
const MAX_MARGIN_MS = 50;

/** Something that the store keeps only for as long as its holder renews it. */
export interface Leased {
  readonly leaseMs: number;
  /** Resolves to whether the lease still ran, or to undefined if the store could not be asked. */
  renew(): Promise<boolean | undefined>;
  /** Called once if the lease ends, or is about to, while it is being kept. */
  lose(why: string): void;
}

/** A lease that is renewed until this is removed. */
export type KeptLease = Pick<ListEntry<unknown>, 'remove'>;

/** `renewedAt` is by `performance.now()`. It is taken before the store is asked, so it is never too late. */
type Renewal = { readonly lease: Leased; renewedAt: number; underWay: boolean };

const keepers = new WeakMap<Lifetime, LeaseKeeper>();

/** Renews all of a store's leases from one timer, and tells a holder before its lease runs out. */
export class LeaseKeeper {
  readonly #renewals = new LinkedList<Renewal>();
  #timer: NodeJS.Timeout | undefined;
  #wakeAt = Infinity;

  private constructor(private readonly lifetime: Lifetime) {
    lifetime.onEnd.add(() => {
      clearTimeout(this.#timer);
      for (const entry of this.#renewals) lose(entry, 'its store was closed');
    });
  }

  static of(lifetime: Lifetime): LeaseKeeper {
    if (!keepers.has(lifetime)) keepers.set(lifetime, new LeaseKeeper(lifetime));
    return keepers.get(lifetime)!;
  }

  keep(lease: Leased, startedAt = performance.now()): KeptLease {
    const entry = new ListEntry({ lease, renewedAt: startedAt, underWay: false });
    this.#renewals.add(entry);
    this.#wakeBy(startedAt + tickMs(lease));
    return entry;
  }

  #wakeBy(time: number): void {
    if (time >= this.#wakeAt) return;
    clearTimeout(this.#timer);
    this.#wakeAt = time;
    this.#timer = setTimeout(() => this.#tick(), Math.max(1, time - performance.now())).unref();
  }

  #tick(): void {
    const now = performance.now();
    let wakeAt = Infinity;
    this.#wakeAt = Infinity;
    for (const entry of this.#renewals) {
      const { lease, renewedAt, underWay } = entry.item;
      const givesUpAt = renewedAt + lease.leaseMs - Math.min(lease.leaseMs / 20, MAX_MARGIN_MS);
      if (now >= givesUpAt || this.lifetime.ended) {
        lose(entry, 'its lease could not be renewed in time');
        continue;
      }
      if (!underWay && now - renewedAt >= lease.leaseMs / 4) void this.#renew(entry, now);
      wakeAt = Math.min(wakeAt, now + tickMs(lease), givesUpAt);
    }
    this.#wakeBy(wakeAt);
  }

  /** A renewal that fails is tried again at the next tick. */
  async #renew(entry: ListEntry<Renewal>, askedAt: number): Promise<void> {
    const renewal = entry.item;
    renewal.underWay = true;
    const stillRan = await renewal.lease.renew();
    renewal.underWay = false;
    if (stillRan) renewal.renewedAt = askedAt;
    else if (stillRan === false) lose(entry, 'its lease had ended');
  }
}

function lose(entry: ListEntry<Renewal>, why: string): void {
  if (!entry.isListed) return;
  entry.remove();
  entry.item.lease.lose(why);
}

function tickMs({ leaseMs }: Leased): number {
  return Math.min(leaseMs / 8, MAX_TICK_MS);
}
