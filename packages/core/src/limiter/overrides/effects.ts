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

const MAX_FORMS = 10_000;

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

/** The forms that overrides have given one applied rule. Equal effects share one, so that their calls share a batch's terms. */
class Forms {
  readonly byFactor = new Map<number, AppliedRule>();
  readonly byLimit = new Map<number, AppliedRule>();
  advisory: AppliedRule | undefined;

  constructor(readonly bound: BoundRule) {}
}

/** Changes the checks of one limiter's calls as an override says. */
export class Effects {
  readonly #rules: ReadonlyMap<string, BoundRule>;
  readonly #forms = new WeakMap<AppliedRule, Forms>();

  /** `attributesOf` is asked only about a subject that has no limit of its own. */
  constructor(
    rules: readonly BoundRule[],
    private readonly attributesOf: (subject: unknown) => UntypedAttributes,
  ) {
    this.#rules = new Map(rules.map((rule) => [rule.name, rule]));
  }

  apply(override: Override, checks: Checks, subject: unknown, cost: Cost): Checks {
    if (override.exempt) return checks.filter(({ rule }) => !touches(override, this.#formsOf(rule).bound));
    const changed = new Array<Check>(checks.length);
    for (let at = 0; at < checks.length; at++) {
      const check = checks[at];
      const forms = this.#formsOf(check.rule);
      if (!touches(override, forms.bound)) changed[at] = check;
      else if (check.rule === forms.bound.blockOnly)
        changed[at] = this.#forUnlimited(override, forms.bound, check, subject, cost);
      else changed[at] = new Check(formUnder(override, check.rule, forms), check.subjectKey, check.cost);
    }
    return changed;
  }

  /** The answers to a call that an override blocks, which need no store. */
  blockedAnswers({ expiresAt }: Override, checks: Checks, now: number): Answers {
    const waitMs = expiresAt === undefined ? Infinity : Math.max(1, expiresAt - now);
    const source = { by: 'store', decidedAt: now, sentAt: undefined } as const;
    const standing = { remaining: 0, resetMs: waitMs === Infinity ? 0 : waitMs };
    const refusal = { waitMs, block: BLOCKED, blockMs: waitMs, isBan: true };
    // Only a rule whose limit is one of its settings can show numbers without being read.
    const shown = checks.filter(({ rule }) => rule.definition.withLimit);
    if (shown.length === 0) {
      const bound = checks.length > 0 ? this.#rules.get(checks[0].rule.name)! : [...this.#rules.values()][0];
      shown.push(new Check(bound.blockOnly, checks[0]?.subjectKey ?? '*', 0));
    }
    return shown.map(
      ({ rule, subjectKey }) => new Answer(new Check(rule, subjectKey, 0), source, standing, refusal),
    );
  }

  #formsOf(rule: AppliedRule): Forms {
    let forms = this.#forms.get(rule);
    if (!forms) this.#forms.set(rule, (forms = new Forms(this.#rules.get(rule.name)!)));
    return forms;
  }

  /** A subject with no limit gets one if the override names it, and the rule's other settings can be had. */
  #forUnlimited(override: Override, bound: BoundRule, check: Check, subject: unknown, cost: Cost): Check {
    const { limits, enforce } = override;
    if (enforce === false)
      return new Check(formUnder(override, check.rule, this.#formsOf(check.rule)), check.subjectKey, 0);
    const others = limits && bound.definition.settings.readUnlimited?.(this.attributesOf(subject));
    if (!others) return check;
    const definition = { ...bound.definition, overridden: { own: undefined, isAdvisory: false } };
    const rule = new AppliedRule(
      bound.name,
      definition,
      { ...others, limit: limits[bound.name] },
      check.rule.owner,
    );
    return new Check(rule, check.subjectKey, costFor(bound, cost) ?? 1);
  }
}

function formUnder({ factor, limits }: Override, rule: AppliedRule, forms: Forms): AppliedRule {
  if (factor === undefined && !limits) return (forms.advisory ??= advisoryForm(rule));
  const known = limits ? forms.byLimit : forms.byFactor;
  const key = limits ? limits[rule.name]! : factor!;
  let form = known.get(key);
  if (form) return form;
  const { name, definition, settings, owner } = rule;
  const changed = definition.withLimit!(settings, limits ? key : scaled(settings.limit!, key));
  form = new AppliedRule(
    name,
    { ...definition, overridden: { own: settings, isAdvisory: false } },
    changed,
    owner,
  );
  if (known.size >= MAX_FORMS) known.clear();
  known.set(key, form);
  return form;
}

/** It starts no block, and does not make a call wait out an outage. */
function advisoryForm(rule: AppliedRule): AppliedRule {
  const { name, definition, settings, owner } = rule;
  const onStoreError = rule.onStoreError === 'deny' ? 'allow' : rule.onStoreError;
  const overridden = { own: ownSettingsOf(rule), isAdvisory: true };
  return new AppliedRule(
    name,
    { ...definition, blockFor: undefined, onStoreError, overridden },
    settings,
    owner,
  );
}

/** A limit above 0 stays at least 1. A product such as 0.29 × 100 is not exact in binary, so it is rounded first. */
function scaled(limit: number, factor: number): number {
  if (limit === Infinity) return limit;
  const product = Math.floor(Number((limit * factor).toPrecision(14)));
  return Math.min(MAX_COUNT, Math.max(Math.min(limit, 1), product));
}
