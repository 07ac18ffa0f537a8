import { invalid } from '../errors';

export const MAX_COUNT = 1e12;

function isWholeBetween(value: unknown, min: number, max: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}

/** A whole number from `min` to `max`. The error's message ends with `hint`. */
export function parseBetween(option: string, value: unknown, min: number, max: number, hint: string): number {
  if (isWholeBetween(value, min, max)) return value;
  throw invalid(option, value, `Use a whole number from ${min} to ${max}. ${hint}`);
}

/** A whole number from `minimum` to 10^12. `option` names it in the error. */
export function parseCount(option: string, value: unknown, minimum = 0): number {
  // Adding 0 turns -0 into 0.
  if (isWholeBetween(value, minimum, MAX_COUNT)) return value + 0;
  const hint = typeof value === 'string' ? ' Convert text with Number().' : '';
  throw invalid(option, value, `Use a whole number from ${minimum} to 10^12.${hint}`);
}

/** A count, or `Infinity` to skip the rule. */
export function parseLimit(option: string, value: unknown): number {
  return value === Infinity ? value : parseCount(option, value);
}

export function parsePositiveCount(option: string, value: unknown): number {
  return parseCount(option, value, 1);
}
