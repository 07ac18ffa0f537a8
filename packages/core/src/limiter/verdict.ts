import { blockOnly } from '../rules/block-only/block-only';
import { CIRCUIT_STATES } from '../rules/circuit-breaker/circuit-breaker';
import { BLOCKED, type Step } from '../stores/step';
import { type Reason, REASONS, type RuleStatus } from './decision';

const REASON_BY_KIND = {
  rate: 'limit',
  permits: 'concurrency',
  breaker: 'circuit-open',
  packs: 'quota',
} as const;

function reasonOfStep(step: Step): Reason {
  if (step.oversized) return 'cost';
  if (step.block === BLOCKED) return 'blocked';
  return step.fallback === 'deny' ? 'store' : REASON_BY_KIND[step.rule.kind];
}

/** The first reason that applies to a refused call. */
export function reasonOf(steps: readonly Step[]): Reason {
  let first = REASONS.length - 1;
  for (const step of steps) if (step.waitMs > 0) first = Math.min(first, REASONS.indexOf(reasonOfStep(step)));
  return REASONS[first];
}

export function refusersOf(steps: readonly Step[]): string[] {
  if (steps.length === 1) return [steps[0].rule.name];
  return steps.filter(({ waitMs }) => waitMs > 0).map(({ rule }) => rule.name);
}

export function longestWaitOf(steps: readonly Step[]): number {
  return steps.reduce((longest, { waitMs }) => Math.max(longest, waitMs), 0);
}

export function followedPolicy({ fallback }: Step): boolean {
  return fallback !== undefined;
}

/** False for a rule that was skipped, or that followed `allow` or `deny` in an outage. */
function hasStatus({ rule, fallback }: Step): boolean {
  return rule.algorithm !== blockOnly && (fallback === undefined || fallback === 'local');
}

export function limitOf({ rule, detail }: Step): number {
  return rule.kind === 'packs' ? detail : (rule.settings.limit ?? Infinity);
}

function statusOf(step: Step): RuleStatus {
  if (step.rule.kind === 'breaker') return { state: CIRCUIT_STATES[step.detail] } as RuleStatus;
  return { limit: limitOf(step), remaining: step.remaining, resetMs: step.resetMs };
}

export function statusesOf(steps: readonly Step[]): Record<string, RuleStatus> {
  const statuses: Record<string, RuleStatus> = {};
  for (const step of steps) if (hasStatus(step)) statuses[step.rule.name] = statusOf(step);
  return statuses;
}

/** The step whose numbers head the decision: the longest refusal, else the one with least left. Never a breaker. */
export function headlineOf(steps: readonly Step[]): Step | undefined {
  let best: Step | undefined;
  for (const step of steps) {
    if (step.rule.kind === 'breaker' || (step.waitMs === 0 && !hasStatus(step))) continue;
    if (!best || step.waitMs > best.waitMs || (best.waitMs === 0 && step.remaining < best.remaining))
      best = step;
  }
  return best;
}
