// Turns what an operator types into the attributes that a limiter's calls have.
import { invalid } from '../errors';
import { matchedText } from '../limiter/overrides/parse';
import { isAttributes } from '../model/subject';
import { parseRange } from '../values/address-range';
import type { StandIn } from './stand-in';
import type { TextAttributes } from './types';

const ADDRESS_ATTRIBUTES = ['ip', 'key', 'userOrIp'];
const ROUTE = /^[A-Z]+ \//;

/** `matched` names the attributes that overrides match on. A bare value stands for each attribute that it could be. */
export function parseSubject(
  given: unknown,
  standIn: StandIn,
  matched: readonly string[] = [],
): TextAttributes {
  const { limiter, reader } = standIn;
  const names = [...limiter.rules.flatMap(({ by }) => by), ...matched];
  const typed = isAttributes(given)
    ? parseAttributes(given)
    : fromBareValue(parseValue('subject', given), names);
  if (!reader) return typed;
  const implied = reader.withImplied(reader.spell(typed, true));
  const { user, ip } = implied;
  const userOrIp =
    names.includes('userOrIp') && (user !== undefined ? `user:${user}` : ip !== undefined && `ip:${ip}`);
  const key = names.includes('key') && !reader.hasOwnKeys && ip;
  return reader.spell({ ...(userOrIp && { userOrIp }), ...(key && { key }), ...implied }, true);
}

function parseAttributes(given: object): TextAttributes {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, parseValue(`"${name}"`, value)]),
  );
}

function parseValue(option: string, value: unknown): string {
  const text = matchedText(value)?.trim();
  if (text) return text;
  throw invalid(option, value, 'Give an id or an address.');
}

function fromBareValue(text: string, names: readonly string[]): TextAttributes {
  const isAddress = parseRange(text) !== undefined;
  const fits = (name: string): boolean => {
    if (isAddress) return ADDRESS_ATTRIBUTES.includes(name);
    return name === 'route'
      ? ROUTE.test(text)
      : name !== 'ip' && !(name === 'user' && /^(user|ip):/.test(text) && names.includes('userOrIp'));
  };
  const fitting = names.filter(fits);
  // A program may keep addresses under any name.
  const chosen = isAddress && fitting.length === 0 ? names : fitting;
  return Object.fromEntries(chosen.map((name) => [name, text]));
}
