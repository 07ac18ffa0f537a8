// Deciding a call when an override says that some of its rules are not to be enforced.
import { COMMIT } from '../../constants';
import { allPass, Answer, type Answers } from '../../model/answer';
import { Check, type Checks } from '../../model/check';
import type { Deciding } from '../../model/backend';

export function isAdvisory({ rule }: Check): boolean {
  return rule.definition.overridden?.isAdvisory === true;
}

/**
 * An advisory rule counts a call that fits, as it would if it were enforced. A call that does not fit costs nothing
 * under that rule, and is decided again by the others.
 */
export async function decideLeniently(backend: Deciding, checks: Checks, mode: number): Promise<Answers> {
  if (checks.length === 0) return [];
  const answers = await backend.decide(checks, mode);
  const excused = answers.map((answer) =>
    answer.refusal && isAdvisory(answer.check) ? excuse(answer) : answer,
  );
  if (allPass(answers) || !allPass(excused) || !(mode & COMMIT)) return excused;
  const others = checks.filter((_, index) => !answers[index].refusal);
  const again = await decideLeniently(backend, others, mode);
  return checks.map((check, index) => again[others.indexOf(check)] ?? excused[index]);
}

function excuse({ check, source, standing }: Answer): Answer {
  return new Answer(new Check(check.rule, check.subjectKey, 0), source, standing);
}
