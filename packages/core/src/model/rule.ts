import { invalid } from '../errors';
import { parseChoice } from '../values/options';
import type { Algorithm, Settings } from './algorithm';
import type { Behaviour, StoreErrorPolicy } from './behaviour';
import type { Rule } from './decision';
import type { Guard } from './guard';
import type { Attributes, UntypedAttributes } from './subject';

/** The attributes that get a count of their own: one, several, or `[]` for one count shared by all. */
export type By = (keyof Attributes & string) | readonly (keyof Attributes & string)[];

/** A value, or a function that works it out from the subject's attributes. */
export type Dynamic<T> = T | ((attributes: Attributes) => T);

/** The options that every rule takes. */
export interface RuleOptions {
  /** Whom the rule counts. Defaults to the limiter's `by`; for a breaker, only if no other rule counts by that. */
  by?: By;
  /** Defaults to the limiter's; else `'local'` for rate rules and breakers, `'deny'` for permits and packs. */
  onStoreError?: StoreErrorPolicy;
}

/** The option of the rules whose cost is a number of units. */
export interface UnitOption<Unit extends string = string> {
  /** What the rule counts, such as `'tokens'`. A cost with that name applies to every rule with this unit. */
  unit?: Unit;
}

/** The settings of a rule for a subject. Equal settings are the same object, and undefined means no limit. */
export interface SettingsSource<R extends Settings> {
  readonly dynamic: boolean;
  read(attributes: UntypedAttributes): R | undefined;
  /** The other settings of a subject that has no limit. Undefined if they cannot be worked out. */
  readUnlimited?(attributes: UntypedAttributes): R | undefined;
}

/** A rule's figures by name, for metrics and operators. */
export type RuleReport = Readonly<Record<string, number | boolean>>;

/** The rule contract: all that a rule's folder supplies, and all that the rest of the core knows about it. */
export interface RuleDefinition<R extends Settings = Settings> {
  /** How a store counts it. A rule has either this or `guard`. */
  readonly algorithm?: Algorithm;
  /** The type that it is published under, if that is not its algorithm's name. */
  readonly type?: string;
  /** What decides it in this process, before the other rules, for an enforcing or a shadow limiter. */
  guard?(owner: { readonly shadow?: boolean }): Guard;
  /** This process's present figures, cheap to read. A number may be `Infinity`. */
  report?(owner: { readonly shadow?: boolean }): RuleReport;
  readonly behaviour: Behaviour;
  readonly settings: SettingsSource<R>;
  /** Takes the place of constant settings for a call whose end will be seen, as under `run` and the middleware. */
  readonly settingsIfWatched?: R;
  readonly by?: readonly string[];
  readonly onStoreError?: StoreErrorPolicy;
  readonly unit?: string;
  /** The settings whose change starts the rule afresh. */
  variant?(settings: R): readonly (number | string)[];
  /** The span that the limit refers to, for the policy header. */
  windowMs?(settings: R): number;
  /** The settings with another limit, under which usage is kept. Overrides touch only the rules that have it. */
  withLimit?(settings: R, limit: number): R;
  /** Set on a copy that an override has made, with the settings that the subject would have had. */
  readonly overridden?: { readonly own: R | undefined; readonly isAdvisory: boolean };
  readonly blockFor?: readonly number[];
  /** For state that belongs to the rule itself, and is shared by every limiter that uses it. */
  readonly home?: { readonly store: object; readonly namespace: string; readonly name: string };
}

/** What users hold as a `Rule`. */
export class DefinedRule implements Rule {
  constructor(
    readonly kind: string,
    readonly definition: RuleDefinition,
  ) {}
}

/** Attribute names, sorted so that their order does not matter. */
export function parseBy(value: unknown): readonly string[] {
  const names: unknown[] = Array.isArray(value) ? value : [value];
  if (names.some((name) => typeof name !== 'string' || name === '')) {
    const fix = "Use an attribute's name such as 'user', a list of names, or [] for one shared count.";
    throw invalid('by', value, fix);
  }
  return [...new Set(names as string[])].sort();
}

export function parseUnit(value: unknown): string | undefined {
  if (value === undefined || (typeof value === 'string' && value !== '' && value !== '__proto__'))
    return value;
  throw invalid('unit', value, "Use a name such as 'tokens'.");
}

export function parsePolicy(value: unknown): StoreErrorPolicy | undefined {
  return value === undefined ? value : parseChoice('onStoreError', value, ['local', 'allow', 'deny']);
}

export function parseRuleOptions({ by, onStoreError }: RuleOptions): Pick<RuleDefinition, keyof RuleOptions> {
  return { by: by === undefined ? by : parseBy(by), onStoreError: parsePolicy(onStoreError) };
}
