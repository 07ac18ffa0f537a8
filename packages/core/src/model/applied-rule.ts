import { createHash } from 'node:crypto';
import { VARIANTS } from '../constants';
import { type Cache, createCache } from '../values/cache';
import type { Lifetime } from '../values/lifetime';
import type { Secrets } from '../values/secrets';
import type { Address, Algorithm, Settings } from './algorithm';
import { type Command, type Controls, type RuleEvent, type Sent, subjectControls } from './command';
import type { RuleDefinition } from './rule';
import type { StoreErrorPolicy } from './rule-options';
import type { UntypedAttributes } from './subject';

/** One subject's state under one rule. */
export interface Target {
  readonly rule: AppliedRule;
  /** The subject, as it stands in keys. */
  readonly subjectKey: string;
  /** The attributes that the rule counts by, if it raises events and counts by any. */
  readonly subject?: UntypedAttributes;
}

/** Takes commands. */
export interface CommandSender {
  send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>>;
}

/** What a rule is given by the limiter or ledger that it belongs to. */
export interface RuleOwner {
  /** The part of a key that names the owner. */
  readonly namespace: string;
  readonly store: CommandSender;
  readonly lifetime: Lifetime;
  readonly secrets: Secrets;
  /** These two are for rules that have none of their own. */
  readonly by: readonly string[];
  readonly onStoreError?: StoreErrorPolicy;
  /** A shadow limiter has state of its own, and only reads the ledgers that it shares with others. */
  readonly shadow?: boolean;
  emit?(target: Target, event: RuleEvent): void;
}

/** How an applied rule differs from the rule as its user wrote it. */
export interface Variation {
  /** The settings that the subject has without any override. Undefined if it has no limit then. */
  readonly ownSettings: Settings | undefined;
  /** It counts what fits but never refuses. So it starts no block, and makes no call wait out an outage. */
  readonly isAdvisory?: boolean;
  /** It counts nothing and has no status. Only a block on the subject can refuse under it. */
  readonly isBlockOnly?: boolean;
}

const MAX_CHANGED_LIMITS = 10_000;
/** A limit that differs for every subject applies its rule anew on every call, which must not cost a hash each time. */
const hashes = createCache<string, number>(10_000);
let appliedRules = 0;

/** An owner's rule with its settings worked out. Calls with equal settings share one. */
export class AppliedRule {
  /** Tells it from every other in this process, for whoever must not keep it alive. */
  readonly serial = ++appliedRules;
  /** Only stores read it, and a local rule, which has none, never reaches them. */
  readonly algorithm: Algorithm;
  readonly by: readonly string[];
  readonly onStoreError: StoreErrorPolicy;
  readonly ownSettings: Settings | undefined;
  readonly isAdvisory: boolean;
  readonly isBlockOnly: boolean;
  /** Whether it is checked but never committed. */
  readonly readOnly: boolean;
  readonly blockFor: readonly number[] | undefined;
  /** The span that its limit refers to, if it is a rate rule. */
  readonly windowMs: number | undefined;
  /** The id of its segment in the subject's record. It is part of the stored format, and so is `ownKey`. */
  readonly id: number;
  /** The text before and after the subject in the algorithm's own key, if it has one. */
  readonly ownKey: { readonly namespace: string; readonly suffix: string };
  /** Where a subject's entry in memory has its state, its block, and what Redis last said about them. */
  readonly state: Address;
  readonly block: Address;
  readonly seen: Address;
  #reserving: AppliedRule | undefined;
  #advisory: AppliedRule | undefined;
  #byLimit: Cache<number, AppliedRule> | undefined;
  #byHeadroom: Cache<number, AppliedRule> | undefined;

