import { invalid } from '../errors';
import type { Attributes } from '../limiter/subject';
import type { Backend } from '../stores/backend';
import { parseChoice } from '../values/options';
import type { Algorithm, Settings } from './algorithm';

/** The family of a rule, which decides how costs, outages and headers treat it. */
export type RuleKind = 'rate' | 'permits' | 'breaker' | 'packs';

/** What a rule does while Redis is away: count in this process, let calls through, or refuse them. */
export type StoreErrorPolicy = 'local' | 'allow' | 'deny';

/** The attributes that get a count of their own: one, several, or `[]` for one count shared by all. */
export type By = string | readonly string[];

/** A value, or a function that works it out from the subject's attributes. */
export type Dynamic<T> = T | ((attributes: Attributes) => T);

/** The options that every rule takes. */
export interface RuleOptions {
  /** Whom the rule counts. Defaults to the limiter's `by`; for a breaker, to `[]`. */
  by?: By;
  /** Defaults to the limiter's; else `'local'` for rate rules and breakers, `'deny'` for permits and packs. */
  onStoreError?: StoreErrorPolicy;
}

export const RULE_OPTION_NAMES = ['by', 'onStoreError'];

/** A rule, as `slidingWindow()`, `concurrency()` and the others return it. */
export interface Rule {
  /** The rule's family. */
  readonly kind: RuleKind;
}

/** The settings of a rule for a subject. Equal settings are the same object; undefined means no limit. */
export interface SettingsSource<R extends Settings> {
  readonly dynamic: boolean;
  read(attributes: Attributes): R | undefined;
}

/** All that a limiter knows about a rule. */
export interface RuleDefinition<R extends Settings = Settings> {
  readonly algorithm: Algorithm;
  readonly settings: SettingsSource<R>;
  readonly by: readonly string[] | undefined;
  readonly onStoreError: StoreErrorPolicy | undefined;
  /** The settings whose change starts the rule afresh. */
  variant?(settings: R): readonly (number | string)[];
  /** The span that the limit refers to, for the policy header. */
  windowMs?(settings: R): number;
  readonly blockFor?: readonly number[];
  /** For state that belongs to the rule itself and is shared by every limiter that uses it. */
  readonly home?: { readonly store: Backend; readonly space: string };
}

export class DefinedRule implements Rule {
  constructor(
    readonly kind: RuleKind,
    readonly definition: RuleDefinition,
  ) {}
}

/** Attribute names, sorted so that their order does not matter. */
export function parseBy(value: unknown): readonly string[] {
  const names: unknown[] = Array.isArray(value) ? value : [value];
  if (names.some((name) => typeof name !== 'string' || name === '')) {
    throw invalid(
      'by',
      value,
      "Use an attribute's name such as 'user', a list of names, or [] for one shared count.",
    );
  }
  return [...new Set(names as string[])].sort();
}

export function parsePolicy(value: unknown): StoreErrorPolicy | undefined {
  return value === undefined
    ? value
    : parseChoice('onStoreError', value, ['local', 'allow', 'deny'] as const);
}

export function parseRuleOptions(options: RuleOptions): Pick<RuleDefinition, 'by' | 'onStoreError'> {
  return {
    by: options.by === undefined ? undefined : parseBy(options.by),
    onStoreError: parsePolicy(options.onStoreError),
  };
}
