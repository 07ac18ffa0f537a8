// Reads and finds the circuits of a published limiter's breakers.
import { invalid } from '../errors';
import { readLockouts } from '../limiter/traffic/lockouts';
import { readTop, trafficTable } from '../limiter/traffic/rings';
import type { Target } from '../model/applied-rule';
import { distinct } from './distinct';
import { isBreaker, type StandIn } from './stand-in';
import { parseSubject, pick, withFingerprints } from './subjects';
import type { Circuit, TextAttributes } from './types';

const MAX_LISTED = 200;

/** The circuits that everybody shares, and those of subjects that are open, or half open after a recent refusal. */
export async function readCircuits(standIn: StandIn): Promise<Circuit[]> {
  const { store, limiter } = standIn;
  const breakers = standIn.rebuildAll().filter(isBreaker);
  const lists = breakers.some(({ by }) => by.length > 0)
    ? await Promise.all([
        readTop(trafficTable(store, limiter.id), 'refused'),
        readLockouts(store, limiter.id, 'circuits'),
      ])
    : [];
  const circuits = breakers.flatMap((breaker) => {
    const listed = lists.flat().filter(({ rule }) => rule === breaker.name);
    const subjects =
      breaker.by.length === 0 ? [{}] : distinct(listed.map(({ subject }) => subject)).slice(0, MAX_LISTED);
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
  const isShared = ({ subject }: Circuit): boolean => Object.keys(subject).length === 0;
  return (await Promise.all(circuits)).filter((one) => one.state !== 'closed' || isShared(one));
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