  constructor(
    readonly name: string,
    readonly definition: RuleDefinition,
    readonly settings: Settings,
    readonly owner: RuleOwner,
    { ownSettings, isAdvisory = false, isBlockOnly = false }: Variation = { ownSettings: settings },
  ) {
    const { algorithm, rate, ledger } = definition;
    const { namespace } = owner;
    const policy = outagePolicyOf(definition, owner);
    this.algorithm = algorithm!;
    this.by = definition.by ?? owner.by;
    this.onStoreError = isAdvisory && policy === 'deny' ? 'allow' : policy;
    this.ownSettings = ownSettings;
    this.isAdvisory = isAdvisory;
    this.isBlockOnly = isBlockOnly;
    this.readOnly = owner.shadow === true && ledger !== undefined;
    // A subject that has no limit of its own cannot offend.
    this.blockFor = isAdvisory || !ownSettings ? undefined : rate?.blockFor;
    this.windowMs = isBlockOnly ? undefined : rate?.windowMs(settings);
    this.block = { namespace, id: hash24([name, this.by]) * VARIANTS };
    this.seen = { namespace, id: -VARIANTS - this.block.id };
    const variant = algorithm && !isBlockOnly ? [algorithm.lua.name, ...algorithm.variant(settings)] : [];
    const id = (this.id = this.block.id + (hash24(variant) || 1));
    const own = { namespace: ledger?.namespace ?? namespace, suffix: ledger ? '' : `:${id.toString(36)}` };
    this.ownKey = own;
    this.state =
      algorithm?.storage === 'own-key' ? { namespace: own.namespace + own.suffix, id: 0 } : { namespace, id };
  }

  /** The rule as it applies to a call whose end will be seen. */
  get reserving(): AppliedRule {
    const settings = this.definition.ledger?.reservingSettings;
    return settings ? (this.#reserving ??= this.#vary(settings)) : this;
  }

  /** The rule as it applies when an override says that it is not to be enforced. */
  get advisory(): AppliedRule {
    return (this.#advisory ??= this.#vary(this.settings, true));
  }

  /** The commands behind `reset` and `block`. */
  get controls(): Controls {
    return this.definition.circuit ?? subjectControls;
  }

  /** The rule with another limit and the same usage. It must have the capability `limit`. */
  withLimit(limit: number): AppliedRule {
    const known = (this.#byLimit ??= createCache(MAX_CHANGED_LIMITS));
    let rule = known.get(limit);
    if (rule) return rule;
    const { definition, ownSettings } = this;
    const own = definition.rate && limit < (ownSettings?.limit ?? 0) ? ownSettings : undefined;
    known.set(limit, (rule = this.#vary({ ...definition.limit!.withLimit(this.settings, limit), own })));
    return rule;
  }

  /** The rule with a higher limit, under which usage falls no faster. */
  withHeadroom(limit: number): AppliedRule {
    const known = (this.#byHeadroom ??= createCache(MAX_CHANGED_LIMITS));
    let rule = known.get(limit);
    if (!rule) known.set(limit, (rule = this.#vary({ ...this.settings, limit })));
    return rule;
  }

  #vary(settings: Settings, isAdvisory = this.isAdvisory): AppliedRule {
    const { name, definition, owner, ownSettings, isBlockOnly } = this;
    return new AppliedRule(name, definition, settings, owner, { ownSettings, isAdvisory, isBlockOnly });
  }
}

/** Only rates and circuits go on locally by default. Packs cannot at all, since no process knows what was bought. */
function outagePolicyOf(
  { onStoreError, rate, circuit, ledger }: RuleDefinition,
  owner: RuleOwner,
): StoreErrorPolicy {
  const policy = onStoreError ?? owner.onStoreError ?? (rate || circuit ? 'local' : 'deny');
  return ledger && policy === 'local' ? 'deny' : policy;
}

function hash24(parts: readonly unknown[]): number {
  const text = JSON.stringify(parts);
  let hash = hashes.get(text);
  if (hash === undefined)
    hashes.set(text, (hash = createHash('sha256').update(text).digest().readUIntBE(0, 3)));
  return hash;
}
