// Asks a store about a call's checks. Two kinds of rule need more than a store can say by itself.
import { COMMIT, NOT_BLOCKED } from '../constants';
import { allPass, Answer, type Answers } from '../model/answer';
import type { Backend } from '../model/backend';
import { Check, type Checks } from '../model/check';
import { MAX_COUNT } from '../values/count';
import { isPromise, type MaybePromise } from '../values/maybe-promise';

export function ask(backend: Backend, checks: Checks, mode: number): MaybePromise<Answers> {
  if (checks.length === 0) return [];
  if (checks[0].rule.definition.rate?.countsRefused) return countThenJudge(backend, checks[0], mode);
  if (checks.some(({ rule }) => rule.isAdvisory)) return askLeniently(backend, checks, mode);
  return backend.decide(checks, mode);
}

/**
 * An advisory rule counts a call that fits, as it would if it were enforced. A call that does not fit costs nothing
 * under that rule, and is decided again by the others.
 */
async function askLeniently(backend: Backend, checks: Checks, mode: number): Promise<Answers> {
  const answers = await backend.decide(checks, mode);
  const excused = answers.map((answer) =>
    answer.refusal && answer.check.rule.isAdvisory ? excuse(answer) : answer,
  );
  if (allPass(answers) || !allPass(excused) || !(mode & COMMIT)) return excused;
  const others = checks.filter((_, index) => !answers[index].refusal);
  const again = await ask(backend, others, mode);
  return checks.map((check, index) => again[others.indexOf(check)] ?? excused[index]);
}

function excuse({ check, source, standing }: Answer): Answer {
  return new Answer(new Check(check.rule, check.subjectKey, 0), source, standing);
}

/**
 * A store charges nothing for a call that it refuses. So a rule that counts those too gives it a limit that is never
 * reached, and the count that comes back is compared with the real limit here.
 */
function countThenJudge(backend: Backend, check: Check, mode: number): MaybePromise<Answers> {
  const { rule, subjectKey, cost } = check;
  const counting = backend.decide([new Check(rule.withLimit(MAX_COUNT), subjectKey, cost)], mode);
  const conclude = ([counted]: Answers): Answers => {
    const judged = judge(check, counted, (mode & COMMIT) !== 0);
    return [counted.refusal && rule.isAdvisory ? excuse(judged) : judged];
  };
  return isPromise(counting) ? counting.then(conclude) : conclude(counting);
}

function judge(check: Check, { source, standing, refusal, receipt }: Answer, isCharged: boolean): Answer {
  const { remaining, resetMs } = standing;
  const { settings, isAdvisory, isBlockOnly } = check.rule;
  // A block hides the count, and an outage policy other than `local` has none.
  if (refusal || isBlockOnly || source.by === 'allow') return new Answer(check, source, standing, refusal);
  const used = MAX_COUNT - remaining;
  const judged = { remaining: Math.max(0, settings.limit! - used), resetMs, used };
  const fits = check.cost === 0 || used + (isCharged ? 0 : check.cost) <= settings.limit!;
  if (fits || isAdvisory) return new Answer(check, source, judged, undefined, receipt);
  const waitMs = check.oversized ? Infinity : resetMs;
  return new Answer(check, source, judged, { waitMs, block: NOT_BLOCKED, blockMs: 0, isCharged }, receipt);
}
