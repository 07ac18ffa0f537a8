// How the answers to a call's checks add up to the fields of its decision.
import { BLOCKED } from '../constants';
import type { Answer, Answers } from '../model/answer';
import { type Reason, REASONS, type RuleStatus } from '../model/decision';

/** Why one rule refuses. */
export function ownReasonOf({ check, refusal, source }: Answer): Reason {
  if (check.oversized) return 'cost';
  if (refusal?.block === BLOCKED) return 'blocked';
  if (refusal?.isDuplicate) return 'duplicate';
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

/**
 * Lists the rules that counted the call. Any other can still be read by name, as the types promise, so that an
 * override or an outage cannot make `rules.hourly.remaining` throw.
 */
export function statusesOf(answers: Answers, rules: readonly { name: string }[]): Record<string, RuleStatus> {
  const statuses: Record<string, RuleStatus> = {};
  for (const answer of answers) if (hasStatus(answer)) statuses[answer.check.rule.name] = statusOf(answer)!;
  for (const { name } of rules) {
    if (!Object.hasOwn(statuses, name))
      Object.defineProperty(statuses, name, { value: uncountedStatus(answers, name), enumerable: false });
  }
  return statuses;
}

/** A rule that did not count lets nothing through under a ban or its own refusal, and otherwise sets no limit. */
function uncountedStatus(answers: Answers, name: string): RuleStatus {
  const isShut = answers.some(({ check, refusal }) => refusal && (refusal.isBan || check.rule.name === name));
  const limit = isShut ? 0 : Infinity;
  return { limit, remaining: limit, resetMs: 0 };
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
