import { UNKNOWN_WAIT_MS } from '../../constants';
import { type Algorithm, type Settings, type Standing, State } from '../../model/algorithm';
import type { Outcome } from '../../model/decision';
import lua from './circuit-breaker.generated';
import { CLOSED, HALF_OPEN, MEMORY_MS, OPEN } from './constants';

export interface BreakerSettings extends Settings {
  readonly failures: number | undefined;
  readonly failureRate: number;
  readonly minimumCalls: number;
  readonly window: number;
  readonly slowCall: number | undefined;
  readonly openFor: number;
  readonly probes: number;
  readonly probeTimeout: number;
}

export interface CircuitStanding extends Standing {
  /** It is missing if the circuit could not be read. */
  readonly phase?: number;
}

/** The phases before and after a change. */
export type Change = [from: number, to: number];
type Probe = [ticket: number, timesOutAt: number];

export class Circuit extends State {
  phase = CLOSED;
  /** The last ticket issued. Each change of phase and each probe takes one. */
  serial = 0;
  /** The ticket of the last change of phase. Calls through a closed circuit carry it, so late reports are ignored. */
  epoch = 0;
  openUntil = 0;
  successes = 0;
  tallies: [tenth: number, calls: number, failures: number][] = [];
  probes: Probe[] = [];
}

function phaseAt(state: Circuit, now: number): number {
  return state.phase === OPEN && now >= state.openUntil ? HALF_OPEN : state.phase;
}

function keepUntil(state: Circuit, time: number): void {
  state.expiresAt = Math.max(state.expiresAt, time);
}

export function moveTo(state: Circuit, phase: number, now: number, openFor: number): Change {
  const from = state.phase;
  state.phase = phase;
  state.epoch = ++state.serial;
  state.openUntil = now + openFor;
  state.successes = 0;
  state.tallies = [];
  state.probes = [];
  keepUntil(state, state.openUntil + MEMORY_MS);
  return [from, phase];
}

function liveProbes(state: Circuit, now: number): Probe[] {
  return state.probes.filter(([, timesOutAt]) => timesOutAt > now);
}

/** Counts a call, and says whether the circuit must open. */
function tally(state: Circuit, rule: BreakerSettings, now: number, failed: boolean): boolean {
  let last = state.tallies.at(-1);
  const tenth = Math.max(Math.floor((now * 10) / rule.window), last?.[0] ?? 0);
  if (!last || last[0] < tenth) state.tallies.push((last = [tenth, 0, 0]));
  last[1]++;
  if (failed) last[2]++;
  while (state.tallies[0][0] <= tenth - 10) state.tallies.shift();
  keepUntil(state, now + rule.window);

  const calls = state.tallies.reduce((sum, counts) => sum + counts[1], 0);
  const failures = state.tallies.reduce((sum, counts) => sum + counts[2], 0);
  if (rule.failures) return failures >= rule.failures;
  return calls >= rule.minimumCalls && failures / calls >= rule.failureRate;
}

/** Frees a probe's place, and says whether it still had one. */
function endProbe(state: Circuit, now: number, ticket: number): boolean {
  const probes = liveProbes(state, now);
  const others = probes.filter(([other]) => other !== ticket);
  if (others.length === probes.length) return false;
  state.probes = others;
  return true;
}

/** Returns the change that it causes, if any. `startedAt` is false for a call whose duration no longer matters. */
export function report(
  state: Circuit,
  rule: BreakerSettings,
  now: number,
  receipt: number,
  reported: Outcome,
  startedAt: number | false,
): Change | 0 {
  const ticket = Math.floor(receipt / 2);
  const wasSlow = startedAt !== false && rule.slowCall && now - startedAt > rule.slowCall;
  const outcome = wasSlow ? 'failure' : reported;
  if (state.phase === CLOSED) {
    const counts = outcome !== 'ignored' && (state.epoch === 0 || state.epoch === ticket);
    const mustOpen = counts && tally(state, rule, now, outcome === 'failure');
    if (mustOpen) return moveTo(state, OPEN, now, rule.openFor);
  } else if (endProbe(state, now, ticket)) {
    if (outcome === 'failure') return moveTo(state, OPEN, now, rule.openFor);
    if (outcome === 'success' && ++state.successes >= rule.probes) return moveTo(state, CLOSED, now, 0);
  }
  return 0;
}

export const breakerAlgorithm: Algorithm<Circuit, BreakerSettings> = {
  lua,
  storage: 'record',
  extraField: 'phase',
  variant: ({ window }) => [window],
  blank: () => new Circuit(),
  check(state, rule, now): number {
    if (phaseAt(state, now) === OPEN) return state.openUntil - now;
    if (state.phase === CLOSED) return 0;
    const running = liveProbes(state, now).length;
    return running > 0 && running + state.successes >= rule.probes ? UNKNOWN_WAIT_MS : 0;
  },
  /** The receipt is twice the call's ticket, plus 1 if that call made the circuit half-open. */
  commit(state, rule, now): number {
    if (state.phase === CLOSED) return state.epoch * 2;
    const first = state.phase === OPEN;
    if (first) moveTo(state, HALF_OPEN, now, 0);
    state.probes = [...liveProbes(state, now), [++state.serial, now + rule.probeTimeout]];
    keepUntil(state, now + rule.probeTimeout + MEMORY_MS);
    return state.serial * 2 + (first ? 1 : 0);
  },
  status: (state, _rule, now): CircuitStanding => ({ remaining: 0, resetMs: 0, phase: phaseAt(state, now) }),
};
