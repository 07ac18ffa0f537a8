import { invalid } from '../errors';
import { keyText } from '../values/key-text';

/** What is known about a call: the values that rules count by, and any that their functions read. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- rule functions read these without casts
export type Attributes = Record<string, any>;

/** Attributes, or the value of the limiter's `by` when that is one attribute. `7` and `'7'` are one subject. */
export type Subject = Attributes | string | number | bigint;

export function isAttributes(subject: unknown): subject is Attributes {
  return typeof subject === 'object' && subject !== null && !Array.isArray(subject);
}

/** A subject as attributes. `by` is the limiter's. */
export function toAttributes(subject: unknown, by: readonly string[]): Attributes {
  if (isAttributes(subject)) return subject;
  if (by.length === 1) {
    return { [by[0]]: checkIdentifier('subject', subject) };
  }
  throw invalid('subject', subject, `Pass an object of attributes: { ${by.join(', ')} }.`);
}

/** Refuses a value that cannot identify a subject. `name` says in the error where it came from. */
export function checkIdentifier(name: string, value: unknown): string | number | bigint {
  if ((typeof value === 'string' && value !== '') || typeof value === 'bigint') return value;
  if (Number.isFinite(value)) return value as number;
  throw invalid(name, value, 'Give a non-empty string, a number or a bigint.');
}

/** One attribute's value, as it stands in keys. */
export function attributeText(name: string, value: unknown): string {
  return keyText(`${checkIdentifier(name, value)}`);
}

/** The tag of the subject that these attributes name. `by` is not empty. */
export function tagOf(attributes: Attributes, by: readonly string[], labels: readonly string[]): string {
  if (by.length === 1) return attributeText(labels[0], attributes[by[0]]);
  const tag = by.map((name, index) => attributeText(labels[index], attributes[name])).join('|');
  return tag.length <= 64 ? tag : `|${keyText(tag)}`;
}
