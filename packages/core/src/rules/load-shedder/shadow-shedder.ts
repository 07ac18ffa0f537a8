import type { Standing } from '../../model/algorithm';
import type { GuardedCheck, GuardResult } from '../../model/guard';
import type { Cohort } from './cohort';
import type { EventLoop } from './event-loop';
import { BURST_MS } from './latency-trend';
import { firstRankOf, Ranking, RANKS } from './ranks';
import { Ticket, type TicketIssuer } from './ticket';
import {
  HEALTHY,
  OVERLOADED,
  refusal,
  type ReportingGuard,
  type ShedderReport,
  type ShedderSettings,
} from './results';
import { type Sender, type Span, Workload } from './workload';

/** The weight that the older figures keep, with each new cohort and with each arrival. */
const COHORT_DECAY = 0.8;
const ARRIVAL_DECAY = 0.995;
/** A long turn of the loop shows a backlog but not how fast it grows, so at least this share is taken as served. */
const MIN_LOOP_SHARE = 1 / 3;
/** An estimate that no cohort has renewed for this long, beyond the time that the last few took, has expired. */
const EXPIRY_MS = 2000;

/** The smoothed gaps between the starts of cohorts and between their ends. Under overload the second is longer. */
interface Throughput {
  readonly latest: Cohort;
  readonly finishedAt: number;
  readonly startGapMs: number;
  readonly finishGapMs: number;
}

/**
 * Says what a shedder would shed, and holds nothing back. It cannot try a limit out, so it estimates the share of
 * calls that the process keeps up with, and names the worst ranks beyond that share.
 */
export class ShadowShedder implements ReportingGuard, TicketIssuer {
  readonly #workload = new Workload({
    congested: () => (this.#isCongested = true),
    cohortFinished: (cohort, now) => this.#cohortFinished(cohort, now),
  });
  readonly #ranking = new Ranking();
  /** Recent arrivals under overload, by rank. */
  readonly #arrivals = new Float64Array(RANKS);
  #isCongested = false;
  #throughput: Throughput | undefined;
  /** When the first call of this turn of the event loop came. */
  #turnBeganAt: number | undefined;
  #callsInTurn = 0;

  constructor(private readonly loop: EventLoop) {}

  enter({ rule, subjectKey }: GuardedCheck): GuardResult {
    const { priority } = rule.settings as ShedderSettings;
    const now = this.loop.now();
    this.#workload.sweep(now);
    this.#noteTurn(now);
    const share = this.#servedShare(now);
    if (share < 1) this.#ranking.count(subjectKey, now);
    if (share < 1 && !this.#fits(this.#ranking.rankOf(priority, subjectKey), share))
      return refusal(this.loop);
    const hold = new Ticket(this, { subjectKey, rank: firstRankOf(priority) });
    return { standing: share < 1 ? OVERLOADED : HEALTHY, waitMs: 0, hold };
  }

  standing(): Standing {
    return this.#servedShare(this.loop.now()) < 1 ? OVERLOADED : HEALTHY;
  }

  report(): ShedderReport {
    this.#workload.sweep(this.loop.now());
    const shedding = this.standing() === OVERLOADED;
    return { limit: Infinity, running: this.#workload.running, queued: 0, shedding };
  }

  startSpan(sender: Sender): Span {
    return this.#workload.start(sender, this.loop.now());
  }

  endSpan(span: Span, isMeasured: boolean): void {
    const now = this.loop.now();
    this.#workload.sweep(now);
    this.#workload.finish(span, isMeasured ? now - span.startedAt : 0, now);
  }

  #noteTurn(now: number): void {
    this.#callsInTurn++;
    if (this.#turnBeganAt !== undefined) return;
    this.#turnBeganAt = now;
    this.#callsInTurn = 1;
    this.loop.nextTurn(() => (this.#turnBeganAt = undefined));
  }

  #servedShare(now: number): number {
    const turnMs = this.#callsInTurn > 1 ? now - (this.#turnBeganAt ?? now) : 0;
    const throughput = this.#throughput;
    if (throughput && now - throughput.finishedAt > EXPIRY_MS + throughput.finishGapMs) this.#dropEstimate();
    const downstream = this.#isCongested && throughput ? throughput.startGapMs / throughput.finishGapMs : 1;
    return Math.min(1, downstream, Math.max(MIN_LOOP_SHARE, BURST_MS / turnMs));
  }

  #cohortFinished(cohort: Cohort, now: number): void {
    const before = this.#throughput;
    if (before && cohort.index < before.latest.index) return;
    const blend = (old: number, gap: number): number => COHORT_DECAY * old + gap;
    this.#throughput = {
      latest: cohort,
      finishedAt: now,
      startGapMs: before ? blend(before.startGapMs, cohort.startedAt - before.latest.startedAt) : 0,
      finishGapMs: before ? blend(before.finishGapMs, now - before.finishedAt) : 0,
    };
    if (this.#isCongested && this.#throughput.startGapMs >= this.#throughput.finishGapMs)
      this.#dropEstimate();
  }

  #dropEstimate(): void {
    if (this.#isCongested) this.#workload.resetTrends();
    this.#isCongested = false;
    this.#throughput = undefined;
  }

  /** Counts an arrival, and says whether it is among the best `share` of them. */
  #fits(rank: number, share: number): boolean {
    const arrivals = this.#arrivals;
    let all = 0;
    let better = 0;
    arrivals[rank]++;
    for (let each = 0; each < RANKS; each++) {
      all += arrivals[each] *= ARRIVAL_DECAY;
      if (each < rank) better += arrivals[each];
    }
    return better + this.loop.random() * arrivals[rank] < share * all;
  }
}
