import { show } from '../errors';
import type { Settings } from '../model/algorithm';
import type { Traits } from '../model/behaviour';
import { AppliedRule, Check, type RuleOwner } from '../model/check';
import type { RuleDefinition, RuleReport } from '../model/rule';
import { attributeText, type UntypedAttributes } from '../model/subject';
import { blockOnly } from '../rules/block-only/block-only';
import { keyText } from '../values/key-text';

/** What adapters may know about a rule. */
export interface RuleInfo {
  readonly name: string;
  readonly traits: Traits;
  readonly by: readonly string[];
  readonly unit: string | undefined;
  /** Whether a setting is a function of the attributes. */
  readonly dynamic: boolean;
  /** This process's present figures, if the rule has any. */
  readonly report?: () => RuleReport;
}

/** A rule under its name in a limiter. It works out the subject and the settings of each check. */
export class BoundRule implements RuleInfo {
  readonly traits: Traits;
  readonly by: readonly string[];
  readonly unit: string | undefined;
  readonly dynamic: boolean;
  readonly report: RuleInfo['report'];
  /** The rule without its counting. */
  readonly blockOnly: AppliedRule;
  /** The rule as it applies to every subject, if its settings are constant and it has a limit. */
  readonly constant: AppliedRule | undefined;
  /** How errors name each attribute of `by`. */
  readonly #labels: readonly string[];
  /** The subject of a count that everybody shares. It holds the limiter's name, to spread those over Cluster slots. */
  readonly #sharedSubject: string;
  readonly #applied = new WeakMap<Settings, AppliedRule>();

  constructor(
    readonly name: string,
    readonly definition: RuleDefinition,
    private readonly owner: RuleOwner,
  ) {
    const by = (this.by = definition.by ?? owner.by);
    const onStoreError = definition.behaviour.outagePolicy(definition.onStoreError ?? owner.onStoreError);
    this.traits = definition.behaviour;
    this.unit = definition.unit;
    this.dynamic = definition.settings.dynamic;
    this.report = definition.report && ((): RuleReport => definition.report!(owner));
    this.#labels = by.map((attribute) => `attribute ${show(attribute)} for rule ${show(name)}`);
    this.#sharedSubject = `*${keyText(owner.namespace)}`;
    this.blockOnly = new AppliedRule(name, { ...blockOnly, by, onStoreError }, {}, owner);
    this.constant = this.dynamic ? undefined : this.#appliedTo({});
  }

  /** Whether the subject has every attribute that the rule counts by. */
  covers(attributes: UntypedAttributes): boolean {
    return this.by.every((name) => attributes[name] !== undefined && attributes[name] !== null);
  }

  /** A subject with no limit is not counted, but a block on it still holds. */
  checkFor(attributes: UntypedAttributes, cost: number): Check | undefined {
    const rule = this.constant ?? this.#appliedTo(attributes);
    if (rule) return new Check(rule, this.#subjectKeyOf(attributes), cost, this.#subjectOf(attributes));
    return this.covers(attributes) ? this.blockCheckFor(attributes) : undefined;
  }

  /** A check that only a block on the subject can refuse. */
  blockCheckFor(attributes: UntypedAttributes): Check {
    return new Check(this.blockOnly, this.#subjectKeyOf(attributes), 0);
  }

  /** A check at the usual cost, in which all who lack an attribute of `by` count as one subject. */
  checkForAnybody(attributes: UntypedAttributes): Check {
    const subjectKey = this.covers(attributes) ? this.#subjectKeyOf(attributes) : this.#sharedSubject;
    return new Check(this.constant ?? this.#appliedTo(attributes)!, subjectKey, 1);
  }

  /** What `reset` and `block` act on: the rule's own state if it has commands for that, or else the subject's block. */
  targetFor(attributes: UntypedAttributes): Check {
    const own = this.definition.behaviour.controls && this.#appliedTo(attributes);
    return new Check(own ?? this.blockOnly, this.#subjectKeyOf(attributes), 0, this.#subjectOf(attributes));
  }

  /** The subject as the rule's events name it. */
  #subjectOf(attributes: UntypedAttributes): UntypedAttributes | undefined {
    if (!this.definition.behaviour.raisesEvents || this.by.length === 0) return undefined;
    return Object.fromEntries(this.by.map((name) => [name, attributes[name]]));
  }

  /** The subject that these attributes name, as it stands in keys. */
  #subjectKeyOf(attributes: UntypedAttributes): string {
    const { by } = this;
    if (by.length === 0) return this.#sharedSubject;
    if (by.length === 1) return attributeText(this.#labels[0], attributes[by[0]]);
    const joined = by.map((name, index) => attributeText(this.#labels[index], attributes[name])).join('|');
    return joined.length <= 64 ? joined : `|${keyText(joined)}`;
  }

  #appliedTo(attributes: UntypedAttributes): AppliedRule | undefined {
    const settings = this.definition.settings.read(attributes);
    if (!settings) return undefined;
    let rule = this.#applied.get(settings);
    if (!rule)
      this.#applied.set(settings, (rule = new AppliedRule(this.name, this.definition, settings, this.owner)));
    return rule;
  }
}
