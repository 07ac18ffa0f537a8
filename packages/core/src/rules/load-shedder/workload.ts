import { Cohort } from './cohort';
import { type Congestion, LatencyTrend } from './latency-trend';
import { priorityOf, RankCounts, type Ranking } from './ranks';

/** Work that ends sooner has stood in no queue that matters, and would only hide the work that has. */
export const QUICK_MS = 20;
const SWEEP_EVERY_MS = 5;
/** A straggler, such as a long poll, has run this many times as long as is usual. It no longer counts as running. */
const STRAGGLER_LATENCIES = 4;
const MIN_STRAGGLER_MS = 1000;
/** If no later call has finished either, all may be stuck in one queue. A call then counts this many times as long. */
const STUCK_FACTOR = 4;

/**
 * Each of these cohort shapes has a trend of its own. The first reacts soonest. The second sees a queue that only a
 * minority of the lasting calls stand in, and the third sees one through latencies that vary widely.
 */
const COHORT_SHAPES = [
  { size: 8, quantile: 1 / 2 },
  { size: 32, quantile: 7 / 8 },
  { size: 128, quantile: 1 / 2 },
];

/** Who made a call, and how it ranks. */
export interface Sender {
  readonly subjectKey: string;
  readonly rank: number;
}

/** A stretch of one call's work. A call has several if it waits for its client or for a limiter between them. */
export class Span {
  /** Its cohort of each shape, once it has lasted for `QUICK_MS`. */
  cohorts: readonly Cohort[] | undefined = undefined;

  constructor(
    readonly subjectKey: string,
    public rank: number,
    readonly startedAt: number,
    /** How many calls were running when it started, itself included. */
    readonly running: number,
  ) {}
}

/** Is told what the latencies show. */
export interface WorkloadObserver {
  congested(congestion: Congestion, now: number): void;
  /** Told of each cohort of the smallest shape whose latency has become known. */
  cohortFinished?(cohort: Cohort, now: number): void;
}

/** The calls that are running, and what their latencies say. It has no timer: its callers bring it up to date. */
export class Workload {
  /** When a call becomes a straggler, if that is known better than from the latest cohorts. */
  stragglerMs: number | undefined;
  readonly #byRank = new RankCounts();
  readonly #quick = new Set<Span>();
  readonly #lasting = new Set<Span>();
  readonly #trends = COHORT_SHAPES.map(() => new LatencyTrend());
  /** The cohort of each shape that lasting calls join. */
  #openCohorts: Cohort[] = [];
  /** The latest start among the lasting calls that have finished. */
  #latestFinishedStart = -Infinity;
  #sweptAt = -Infinity;

  constructor(private readonly observer: WorkloadObserver) {}

  get running(): number {
    return this.#quick.size + this.#lasting.size;
  }

  /** How many running calls have this rank or a better one. */
  runningUpTo(rank: number): number {
    return this.#byRank.upTo(rank);
  }

  /** False once it has finished or become a straggler. */
  isRunning(span: Span): boolean {
    return this.#quick.has(span) || this.#lasting.has(span);
  }

  start({ subjectKey, rank }: Sender, now: number): Span {
    const span = new Span(subjectKey, rank, now, this.running + 1);
    this.#quick.add(span);
    this.#byRank.add(rank, 1);
    return span;
  }

  /** `latencyMs` is 0 for a span whose duration says nothing about the service. */
  finish(span: Span, latencyMs: number, now: number): void {
    this.#stopCounting(span);
    if (latencyMs >= QUICK_MS)
      this.#latestFinishedStart = Math.max(this.#latestFinishedStart, span.startedAt);
    span.cohorts?.forEach((cohort, shape) => {
      if (!cohort.finish(latencyMs)) return;
      const congestion = this.#trends[shape].add(cohort, this.running, now);
      if (congestion) this.observer.congested(congestion, now);
      if (shape === 0 && cohort.latencyMs > 0) this.observer.cohortFinished?.(cohort, now);
    });
  }

  /** Puts the spans that have lasted into cohorts, and stops counting stragglers. */
  sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    for (const span of this.#quick) {
      if (now - span.startedAt < QUICK_MS) break;
      this.#quick.delete(span);
      this.#lasting.add(span);
      span.cohorts = this.#openCohorts = COHORT_SHAPES.map((_, shape) => this.#joinCohort(span, shape));
    }
    const stragglerMs =
      this.stragglerMs ?? Math.max(MIN_STRAGGLER_MS, STRAGGLER_LATENCIES * this.#trends[0].levelMs);
    const countsFrom = Math.max(this.#latestFinishedStart - stragglerMs, now - STUCK_FACTOR * stragglerMs);
    for (const span of this.#lasting) {
      if (span.startedAt > countsFrom) break;
      this.#stopCounting(span);
    }
  }

  /** Subjects are told apart only under overload. At its start, this ranks the backlog by whose calls it holds. */
  rankBacklog(ranking: Ranking, now: number): void {
    for (const { subjectKey } of this.#lasting) ranking.count(subjectKey, now);
    for (const span of this.#lasting) {
      this.#byRank.add(span.rank, -1);
      span.rank = ranking.rankOf(priorityOf(span.rank), span.subjectKey);
      this.#byRank.add(span.rank, 1);
    }
  }

  /** Forgets the latencies seen so far. `wasTested` says that a test found no queue behind them. */
  resetTrends(wasTested = false): void {
    this.#openCohorts = [];
    for (const trend of this.#trends) trend.reset(wasTested);
  }

  #joinCohort(span: Span, shape: number): Cohort {
    const open: Cohort | undefined = this.#openCohorts[shape];
    if (open?.join()) return open;
    const { size, quantile } = COHORT_SHAPES[shape];
    const cohort = new Cohort(this.#trends[shape].nextIndex(), size, quantile, span.startedAt, span.running);
    cohort.join();
    return cohort;
  }

  #stopCounting(span: Span): void {
    if (this.#quick.delete(span) || this.#lasting.delete(span)) this.#byRank.add(span.rank, -1);
  }
}
