// Finds published limiters and ledgers by the names that people know them by.
import type { PublishedLimiter } from '@headgate/core/operator';
import { Option } from 'commander';
import { limiterInWords } from '../../words';
import { type Failure, notFound } from '../exit';

export interface ShadowOption {
  shadow?: boolean;
}

export const shadowOption = (): Option => new Option('--shadow', 'the shadow limiter of that name');

const CHECK_PLACE = 'Check the URL and its database, --prefix and --key-prefix.';
export const NONE_PUBLISHED = `No limiter has had a call here in the last week. ${CHECK_PLACE}`;

/** The limiter with that name. Case counts only where it tells two apart. */
export function findLimiter(
  limiters: readonly PublishedLimiter[],
  typed: string,
  options: ShadowOption,
): PublishedLimiter {
  if (limiters.length === 0) throw notFound(NONE_PUBLISHED);
  const name = typed.trim();
  const asShown = limiters.find((one) => one.shadow && limiterInWords(one) === name);
  const exact = limiters.filter((one) => one.name === name);
  const named =
    exact.length > 0 ? exact : limiters.filter((one) => one.name.toLowerCase() === name.toLowerCase());
  const found = asShown ? [asShown] : named.filter(({ shadow }) => shadow === !!options.shadow);
  if (found.length === 1) return found[0];
  if (found.length === 0 && named.length > 0) {
    const fix = options.shadow ? 'has no shadow. Leave out' : 'runs only as a shadow. Add';
    throw notFound(`The limiter "${name}" ${fix} --shadow.`);
  }
  throw notFound(`There is no limiter "${name}". Use any of: ${limiters.map(limiterInWords).join(', ')}.`);
}

/** The limiter with that name, or with no name all of them. */
export function chooseLimiters(
  limiters: readonly PublishedLimiter[],
  name: string | undefined,
  options: ShadowOption,
): PublishedLimiter[] {
  if (name !== undefined) return [findLimiter(limiters, name, options)];
  if (limiters.length === 0) throw notFound(NONE_PUBLISHED);
  const chosen = limiters.filter(({ shadow }) => shadow || !options.shadow);
  if (chosen.length === 0) throw notFound('There is no shadow limiter. Leave out --shadow.');
  return chosen;
}

/** The attribute that holds the account, for each ledger that a limiter spends from. */
export function ledgersOf(limiters: readonly PublishedLimiter[]): Map<string, string> {
  const rules = limiters.flatMap((limiter) => limiter.rules);
  return new Map(rules.flatMap(({ ledger, by }) => (ledger === undefined ? [] : [[ledger, by[0]]])));
}

/** How a result names its limiter. */
export function nameOf({
  id,
  name,
  shadow,
}: PublishedLimiter): Pick<PublishedLimiter, 'id' | 'name' | 'shadow'> {
  return { id, name, shadow };
}

export function noSuchLedger(name: string, limiters: readonly PublishedLimiter[]): Failure {
  const known = [...ledgersOf(limiters).keys()].join(', ');
  return notFound(
    `No limiter spends from a ledger "${name}". ${known ? `Use any of: ${known}.` : CHECK_PLACE}`,
  );
}
