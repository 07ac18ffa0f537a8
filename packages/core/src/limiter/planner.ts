import { ConfigError, invalid, invalidSubject, show } from '../errors';
import type { RuleOwner, Target } from '../model/applied-rule';
import { Check } from '../model/check';
import type { Cost } from '../model/decision';
import type { DefinedRule } from '../model/rule';
import { attributeText, type SubjectReader, toAttributes, type UntypedAttributes } from '../model/subject';
import { checkOptions } from '../values/options';
import type { Secrets, SecretTest } from '../values/secrets';
import { BoundRule } from './bound-rule';
import type { TargetOptions } from './call-options';
import { checkCost, costFor } from './cost';

/** Turns a subject and a cost into checks under a limiter's rules, and refuses bad ones before anything is written. */
export class Planner {
  readonly rules: readonly BoundRule[];
  reader: SubjectReader | undefined;
  /** The limiter's own. */
  readonly by: readonly string[];
  readonly secrets: Secrets;
  /** Whether a bare value is all that the rules need, so that it can skip becoming attributes. */
  readonly #takesBareSubject: boolean;
  readonly #isSecretBareSubject: SecretTest;
  readonly #hasLedger: boolean;

  constructor(entries: readonly [string, DefinedRule][], owner: RuleOwner) {
    this.rules = entries.map(([name, rule]) => new BoundRule(name, rule.definition, owner));
    this.by = owner.by;
    this.secrets = owner.secrets;
    this.#isSecretBareSubject = owner.secrets.testFor(owner.by[0] ?? '');
    this.#hasLedger = this.rules.some(({ isPaid }) => isPaid);
    this.#takesBareSubject =
      owner.by.length === 1 &&
      this.rules.every(({ by, constant }) => constant && by.length === 1 && by[0] === owner.by[0]) &&
      !this.rules.some(({ raisesEvents }) => raisesEvents);
    const ids = this.rules.map(({ blockOnly }) => blockOnly.block.id);
    const clash = this.rules.find((_, index) => ids.lastIndexOf(ids[index]) !== index)?.name;
    if (clash) throw invalid('name in rules', clash, "Its hash equals another rule's; rename one of them.");
  }

  /** With `partial`, rules whose attributes the subject lacks are left out. */
  plan(subject: unknown, cost: Cost = 1, partial = false): Check[] {
    if (cost !== 1) checkCost(cost, this.rules, 'consume');
    const { rules } = this;
    const checks = new Array<Check>(rules.length);
    if (this.#takesBareSubject && typeof subject !== 'object' && !this.reader) {
      const subjectKey = attributeText('subject', subject, this.#isSecretBareSubject);
      for (let i = 0; i < rules.length; i++)
        checks[i] = new Check(rules[i].constant!, subjectKey, costFor(rules[i], cost) ?? 1);
      return checks;
    }
    const attributes = this.attributesOf(subject);
    const applying = partial ? rules.filter((rule) => rule.covers(attributes)) : rules;
    if (applying.length === 0 && rules.length > 0) {
      throw invalidSubject(
        'subject',
        subject,
        `Give the attributes of at least one rule (${this.#describe()}).`,
      );
    }
    let count = 0;
    for (const rule of applying) {
      const check = rule.checkFor(attributes, costFor(rule, cost) ?? 1);
      if (check) checks[count++] = check;
    }
    return count === rules.length ? checks : checks.slice(0, count);
  }

  /** The names of the rules that a partial plan leaves out. */
  skipped(subject: unknown): string[] {
    const attributes = this.attributesOf(subject);
    return this.rules.filter((rule) => !rule.covers(attributes)).map(({ name }) => name);
  }

  /** Tells each ledger in a plan whether the call's end will be seen, and what to record with its charge. */
  bill(checks: Check[], subject: unknown, isWatched: boolean, chargeId: unknown, work?: object): void {
    if (!this.#hasLedger) {
      if (chargeId === undefined || chargeId === null) return;
      throw invalid('chargeId', chargeId, 'It names a charge to quotaPacks(), and this limiter has none.');
    }
    const attributes = this.attributesOf(subject);
    checks.forEach(({ rule, subjectKey, cost, subject: account }, at) => {
      const { ledger } = rule.definition;
      if (!ledger) return;
      const details = ledger.detailsOf({ attributes, secrets: this.secrets, chargeId, work });
      checks[at] = new Check(isWatched ? rule.reserving : rule, subjectKey, cost, account, details);
    });
  }

  /** The states that `reset` or `block` acts on. */
  targets(method: string, subject: unknown, options: TargetOptions): Target[] {
    checkOptions(method, options, ['rules']);
    const attributes = this.attributesOf(subject);
    const names = options.rules;
    const rules = names === undefined ? this.#matching(method, attributes) : this.#named(names);
    return rules.map((rule) => rule.targetFor(attributes));
  }

  /** The subject as the rules see it: as attributes, with any client in normal form. */
  attributesOf(subject: unknown): UntypedAttributes {
    const attributes = toAttributes(subject, this.by);
    return this.reader?.normalize(attributes) ?? attributes;
  }

  #matching(method: string, attributes: UntypedAttributes): BoundRule[] {
    const given = Object.keys(attributes);
    const targets = this.rules.filter(({ definition }) => definition.rate ?? definition.circuit);
    const rules = targets.filter(
      ({ by }) => by.length === given.length && by.every((name) => given.includes(name)),
    );
    if (rules.length > 0) return rules;
    const rateRules = targets.filter(({ definition }) => definition.rate);
    const clientRules = this.reader?.chooseRules(rateRules, attributes) ?? [];
    if (clientRules.length > 0) return clientRules;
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
    const fix = `Use a list with any of: ${this.rules.map(({ name }) => name).join(', ')}.`;
    throw invalid('rules', names, fix);
  }
}
