import { ConfigError, invalid, show } from '../errors';
import type { DefinedRule } from '../rules/rule';
import { Step } from '../stores/step';
import { checkOptions } from '../values/options';
import { BoundRule, type RuleOwner } from './bound-rule';
import { checkCost, costOf } from './cost';
import type { Cost } from './decision';
import type { TargetOptions } from './options';
import { attributeText, toAttributes } from './subject';

/** A limiter's rules. Turns a subject and a cost into steps, and refuses bad ones before anything is written. */
export class RuleSet {
  readonly rules: readonly BoundRule[];
  readonly #by: readonly string[];
  /** Whether a bare value is all that the rules need, so that it can skip becoming attributes. */
  readonly #takesBareSubject: boolean;

  constructor(entries: readonly [string, DefinedRule][], owner: RuleOwner) {
    this.rules = entries.map(([name, rule]) => new BoundRule(name, rule, owner));
    this.#by = owner.by;
    this.#takesBareSubject =
      owner.by.length === 1 &&
      this.rules.every(({ by, constant }) => constant && by.length === 1 && by[0] === owner.by[0]);
    const clash = this.rules.find((rule) =>
      this.rules.some((other) => other !== rule && other.block.id === rule.block.id),
    );
    if (clash)
      throw invalid('name in rules', clash.name, "Its hash equals another rule's; rename one of them.");
  }

  /** With `partial`, rules whose attributes the subject lacks are left out. */
  steps(subject: unknown, cost: Cost = 1, partial = false): Step[] {
    if (cost !== 1) checkCost(cost, this.rules, 'consume');
    const { rules } = this;
    const steps = new Array<Step>(rules.length);
    if (this.#takesBareSubject && typeof subject !== 'object') {
      const tag = attributeText('subject', subject);
      for (let i = 0; i < rules.length; i++)
        steps[i] = new Step(rules[i].constant!, tag, costOf(rules[i], cost));
      return steps;
    }
    const attributes = toAttributes(subject, this.#by);
    if (partial && !rules.some((rule) => rule.covers(attributes))) {
      throw invalid('subject', subject, `Give the attributes of at least one rule (${this.#describe()}).`);
    }
    let count = 0;
    for (const rule of rules) {
      const step =
        partial && !rule.covers(attributes) ? undefined : rule.stepFor(attributes, costOf(rule, cost));
      if (step) steps[count++] = step;
    }
    return count === rules.length ? steps : steps.slice(0, count);
  }

  /** The steps that `reset` or `block` acts on. */
  targets(method: string, subject: unknown, options: TargetOptions): Step[] {
    checkOptions(method, options, ['rules']);
    const attributes = toAttributes(subject, this.#by);
    const rules =
      options.rules === undefined
        ? this.#matching(method, Object.keys(attributes))
        : this.#named(options.rules);
    return rules.map(
      (rule) =>
        new Step(rule.kind === 'breaker' ? rule.constant! : rule.blockOnly, rule.tagOf(attributes), 0),
    );
  }

  #matching(method: string, given: readonly string[]): BoundRule[] {
    const rules = this.rules.filter(
      ({ kind, by }) =>
        (kind === 'rate' || kind === 'breaker') &&
        by.length === given.length &&
        by.every((name) => given.includes(name)),
    );
    if (rules.length > 0) return rules;
    throw new ConfigError(
      `${method} found no rate rule or breaker whose "by" is exactly ${show(given)}. Pass just a rule's attributes, or name it in "rules" (${this.#describe()}).`,
    );
  }

  #describe(): string {
    return this.rules.map(({ name, by }) => `${name} by { ${by.join(', ')} }`).join('; ');
  }

  #named(names: unknown): BoundRule[] {
    const rules = this.rules.filter(({ name }) => Array.isArray(names) && names.includes(name));
    if (rules.length > 0 && rules.length === new Set(names as string[]).size) return rules;
    throw invalid(
      'rules',
      names,
      `Use a list with any of: ${this.rules.map(({ name }) => name).join(', ')}.`,
    );
  }
}
