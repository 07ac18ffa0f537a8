/** The longest backlog that counts as a burst. Nothing is shed until a new call would wait longer than this. */
export const BURST_MS = 500;

/** A group is a step up if it is slower than the last step by this factor and by this much. */
const STEP_FACTOR = 1.2;
const STEP_MS = 25;
const STEPS = 4;
/** A group this much faster than the last step ends the climb. */
const FALL_FACTOR = 0.6;
/** A latency that lasts this many times its own length without a step is the new normal. */
const PLATEAU_LATENCIES = 30;
/** Chance alone does not add this many calls to twice the usual number. */
const LEAST_BACKLOG = 30;
/** Groups behind a queue finish in their order, give or take this many. */
const ORDER_SLACK = 2;
const LEAST_FINISHED_SHARE = 0.8;
/** Calls that have stood in one long queue have latencies this close. Those that are slow by nature scatter. */
const TOGETHER_FACTOR = 0.88;
const TOGETHER_FROM_MS = 300;

/** Calls that started one after another. */
export interface Group {
  readonly index: number;
  readonly startedAt: number;
  /** How many calls were running when the first of them started. */
  readonly running: number;
  members: number;
  finished: number;
  /** The longest among those that have finished. */
  latencyMs: number;
  /** What that was an eighth of the group earlier. */
  earlierMs: number;
}

/** The evidence that calls are queueing for something that they share. */
export interface Congestion {
  readonly running: number;
  /** The most calls that were running before latency began to climb. */
  readonly healthyRunning: number;
  /** The pace at which calls have finished during the climb. */
  readonly servedPerMs: number;
  readonly latencyMs: number;
  /** How long a call that starts now is likely to take. */
  readonly expectedMs: number;
}

/**
 * Watches for the mark of a growing queue: each group of calls takes longer than the one that started before it.
 * Slow handlers do not leave it, nor does a surge or a change in the mix of routes. They move latency once, or
 * not at all, because groups are made by when calls start and not by when they finish.
 */
export class Climb {
  /** The latency of the last step, or of the foot of the climb. */
  levelMs = 0;
  #open: Group | undefined;
  #groups = 0;
  #latestFinished = 0;
  #weighed = 0;
  #steps = 0;
  #steppedAt = 0;
  #firstStep = { index: 0, weighed: 0, at: 0, fromMs: 0 };
  #footRunning = 0;

  constructor(
    private readonly groupSize: number,
    /** A group's latency is known when this many of its calls have finished. */
    private readonly quorum: number,
  ) {}

  join(startedAt: number, running: number): Group {
    if (!this.#open || this.#open.members === this.groupSize)
      this.#open = {
        index: ++this.#groups,
        startedAt,
        running,
        members: 0,
        finished: 0,
        latencyMs: 0,
        earlierMs: 0,
      };
    this.#open.members++;
    return this.#open;
  }

  /** Notes the end of one of a group's calls, and says whether that has made its latency known. */
  finish(group: Group, latencyMs: number): boolean {
    if (++group.finished <= this.quorum) group.latencyMs = Math.max(group.latencyMs, latencyMs);
    if (group.finished === this.quorum - this.groupSize / 8) group.earlierMs = group.latencyMs;
    return group.finished === this.quorum;
  }

  /** Takes a group whose latency has just become known. `running` is the number of calls now. */
  weigh(group: Group, running: number, now: number): Congestion | undefined {
    const { index, latencyMs } = group;
    this.#weighed++;
    if (index < this.#latestFinished) {
      if (index < this.#latestFinished - ORDER_SLACK) this.#steps = Math.max(0, this.#steps - 1);
      return undefined;
    }
    this.#latestFinished = index;
    const isStale = now - this.#steppedAt > PLATEAU_LATENCIES * this.levelMs && this.#steps > 0;
    if (this.levelMs === 0 || isStale || latencyMs < this.levelMs * FALL_FACTOR) {
      this.#steps = 0;
      this.levelMs = latencyMs;
    } else if (latencyMs > TOGETHER_FROM_MS && group.earlierMs < latencyMs * TOGETHER_FACTOR) {
      return undefined;
    } else if (latencyMs >= Math.max(this.levelMs * STEP_FACTOR, this.levelMs + STEP_MS)) {
      if (this.#steps++ === 0)
        this.#firstStep = { index, weighed: this.#weighed, at: now, fromMs: this.levelMs };
      this.levelMs = latencyMs;
      this.#steppedAt = now;
    }
    if (this.#steps === 0) this.#footRunning = group.running;
    if (this.#steps < STEPS || running < 2 * this.#footRunning + LEAST_BACKLOG) return undefined;
    const expectedMs = (latencyMs * running) / Math.max(this.groupSize, group.running);
    if (expectedMs < this.#firstStep.fromMs + BURST_MS) return undefined;
    const groups = index - this.#firstStep.index;
    // Where latencies vary widely, the lucky groups of a surge finish first, in an order that looks like a climb.
    if (this.#weighed - this.#firstStep.weighed < groups * LEAST_FINISHED_SHARE) return undefined;
    const servedPerMs = (groups * this.groupSize) / (now - this.#firstStep.at);
    const healthyRunning = Math.max(this.#footRunning, servedPerMs * this.#firstStep.fromMs);
    return { running, healthyRunning, servedPerMs, latencyMs, expectedMs };
  }

  /** Starts afresh, and ignores the groups that are under way. */
  reset(): void {
    this.#open = undefined;
    this.#latestFinished = ++this.#groups;
    this.#steps = 0;
    this.levelMs = 0;
  }
}
