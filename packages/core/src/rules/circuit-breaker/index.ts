import { invalid } from '../../errors';
import type { CircuitState, Rule } from '../../model/decision';
import { parsePositiveCount } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import { DefinedRule, type RuleType, type StoredRule } from '../../model/rule';
import { parseRuleOptions, type RuleOptions } from '../../model/rule-options';
import { checkRuleOptions, constantSettings } from '../settings';
import { breakerAlgorithm, type BreakerSettings } from './circuit-breaker';
import { circuit, OwedReport } from './reports';

const MAX_PROBES = 1000;
const WHEN_TO_OPEN = ['failures', 'failureRate', 'minimumCalls', 'window', 'slowCall'];

/** The options of {@link circuitBreaker}. */
export interface CircuitBreakerOptions extends RuleOptions {
  /** Opens at this many failures within `window`. When given, `failureRate` and `minimumCalls` are not used. */
  failures?: number;
  /** Opens when this share of the calls in `window` failed: above 0, at most 1. Default: 0.5. */
  failureRate?: number;
  /** The calls that must have ended in `window` before `failureRate` applies. Default: 10. */
  minimumCalls?: number;
  /** The span over which calls are counted. It slides in steps of a tenth. Default: 30 seconds. */
  window?: Duration;
  /**
   * A call is a failure as soon as it outlasts this, even if it never ends. A request is timed until its response
   * begins, and not while it waits for its body or in a limiter's queue.
   */
  slowCall?: Duration;
  /** How long an open circuit refuses before it lets probes through. Default: 30 seconds. */
  openFor?: Duration;
  /** The calls that pass a half-open circuit and must all succeed to close it; at most 1,000. Default: 1. */
  probes?: number;
  /** How long a silent probe keeps its place. Default: `openFor`. */
  probeTimeout?: Duration;
}

/** A breaker's entry in `decision.rules`. */
export interface CircuitStatus {
  /** The state of the circuit. Absent if the breaker was not asked, as under a ban. */
  state?: CircuitState;
}

export const circuitBreakerType: RuleType = {
  name: 'circuit-breaker',
  rebuild: ({ settings }) => circuitBreaker(settings),
};

/**
 * A circuit breaker whose counts, state and probes are shared by all processes. It closes with an empty window, and
 * drops the result of a call from before its latest change of state. An ignored probe frees its place. A circuit
 * that nobody calls for seven days after `openFor` is forgotten, and so is closed.
 */
export function circuitBreaker(
  options: CircuitBreakerOptions = {},
): Rule<{ status: CircuitStatus; cost: 'none' }> {
  checkRuleOptions('circuitBreaker()', options, [...WHEN_TO_OPEN, 'openFor', 'probes', 'probeTimeout']);
  const { failures, failureRate = 0.5, minimumCalls = 10, window = '30s', slowCall } = options;
  const { openFor = '30s', probes = 1, probeTimeout = openFor } = options;
  if (typeof failureRate !== 'number' || !(failureRate > 0 && failureRate <= 1)) {
    throw invalid('failureRate', failureRate, 'Use a share above 0 and at most 1, such as 0.5 for 50%.');
  }
  if (parsePositiveCount('probes', probes) > MAX_PROBES)
    throw invalid('probes', probes, `Use at most ${MAX_PROBES}.`);
  const definition: StoredRule<BreakerSettings, number> = {
    ...parseRuleOptions(options),
    type: circuitBreakerType.name,
    reason: 'circuit-open',
    cost: 'none',
    status: (standing): CircuitStatus => ({ state: circuit.stateIn(standing) }),
    algorithm: breakerAlgorithm,
    hold: (charge, holder) => new OwedReport(charge, holder),
    circuit,
    settings: constantSettings<BreakerSettings>({
      failures: failures === undefined ? undefined : parsePositiveCount('failures', failures),
      failureRate,
      minimumCalls: parsePositiveCount('minimumCalls', minimumCalls),
      window: parseDuration('window', window),
      slowCall: slowCall === undefined ? undefined : parseDuration('slowCall', slowCall),
      openFor: parseDuration('openFor', openFor),
      probes,
      probeTimeout: parseDuration('probeTimeout', probeTimeout),
    }),
  };
  return new DefinedRule('breaker', definition);
}
