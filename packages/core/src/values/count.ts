import { invalid } from '../errors';

const MAX_COUNT = 1e12;

/** A whole number from `minimum` to 10^12. `option` names it in the error. */
export function parseCount(option: string, value: unknown, minimum = 0): number {
  // Adding 0 turns -0 into 0.
  if (Number.isInteger(value) && (value as number) >= minimum && (value as number) <= MAX_COUNT) {
    return (value as number) + 0;
  }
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
