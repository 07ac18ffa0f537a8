import type { PermitSettings } from '../rules/concurrency/concurrency';
import type { Backend } from '../stores/backend';
import type { Step } from '../stores/step';

const MAX_TICK_MS = 1000;
const MAX_MARGIN_MS = 50;

/** A held permit. Times are by `performance.now()`, from before Redis saw the request, so they err early. */
export class Lease {
  readonly lengthMs: number;
  renewedAt: number;
  renewing = false;

  constructor(
    readonly step: Step,
    public holder: Holder | undefined,
  ) {
    this.lengthMs = (step.rule.settings as PermitSettings).lease;
    this.renewedAt = step.origin?.sentAt ?? performance.now();
  }
}

export interface Holder {
  abort(reason: Error): void;
}

const keepers = new WeakMap<Backend, LeaseKeeper>();

/** Renews all of a store's permits from one timer, and tells a holder before its lease runs out. */
export class LeaseKeeper {
  readonly #leases = new Set<Lease>();
  #timer: NodeJS.Timeout | undefined;
  #wakeAt = Infinity;

  private constructor(private readonly store: Backend) {
    store.closeHooks.add(() => {
      clearTimeout(this.#timer);
      for (const lease of this.#leases) this.#lose(lease, 'its store was closed');
    });
  }

  static of(store: Backend): LeaseKeeper {
    if (!keepers.has(store)) keepers.set(store, new LeaseKeeper(store));
    return keepers.get(store)!;
  }

  keep(step: Step, holder: Holder | undefined): Lease {
    const lease = new Lease(step, holder);
    this.#leases.add(lease);
    this.#wakeBy(lease.renewedAt + tickMs(lease));
    return lease;
  }

  drop(lease: Lease): void {
    lease.holder = undefined;
    this.#leases.delete(lease);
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
    for (const lease of this.#leases) {
      const givesUpAt = lease.renewedAt + lease.lengthMs - Math.min(lease.lengthMs / 20, MAX_MARGIN_MS);
      if (now >= givesUpAt || this.store.closed) {
        this.#lose(lease, 'its lease could not be renewed in time');
        continue;
      }
      if (!lease.renewing && now - lease.renewedAt >= lease.lengthMs / 4) this.#renew(lease, now);
      wakeAt = Math.min(wakeAt, now + tickMs(lease), givesUpAt);
    }
    this.#wakeAt = Infinity;
    this.#wakeBy(wakeAt);
  }

  /** A renewal that fails is tried again at the next tick. */
  #renew(lease: Lease, askedAt: number): void {
    lease.renewing = true;
    this.store.run(lease.step, 'renew', [lease.step.receipt]).then(
      (held) => {
        lease.renewing = false;
        if (held) lease.renewedAt = askedAt;
        else this.#lose(lease, 'its lease had ended');
      },
      () => (lease.renewing = false),
    );
  }

  #lose(lease: Lease, why: string): void {
    if (this.#leases.delete(lease))
      lease.holder?.abort(new Error(`The permit of "${lease.step.rule.name}" is lost: ${why}`));
  }
}

function tickMs({ lengthMs }: Lease): number {
  return Math.min(lengthMs / 8, MAX_TICK_MS);
}
