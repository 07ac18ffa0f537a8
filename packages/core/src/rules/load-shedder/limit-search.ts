import type { Congestion } from './latency-trend';
import { type Latencies, LatencySample } from './latency-sample';
import { NORMAL, PRIORITIES } from './priorities';
import { QueueCheck } from './queue-check';
import { firstRankOf, lastPeerOf, priorityOf, RANKS } from './ranks';
import type { Span } from './workload';

/** The limit aims at this many times the calls that the bottleneck serves at once, so that it is never idle. */
const HEADROOM = 1.7;
/** A probe lowers the limit to this share, which leaves no queue at the bottleneck if the limit is right. */
const PROBE_SHARE = 0.42;
/** A probe has found a queue if latency fell as much as the limit did, give or take this factor. */
const PROBE_TOLERANCE = 1.1;
/** What is left of the limit when two probes in a row have found one. A single one may have been misled by a pause. */
const BACKOFF_SHARE = 0.55;
/** A probe that asks for a change within these factors confirms the limit, which then moves only half as far. */
const CONFIRMING = { from: 0.85, to: 1.4 };
/** A confirmed limit rests for this many times as long as the probe took. */
const REST_PROBES = 4;
/** Better ranks may take the running calls over the limit. Up to this factor, a call is still measured. */
const MEASURED_EXCESS = 1.25;
/** A rank is protected for this many latencies after a worse one was let in, since that can be held back instead. */
const PROTECTED_LATENCIES = 10;
/** If it is above normal, or ahead of a far busier subject, it then gets this many times the limit. */
const PROTECTED_FACTOR = 2;
/** High and critical calls are spared for at most this many times as long as the backlog alone needs to drain. */
const SPARED_DRAINS = 2.5;
const MIN_LIMIT = 2;
const MIN_FIRST_LIMIT = 8;
/** For how long no call may finish before a limit is given up. One that has been measured outlasts a failover. */
const MAX_STALL_MS = { guessed: 2000, measured: 30_000 };
/** A call is a straggler when it takes this many times as long as the slowest that was measured. */
const STRAGGLER_FACTOR = 2;
const MIN_STRAGGLER_MS = 100;

/**
 * `checking` comes first if latency rose gradually. `draining` lasts until the backlog from before the limit is gone.
 * The other three then take turns.
 */
type Phase =
  | { readonly name: 'checking'; readonly check: QueueCheck }
  | { readonly name: 'draining' }
  | { readonly name: 'measuring'; readonly sample: LatencySample }
  | {
      readonly name: 'probing';
      readonly sample: LatencySample;
      readonly atLimit: Latencies;
      readonly since: number;
    }
  | { readonly name: 'resting'; readonly until: number };

/**
 * Finds how many calls may run at once during one period of congestion. It measures latency at the limit, and
 * then at less than half of it. What the lower limit saves was spent in a queue. Only those two fresh figures are
 * compared, so there is no baseline that could drift.
 */
export class LimitSearch {
  /** Set if holding calls back made them no faster, so that they stand in no queue. */
  isFalseAlarm = false;
  #limit: number;
  #phase: Phase;
  /** At the limit. Undefined until it has been measured. */
  #latencyMs: number | undefined;
  #slowestMs: number;
  #lastFinishAt: number;
  /** For each priority, when a call of a lower one last started. */
  readonly #lowerStartedAt = new Float64Array(PRIORITIES.length).fill(-Infinity);
  /** For each rank, when a call of the same priority from a busier subject last started. */
  readonly #busierStartedAt = new Float64Array(RANKS).fill(-Infinity);
  readonly #beganAt: number;
  /** The best priority that gets no room behind the backlog. */
  #firstUnspared = NORMAL;
  #hasShed = false;
  #lastProbeFoundQueue = false;

  constructor(
    private readonly congestion: Congestion,
    private readonly isStraggler: (span: Span) => boolean,
    now: number,
  ) {
    const { baselineRunning, servedPerMs, isGradual } = congestion;
    const { latencyMs } = congestion.cohort;
    // Long polls inflate the first figure. By Little's law, the second is sure to lower the latency.
    const guess = Math.min(HEADROOM * baselineRunning, BACKOFF_SHARE * servedPerMs * latencyMs);
    this.#limit = Math.max(MIN_FIRST_LIMIT, guess);
    this.#phase = isGradual ? { name: 'checking', check: new QueueCheck(congestion) } : { name: 'draining' };
    this.#slowestMs = latencyMs;
    this.#beganAt = this.#lastFinishAt = now;
  }

  get limit(): number {
    return this.#phase.name === 'checking' ? this.#phase.check.limit : Math.round(this.#limit);
  }

  get latencyMs(): number {
    return this.#latencyMs ?? this.congestion.expectedMs;
  }

