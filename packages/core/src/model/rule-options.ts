// The options that all rules take.
import { invalid } from '../errors';
import { parseChoice } from '../values/options';
import type { Attributes } from './subject';

/** What a rule does while Redis is away: count in this process, let calls through, or refuse them. */
export type StoreErrorPolicy = 'local' | 'allow' | 'deny';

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

export function parseRuleOptions({ by, onStoreError }: RuleOptions): {
  by?: readonly string[];
  onStoreError?: StoreErrorPolicy;
} {
  return { by: by === undefined ? by : parseBy(by), onStoreError: parsePolicy(onStoreError) };
}
