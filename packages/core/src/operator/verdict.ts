// What can be said about a subject's next call, from all that a look-up has found.
import { REASONS } from '../model/decision';
import type { Inspection, Reading, RuleInspection } from './types';

type Verdict = Pick<Inspection, 'verdict' | 'reason' | 'retryAfterMs'>;
type Refusal = Pick<Reading, 'reason' | 'retryAfterMs'>;

export function verdictOf(findings: Omit<Inspection, keyof Verdict>, now: number): Verdict {
  const { ban, assumed, isKnown, related, rules } = findings;
  if (ban) {
    const verdict = Object.keys(assumed).length === 0 ? 'refused' : 'depends';
    return { verdict, reason: 'blocked', retryAfterMs: (ban.expiresAt ?? Infinity) - now };
  }
  // A count that everybody shares refuses even a subject of which nothing is known.
  const enforced = rules.filter((rule) => rule.isEnforced && (isKnown || isShared(rule)));
  const certain = enforced.flatMap(certainRefusals);
  if (certain.length > 0) return { verdict: 'refused', ...worstOf(certain) };
  const isIncomplete =
    rules.some(({ isEnforced, unread }) => isEnforced && unread) || related.some(({ isUnread }) => isUnread);
  if (isIncomplete || (!isKnown && !rules.every(isShared))) return { verdict: 'unknown', retryAfterMs: 0 };
  const possible = [
    ...enforced.flatMap(({ readings }) => readings.filter(({ reason }) => reason)),
    ...related.flatMap(({ blockedMs }): Refusal[] =>
      blockedMs > 0 ? [{ reason: 'blocked', retryAfterMs: blockedMs }] : [],
    ),
  ];
  if (possible.length > 0) return { verdict: 'depends', ...worstOf(possible) };
  if (enforced.some((rule) => rule.isGuess || mayLackRoom(rule)))
    return { verdict: 'depends', retryAfterMs: 0 };
  return { verdict: rules.some(isRead) || rules.every(isShared) ? 'allowed' : 'unknown', retryAfterMs: 0 };
}

function certainRefusals({ blockedMs, isGuess, readings }: RuleInspection): Refusal[] {
  const refusals: Refusal[] = isGuess ? [] : readings.filter(({ reason }) => reason);
  return blockedMs > 0 ? [...refusals, { reason: 'blocked', retryAfterMs: blockedMs }] : refusals;
}

function worstOf(refusals: readonly Refusal[]): Refusal {
  return {
    reason: REASONS.find((one) => refusals.some(({ reason }) => reason === one)),
    retryAfterMs: Math.max(...refusals.map(({ retryAfterMs }) => retryAfterMs)),
  };
}

function mayLackRoom({ readings, costs }: RuleInspection): boolean {
  return readings.some(({ remaining = Infinity }) => remaining < costs.most);
}

function isRead({ missing, subject }: RuleInspection): boolean {
  return missing.length === 0 && Object.keys(subject).length > 0;
}

export function isShared({ missing, subject }: RuleInspection): boolean {
  return missing.length + Object.keys(subject).length === 0;
}
