import type { Standing } from '../../model/algorithm';
import type { Caller, GuardedCheck, GuardResult } from '../../model/guard';
import { type EventLoop, UtilizationGauge } from './event-loop';
import { BURST_MS, type Congestion } from './latency-trend';
import { LimitSearch } from './limit-search';
import { Pacer } from './pacer';
import { type Queued, RankedQueue } from './ranked-queue';
import { firstRankOf, lastPeerOf, lastRankOf, priorityOf, Ranking } from './ranks';
import { Ticket, type TicketIssuer } from './ticket';
import { UploadLimit } from './upload-limit';
import {
  HEALTHY,
  OVERLOADED,
  refusal,
  type ReportingGuard,
  type ShedderReport,
  type ShedderSettings,
} from './results';
import { type Sender, type Span, Workload } from './workload';

const MAX_QUEUED = 10_000;
/** An overload is over when nothing has been shed for this long, and for several latencies. */
const QUIET_MS = 2000;
const QUIET_LATENCIES = 3;
/** Calls queue while the event loop idles for less than this share of such a period. */
const BUSY_PERIOD_MS = 50;
const BUSY_IDLE_SHARE = 0.05;
/** An overload of the event loop is also over once that has idled for this share of such a period. */
const RECOVERY_PERIOD_MS = 500;
const RECOVERY_IDLE_SHARE = 0.1;
/** One pause, as for garbage collection, is no overload. The queue must still be behind after this many starts. */
const LATE_STARTS = 3;
/** Work has overrun the shedder if this many times the limit is running, or the queue is this far past `maxWait`. */
const OVERRUN_FACTOR = 2;
const OVERRUN_MS = 100;

interface Waiter extends Queued, Sender {
  readonly caller: Caller;
  /** Takes the call out of the queue and gives it its answer. */
  leave(result: GuardResult | Promise<never>): void;
}

/**
 * Lets calls in as fast as the process can serve them. Without an overload it sheds nothing, and queues calls only
 * for a busy event loop. It is overloaded once that queue, or one downstream, holds more than a burst. Then calls
 * start by rank, newest first, and those that have waited `maxWaitMs` are shed.
 */
export class Shedder implements ReportingGuard, TicketIssuer {
  readonly #workload = new Workload({ congested: (congestion, now) => this.#congested(congestion, now) });
  readonly #queue = new RankedQueue<Waiter>();
  readonly #ranking = new Ranking();
  readonly #uploads = new UploadLimit();
  readonly #utilization: UtilizationGauge;
  readonly #pacer: Pacer;
  /** The last sign of the present overload. Undefined while there is none. */
  #overloadSeenAt: number | undefined;
  /** Set while the overload is downstream. */
  #search: LimitSearch | undefined;
  /** Watches the event loop from the start of its latest overload. */
  #recovery: UtilizationGauge | undefined;
  #lateStarts = 0;
  #cancelExpiry: (() => void) | undefined;

