import type { Congestion } from './climb';
import { LatencySample } from './latency-sample';
import { NORMAL, PRIORITIES } from './priorities';
import type { Work } from './workload';

/** The limit aims at this many times the calls that the bottleneck serves at once, so that it never runs dry. */
const HEADROOM = 1.7;
/** A probe lowers the limit to this share, which leaves no queue at the bottleneck if the limit is right. */
const PROBE_SHARE = 0.42;
/** A probe has met a queue if latency fell as much as the limit did, give or take this factor. */
const PROBE_TOLERANCE = 1.1;
/** What is left of the limit when two probes in a row have met one. A single one may have been misled by a pause. */
const RETREAT_SHARE = 0.55;
/** A probe that asks for a change within these factors confirms the limit, which then moves only half as far. */
const CONFIRMING = { from: 0.85, to: 1.4 };
/** A confirmed limit rests for this many times as long as the probe took. */
const REST_PROBES = 4;
/** Higher priorities may take the running calls over the limit. Up to this factor, a call is still measured. */
const MEASURED_EXCESS = 1.25;
/** A priority is spared for this many latencies after a lower one was let in, since that can be held back instead. */
const SPARED_LATENCIES = 10;
/** While they are spared, the priorities above normal get this many times the limit, in case it is too low. */
const SPARED_FACTOR = 2;
const LEAST_LIMIT = 2;
const LEAST_FIRST_LIMIT = 8;
/** For how long no call may finish before a limit is given up. One that has been measured outlasts a failover. */
const LONGEST_STALL_MS = { guessed: 2000, measured: 30_000 };
/** A call is a straggler when it takes this many times as long as the slowest that was measured. */
const STRAGGLER_FACTOR = 2;
const LEAST_STRAGGLER_MS = 100;

/** `draining` lasts until the backlog from before the limit is gone. The other three then take turns. */
type Phase =
  | { readonly name: 'draining'; readonly since: number }
  | { readonly name: 'measuring'; readonly sample: LatencySample }
  | { readonly name: 'probing'; readonly sample: LatencySample; readonly since: number }
  | { readonly name: 'resting'; readonly until: number };

/**
 * Finds how many calls may run at once during one spell of congestion. It measures latency at the limit, and
 * then at less than half of it. What the lower limit saves was spent in a queue. Only those two fresh figures are
 * compared, so there is no baseline that could drift.
 */
export class LimitSearch {
  #limit: number;
  #phase: Phase;
  /** At the limit. Undefined until it has been measured. */
  #latencyMs: number | undefined;
  #slowestMs: number;
  #lastFinishAt: number;
  /** For each priority, when a call of a lower one last started. */
  readonly #lowerStartedAt = PRIORITIES.map(() => -Infinity);
  #hasShed = false;
  #lastProbeMetQueue = false;
  /** Set if holding calls back made them no faster. They were slow by nature. */
  #isMistaken = false;

  constructor(
    private readonly congestion: Congestion,
    private readonly isStraggler: (work: Work) => boolean,
    now: number,
  ) {
    const { healthyRunning, servedPerMs, latencyMs } = congestion;
    // Long polls swell the first figure. By Little's law, the second is sure to lower the latency.
    const guess = Math.min(HEADROOM * healthyRunning, RETREAT_SHARE * servedPerMs * latencyMs);
    this.#limit = Math.max(LEAST_FIRST_LIMIT, guess);
    this.#phase = { name: 'draining', since: now };
    this.#slowestMs = latencyMs;
    this.#lastFinishAt = now;
  }

