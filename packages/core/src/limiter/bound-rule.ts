import { createHash } from 'node:crypto';
import { show } from '../errors';
import type { Address, Settings } from '../rules/algorithm';
import { blockOnly } from '../rules/block-only/block-only';
import type { DefinedRule, RuleDefinition, RuleKind, StoreErrorPolicy } from '../rules/rule';
import { type AppliedRule, Step, VARIANTS } from '../stores/step';
import { keyText } from '../values/key-text';
import { type Attributes, tagOf } from './subject';

/** What a rule takes from its limiter. */
export interface RuleOwner {
  readonly space: string;
  readonly by: readonly string[];
  readonly shadow: boolean;
  readonly onStoreError: StoreErrorPolicy | undefined;
}

/** What the HTTP layer may know about a rule. */
export interface RuleInfo {
  readonly name: string;
  readonly kind: RuleKind;
  readonly by: readonly string[];
  /** Whether a setting is a function of the attributes. */
  readonly dynamic: boolean;
}

function hash24(parts: readonly unknown[]): number {
  return createHash('sha256').update(JSON.stringify(parts)).digest().readUIntBE(0, 3);
}

/** A rule under its name in a limiter: it works out the subject, the settings and the ids of a step. */
export class BoundRule implements RuleInfo {
  readonly kind: RuleKind;
  readonly by: readonly string[];
  readonly dynamic: boolean;
  readonly block: Address;
  /** The rule without its counting. */
  readonly blockOnly: AppliedRule;
  /** The rule as it applies to every subject, if its settings are constant and it has a limit. */
  readonly constant: AppliedRule | undefined;
  readonly #definition: RuleDefinition;
  readonly #labels: readonly string[];
  /** The tag of a count that everybody shares. It holds the limiter's name, to spread those over Cluster slots. */
  readonly #sharedTag: string;
  readonly #applied = new WeakMap<Settings, AppliedRule>();

  constructor(
    readonly name: string,
    { kind, definition }: DefinedRule,
    private readonly owner: RuleOwner,
  ) {
    this.kind = kind;
    this.by = definition.by ?? owner.by;
    this.dynamic = definition.settings.dynamic;
    this.#definition = definition;
    this.#labels = this.by.map((attribute) => `attribute ${show(attribute)} for rule ${show(name)}`);
    this.#sharedTag = `*${keyText(owner.space)}`;
    this.block = { space: owner.space, id: hash24([name, this.by]) * VARIANTS };
    const policy = definition.onStoreError ?? owner.onStoreError ?? (kind === 'permits' ? 'deny' : 'local');
    const onStoreError = kind === 'packs' && policy === 'local' ? 'deny' : policy;
    const { block } = this;
    this.blockOnly = {
      name,
      kind,
      attributeCount: this.by.length,
      algorithm: blockOnly,
      settings: {},
      state: { space: '', id: block.id },
      block,
      onStoreError,
    };
    this.constant = this.dynamic ? undefined : this.#appliedTo({});
  }

  /** Whether the subject has every attribute that the rule counts by. */
  covers(attributes: Attributes): boolean {
    return this.by.every((name) => attributes[name] !== undefined && attributes[name] !== null);
  }

  tagOf(attributes: Attributes): string {
    return this.by.length === 0 ? this.#sharedTag : tagOf(attributes, this.by, this.#labels);
  }

  /** A subject with no limit is not counted, but a block on it still holds. */
  stepFor(attributes: Attributes, cost: number): Step | undefined {
    const rule = this.constant ?? this.#appliedTo(attributes);
    if (rule) return new Step(rule, this.tagOf(attributes), cost);
    return this.covers(attributes) ? new Step(this.blockOnly, this.tagOf(attributes), 0) : undefined;
  }

  #appliedTo(attributes: Attributes): AppliedRule | undefined {
    const settings = this.#definition.settings.read(attributes);
    if (!settings) return undefined;
    let rule = this.#applied.get(settings);
    if (!rule) this.#applied.set(settings, (rule = this.#apply(settings)));
    return rule;
  }

  #apply(settings: Settings): AppliedRule {
    const { algorithm, home, blockFor, variant, windowMs } = this.#definition;
    const { space, shadow } = this.owner;
    const id = this.block.id + (hash24([algorithm.lua.name, ...(variant?.(settings) ?? [])]) || 1);
    const ownKey = home ? { space: home.space, suffix: '' } : { space, suffix: `:${id.toString(36)}` };
    return {
      ...this.blockOnly,
      algorithm,
      settings,
      state: algorithm.storage === 'own-key' ? { space: ownKey.space + ownKey.suffix, id: 0 } : { space, id },
      ownKey: (algorithm.storage ?? 'record') === 'record' ? undefined : ownKey,
      blockFor,
      windowMs: windowMs?.(settings),
      readOnly: (shadow && home !== undefined) || undefined,
    };
  }
}
