// Reads and finds the circuits of a published limiter's breakers.
import { invalid } from '../errors';
import { type Lockout, readLockouts } from '../limiter/traffic/lockouts';
import { readSightings, trafficTable } from '../limiter/traffic/rings';
import type { Target } from '../model/applied-rule';
import { withFingerprints } from '../model/subject';
import { distinct } from './distinct';
import { findKey, keyNotFound } from './listed';
import { isBreaker, type StandIn } from './stand-in';
import { parseSubject, pick } from './subjects';
import type { Circuit, TextAttributes } from './types';

const MAX_LISTED = 200;

/** The circuits that everybody shares, and those of subjects that are open, or half open after a recent refusal. */
export async function readCircuits(standIn: StandIn): Promise<Circuit[]> {
  const { store, limiter } = standIn;
  const breakers = standIn.rebuildAll().filter(isBreaker);
  const lists = breakers.some(({ by }) => by.length > 0)
    ? await Promise.all([
        readLockouts(store, limiter.id, 'circuits'),
        readSightings(trafficTable(store, limiter.id), 'refused'),
      ])
    : [];
  const circuits = breakers.flatMap((breaker) => {
    const listed = lists.flat().filter(({ rule }) => rule === breaker.name);
    const subjects: Omit<Lockout, 'rule'>[] =
      breaker.by.length === 0
        ? [{ subject: {} }]
        : distinct(listed.map(({ subject, key }) => ({ subject, key }))).slice(0, MAX_LISTED);
    return subjects.map(async ({ subject, key }) => {
      const answer = (await standIn.peek(breaker.checkFor(withFingerprints(subject), 1), key))!;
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
export async function findCircuit(
  standIn: StandIn,
  { rule, subject }: Pick<Circuit, 'rule' | 'subject'>,
): Promise<[Target, TextAttributes]> {
  const breaker = standIn.rebuild(standIn.describe(rule));
  if (!breaker || !isBreaker(breaker)) throw invalid('rule', rule, 'Name a circuit breaker.');
  const attributes = parseSubject(subject, standIn);
  const subjectKey = await findKey(standIn, breaker, attributes);
  if (subjectKey === undefined) throw keyNotFound(breaker);
  return [{ ...breaker.targetFor(withFingerprints(attributes)), subjectKey }, pick(attributes, breaker.by)];
}