  get limit(): number {
    return Math.round(this.#limit);
  }

  get latencyMs(): number {
    return this.#latencyMs ?? this.congestion.expectedMs;
  }

  get stragglerMs(): number {
    const drainMs = this.#phase.name === 'draining' ? this.#drainMs : 0;
    return Math.max(LEAST_STRAGGLER_MS, STRAGGLER_FACTOR * this.#slowestMs, drainMs);
  }

  /**
   * How many calls of this priority and above may run now. The search takes its room from the lowest priority that
   * is being let in. A higher one is held to it only once the lower ones have had nothing to give for a while.
   */
  limitFor(priority: number, areLowerRunning: boolean): number {
    const isSpared = this.#lastFinishAt - this.#lowerStartedAt[priority] < SPARED_LATENCIES * this.latencyMs;
    if (priority >= NORMAL) return isSpared ? this.limit : this.#limitOnTrial;
    const limit = isSpared ? SPARED_FACTOR * this.limit : this.#limitOnTrial;
    return Math.max(limit, this.#roomBehindBacklog(areLowerRunning));
  }

  /** Whether the limit does no good: calls are no faster for it, or those that fill it do not finish. */
  isUseless(now: number): boolean {
    const stallMs = LONGEST_STALL_MS[this.#latencyMs === undefined ? 'guessed' : 'measured'];
    return this.#isMistaken || now - this.#lastFinishAt > Math.max(stallMs, this.stragglerMs);
  }

  shed(): void {
    this.#hasShed = true;
  }

  started(work: Work): void {
    this.#lowerStartedAt.fill(work.startedAt, 0, work.priority);
    if (work.running > this.#limitOnTrial * MEASURED_EXCESS) return;
    if (this.#phase.name === 'draining') this.#measure();
    if ('sample' in this.#phase) this.#phase.sample.started(work);
  }

  /** It must be told before the workload is, which then no longer knows whether the call was a straggler. */
  finished(work: Work, latencyMs: number, now: number): void {
    const phase = this.#phase;
    if (latencyMs > 0 && !this.isStraggler(work)) this.#lastFinishAt = now;
    if (phase.name === 'resting' && now >= phase.until) this.#measure();
    if (!('sample' in phase)) return;
    phase.sample.finished(work, latencyMs);
    const meanMs = phase.sample.meanMs(this.isStraggler);
    if (meanMs === undefined) return;
    if (phase.name === 'measuring') this.#measured(meanMs, phase.sample.slowestMs, now);
    else this.#probed(meanMs, now - phase.since, now);
  }

  get #drainMs(): number {
    return this.congestion.running / this.congestion.servedPerMs;
  }

  /**
   * Behind the backlog each call takes long, so the limit would shut out important ones too. They get more room for
   * as long as it should take to drain: all of its size while lower ones are part of it, and then half.
   */
  #roomBehindBacklog(areLowerRunning: boolean): number {
    const phase = this.#phase;
    if (phase.name !== 'draining' || this.#lastFinishAt >= phase.since + 2 * this.#drainMs) return 0;
    return this.congestion.running / (areLowerRunning ? 1 : 2);
  }

  get #limitOnTrial(): number {
    return this.#phase.name === 'probing' ? this.#probeLimit : this.limit;
  }

  get #probeLimit(): number {
    return Math.max(1, Math.round(this.#limit * PROBE_SHARE));
  }

  #measure(): void {
    this.#hasShed = false;
    this.#phase = { name: 'measuring', sample: new LatencySample() };
  }

  #measured(latencyMs: number, slowestMs: number, now: number): void {
    if (this.#latencyMs === undefined) this.#isMistaken = latencyMs >= this.congestion.latencyMs;
    this.#latencyMs = latencyMs;
    this.#slowestMs = slowestMs;
    // While all calls fit under the limit, a probe would be the only cause of shedding.
    if (this.#hasShed) this.#phase = { name: 'probing', sample: new LatencySample(), since: now };
    else this.#measure();
  }

  #probed(probeMs: number, tookMs: number, now: number): void {
    const unqueuedShare = Math.min(1, probeMs / this.latencyMs);
    const metQueue = unqueuedShare < (PROBE_TOLERANCE * this.#probeLimit) / this.limit;
    // A queue at the probe's limit shows only that the bottleneck serves no more than that at once.
    const retreat = this.#lastProbeMetQueue ? RETREAT_SHARE : HEADROOM * PROBE_SHARE;
    this.#lastProbeMetQueue = metQueue;
    const factor = metQueue ? retreat : HEADROOM * unqueuedShare;
    const isConfirmed = factor > CONFIRMING.from && factor < CONFIRMING.to;
    this.#limit = Math.max(LEAST_LIMIT, this.#limit * (isConfirmed ? Math.sqrt(factor) : factor));
    this.#phase = { name: 'resting', until: now + (isConfirmed ? REST_PROBES * tookMs : 0) };
  }
}
