import type { Standing } from '../../model/algorithm';
import type { Caller, GuardedCheck, GuardVerdict } from '../../model/guard';
import { BURST_MS, type Congestion } from './climb';
import { type Host, LoopGauge } from './event-loop';
import { LimitSearch } from './limit-search';
import { Pacer } from './pacer';
import { Place, type PlaceKeeper } from './place';
import { type Queued, RankedQueue } from './ranked-queue';
import { firstRankOf, priorityOf, Ranking } from './ranks';
import {
  CALM,
  OVERLOADED,
  refusal,
  type ReportingGuard,
  type ShedderReport,
  type ShedderSettings,
} from './verdicts';
import { type Work, Workload } from './workload';

const MAX_QUEUED = 10_000;
/** An overload is over when nothing has been shed for this long, and for several latencies. */
const QUIET_MS = 2000;
const QUIET_LATENCIES = 3;
/** Calls queue while the event loop idles for less than this share of such a span. */
const BUSY_SPAN_MS = 50;
const BUSY_IDLE_SHARE = 0.05;
/** An overload of the event loop is also over once that has idled for this share of such a span. */
const RELIEF_SPAN_MS = 500;
const RELIEF_IDLE_SHARE = 0.1;
/** One pause, as for garbage collection, is no overload. The queue must still be behind after this many starts. */
const LATE_STARTS = 3;

interface Waiter extends Queued {
  readonly caller: Caller;
  /** Takes the call out of the queue and gives it its answer. */
  leave(verdict: GuardVerdict | Promise<never>): void;
}

/**
 * Lets calls in as fast as the process can serve them. While it is calm it sheds nothing, and queues calls only
 * for a busy event loop. It is overloaded once that queue, or one downstream, holds more than a burst. Then calls
 * start by rank, newest first, and those that have waited `maxWaitMs` are shed.
 */
export class Shedder implements ReportingGuard, PlaceKeeper {
  readonly #workload = new Workload({ congested: (congestion, now) => this.#congested(congestion, now) });
  readonly #queue = new RankedQueue<Waiter>();
  readonly #ranking = new Ranking();
  readonly #loop: LoopGauge;
  readonly #pacer: Pacer;
  /** When it last showed, while there is an overload. */
  #overloadSeenAt: number | undefined;
  /** Set while the overload is downstream. */
  #search: LimitSearch | undefined;
  /** Watches the event loop from the start of its latest overload. */
  #relief: LoopGauge | undefined;
  #lateStarts = 0;
  #cancelExpiry: (() => void) | undefined;

