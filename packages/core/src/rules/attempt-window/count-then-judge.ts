// A store charges nothing for a call that it refuses. So it is given a limit that is never reached, and the count
// that it answers with is compared with the real limit here.
import { COMMIT, NOT_BLOCKED } from '../../constants';
import { Answer, type Answers } from '../../model/answer';
import type { Deciding } from '../../model/backend';
import { AppliedRule, Check } from '../../model/check';
import { Later } from '../../model/later';
import { MAX_COUNT } from '../../values/count';

const countingRules = new WeakMap<AppliedRule, AppliedRule>();

/** Decides calls that have one check. The `ruleValue` of an answer is the count, if that could be read. */
export function countThenJudge(backend: Deciding): Deciding {
  return {
    decide([check], mode): Answers | Later<Answers> {
      const counted = backend.decide([new Check(counting(check.rule), check.subjectKey, check.cost)], mode);
      const judged = ([answer]: Answers): Answers => [judge(check, answer, (mode & COMMIT) !== 0)];
      return counted instanceof Later ? counted.map(judged) : judged(counted);
    },
  };
}

function counting(rule: AppliedRule): AppliedRule {
  let counter = countingRules.get(rule);
  if (!counter) {
    counter = new AppliedRule(rule.name, rule.definition, { ...rule.settings, limit: MAX_COUNT }, rule.owner);
    countingRules.set(rule, counter);
  }
  return counter;
}

function judge(check: Check, { source, standing, refusal, receipt }: Answer, isCharged: boolean): Answer {
  const { remaining, resetMs } = standing;
  // A block hides the count, and an outage policy other than `local` has none.
  if (refusal || source.by === 'allow') return new Answer(check, source, { remaining, resetMs }, refusal);
  const { settings, definition } = check.rule;
  const used = MAX_COUNT - remaining;
  const judged = { remaining: Math.max(0, settings.limit! - used), resetMs, ruleValue: used };
  const fits = check.cost === 0 || used + (isCharged ? 0 : check.cost) <= settings.limit!;
  if (fits || definition.overridden?.isAdvisory) return new Answer(check, source, judged, undefined, receipt);
  const waitMs = check.oversized ? Infinity : resetMs;
  return new Answer(check, source, judged, { waitMs, block: NOT_BLOCKED, blockMs: 0, isCharged }, receipt);
}
