// How the answers to a call's checks add up to the fields of its decision.
import { BLOCKED } from '../constants';
import { allPass, type Answer, type Answers } from '../model/answer';
import { type Reason, REASONS, type RuleStatus } from '../model/decision';

/** What the answers say, whatever the limiter makes of it. Calls that share their answers can share it too. */
export class Verdict {
  /** Undefined if every rule lets the call through. */
  readonly reason: Reason | undefined;
  readonly waitMs: number;
  readonly limit: number;
  readonly remaining: number;
  readonly resetMs: number;
  readonly degraded: boolean;

  constructor(readonly answers: Answers) {
    const headline = headlineOf(answers);
    const rule = headline?.check.rule;
    this.reason = allPass(answers) ? undefined : reasonOf(answers);
    this.waitMs = this.reason ? longestWaitOf(answers) : 0;
    this.limit = rule?.behaviour.limit?.(headline!.standing, rule.settings) ?? Infinity;
    this.remaining = headline?.standing.remaining ?? Infinity;
    this.resetMs = headline?.standing.resetMs ?? 0;
    this.degraded = answers.some(({ source }) => source.by !== 'store');
  }
}

function ownReasonOf({ check, refusal, source }: Answer): Reason {
  if (check.oversized) return 'cost';
  if (refusal?.block === BLOCKED) return 'blocked';
  return source.by === 'deny' ? 'store' : check.rule.behaviour.reason;
}

/** The first reason that applies to a refused call. */
export function reasonOf(answers: Answers): Reason {
  if (answers.length === 1) return ownReasonOf(answers[0]);
  const reasons = answers.filter(({ refusal }) => refusal).map(ownReasonOf);
  return REASONS.find((reason) => reasons.includes(reason))!;
}

/** Whether the reason for a refusal lies with the service rather than the caller. */
export function isUnavailable(answers: Answers): boolean {
  const reason = reasonOf(answers);
  const blamesService = ({ check: { rule } }: Answer): boolean | undefined =>
    rule.behaviour.reason === reason && rule.behaviour.refusesAsUnavailable;
  return reason === 'store' || answers.some(blamesService);
}

export function refusersOf(answers: Answers): string[] {
  if (answers.length === 1) return [answers[0].check.rule.name];
  return answers.filter(({ refusal }) => refusal).map(({ check }) => check.rule.name);
}

function longestWaitOf(answers: Answers): number {
  return answers.reduce((longest, { waitMs }) => Math.max(longest, waitMs), 0);
}

/** False for a rule that was skipped, or that followed `allow` or `deny` in an outage. */
function hasStatus({ check, source }: Answer): boolean {
  return check.rule.behaviour.status !== undefined && (source.by === 'store' || source.by === 'local');
}

export function statusOf(answer: Answer): RuleStatus | undefined {
  const { behaviour, settings } = answer.check.rule;
  return hasStatus(answer) ? (behaviour.status!(answer.standing, settings) as RuleStatus) : undefined;
}

export function statusesOf(answers: Answers): Record<string, RuleStatus> {
  const statuses: Record<string, RuleStatus> = {};
  for (const answer of answers) if (hasStatus(answer)) statuses[answer.check.rule.name] = statusOf(answer)!;
  return statuses;
}

/** The answer whose numbers head the decision: the longest refusal, or else the one with least left. */
function headlineOf(answers: Answers): Answer | undefined {
  let best: Answer | undefined;
  for (const answer of answers) {
    if (!answer.check.rule.behaviour.limit || (!answer.refusal && !hasStatus(answer))) continue;
    if (!best || answer.waitMs > best.waitMs) best = answer;
    else if (!best.refusal && answer.standing.remaining < best.standing.remaining) best = answer;
  }
  return best;
}
