import type { Congestion } from './climb';
import { LatencySample } from './latency-sample';
import { CRITICAL } from './priorities';
import type { Work } from './workload';

/** The limit aims at this many times the calls that the bottleneck serves at once, so that it never runs dry. */
const HEADROOM = 1.7;
/** A probe lowers the limit to this share, which leaves no queue at the bottleneck if the limit is right. */
const PROBE_SHARE = 0.42;
/** What is left of the limit when even the probe met a queue. */
const RETREAT_SHARE = 0.55;
/** A limit that a probe has confirmed rests for this many times as long as the probe took. */
const REST_PROBES = 4;
const LONGEST_STALL_MS = 2000;
const LEAST_LIMIT = 2;
const LEAST_FIRST_LIMIT = 8;
/** A call is a straggler when it takes this many times as long as the slowest that was measured. */
const STRAGGLER_FACTOR = 2;
const LEAST_STRAGGLER_MS = 100;

type Phase =
  | { readonly name: 'draining' }
  | { readonly name: 'measuring'; readonly sample: LatencySample }
  | { readonly name: 'probing'; readonly sample: LatencySample; readonly since: number }
  | { readonly name: 'resting'; readonly until: number };

/**
 * Finds how many calls may run at once during one spell of congestion. It measures latency at the limit, and
 * then at less than half of it. What the lower limit saves was spent in a queue. Only those two fresh figures are
 * compared, so there is no baseline that could drift.
 */
export class LimitSearch {
  /** Set if holding calls back made them no faster. They were slow by nature. */
  #isMistaken = false;
  #lastFinishAt: number;
  #limit: number;
  #phase: Phase = { name: 'draining' };
  /** At the limit. Undefined until it has been measured. */
  #latencyMs: number | undefined;
  #slowestMs: number;
  #hasShed = false;

  constructor(
    private readonly congestion: Congestion,
    private readonly backlog: number,
    private readonly isStraggler: (work: Work) => boolean,
    now: number,
  ) {
    this.#lastFinishAt = now;
    this.#slowestMs = congestion.latencyMs;
    const { healthyRunning, servedPerMs, latencyMs } = congestion;
    // Long polls swell the first figure. By Little's law, the second is sure to lower the latency.
    const guess = Math.min(HEADROOM * healthyRunning, RETREAT_SHARE * servedPerMs * latencyMs);
    this.#limit = Math.max(LEAST_FIRST_LIMIT, guess);
  }

  get limit(): number {
    return Math.round(this.#limit);
  }

  get latencyMs(): number {
    return this.#latencyMs ?? this.congestion.expectedMs;
  }

  get stragglerMs(): number {
    const drainMs = this.#phase.name === 'draining' ? this.backlog / this.congestion.servedPerMs : 0;
    return Math.max(LEAST_STRAGGLER_MS, STRAGGLER_FACTOR * this.#slowestMs, drainMs);
  }

  /** How many calls of this priority and above may run now. Critical calls do not pay for the first drain. */
  limitFor(priority: number): number {
    const { name } = this.#phase;
    if (priority === CRITICAL && name === 'draining') return Math.max(this.limit, this.backlog / 2);
    return name === 'probing' ? this.#probeLimit : this.limit;
  }

  /** Whether the limit does no good: calls are no faster for it, or those that fill it do not finish. */
  isUseless(now: number): boolean {
    return this.#isMistaken || now - this.#lastFinishAt > Math.max(LONGEST_STALL_MS, this.stragglerMs);
  }

  shed(): void {
    this.#hasShed = true;
  }

  started(work: Work): void {
    if (work.running > this.limitFor(CRITICAL + 1) * (this.#phase.name === 'draining' ? 1 : 1.25)) return;
    if (this.#phase.name === 'draining') this.#measure();
    if ('sample' in this.#phase) this.#phase.sample.started(work);
  }

  finished(work: Work, latencyMs: number, now: number): void {
    const wasStraggler = this.isStraggler(work);
    const phase = this.#phase;
    if (latencyMs > 0 && !wasStraggler) this.#lastFinishAt = now;
    if (phase.name === 'resting' && now >= phase.until) this.#measure();
    if (!('sample' in phase)) return;
    phase.sample.finished(work, latencyMs);
    const result = phase.sample.meanMs(this.isStraggler);
    if (result === undefined) return;
    if (phase.name === 'measuring') this.#measured(result, phase.sample.slowestMs, now);
    else this.#probed(result, now - phase.since, now);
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
    const metQueue = unqueuedShare < (1.1 * this.#probeLimit) / this.limit;
    const factor = metQueue ? RETREAT_SHARE : HEADROOM * unqueuedShare;
    const isConfirmed = factor > 0.85 && factor < 1.4;
    this.#limit = Math.max(LEAST_LIMIT, this.#limit * (isConfirmed ? Math.sqrt(factor) : factor));
    this.#phase = { name: 'resting', until: now + (isConfirmed ? REST_PROBES * tookMs : 0) };
  }
}
