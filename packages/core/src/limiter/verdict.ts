// How the answers to a call's checks add up to the fields of its decision.
import { BLOCKED } from '../constants';
import type { Answer, Answers } from '../model/answer';
import { type Reason, REASONS, type RuleStatus } from '../model/decision';

function ownReasonOf({ check, refusal, source }: Answer): Reason {
  if (check.oversized) return 'cost';
  if (refusal?.block === BLOCKED) return 'blocked';
  return source.by === 'deny' ? 'store' : check.rule.definition.reason;
}

/** The first reason that applies to a refused call. */
export function reasonOf(answers: Answers): Reason {
  if (answers.length === 1) return ownReasonOf(answers[0]);
  const reasons = answers.filter(({ refusal }) => refusal).map(ownReasonOf);
  return REASONS.find((reason) => reasons.includes(reason))!;
}

export function refusersOf(answers: Answers): string[] {
  if (answers.length === 1) return [answers[0].check.rule.name];
  return answers.filter(({ refusal }) => refusal).map(({ check }) => check.rule.name);
}

export function longestWaitOf(answers: Answers): number {
  return answers.reduce((longest, { waitMs }) => Math.max(longest, waitMs), 0);
}

/** False for a rule that was skipped, or that followed `allow` or `deny` in an outage. */
function hasStatus({ check, hasStanding }: Answer): boolean {
  return hasStanding && !check.rule.isBlockOnly;
}

export function statusOf(answer: Answer): RuleStatus | undefined {
  const { definition, settings } = answer.check.rule;
  return hasStatus(answer) ? (definition.status(answer.standing, settings) as RuleStatus) : undefined;
}

export function statusesOf(answers: Answers): Record<string, RuleStatus> {
  const statuses: Record<string, RuleStatus> = {};
  for (const answer of answers) if (hasStatus(answer)) statuses[answer.check.rule.name] = statusOf(answer)!;
  return statuses;
}

/** The answer whose numbers head the decision: the longest refusal, or else the one with least left. */
export function headlineOf(answers: Answers): Answer | undefined {
  let best: Answer | undefined;
  for (const answer of answers) {
    if (answer.limit === undefined || (!answer.refusal && !hasStatus(answer))) continue;
    if (!best || answer.waitMs > best.waitMs) best = answer;
    else if (!best.refusal && answer.standing.remaining < best.standing.remaining) best = answer;
  }
  return best;
}
