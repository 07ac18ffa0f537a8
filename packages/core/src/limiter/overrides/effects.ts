import { BLOCKED } from '../../constants';
import type { Settings } from '../../model/algorithm';
import { Answer, type Answers } from '../../model/answer';
import { AppliedRule, Check, type Checks } from '../../model/check';
import type { Cost } from '../../model/decision';
import type { UntypedAttributes } from '../../model/subject';
import { MAX_COUNT } from '../../values/count';
import type { BoundRule } from '../bound-rule';
import { costFor } from '../cost';
import type { Override } from './types';

const MAX_CACHED_RULES = 20_000;

/** The settings that a rule has for a subject before any override. Undefined if it has no limit then. */
export function ownSettingsOf({ definition, settings }: AppliedRule): Settings | undefined {
  if (definition.overridden) return definition.overridden.own;
  return definition.behaviour.status && settings;
}

/** Whether the override changes anything under the rule, apart from a block. */
export function touches({ block, limits, rules }: Override, { name, definition }: BoundRule): boolean {
  if (block || !definition.withLimit) return false;
  return limits ? Object.hasOwn(limits, name) : (rules?.includes(name) ?? true);
}

/** Changes the checks of one limiter's calls as an override says. */
export class Effects {
  readonly #rules: ReadonlyMap<string, BoundRule>;
  /** Overrides with the same result share an applied rule, so that their calls can travel on the same terms. */
  readonly #byResult = new Map<string, AppliedRule>();
  /** For each override, what it last made of each rule. It spares most calls working out the result. */
  readonly #latest = new WeakMap<Override, Map<BoundRule, { from: AppliedRule; to: AppliedRule }>>();

  constructor(rules: readonly BoundRule[]) {
    this.#rules = new Map(rules.map((rule) => [rule.name, rule]));
  }

  /** `attributes` is asked only about a subject that has no limit of its own. */
  apply(override: Override, checks: Checks, cost: Cost, attributes: () => UntypedAttributes): Check[] {
    const changed: Check[] = [];
    for (const check of checks) {
      const bound = this.#rules.get(check.rule.name)!;
      if (!touches(override, bound)) changed.push(check);
      else if (override.exempt) continue;
      else if (check.rule !== bound.blockOnly)
        changed.push(new Check(this.#changed(override, bound, check.rule), check.subjectKey, check.cost));
      else if (override.enforce !== false)
        changed.push(this.#withFirstLimit(override, bound, check, cost, attributes));
    }
    return changed;
  }

  /** The answers to a call that an override blocks, which need no store. */
  blockedAnswers({ expiresAt }: Override, checks: Checks, now: number): Answers {
    const waitMs = expiresAt === undefined ? Infinity : Math.max(1, expiresAt - now);
    const source = { by: 'store', decidedAt: now, sentAt: undefined } as const;
    const standing = { remaining: 0, resetMs: waitMs === Infinity ? 0 : waitMs };
    const refusal = { waitMs, block: BLOCKED, blockMs: waitMs };
    // Only a rule whose limit is one of its settings can show numbers without being read.
    const shown = checks.filter(({ rule }) => rule.definition.withLimit);
    if (shown.length === 0) {
      const bound = checks.length > 0 ? this.#rules.get(checks[0].rule.name)! : [...this.#rules.values()][0];
      shown.push(new Check(bound.blockOnly, checks[0]?.subjectKey ?? '', 0));
    }
    return shown.map(
      ({ rule, subjectKey }) => new Answer(new Check(rule, subjectKey, 0), source, standing, refusal),
    );
  }

  #changed(override: Override, bound: BoundRule, from: AppliedRule): AppliedRule {
    let byRule = this.#latest.get(override);
    if (!byRule) this.#latest.set(override, (byRule = new Map()));
    const latest = byRule.get(bound);
    if (latest?.from === from) return latest.to;
    const own = from.settings;
    const limit = override.limits?.[bound.name] ?? scaled(own.limit!, override.factor ?? 1);
    const to = this.#applied(bound, bound.definition.withLimit!(own, limit), own, override.enforce === false);
    byRule.set(bound, { from, to });
    return to;
  }

  /** Gives a limit to a subject that has none, if the override names one and the rule's other settings can be had. */
  #withFirstLimit(
    { limits }: Override,
    bound: BoundRule,
    check: Check,
    cost: Cost,
    attributes: () => UntypedAttributes,
  ): Check {
    const others = limits && bound.definition.settings.readUnlimited?.(attributes());
    if (!others) return check;
    const rule = this.#applied(bound, { ...others, limit: limits[bound.name] }, undefined, false);
    return new Check(rule, check.subjectKey, costFor(bound, cost) ?? 1);
  }

  #applied(
    bound: BoundRule,
    settings: Settings,
    own: Settings | undefined,
    isAdvisory: boolean,
  ): AppliedRule {
    const key = JSON.stringify([bound.name, settings, own, isAdvisory]);
    let rule = this.#byResult.get(key);
    if (rule) return rule;
    const { name, definition, blockOnly } = bound;
    const onStoreError = blockOnly.onStoreError === 'deny' ? 'allow' : blockOnly.onStoreError;
    const advisory = isAdvisory && { blockFor: undefined, onStoreError };
    const overridden = { ...definition, ...advisory, overridden: { own, isAdvisory } };
    rule = new AppliedRule(name, overridden, settings, blockOnly.owner);
    if (this.#byResult.size >= MAX_CACHED_RULES) this.#byResult.clear();
    this.#byResult.set(key, rule);
    return rule;
  }
}

/** A limit above 0 stays at least 1. A product such as 0.29 × 100 is not exact in binary, so it is rounded first. */
function scaled(limit: number, factor: number): number {
  if (limit === Infinity) return limit;
  const product = Math.floor(Number((limit * factor).toPrecision(14)));
  return Math.min(MAX_COUNT, Math.max(Math.min(limit, 1), product));
}
