import { show } from '../errors';
import type { Settings } from '../model/algorithm';
import { AppliedRule, type RuleOwner, type Target } from '../model/applied-rule';
import { Check } from '../model/check';
import type { CostUse } from '../model/decision';
import type { GuardReport } from '../model/guard';
import type { RuleDefinition } from '../model/rule';
import { attributeText, type UntypedAttributes } from '../model/subject';
import { hashOf, keyText } from '../values/key-text';
import type { SecretTest } from '../values/secrets';

const MAX_JOINED_LENGTH = 64;

/** What adapters and metrics may know about a rule. */
export interface RuleInfo {
  readonly name: string;
  readonly by: readonly string[];
  readonly cost: CostUse;
  readonly unit: string | undefined;
  /** Whether a setting is a function of the attributes. */
  readonly dynamic: boolean;
  /** Whether customers pay for its units, which are then never refunded for a success. */
  readonly isPaid: boolean;
  /** The attributes that it records with each charge. */
  readonly labels: readonly string[];
  /** Set if it is a local rule, which needs no subject. */
  readonly local: { readonly metricLabels: readonly string[]; report(): GuardReport } | undefined;
}

/** A rule under its name in a limiter. It works out the subject and the settings of each check. */
export class BoundRule implements RuleInfo {
  readonly by: readonly string[];
  readonly cost: CostUse;
  readonly unit: string | undefined;
  readonly dynamic: boolean;
  readonly isPaid: boolean;
  readonly labels: readonly string[];
  readonly local: RuleInfo['local'];
  /** The rule without its counting. */
  readonly blockOnly: AppliedRule;
  /** The rule as it applies to every subject, if its settings are constant and it has a limit. */
  readonly constant: AppliedRule | undefined;
  /** How errors name each attribute of `by`. */
  readonly #namesInErrors: readonly string[];
  readonly #secretTests: readonly SecretTest[];
  /** The subject of a count that everybody shares. It holds the limiter's name, to spread those over Cluster slots. */
  readonly #sharedSubject: string;
  readonly #applied = new WeakMap<Settings, AppliedRule>();

  constructor(
    readonly name: string,
    readonly definition: RuleDefinition,
    private readonly owner: RuleOwner,
  ) {
    const by = (this.by = definition.by ?? owner.by);
    const guard = definition.guard?.(owner.shadow === true);
    this.cost = definition.cost;
    this.unit = definition.unit;
    this.dynamic = definition.settings.dynamic;
    this.isPaid = definition.ledger !== undefined;
    this.labels = definition.ledger?.labels ?? [];
    this.local = guard && { metricLabels: definition.metricLabels!, report: () => guard.report() };
    this.#namesInErrors = by.map((attribute) => `attribute ${show(attribute)} for rule ${show(name)}`);
    this.#secretTests = by.map((attribute) => owner.secrets.testFor(attribute));
    this.#sharedSubject = `*${keyText(owner.namespace)}`;
    this.constant = this.dynamic ? undefined : this.#appliedTo({});
    const unused = definition.limit?.placeholder ?? this.constant?.settings ?? {};
    this.blockOnly = new AppliedRule(name, definition, unused, owner, {
      ownSettings: undefined,
      isBlockOnly: true,
    });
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

  /** What `reset` and `block` act on: a circuit's own state, or else the subject's block and counts. */
  targetFor(attributes: UntypedAttributes): Target {
    const rule = this.definition.circuit ? this.constant! : this.blockOnly;
    return { rule, subjectKey: this.#subjectKeyOf(attributes), subject: this.#subjectOf(attributes) };
  }

  /** Whether its events name their subject. */
  get raisesEvents(): boolean {
    return this.isPaid || this.definition.circuit !== undefined;
  }

  /** The subject as the rule's events name it. */
  #subjectOf(attributes: UntypedAttributes): UntypedAttributes | undefined {
    if (!this.raisesEvents || this.by.length === 0) return undefined;
    return Object.fromEntries(this.by.map((name) => [name, attributes[name]]));
  }

  /** The subject that these attributes name, as it stands in keys. */
  #subjectKeyOf(attributes: UntypedAttributes): string {
    const { by } = this;
    if (by.length === 0) return this.#sharedSubject;
    if (by.length === 1)
      return attributeText(this.#namesInErrors[0], attributes[by[0]], this.#secretTests[0]);
    const texts = by.map((name, at) => attributeText(this.#namesInErrors[at], attributes[name]));
    let joined = texts.join('|');
    // A shortened key shows no value, so it is made of the secrets themselves. Nothing could move its state otherwise.
    if (joined.length <= MAX_JOINED_LENGTH)
      joined = texts
        .map((text, at) => (text[0] !== '#' && this.#secretTests[at](text) ? hashOf(text) : text))
        .join('|');
    return joined.length <= MAX_JOINED_LENGTH ? joined : `|${keyText(joined)}`;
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
