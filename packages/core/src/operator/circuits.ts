// Reads and finds the circuits of a published limiter's breakers.
import { invalid } from '../errors';
import { readTop, trafficTable } from '../limiter/traffic/rings';
import type { Target } from '../model/applied-rule';
import { isBreaker, type StandIn } from './stand-in';
import { parseSubject, pick, withFingerprints } from './subjects';
import type { Circuit, TextAttributes } from './types';

/** The circuits that everybody shares, and those of the subjects that a breaker has refused lately. */
export async function readCircuits(standIn: StandIn): Promise<Circuit[]> {
  const breakers = standIn.rebuildAll().filter(isBreaker);
  const refused = breakers.some(({ by }) => by.length > 0)
    ? await readTop(trafficTable(standIn.store, standIn.limiter.id), 'refused')
    : [];
  const circuits = breakers.flatMap((breaker) => {
    const subjects =
      breaker.by.length === 0
        ? [{}]
        : refused.filter(({ rule }) => rule === breaker.name).map(({ subject }) => subject);
    return subjects.map(async (subject) => {
      const answer = (await standIn.peek(breaker.checkFor(withFingerprints(subject), 1)))!;
      return {
        rule: breaker.name,
        subject,
        state: answer.circuitState!,
        retryAfterMs: answer.waitMs,
      };
    });
  });
  return Promise.all(circuits);
}

/** The state to which a circuit's commands go, and the attributes that tell the circuit from others. */
export function findCircuit(
  standIn: StandIn,
  { rule, subject }: Pick<Circuit, 'rule' | 'subject'>,
): [Target, TextAttributes] {
  const breaker = standIn.rebuild(standIn.describe(rule));
  if (!breaker || !isBreaker(breaker)) throw invalid('rule', rule, 'Name a circuit breaker.');
  const attributes = parseSubject(subject, standIn);
  return [breaker.targetFor(withFingerprints(attributes)), pick(attributes, breaker.by)];
}
