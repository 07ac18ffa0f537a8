// What overrides do to the checks of a call.
import { BLOCKED } from '../../constants';
import { Answer, type Answers, THIS_PROCESS } from '../../model/answer';
import { AppliedRule } from '../../model/applied-rule';
import { Check, type Checks } from '../../model/check';
import type { Cost } from '../../model/decision';
import type { UntypedAttributes } from '../../model/subject';
import { MAX_COUNT } from '../../values/count';
import type { BoundRule } from '../bound-rule';
import { costFor } from '../cost';
import type { Combination, RuleEffect } from './combination';
import type { Override } from './types';

/** Changes the checks of one limiter's calls as their overrides say. */
export class Effects {
  /** `attributesOf` is asked only about a subject that has no limit of its own. */
  constructor(
    private readonly rules: readonly BoundRule[],
    private readonly attributesOf: (subject: unknown) => UntypedAttributes,
  ) {}

  /** For a call that is not banned. */
  apply({ byRule }: Combination, checks: Checks, subject: unknown, cost: Cost = 1): Checks {
    if (byRule.size === 0) return checks;
    const changed = new Array<Check>(checks.length);
    let count = 0;
    for (const own of checks) {
      const effect = byRule.get(own.rule.name);
      if (effect?.isExempt) continue;
      const check = effect ? this.#resize(own, effect, subject, cost) : own;
      changed[count++] =
        effect?.isEnforced === false ? new Check(check.rule.advisory, check.subjectKey, check.cost) : check;
    }
    return count === checks.length ? changed : changed.slice(0, count);
  }

  /** The answers to a call that an override bans, which need no store. */
  banAnswers({ expiresAt }: Override, checks: Checks, now: number): Answers {
    const waitMs = expiresAt === undefined ? Infinity : Math.max(1, expiresAt - now);
    const standing = { remaining: 0, resetMs: waitMs === Infinity ? 0 : waitMs };
    const refusal = { waitMs, block: BLOCKED, blockMs: waitMs, isBan: true };
    // Only a rule whose limit is one of its settings can show numbers without being read.
    const shown = checks.filter(({ rule }) => rule.definition.limit && !rule.isBlockOnly);
    if (shown.length === 0) {
      const bound = checks.length > 0 ? this.#boundRuleOf(checks[0]) : this.rules[0];
      shown.push(new Check(bound.blockOnly, checks[0]?.subjectKey ?? '*', 0));
    }
    return shown.map(
      ({ rule, subjectKey }) => new Answer(new Check(rule, subjectKey, 0), THIS_PROCESS, standing, refusal),
    );
  }

  #resize(
    check: Check,
    { factor, limit: named, isForEverybody }: RuleEffect,
    subject: unknown,
    cost: Cost,
  ): Check {
    const { rule, subjectKey } = check;
    if (rule.isBlockOnly)
      return named === undefined ? check : this.#limitUnlimited(check, named, subject, cost);
    const limit = factor ? scaled(rule.settings.limit!, factor) : named;
    if (limit === undefined) return check;
    // Those whom the override does not match would gain by a faster refill of the count that they share.
    const isHeadroom = rule.by.length === 0 && limit > rule.settings.limit! && !isForEverybody;
    return new Check(isHeadroom ? rule.withHeadroom(limit) : rule.withLimit(limit), subjectKey, check.cost);
  }

  /** A subject with no limit gets the one that an override names, if the rule's other settings can be had. */
  #limitUnlimited(check: Check, limit: number, subject: unknown, cost: Cost): Check {
    const { name, definition, owner } = check.rule;
    const others = definition.limit!.readUnlimited(this.attributesOf(subject));
    if (!others) return check;
    const rule = new AppliedRule(name, definition, { ...others, limit }, owner, { ownSettings: undefined });
    return new Check(rule, check.subjectKey, costFor(this.#boundRuleOf(check), cost) ?? 1);
  }

  #boundRuleOf({ rule }: Check): BoundRule {
    return this.rules.find(({ name }) => name === rule.name)!;
  }
}

/** A product such as 0.29 × 100 falls just short of its true value in binary, and would be rounded down to 28. */
const ROUNDING_ALLOWANCE = 1 + 1e-14;

/** A limit above 0 stays at least 1. */
function scaled(limit: number, factor: number): number {
  if (limit === Infinity) return limit;
  return Math.min(MAX_COUNT, Math.max(Math.min(limit, 1), Math.floor(limit * factor * ROUNDING_ALLOWANCE)));
}
