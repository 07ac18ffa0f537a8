// Reads the values of options as people type them.
import { parseDuration } from '@headgate/core/internal';
import { InvalidArgumentError } from 'commander';
import { misuse } from '../exit';

/** With an empty shell variable, `--note $WHY --shadow` would make a note of `--shadow`. */
export function textOf(text: string): string {
  if (/^--[a-z-]+$/.test(text)) throw new InvalidArgumentError('That is an option, so the value is missing.');
  return text;
}

/** A parser that gives milliseconds. */
export const durationOf =
  (option: string) =>
  (text: string): number =>
    parseDuration(option, text);

/** `1500`, `1,500` or `1_500`. */
export function countOf(text: string): number {
  if (/^(\d+|\d{1,3}([,_]\d{3})+)$/.test(text.trim())) return Number(text.replace(/[,_]/g, ''));
  throw new InvalidArgumentError('Use a whole number, such as 1500.');
}

/** A parser for a whole number within bounds. */
export const countBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const count = countOf(text);
    if (count >= least && count <= most) return count;
    throw new InvalidArgumentError(`Use a number from ${least} to ${most}.`);
  };

/** `3`, `0.5`, `3x` or `x3`. */
export function factorOf(text: string): number {
  const number = text.trim().replace(/^[x×]|[x×]$/i, '');
  if (/^\d*\.?\d+$/.test(number) && Number(number) > 0) return Number(number);
  throw new InvalidArgumentError('Use a number above 0, such as 3 or 0.5.');
}

/** Collects names from a repeated option, or from a list with commas. */
export function namesOf(text: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...textOf(text)
      .split(',')
      .map((name) => name.trim()),
  ];
}

/** A limit, and its rule if that was named. */
export type TypedLimit = [rule: string | undefined, limit: number];

/** Collects `hourly=500`, `hourly=500,daily=2,000` or `500`. */
export function limitsOf(text: string, earlier: TypedLimit[] = []): TypedLimit[] {
  const limits = text.split(/,(?=[^,]*=)/).map((part): TypedLimit => {
    const at = part.lastIndexOf('=');
    return [at < 0 ? undefined : part.slice(0, at).trim(), countOf(part.slice(at + 1))];
  });
  return [...earlier, ...limits];
}

/** The one of `names`, which the user may leave unsaid only if there is no other. */
export function theOnly(names: readonly string[], noun: string, howToName: string): string {
  if (names.length === 1) return names[0];
  if (names.length === 0) throw misuse(`There is no ${noun}.`);
  throw misuse(`There is more than one ${noun}: ${names.join(', ')}. ${howToName}`);
}