  get stragglerMs(): number {
    const drainMs = this.#phase.name === 'draining' ? this.#drainMs : 0;
    // A check must count all that its sample starts behind, and the end of the backlog is slower than any call so far.
    const backlogMs = this.#phase.name === 'checking' ? this.congestion.expectedMs : 0;
    return Math.max(MIN_STRAGGLER_MS, STRAGGLER_FACTOR * Math.max(this.#slowestMs, backlogMs), drainMs);
  }

  /**
   * How many calls of this rank, its peers and better ranks may run now. Probes take their room from the worst rank
   * that is being let in. A better one is held to the limit only once no worse one has started for a while.
   */
  limitFor(rank: number): number {
    const priority = priorityOf(rank);
    const protectedSince = this.#lastFinishAt - PROTECTED_LATENCIES * this.latencyMs;
    if (this.#busierStartedAt[lastPeerOf(rank)] > protectedSince) return PROTECTED_FACTOR * this.limit;
    if (this.#lowerStartedAt[priority] <= protectedSince) return this.#limitInForce;
    return priority < NORMAL ? PROTECTED_FACTOR * this.limit : this.limit;
  }

  /**
   * Behind the backlog each call takes long, so the limit would shut out high and critical ones too. Until the limit
   * has been measured they may take the backlog's place, unless they fill it: then they alone are too many.
   * `running` counts the calls of this priority and better ones.
   */
  hasRoomBehindBacklog(priority: number, running: number, areLowerPrioritiesRunning: boolean): boolean {
    if (running >= this.congestion.running) this.#firstUnspared = Math.min(this.#firstUnspared, priority);
    if (priority >= this.#firstUnspared || this.#latencyMs !== undefined) return false;
    // A check must hold somebody back, so it spares them only while there are lower priorities to hold.
    if (this.#phase.name === 'checking' && !areLowerPrioritiesRunning) return false;
    return this.#lastFinishAt < this.#beganAt + SPARED_DRAINS * this.#drainMs;
  }

  /** Whether the limit does no good: calls are no faster for it, or those that fill it do not finish. */
  isIneffective(now: number): boolean {
    const stallMs = MAX_STALL_MS[this.#latencyMs === undefined ? 'guessed' : 'measured'];
    return this.isFalseAlarm || now - this.#lastFinishAt > Math.max(stallMs, this.stragglerMs);
  }

  noteShed(): void {
    this.#hasShed = true;
  }

  started(span: Span): void {
    const priority = priorityOf(span.rank);
    this.#lowerStartedAt.fill(span.startedAt, 0, priority);
    this.#busierStartedAt.fill(span.startedAt, firstRankOf(priority), span.rank);
    if (this.#phase.name === 'checking') return this.#phase.check.started(span);
    if (span.running > this.#limitInForce * MEASURED_EXCESS) return;
    if (this.#phase.name === 'draining') this.#measure();
    if ('sample' in this.#phase) this.#phase.sample.started(span);
  }

  /** Call this before `Workload.finish`, after which every span looks like a straggler. */
  finished(span: Span, latencyMs: number, now: number): void {
    const phase = this.#phase;
    if (latencyMs > 0 && !this.isStraggler(span)) this.#lastFinishAt = now;
    if (phase.name === 'checking') {
      phase.check.finished(span, latencyMs);
      const foundQueue = phase.check.foundQueue(now);
      if (foundQueue) this.#phase = { name: 'draining' };
      this.isFalseAlarm = foundQueue === false;
    }
    if (phase.name === 'resting' && now >= phase.until) this.#measure();
    if (!('sample' in phase)) return;
    phase.sample.finished(span, latencyMs);
    const latencies = phase.sample.result(this.isStraggler);
    if (!latencies) return;
    if (phase.name === 'measuring') this.#measured(latencies, now);
    else this.#probed(latencies, phase.atLimit, now - phase.since, now);
  }

  get #drainMs(): number {
    return this.congestion.running / this.congestion.servedPerMs;
  }

  get #limitInForce(): number {
    return this.#phase.name === 'probing' ? this.#probeLimit : this.limit;
  }

  get #probeLimit(): number {
    return Math.max(1, Math.round(this.#limit * PROBE_SHARE));
  }

  #measure(): void {
    this.#hasShed = false;
    this.#phase = { name: 'measuring', sample: new LatencySample(this.limit) };
  }

  #measured(atLimit: Latencies, now: number): void {
    if (this.#latencyMs === undefined) this.isFalseAlarm = atLimit.meanMs >= this.congestion.cohort.latencyMs;
    this.#latencyMs = atLimit.meanMs;
    this.#slowestMs = atLimit.slowestMs;
    // While all calls fit under the limit, a probe would be the only cause of shedding.
    if (this.#hasShed)
      this.#phase = { name: 'probing', sample: new LatencySample(this.#probeLimit), atLimit, since: now };
    else this.#measure();
  }

  #probed(probe: Latencies, atLimit: Latencies, tookMs: number, now: number): void {
    // Many calls on a quicker route hide a queue from the first mean, and a few on a slower one hide it from the second.
    const unqueuedShare = Math.min(1, probe.meanMs / atLimit.meanMs, probe.slowMeanMs / atLimit.slowMeanMs);
    const foundQueue = unqueuedShare < (PROBE_TOLERANCE * this.#probeLimit) / this.limit;
    // A queue at the probe's limit shows only that the bottleneck serves no more than that at once.
    const backoff = this.#lastProbeFoundQueue ? BACKOFF_SHARE : HEADROOM * PROBE_SHARE;
    this.#lastProbeFoundQueue = foundQueue;
    const factor = foundQueue ? backoff : HEADROOM * unqueuedShare;
    const isConfirmed = factor > CONFIRMING.from && factor < CONFIRMING.to;
    this.#limit = Math.max(MIN_LIMIT, this.#limit * (isConfirmed ? Math.sqrt(factor) : factor));
    this.#phase = { name: 'resting', until: now + (isConfirmed ? REST_PROBES * tookMs : 0) };
  }
}
