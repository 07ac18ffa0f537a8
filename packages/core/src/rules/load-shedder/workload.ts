import { Climb, type Congestion, type Group } from './climb';
import { PRIORITIES } from './priorities';

/** A call that ends sooner has stood in no queue worth the name, and would only hide those that have. */
export const QUICK_MS = 20;
const SWEEP_EVERY_MS = 5;
/** A call that has run this many times as long as is usual, such as a long poll, no longer counts as running. */
const STRAGGLER_LATENCIES = 4;
const LEAST_STRAGGLER_MS = 1000;
/** If no later call has overtaken it, all may be stuck in one queue. It then counts this many times as long. */
const STUCK_FACTOR = 4;

/** A call that has been let in. */
export class Work {
  /** How many limiters' lines it stands in. */
  waits = 0;
  /** Its group in each climb, once it has outlasted the quick calls. */
  groups: readonly Group[] | undefined = undefined;

  constructor(
    readonly priority: number,
    readonly startedAt: number,
    /** How many calls were running when it started, itself included. */
    readonly running: number,
  ) {}
}

/** Who is told what the ends of calls show. */
export interface WorkloadObserver {
  congested(congestion: Congestion, now: number): void;
  /** Told of each small group as its latency becomes known. */
  groupFinished?(group: Group, now: number): void;
}

/** The calls that are running, and what their latencies say. It has no timer: its callers bring it up to date. */
export class Workload {
  /** Set while something knows better than the climbs when a call becomes a straggler. */
  stragglerMs: number | undefined;
  readonly #byPriority = PRIORITIES.map(() => 0);
  readonly #quick = new Set<Work>();
  readonly #lasting = new Set<Work>();
  /**
   * The first reacts soonest. The second sees a queue that only a minority of the lasting calls stand in, and the
   * third sees one through latencies that vary widely.
   */
  readonly #climbs = [new Climb(8, 4), new Climb(32, 28), new Climb(128, 64)];
  /** The latest start among the lasting calls that have finished. */
  #overtakenAt = -Infinity;
  #sweptAt = -Infinity;

  constructor(private readonly observer: WorkloadObserver) {}

  get running(): number {
    return this.#quick.size + this.#lasting.size;
  }

  /** How many running calls have this priority or a higher one. */
  runningFrom(priority: number): number {
    let count = 0;
    for (let each = 0; each <= priority; each++) count += this.#byPriority[each];
    return count;
  }

  start(priority: number, now: number): Work {
    const work = new Work(priority, now, this.running + 1);
    this.#quick.add(work);
    this.#byPriority[priority]++;
    return work;
  }

  counts(work: Work): boolean {
    return this.#quick.has(work) || this.#lasting.has(work);
  }

  /** Ends a call, once. `latencyMs` is 0 for one that says nothing about the service. */
  finish(work: Work, latencyMs: number, now: number): void {
    this.#forget(work);
    if (latencyMs >= QUICK_MS) this.#overtakenAt = Math.max(this.#overtakenAt, work.startedAt);
    work.groups?.forEach((group, index) => {
      const climb = this.#climbs[index];
      if (!climb.finish(group, latencyMs) || group.latencyMs === 0) return;
      const congestion = climb.weigh(group, this.running, now);
      if (congestion) this.observer.congested(congestion, now);
      if (index === 0) this.observer.groupFinished?.(group, now);
    });
    work.groups = undefined;
  }

  /** Puts calls that have lasted into groups, and stops counting stragglers and calls that wait for a limiter. */
  sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    for (const work of this.#quick) {
      if (now - work.startedAt < QUICK_MS) break;
      if (work.waits > 0) {
        this.#forget(work);
        continue;
      }
      this.#quick.delete(work);
      this.#lasting.add(work);
      work.groups = this.#climbs.map((climb) => climb.join(work.startedAt, work.running));
    }
    const stragglerMs =
      this.stragglerMs ?? Math.max(LEAST_STRAGGLER_MS, STRAGGLER_LATENCIES * this.#climbs[0].levelMs);
    const countsFrom = Math.max(this.#overtakenAt - stragglerMs, now - STUCK_FACTOR * stragglerMs);
    for (const work of this.#lasting) {
      if (work.startedAt > countsFrom) break;
      this.#forget(work);
    }
  }

  /** Forgets the latencies seen so far. */
  resetClimbs(): void {
    for (const climb of this.#climbs) climb.reset();
  }

  #forget(work: Work): void {
    if (this.#quick.delete(work) || this.#lasting.delete(work)) this.#byPriority[work.priority]--;
  }
}
