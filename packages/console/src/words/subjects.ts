import type { LimiterDescription, TextAttributes } from '@headgate/core/operator';
import { listInWords } from './amounts';

/** `org acme and address 198.51.100.7`, or `everybody` for no attributes. */
export function subjectInWords(subject: TextAttributes): string {
  const parts = Object.entries(subject).map(([name, value]) => `${attributeInWords(name)} ${value}`);
  return listInWords(parts) || 'everybody';
}

/** Stands in place of the rule beside a top subject whose calls a ban refused. */
export const BANNED_IN_WORDS = 'blocked by an override';

/** An attribute keeps the name that the app gave it, but `ip` is `address`. */
export function attributeInWords(name: string): string {
  return name === 'ip' ? 'address' : name;
}

/** A limiter's name, and whether it is a shadow. */
export function limiterInWords({ name, shadow }: Pick<LimiterDescription, 'name' | 'shadow'>): string {
  return shadow ? `${name} (shadow)` : name;
}

/** The same from a limiter's id. One that is no longer published goes by that id. */
export function limiterIdInWords(id: string, limiters: readonly LimiterDescription[]): string {
  const limiter = limiters.find((candidate) => candidate.id === id);
  return limiter ? limiterInWords(limiter) : id;
}
