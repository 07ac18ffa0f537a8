import { createHash } from 'node:crypto';
import { VARIANTS } from '../constants';
import type { Lifetime } from '../values/lifetime';
import type { Address, Algorithm, Settings } from './algorithm';
import type { Behaviour, StoreErrorPolicy } from './behaviour';
import { type Command, type Controls, type RuleEvent, type Sent, subjectControls } from './command';
import type { RuleDefinition } from './rule';
import type { UntypedAttributes } from './subject';

/** Takes commands for the state that a check names. */
export interface CommandSender {
  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>>;
}

/** What a rule is given by the limiter or ledger that it belongs to. */
export interface RuleOwner {
  /** The part of a key that names the owner. */
  readonly namespace: string;
  readonly store: CommandSender;
  readonly lifetime: Lifetime;
  /** These two are for rules that have none of their own. */
  readonly by: readonly string[];
  readonly onStoreError?: StoreErrorPolicy;
  /** A shadow limiter has state of its own, and only reads what a rule shares with others. */
  readonly shadow?: boolean;
  emit?(check: Check, event: RuleEvent): void;
}

const MAX_CACHED_HASHES = 10_000;
const hashes = new Map<string, number>();

/** The hashes are kept, since a limit that differs for every subject applies its rule anew on every call. */
function hash24(parts: readonly unknown[]): number {
  const text = JSON.stringify(parts);
  if (hashes.size > MAX_CACHED_HASHES) hashes.clear();
  if (!hashes.has(text)) hashes.set(text, createHash('sha256').update(text).digest().readUIntBE(0, 3));
  return hashes.get(text)!;
}

/** An owner's rule with its settings worked out. Calls with equal settings share one. */
export class AppliedRule {
  /** Only stores read it, and a rule without one never reaches them. */
  readonly algorithm: Algorithm;
  readonly behaviour: Behaviour;
  readonly by: readonly string[];
  readonly onStoreError: StoreErrorPolicy;
  /** Whether it is checked but never committed. */
  readonly readOnly: boolean;
  /** The id of its segment in the subject's record. It is part of the stored format, and so is `ownKey`. */
  readonly id: number;
  /** The text before and after the subject in the algorithm's own key, if it has one. */
  readonly ownKey: { readonly namespace: string; readonly suffix: string };
  /** Where the memory store keeps its state and its block. */
  readonly state: Address;
  readonly block: Address;
  #watched: AppliedRule | undefined;

  constructor(
    readonly name: string,
    readonly definition: RuleDefinition,
    readonly settings: Settings,
    readonly owner: RuleOwner,
  ) {
    const { algorithm, behaviour, home, variant } = definition;
    const { namespace } = owner;
    this.algorithm = algorithm!;
    this.behaviour = behaviour;
    this.by = definition.by ?? owner.by;
    this.onStoreError = behaviour.outagePolicy(definition.onStoreError ?? owner.onStoreError);
    this.readOnly = owner.shadow === true && home !== undefined;
    this.block = { namespace, id: hash24([name, this.by]) * VARIANTS };
    const id = this.block.id + (hash24([algorithm?.lua.name, ...(variant?.(settings) ?? [])]) || 1);
    const own = { namespace: home?.namespace ?? namespace, suffix: home ? '' : `:${id.toString(36)}` };
    this.id = id;
    this.ownKey = own;
    this.state =
      algorithm?.storage === 'own-key' ? { namespace: own.namespace + own.suffix, id: 0 } : { namespace, id };
  }

  /** The rule as it applies to a call whose end will be seen. */
  get watched(): AppliedRule {
    const settings = this.definition.settingsIfWatched;
    return settings
      ? (this.#watched ??= new AppliedRule(this.name, this.definition, settings, this.owner))
      : this;
  }

  get controls(): Controls {
    return this.behaviour.controls ?? subjectControls;
  }
}

/** One rule's part in one call: may this subject have this cost? */
export class Check {
  constructor(
    readonly rule: AppliedRule,
    /** The subject, as it stands in keys. */
    readonly subjectKey: string,
    readonly cost: number,
    /** The attributes that the rule counts by, if it raises events and counts by any. */
    readonly subject?: UntypedAttributes,
  ) {}

  /** False if the check stands for everybody, or for all whose subject is not known. */
  get isOfOneSubject(): boolean {
    return !this.subjectKey.startsWith('*');
  }

  /** Whether the cost exceeds the rule's whole limit. */
  get oversized(): boolean {
    return this.cost > (this.rule.settings.limit ?? Infinity);
  }
}

/** One call's checks, in the order of its rules. */
export type Checks = readonly Check[];

/** Whether two calls ask the same rules, with the same settings, about the same subject and cost. */
export function sameCall(checks: Checks, others: Checks): boolean {
  const isSame = ({ rule, cost, subjectKey }: Check, i: number): boolean =>
    rule === others[i].rule && cost === others[i].cost && subjectKey === others[i].subjectKey;
  return checks.length === others.length && checks.every(isSame);
}
