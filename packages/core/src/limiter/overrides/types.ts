import type { RuleName, UnknownRules } from '../../model/decision';
import type { Duration } from '../../values/duration';

/** Who makes a change, and why. Both go into the history. */
export interface ChangeOptions {
  /** Who makes it, in at most 200 characters. Default: the name of this host. */
  author?: string;
  /** Why, in at most 1,000 characters. */
  note?: string;
}

/** What an override does. Give exactly one effect. All but `block` touch only rate and concurrency rules. */
export interface OverrideEffect<R = UnknownRules> {
  /** Multiplies the limits that belong to its match: those that count by one of its attributes, or else all with a `by`. */
  factor?: number;
  /** Replaces the limits of these rules. */
  limits?: { readonly [Name in RuleName<R, 'units' | 'places'>]?: number };
  /** The rules neither count nor refuse. */
  exempt?: true;
  /** With `exempt`, also lifts each ban whose match this one lies inside. */
  overBans?: true;
  /** The rules count, but never refuse. */
  enforce?: false;
  /** Refuses every call. */
  block?: true;
  /** The rules that `factor`, `exempt` or `enforce` covers. A listed override with such an effect always has them. */
  rules?: readonly RuleName<R, 'units' | 'places'>[];
}

/** The options of a limiter's `override`. */
export interface OverrideOptions<R = UnknownRules> extends OverrideEffect<R>, ChangeOptions {
  /** How long it lasts. Default: until it is removed. */
  for?: Duration;
}

/** The attributes that a call must have. `ip` may be a range, and `{}` is everybody. */
export type OverrideMatch = Readonly<Record<string, string | number | bigint | boolean>>;

/** An override as it is stored. */
export interface Override extends Readonly<OverrideEffect> {
  /** What `removeOverride` takes, and `decision.override` gives. */
  readonly id: string;
  /** The attributes that it matches, as text. */
  readonly match: Readonly<Record<string, string>>;
  /** Who added it. */
  readonly author: string;
  /** Why. */
  readonly note?: string;
  /** When it was added, in epoch milliseconds by the store's clock. */
  readonly createdAt: number;
  /** When it ends. Absent if it lasts until it is removed. */
  readonly expiresAt?: number;
}

/** An override, and the limiter that it belongs to. */
export interface ListedOverride extends Override {
  /** The limiter's `id`. */
  readonly limiter: string;
}
