// The rule contract: all that a rule's folder supplies, and all that the rest of the core knows about a rule.
import type { Secrets } from '../values/secrets';
import type { Algorithm, Settings, Standing } from './algorithm';
import type { Command, Controls } from './command';
import type { CircuitState, CostUse, Reason, Rule } from './decision';
import type { Guard } from './guard';
import type { Charge, Hold, Holder, StoredCharge } from './hold';
import type { StoreErrorPolicy } from './rule-options';
import type { UntypedAttributes } from './subject';

/** The settings of a rule for a subject. Equal settings are the same object, and undefined means no limit. */
export interface SettingsSource<R extends Settings> {
  /** Whether any setting is a function of the attributes. */
  readonly dynamic: boolean;
  read(attributes: UntypedAttributes): R | undefined;
}

/** What every rule has. `by`, `onStoreError` and `unit` are the user's options of those names. */
interface AnyRule<R extends Settings> {
  /** The name under which rules of its kind are published, such as `fixed-window`. */
  readonly type: string;
  /** The `reason` of its refusals. */
  readonly reason: Reason;
  readonly cost: CostUse;
  readonly settings: SettingsSource<R>;
  /** Its entry in `decision.rules`. */
  status(standing: Standing, settings: R): object;
  readonly by?: readonly string[];
  readonly onStoreError?: StoreErrorPolicy;
  readonly unit?: string;
}

/** A rule that a store decides, so that all processes share it. Each optional member is a capability. */
export interface StoredRule<R extends Settings = Settings, Receipt = unknown> extends AnyRule<R> {
  readonly algorithm: Algorithm;
  /** Makes what an allowed call keeps. `holder` is missing if the hold is made only to be cancelled. */
  hold(charge: Charge<R, Receipt>, holder: Holder | undefined): Hold;
  readonly limit?: LimitCapability<R>;
  readonly rate?: RateCapability<R>;
  readonly circuit?: CircuitCapability;
  readonly ledger?: LedgerCapability<R>;
}

/** A rule that protects this process. It is asked before the store, and can decide a call whose subject is unknown. */
export interface LocalRule<R extends Settings = Settings> extends AnyRule<R> {
  /** What decides it for an enforcing limiter, or for a shadow one. */
  guard(isShadow: boolean): Guard;
  /** The fields of its status that label its metrics. Each must have only a few values. */
  readonly metricLabels: readonly string[];
}

/** The rule's limit is one of its settings. Overrides can change it, and a subject may have none. */
export interface LimitCapability<R extends Settings> {
  /** The settings with another limit, under which usage is kept. */
  withLimit(settings: R, limit: number): R;
  /** The other settings of a subject that has no limit. Undefined if they cannot be worked out. */
  readUnlimited(attributes: UntypedAttributes): R | undefined;
  /** Valid settings that stand in while nothing is counted, so that such a call needs no script of its own. */
  readonly placeholder: R;
}

/** The commands on a rate rule's state. */
export interface RateCommands {
  /** Adds usage, even beyond the limit. */
  charge(amount: number): Command<StoredCharge>;
  /** Lowers the charge that the receipt is for, from one amount to another. */
  refund(receipt: number, decidedAt: number, from: number, to: number): Command;
  /** Makes a blank local state stand where Redis's stood at `seenAt`, so that an outage forgets no usage. */
  restore(used: number, resetMs: number, seenAt: number): Command;
}

/**
 * The rule's usage falls with time alone. So a process can repeat its refusals for a moment, spend allotments of it,
 * and go on counting by itself in an outage.
 */
export interface RateCapability<R extends Settings> extends RateCommands {
  /** The span that the limit refers to. */
  windowMs(settings: R): number;
  /** Whether all usage ends at one time, however late it was charged, as in a fixed window. */
  readonly endsAllAtOnce: boolean;
  /** The length of the block that each successive offence earns. */
  readonly blockFor?: readonly number[];
  /** Whether a refused call is counted too. That breaks "all or none", so such a rule is its limiter's only one. */
  readonly countsRefused?: boolean;
}

/** The rule is a circuit, which refuses everything while it is open. `block` opens it, and `reset` closes it. */
export interface CircuitCapability extends Controls {
  stateIn(standing: Standing): CircuitState;
  /** How long it stays open when failures have opened it. */
  openMs(settings: Settings): number;
}

/** The rule spends units that customers pay for. Its accounts are shared by every limiter that uses it. */
export interface LedgerCapability<R extends Settings> {
  readonly name: string;
  readonly namespace: string;
  readonly store: object;
  /** Whether it knows its accounts only by their hashes. */
  readonly secret: boolean;
  /** The settings for a call whose end will be seen, as under `run` and the middleware. Its charge is a reservation. */
  readonly reservingSettings: R;
  /** The attributes that it records with each charge. */
  readonly labels: readonly string[];
  /** The `details` of a call's check. Bad input is a `ConfigError`. */
  detailsOf(call: BilledCall): unknown;
}

/** What a ledger is told about a call. */
export interface BilledCall {
  readonly attributes: UntypedAttributes;
  /** Those of the call's limiter. */
  readonly secrets: Secrets;
  readonly chargeId: unknown;
  /** Calls for the same work may share a charge id. */
  readonly work: object | undefined;
}

/** Lets code read a member of either kind of rule, and find it undefined on the other. */
type Lacking<Other> = { readonly [Name in Exclude<keyof Other, keyof AnyRule<Settings>>]?: undefined };

export type RuleDefinition = (StoredRule & Lacking<LocalRule>) | (LocalRule & Lacking<StoredRule>);

/** What users hold as a `Rule`. */
export class DefinedRule implements Rule {
  constructor(
    readonly kind: string,
    readonly definition: RuleDefinition,
  ) {}
}

/** A rule as a process has published it, with the settings that it had for some subject. */
export interface PublishedRule {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- they come from JSON, and differ by type
  readonly settings: Record<string, any>;
  readonly by: readonly string[];
  /** The name of its ledger, if it has one. */
  readonly ledger: string | undefined;
  readonly secrets: Secrets;
  readonly store: object;
}

/** A kind of stored rule. An operator's process has none of the app's code, and makes its rules again through this. */
export interface RuleType {
  /** As in the `type` of its rules. */
  readonly name: string;
  /** Makes a rule that reads and changes the same state as the published one. */
  rebuild(published: PublishedRule): Rule;
}