  constructor(
    private readonly maxWaitMs: number,
    private readonly loop: EventLoop,
  ) {
    this.#utilization = new UtilizationGauge(loop, BUSY_PERIOD_MS, BUSY_IDLE_SHARE, false);
    this.#pacer = new Pacer(loop, {
      queued: () => this.#queue.size,
      maxWaitMs: () => (this.#isOverloaded ? maxWaitMs : undefined),
      startNext: () => this.#startNext(),
    });
  }

  enter({ rule, subjectKey }: GuardedCheck, caller: Caller): GuardResult | Promise<GuardResult> {
    const { priority } = rule.settings as ShedderSettings;
    const now = this.#update();
    const isBusy = this.#utilization.isBusy(now);
    const rank = this.#rank(priority, subjectKey, now);
    const isNext = this.#queue.size === 0 || priority < priorityOf(this.#queue.best('oldest')!.rank);
    // A small body arrives with its headers, but is parsed later. One turn in the queue shows that it is no upload.
    const mustQueue = !isNext || isBusy || this.#isOneUploadTooMany(rank, caller);
    // A store that is closing has no waiters.
    const { lifetime } = rule.owner;
    if (this.#hasRoom(rank) && (!mustQueue || lifetime.ended)) return this.#letIn({ subjectKey, rank });
    if (lifetime.ended) return this.#shed(now);

    return new Promise((resolve) => {
      const { signal } = caller;
      const abort = (): void => waiter.leave(Promise.reject(signal!.reason));
      const close = (): void =>
        waiter.leave(this.#hasRoom(rank) ? this.#letIn({ subjectKey, rank }) : refusal(this.loop));
      const waiter: Waiter = {
        rank,
        subjectKey,
        queuedAt: now,
        caller,
        leave: (result) => {
          this.#queue.delete(waiter);
          signal?.removeEventListener('abort', abort);
          lifetime.onEnd.delete(close);
          if (this.#queue.size === 0) this.#stopExpiry();
          resolve(result);
        },
      };
      signal?.addEventListener('abort', abort);
      lifetime.onEnd.add(close);
      this.#queue.add(waiter);
      if (this.#queue.size > MAX_QUEUED) this.#queue.worst!.leave(this.#shed(now));
      this.#awaitExpiry(now);
      if (this.#hasRoom(rank)) this.#pacer.arrived();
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

  startSpan(sender: Sender): Span {
    const span = this.#workload.start(sender, this.loop.now());
    this.#search?.started(span);
    return span;
  }

  endSpan(span: Span, isMeasured: boolean): void {
    const now = this.#update();
    const latencyMs = isMeasured ? now - span.startedAt : 0;
    this.#search?.finished(span, latencyMs, now);
    this.#workload.finish(span, latencyMs, now);
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  startWait({ rank }: Sender): () => void {
    return this.#uploads.add(rank, this.#isOverloaded);
  }

  get #isOverloaded(): boolean {
    return this.#overloadSeenAt !== undefined;
  }

  get #standing(): Standing {
    return this.#isOverloaded ? OVERLOADED : HEALTHY;
  }

  /** Brings all that depends on time up to date, and gives the time. */
  #update(): number {
    const now = this.loop.now();
    if (this.#overloadSeenAt !== undefined) this.#reviewOverload(this.#overloadSeenAt, now);
    this.#workload.stragglerMs = this.#search?.stragglerMs;
    this.#workload.sweep(now);
    return now;
  }

  #reviewOverload(seenAt: number, now: number): void {
    const search = this.#search;
    const isOverrun = search
      ? this.#workload.running > OVERRUN_FACTOR * search.limit
      : this.#longestWaitMs(now) > this.maxWaitMs + OVERRUN_MS;
    this.#uploads.adjust(isOverrun, now);
    const quietMs = Math.max(QUIET_MS, QUIET_LATENCIES * (search?.latencyMs ?? 0));
    // A loop that idles only because uploads are being refused has not recovered.
    const hasRecovered = !search && this.#recovery?.isBusy(now) === false && !this.#uploads.isInUse(now);
    if (hasRecovered || now - seenAt > quietMs) this.#overloadSeenAt = undefined;
    if (!search || (this.#isOverloaded && !search.isIneffective(now))) return;
    this.#search = undefined;
    this.#workload.resetTrends(search.isFalseAlarm);
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  #congested(congestion: Congestion, now: number): void {
    if (this.#search) return;
    this.#workload.rankBacklog(this.#ranking, now);
    this.#search = new LimitSearch(congestion, (span) => !this.#workload.isRunning(span), now);
    this.#noteOverload(now);
    this.#awaitExpiry(now);
  }

  #noteOverload(now: number): void {
    if (!this.#isOverloaded) this.#uploads.reset();
    this.#overloadSeenAt = now;
  }

  #rank(priority: number, subjectKey: string, now: number): number {
    if (!this.#isOverloaded) return firstRankOf(priority);
    this.#ranking.count(subjectKey, now);
    return this.#ranking.rankOf(priority, subjectKey);
  }

  /** Calls of a lower priority or of a far busier subject are not counted, so that they keep nobody else waiting. */
  #hasRoom(rank: number): boolean {
    const search = this.#search;
    if (!search || this.#workload.runningUpTo(lastPeerOf(rank)) < search.limitFor(rank)) return true;
    const priority = priorityOf(rank);
    const running = this.#workload.runningUpTo(lastRankOf(priority));
    return search.hasRoomBehindBacklog(priority, running, running < this.#workload.running);
  }

  #isOneUploadTooMany(rank: number, caller: Caller): boolean {
    return this.#isOverloaded && !this.#uploads.hasRoom(rank) && caller.isUploading?.() === true;
  }

  #longestWaitMs(now: number): number {
    return now - (this.#queue.oldest?.queuedAt ?? now);
  }

  #letIn(sender: Sender): GuardResult {
    return { standing: this.#standing, waitMs: 0, hold: new Ticket(this, sender) };
  }

  #shed(now: number): GuardResult {
    this.#noteOverload(now);
    this.#search?.noteShed();
    return refusal(this.loop);
  }

  #shedUpload(now: number): GuardResult {
    this.#noteOverload(now);
    this.#uploads.noteShed(now);
    return refusal(this.loop);
  }

  #startNext(): boolean {
    const now = this.#update();
    if (!this.#isOverloaded) this.#checkBacklog(now);
    const next = this.#queue.best(this.#isOverloaded ? 'newest' : 'oldest');
    if (!next) return false;
    const { rank, subjectKey, caller } = next;
    if (caller.hasLeft?.()) next.leave(Promise.reject(new Error('The caller has left')));
    else if (this.#isOneUploadTooMany(rank, caller)) next.leave(this.#shedUpload(now));
    else if (this.#hasRoom(rank)) next.leave(this.#letIn({ subjectKey, rank }));
    else return false;
    return true;
  }

  #checkBacklog(now: number): void {
    const isLate = this.#longestWaitMs(now) > Math.max(BURST_MS, this.maxWaitMs);
    this.#lateStarts = isLate ? this.#lateStarts + 1 : 0;
    if (this.#lateStarts <= LATE_STARTS) return;
    this.#noteOverload(now);
    this.#recovery = new UtilizationGauge(this.loop, RECOVERY_PERIOD_MS, RECOVERY_IDLE_SHARE, true);
    this.#expire();
  }

  #expire(): void {
    this.#stopExpiry();
    const now = this.#update();
    if (!this.#isOverloaded) return;
    for (let call; (call = this.#queue.oldest) && now - call.queuedAt >= this.maxWaitMs;)
      call.leave(this.#shed(now));
    this.#awaitExpiry(now);
    // A call becomes a straggler without an event, and that may have made room.
    if (this.#queue.size > 0) this.#pacer.wake();
  }

  /** The only timer. It runs only while calls are queued under overload. */
  #awaitExpiry(now: number): void {
    if (this.#cancelExpiry || !this.#isOverloaded || this.#queue.size === 0) return;
    const leftMs = this.#queue.oldest!.queuedAt + this.maxWaitMs - now;
    this.#cancelExpiry = this.loop.after(Math.max(1, Math.ceil(leftMs)), () => this.#expire());
  }

  #stopExpiry(): void {
    this.#cancelExpiry?.();
    this.#cancelExpiry = undefined;
  }
}