  constructor(
    private readonly maxWaitMs: number,
    private readonly host: Host,
  ) {
    this.#loop = new LoopGauge(host, BUSY_SPAN_MS, BUSY_IDLE_SHARE, false);
    this.#pacer = new Pacer(host, {
      queued: () => this.#queue.size,
      patienceMs: () => (this.#overloadSeenAt === undefined ? undefined : maxWaitMs),
      startNext: () => this.#startNext(),
    });
  }

  enter({ rule, subjectKey }: GuardedCheck, caller: Caller): GuardVerdict | Promise<GuardVerdict> {
    const { priority } = rule.settings as ShedderSettings;
    const now = this.#update();
    const isBusy = this.#loop.isBusy(now);
    const isCalm = this.#overloadSeenAt === undefined;
    const rank = isCalm ? firstRankOf(priority) : this.#ranking.rank(priority, subjectKey, now);
    const isNext = this.#queue.size === 0 || priority < priorityOf(this.#queue.best('oldest')!.rank);
    // A store that is closing has no waiters.
    const { lifetime } = rule.owner;
    if (this.#hasRoom(priority) && ((isNext && !isBusy) || lifetime.ended)) return this.#letIn(priority);
    if (lifetime.ended) return this.#shed(now);

    return new Promise((resolve) => {
      const { signal } = caller;
      const abort = (): void => waiter.leave(Promise.reject(signal!.reason));
      const close = (): void =>
        waiter.leave(this.#hasRoom(priority) ? this.#letIn(priority) : refusal(this.host));
      const waiter: Waiter = {
        rank,
        queuedAt: now,
        caller,
        leave: (verdict) => {
          this.#queue.delete(waiter);
          signal?.removeEventListener('abort', abort);
          lifetime.onEnd.delete(close);
          if (this.#queue.size === 0) this.#stopExpiry();
          resolve(verdict);
        },
      };
      signal?.addEventListener('abort', abort);
      lifetime.onEnd.add(close);
      this.#queue.add(waiter);
      if (this.#queue.size > MAX_QUEUED) this.#queue.worst!.leave(this.#shed(now));
      this.#awaitExpiry(now);
      if (this.#hasRoom(priority)) this.#pacer.arrived();
    });
  }

  standing(): Standing {
    this.#update();
    return this.#standing;
  }

  report(): ShedderReport {
    const shedding = this.standing() === OVERLOADED;
    const limit = this.#search?.limit ?? Infinity;
    return { limit, running: this.#workload.running, queued: this.#queue.size, shedding };
  }

  begin(priority: number): Work {
    const work = this.#workload.start(priority, this.host.now());
    this.#search?.started(work);
    return work;
  }

  end(work: Work, isTelling: boolean): void {
    const now = this.#update();
    const latencyMs = isTelling ? now - work.startedAt : 0;
    this.#search?.finished(work, latencyMs, now);
    this.#workload.finish(work, latencyMs, now);
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  counts(work: Work): boolean {
    return this.#workload.counts(work);
  }

  get #standing(): Standing {
    return this.#overloadSeenAt === undefined ? CALM : OVERLOADED;
  }

  /** Brings all that depends on time up to date, and gives the time. */
  #update(): number {
    const now = this.host.now();
    const search = this.#search;
    if (this.#overloadSeenAt !== undefined) {
      const quietMs = Math.max(QUIET_MS, QUIET_LATENCIES * (search?.latencyMs ?? 0));
      const isRelieved = !search && this.#relief?.isBusy(now) === false;
      if (isRelieved || now - this.#overloadSeenAt > quietMs) this.#overloadSeenAt = undefined;
      if (search && (search.isUseless(now) || this.#overloadSeenAt === undefined)) this.#liftLimit();
    }
    this.#workload.stragglerMs = this.#search?.stragglerMs;
    this.#workload.sweep(now);
    return now;
  }

  #congested(congestion: Congestion, now: number): void {
    if (this.#search) return;
    this.#search = new LimitSearch(congestion, (work) => !this.counts(work), now);
    this.#overloadSeenAt = now;
    this.#awaitExpiry(now);
  }

  #liftLimit(): void {
    this.#search = undefined;
    this.#workload.resetClimbs();
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  /** Lower priorities are not counted, so that a call never waits for a place that a lesser one holds. */
  #hasRoom(priority: number): boolean {
    if (!this.#search) return true;
    const running = this.#workload.runningFrom(priority);
    return running < this.#search.limitFor(priority, running < this.#workload.running);
  }

  #letIn(priority: number): GuardVerdict {
    return { standing: this.#standing, waitMs: 0, hold: new Place(this, priority) };
  }

  #shed(now: number): GuardVerdict {
    this.#overloadSeenAt = now;
    this.#search?.shed();
    return refusal(this.host);
  }

  #startNext(): boolean {
    const now = this.#update();
    if (this.#overloadSeenAt === undefined) this.#checkBacklog(now);
    const next = this.#queue.best(this.#overloadSeenAt === undefined ? 'oldest' : 'newest');
    if (!next) return false;
    const priority = priorityOf(next.rank);
    if (next.caller.hasLeft?.()) next.leave(Promise.reject(new Error('The caller has left')));
    else if (this.#hasRoom(priority)) next.leave(this.#letIn(priority));
    else return false;
    return true;
  }

  #checkBacklog(now: number): void {
    const isLate = now - (this.#queue.oldest?.queuedAt ?? now) > Math.max(BURST_MS, this.maxWaitMs);
    this.#lateStarts = isLate ? this.#lateStarts + 1 : 0;
    if (this.#lateStarts <= LATE_STARTS) return;
    this.#overloadSeenAt = now;
    this.#relief = new LoopGauge(this.host, RELIEF_SPAN_MS, RELIEF_IDLE_SHARE, true);
    this.#expire();
  }

  #expire(): void {
    this.#stopExpiry();
    const now = this.#update();
    if (this.#overloadSeenAt === undefined) return;
    for (let call; (call = this.#queue.oldest) && now - call.queuedAt >= this.maxWaitMs;)
      call.leave(this.#shed(now));
    this.#awaitExpiry(now);
    // Stragglers free their places without an event.
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  /** The only timer. It runs only while calls are queued under overload. */
  #awaitExpiry(now: number): void {
    if (this.#cancelExpiry || this.#overloadSeenAt === undefined || this.#queue.size === 0) return;
    const leftMs = this.#queue.oldest!.queuedAt + this.maxWaitMs - now;
    this.#cancelExpiry = this.host.after(Math.max(1, Math.ceil(leftMs)), () => this.#expire());
  }

  #stopExpiry(): void {
    this.#cancelExpiry?.();
    this.#cancelExpiry = undefined;
  }
}
