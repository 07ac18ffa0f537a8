import type { Cohort } from './cohort';

/** The longest backlog that counts as a burst. Nothing is shed until a new call would wait longer than this. */
export const BURST_MS = 500;

/** A cohort is a step up if it is slower than the last step both by this factor and by this much. */
const STEP_FACTOR = 1.2;
const STEP_MS = 25;
/** This many steps make a trend. A gradual one that has been tested, and was no queue, needs twice as many. */
const STEPS = 4;
/** A trend is gradual if latency grows by less than this many milliseconds in each millisecond. */
const GRADUAL_SLOPE = 0.6;
/** A chance first step can make a steep trend look gradual, so the running calls must also have grown less than this. */
const GRADUAL_RUNNING_FACTOR = 2.5;
/** A cohort whose latency is below this share of the last step's ends the trend. */
const FALL_SHARE = 0.6;
/** A latency that lasts this many times its own length without a step is the new baseline. */
const PLATEAU_LATENCIES = 30;
/** The running calls must exceed twice the baseline's by this many, which is more than chance adds. */
const MIN_BACKLOG = 30;
/** Cohorts behind a queue finish in the order in which they started, give or take this many. */
const ORDER_SLACK = 2;
/** Of the cohorts that started since the first step, at least this share must have finished. */
const MIN_FINISHED_SHARE = 0.8;
/** Calls in one long queue have similar latencies, so above this latency a scattered cohort is no step. */
const SCATTER_MATTERS_FROM_MS = 300;

/** The evidence that calls are queueing for something that they share. */
export interface Congestion {
  /** How many calls are running now. */
  readonly running: number;
  /** How many were running before latency began to rise. */
  readonly baselineRunning: number;
  /** The throughput since then. */
  readonly servedPerMs: number;
  /** The latest cohort to finish. */
  readonly cohort: Cohort;
  /** How long a call that starts now is likely to take. */
  readonly expectedMs: number;
  /** Whether latency rises so slowly that there is time to test whether a queue is the cause. */
  readonly isGradual: boolean;
}

/** Where a trend began. */
interface FirstStep {
  readonly cohort: Cohort;
  readonly finishedAt: number;
  readonly finishedCohorts: number;
  readonly servedCalls: number;
  readonly baselineMs: number;
}

/**
 * Watches for the sign of a growing queue: each cohort takes longer than the one that started before it. Slow
 * handlers, a surge or a change in the mix of routes move latency once or not at all, because calls are grouped by
 * when they start and not by when they finish.
 */
export class LatencyTrend {
  /** The latency of the last step, or the baseline if there has been none. */
  levelMs = 0;
  #lastStartedIndex = 0;
  #lastFinishedIndex = 0;
  #finishedCohorts = 0;
  /** The calls of the finished cohorts, apart from those that were given up. */
  #servedCalls = 0;
  #steps = 0;
  #steppedAt = 0;
  #firstStep: FirstStep | undefined;
  #baselineRunning = 0;
  #wasTested = false;

  /** The index for a cohort that starts now. */
  nextIndex(): number {
    return ++this.#lastStartedIndex;
  }

  /** Takes a cohort that has just finished, and gives the evidence if the trend now shows a queue. */
  add(cohort: Cohort, running: number, now: number): Congestion | undefined {
    this.#finishedCohorts++;
    this.#servedCalls += cohort.measurable;
    if (cohort.latencyMs === 0) return undefined;
    if (cohort.index < this.#lastFinishedIndex) {
      if (cohort.index < this.#lastFinishedIndex - ORDER_SLACK) this.#steps = Math.max(0, this.#steps - 1);
      return undefined;
    }
    this.#lastFinishedIndex = cohort.index;
    const { latencyMs } = cohort;
    const hasPlateaued =
      (this.#steps > 0 || this.#wasTested) && now - this.#steppedAt > PLATEAU_LATENCIES * this.levelMs;
    if (this.levelMs === 0) {
      this.#moveTo(latencyMs, now);
    } else if (hasPlateaued || latencyMs < this.levelMs * FALL_SHARE) {
      this.#steps = 0;
      this.#wasTested = false;
      this.#moveTo(latencyMs, now);
    } else if (latencyMs > SCATTER_MATTERS_FROM_MS && cohort.isScattered) {
      return undefined;
    } else if (latencyMs >= Math.max(this.levelMs * STEP_FACTOR, this.levelMs + STEP_MS)) {
      if (this.#steps++ === 0) {
        this.#firstStep = {
          cohort,
          finishedAt: now,
          finishedCohorts: this.#finishedCohorts,
          servedCalls: this.#servedCalls,
          baselineMs: this.levelMs,
        };
      }
      this.#moveTo(latencyMs, now);
    }
    if (this.#steps === 0) this.#baselineRunning = cohort.running;
    return this.#steps < STEPS ? undefined : this.#congestion(this.#firstStep!, cohort, running, now);
  }

  /** Starts afresh, and ignores the cohorts that are under way. `wasTested` says that a test found no queue. */
  reset(wasTested: boolean): void {
    this.#lastFinishedIndex = this.nextIndex();
    this.#steps = 0;
    this.levelMs = 0;
    this.#wasTested = wasTested;
  }

  #moveTo(levelMs: number, now: number): void {
    this.levelMs = levelMs;
    this.#steppedAt = now;
  }

  #congestion(first: FirstStep, cohort: Cohort, running: number, now: number): Congestion | undefined {
    if (running < 2 * this.#baselineRunning + MIN_BACKLOG) return undefined;
    const expectedMs = (cohort.latencyMs * running) / Math.max(cohort.size, cohort.running);
    if (expectedMs < first.baselineMs + BURST_MS) return undefined;
    const cohorts = cohort.index - first.cohort.index;
    const finishedCohorts = this.#finishedCohorts - first.finishedCohorts;
    // Where latencies vary widely, the lucky cohorts of a surge finish first, in an order that looks like a trend.
    if (finishedCohorts < cohorts * MIN_FINISHED_SHARE) return undefined;
    const servedPerCohort = (this.#servedCalls - first.servedCalls) / finishedCohorts;
    const servedPerMs = (cohorts * servedPerCohort) / (now - first.finishedAt);
    // A count at one moment can be low by chance. Little's law gives the same figure from the whole trend.
    const cohortRunning = Math.max(cohort.running, servedPerMs * cohort.latencyMs);
    const riseMs = cohort.latencyMs - first.cohort.latencyMs;
    const isGradual =
      riseMs < GRADUAL_SLOPE * (cohort.startedAt - first.cohort.startedAt) &&
      running < GRADUAL_RUNNING_FACTOR * cohortRunning;
    if (isGradual && this.#wasTested && this.#steps < 2 * STEPS) return undefined;
    const baselineRunning = Math.max(this.#baselineRunning, servedPerMs * first.baselineMs);
    return { running, baselineRunning, servedPerMs, cohort, expectedMs, isGradual };
  }
}
