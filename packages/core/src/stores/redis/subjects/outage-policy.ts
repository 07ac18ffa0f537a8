// Answers the calls that Redis cannot, by each rule's `onStoreError`.
import { COMMIT, NOT_BLOCKED, SCREEN, UNKNOWN_WAIT_MS } from '../../../constants';
import type { StoreError } from '../../../errors';
import { Answer, type Answers } from '../../../model/answer';
import type { Check, Checks } from '../../../model/check';
import type { SubjectMemory } from './subject-memory';

const NOTHING_KNOWN = { remaining: 0, resetMs: 0 };

export function isDeniedInOutage({ rule, cost }: Check): boolean {
  return rule.onStoreError === 'deny' && cost > 0;
}

export function answerByPolicy(
  subjects: SubjectMemory,
  checks: Checks,
  mode: number,
  error: StoreError,
): Answers {
  const { local } = subjects;
  const localChecks = checks.filter(({ rule }) => rule.onStoreError === 'local');
  for (const check of checks) subjects.forgetRefusal(check);
  for (const check of localChecks) subjects.restore(check);
  const localAnswers = local.decide(
    localChecks,
    mode & ~(SCREEN | (checks.some(isDeniedInOutage) ? COMMIT : 0)),
  );
  return checks.map((check) => {
    const by = check.rule.onStoreError;
    if (by === 'local') {
      const { standing, refusal, receipt } = localAnswers[localChecks.indexOf(check)];
      return new Answer(check, { ...local.source, by, error, store: local }, standing, refusal, receipt);
    }
    const waitMs = check.oversized ? Infinity : UNKNOWN_WAIT_MS;
    const refusal = isDeniedInOutage(check) ? { waitMs, block: NOT_BLOCKED, blockMs: 0 } : undefined;
    return new Answer(check, { by, error }, NOTHING_KNOWN, refusal);
  });
}
