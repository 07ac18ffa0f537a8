import { invalid } from './errors';
import type { Limiter } from './limiter/limiter';
import type { CircuitChange, Decision } from './model/decision';

type Labels = Record<string, string | boolean | undefined>;
type Counter = { add(value: number, labels: Labels): void };
type Observer = (result: { observe(value: number, labels: Labels): void }) => void;
type Gauge = { addCallback(observer: Observer): void; removeCallback(observer: Observer): void };

interface InstrumentOptions {
  description: string;
  unit: string;
  advice?: { explicitBucketBoundaries: number[] };
}

/** The part of OpenTelemetry's `Meter` that Headgate uses, spelled out so that it depends on no package. */
export interface Meter {
  /** Makes a sum that only grows. */
  createCounter(name: string, options: InstrumentOptions): Counter;
  /** Makes a distribution. */
  createHistogram(name: string, options: InstrumentOptions): { record(value: number, labels: Labels): void };
  /** Makes a value that is read at each collection. Only a limiter with a load shedder needs it. */
  createObservableGauge?(name: string, options: InstrumentOptions): Gauge;
}

/** The buckets span a decision in memory, a round trip to Redis, a timeout and a wait in the queue. */
const BUCKETS_IN_SECONDS = [
  0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5, 30,
];

const recordings = new WeakMap<Limiter, Map<Meter, () => void>>();

/**
 * Records a limiter's decisions, decision time, degraded decisions, circuit changes and the figures that its
 * rules report as OpenTelemetry metrics. No label holds a subject.
 *
 * @returns A function that stops the recording. While it runs, another call with the same limiter and meter
 * adds nothing and returns the same function.
 */
export function instrument(limiter: Limiter, meter: Meter): () => void {
  if (typeof limiter?.on !== 'function' || typeof limiter.consume !== 'function') {
    throw invalid('limiter', limiter, "Pass the result of createLimiter(), or a middleware's .limiter.");
  }
  if (typeof meter?.createCounter !== 'function') {
    throw invalid('meter', meter, "Pass an OpenTelemetry Meter, such as provider.getMeter('headgate').");
  }
  const stops = recordings.get(limiter) ?? new Map<Meter, () => void>();
  const running = stops.get(meter);
  if (running) return running;

  const unsubscribe = subscribe(limiter, meter);
  const unobserve = observeReports(limiter, meter);
  const stop = (): void => {
    unsubscribe();
    unobserve();
    if (stops.get(meter) === stop) stops.delete(meter);
  };
  recordings.set(limiter, stops.set(meter, stop));
  return stop;
}

/** Makes a gauge of each figure that a rule reports. `Infinity`, which few backends can store, reads as 0. */
function observeReports({ name = 'unnamed', shadow, ruleInfo }: Limiter, meter: Meter): () => void {
  const stops = ruleInfo.flatMap(({ name: rule, local }) =>
    Object.keys(local?.report() ?? {}).map((figure) => {
      const description = `The figure "${figure}" of a rule in this process.`;
      const gauge = meter.createObservableGauge?.(`headgate.rule.${figure}`, { description, unit: '' });
      const observer: Observer = (result) => {
        const value = Number(local!.report()[figure]);
        result.observe(Number.isFinite(value) ? value : 0, { limiter: name, shadow, rule });
      };
      gauge?.addCallback(observer);
      return () => gauge?.removeCallback(observer);
    }),
  );
  return () => stops.forEach((stop) => stop());
}

function subscribe(limiter: Limiter, meter: Meter): () => void {
  const counter = (name: string, description: string, unit = '{decision}'): Counter =>
    meter.createCounter(name, { description, unit });
  const decisions = counter('headgate.decisions', 'Calls decided.');
  const ruleDecisions = counter('headgate.rule.decisions', "Each rule's own verdict on each call.");
  const degradedDecisions = counter('headgate.degraded.decisions', 'Calls decided without Redis.');
  const duration = meter.createHistogram('headgate.decision.duration', {
    description: 'Time from a call to its decision, waiting included.',
    unit: 's',
    advice: { explicitBucketBoundaries: BUCKETS_IN_SECONDS },
  });
  const changesDescription = "Changes of a circuit breaker's state made by this process.";
  const circuitChanges = counter('headgate.circuit.changes', changesDescription, '{change}');

  // A shadow limiter may share its name with the one that enforces; its refusals must set off no alert.
  const { name = 'unnamed', shadow } = limiter;
  const refused = shadow ? 'would_refuse' : 'refused';

  const onDecision = (decision: Decision, _subject: unknown, elapsedMs: number): void => {
    const { reason, deniedBy } = decision;
    const result = reason ? refused : 'allowed';
    const labels = { limiter: name, shadow, result };
    decisions.add(1, reason ? { limiter: name, shadow, result, reason } : labels);
    duration.record(elapsedMs / 1000, { limiter: name, shadow });
    if (decision.degraded) degradedDecisions.add(1, labels);
    const counted = Object.keys(decision.rules);
    for (const { name: rule, local } of limiter.ruleInfo) {
      const refuses = deniedBy.includes(rule);
      if (!refuses && !counted.includes(rule)) continue;
      const ruleLabels: Labels = { limiter: name, shadow, rule, result: refuses ? refused : 'allowed' };
      for (const field of local?.metricLabels ?? []) ruleLabels[field] = Object(decision.rules[rule])[field];
      ruleDecisions.add(1, ruleLabels);
    }
  };
  const onCircuit = ({ rule, from, to }: CircuitChange): void =>
    circuitChanges.add(1, { limiter: name, shadow, rule, from, to });

  limiter.on('decision', onDecision).on('circuit', onCircuit);
  return () => limiter.off('decision', onDecision).off('circuit', onCircuit);
}
