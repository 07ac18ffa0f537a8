import { invalidSubject } from '../errors';
import { Fingerprint } from '../values/fingerprint';
import { hashOf, keyText } from '../values/key-text';
import type { SecretTest } from '../values/secrets';

/**
 * The types of a program's own attributes. It is empty, and attributes are untyped, until the program adds to it:
 *
 * ```ts
 * declare module '@headgate/core' {
 *   interface AttributeTypes {
 *     plan: 'free' | 'pro';
 *   }
 * }
 * ```
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- programs add to it
export interface AttributeTypes {}

/** A value that can identify a subject. `7` and `'7'` are one subject. */
export type Identifier = string | number | bigint;

/** The attributes that the middleware works out by itself. */
type BuiltInAttributes = { key: Identifier; user: Identifier; ip: string; userOrIp: string; route: string };

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- rule functions read these without casts
export type UntypedAttributes = Record<string, any>;

/** What is known about a call: the values that rules count by, and any that their functions read. */
export type Attributes = keyof AttributeTypes extends never
  ? UntypedAttributes
  : AttributeTypes & Omit<BuiltInAttributes, keyof AttributeTypes>;

/** Attributes, or the value of the limiter's `by` when that is one attribute. */
export type Subject = Partial<Attributes> | Identifier;

/** Under this key, a subject may offer another view of itself for the functions in rules' settings to read. */
export const FOR_RULE_FUNCTIONS = Symbol('headgate.forRuleFunctions');

/** What a middleware knows about the subjects of its limiter. */
export interface SubjectReader {
  readonly ipv6Subnet: number;
  /** Whether the attribute `key` comes from a `keyGenerator`, rather than being the address. */
  readonly hasOwnKeys: boolean;
  /** Gives each client the form that it has in a request's subject. Throws for a range that is not one client. */
  normalize(attributes: UntypedAttributes): UntypedAttributes;
  /** Adds to normalized attributes the `ip` or `user` that `key` or `userOrIp` stands for, so that overrides match it. */
  forOverrides(attributes: UntypedAttributes): UntypedAttributes;
  /** Those of `rules` that `block` and `reset` act on when none counts by exactly these attributes. */
  chooseRules<R extends { by: readonly string[] }>(rules: R[], attributes: UntypedAttributes): R[];
}

export function isAttributes(subject: unknown): subject is UntypedAttributes {
  return typeof subject === 'object' && subject !== null && !Array.isArray(subject);
}

/** A subject as attributes. `by` is the limiter's. */
export function toAttributes(subject: unknown, by: readonly string[]): UntypedAttributes {
  if (isAttributes(subject)) return subject;
  if (by.length === 1) return { [by[0]]: checkIdentifier('subject', subject) };
  throw invalidSubject('subject', subject, `Pass an object of attributes: { ${by.join(', ')} }.`);
}

/** The attributes as rules and overrides take them, with each fingerprint standing for its value. */
export function withFingerprints(attributes: Readonly<Record<string, string>>): UntypedAttributes {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, Fingerprint.parse(value) ?? value]),
  );
}

/** Refuses a value that cannot identify a subject. `name` says in the error where it came from. */
export function checkIdentifier(name: string, value: unknown): Identifier {
  if ((typeof value === 'string' && value !== '') || typeof value === 'bigint') return value;
  if (Number.isFinite(value)) return value as number;
  throw invalidSubject(name, value, 'Give a non-empty string, a number or a bigint.');
}

/** The key, if it is one hash of several values. Their fingerprints are not enough to work it out. */
export function ifShortened(subjectKey: string): string | undefined {
  return subjectKey.startsWith('|') ? subjectKey : undefined;
}

/** One attribute's value, as it stands in keys. */
export function attributeText(name: string, value: unknown, isSecret?: SecretTest): string {
  if (typeof value === 'object' && value instanceof Fingerprint) return value.hash;
  const text = `${checkIdentifier(name, value)}`;
  return isSecret?.(text) ? hashOf(text) : keyText(text);
}
