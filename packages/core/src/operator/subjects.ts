// Turns what an operator types into the attributes that a limiter's calls have.
import { invalidSubject } from '../errors';
import { matchedText } from '../limiter/overrides/parse';
import { isAttributes, type UntypedAttributes } from '../model/subject';
import type { Account } from '../rules/quota-packs/account';
import { parseRange } from '../values/address-range';
import { Fingerprint } from '../values/fingerprint';
import { readTypedValue } from '../values/shown-values';
import { routeIn, withNormalizedRoute } from '../values/route';
import type { StandIn } from './stand-in';
import type { TextAttributes } from './types';

const ADDRESS_ATTRIBUTES = ['ip', 'key', 'userOrIp'];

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
    : fromBareValue(parseValue('subject', typeof given === 'string' ? readTypedValue(given) : given), names);
  if (!reader) return typed;
  // A fingerprint's hash is of the value as it was normalized, and no other attribute can be worked out from it.
  const entries = Object.entries(withNormalizedRoute(typed));
  const fingerprints = Object.fromEntries(entries.filter(([, value]) => Fingerprint.parse(value)));
  const whole = Object.fromEntries(entries.filter(([, value]) => !Fingerprint.parse(value)));
  const implied = reader.forOverrides(reader.normalize(whole));
  const { user, ip } = implied;
  const userOrIp =
    names.includes('userOrIp') && (user !== undefined ? `user:${user}` : ip !== undefined && `ip:${ip}`);
  const key = names.includes('key') && !reader.hasOwnKeys && ip;
  return {
    ...reader.normalize({ ...(userOrIp && { userOrIp }), ...(key && { key }), ...implied }),
    ...fingerprints,
  };
}

/** The attributes as rules and overrides take them, with each fingerprint standing for its value. */
export function withFingerprints(attributes: TextAttributes): UntypedAttributes {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, Fingerprint.parse(value) ?? value]),
  );
}

export function pick(attributes: TextAttributes, names: readonly string[]): TextAttributes {
  return Object.fromEntries(names.map((name) => [name, attributes[name]]));
}

/** An account as a ledger takes it. */
export function parseAccount(account: string): Account {
  return typeof account === 'string' ? withFingerprints({ account }).account : account;
}

function parseAttributes(given: object): TextAttributes {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, parseValue(`"${name}"`, value)]),
  );
}

function parseValue(option: string, value: unknown): string {
  const text = matchedText(value);
  if (text) return text;
  throw invalidSubject(option, value, 'Give an id or an address.');
}

function fromBareValue(text: string, names: readonly string[]): TextAttributes {
  const isAddress = parseRange(text) !== undefined;
  const fits = (name: string): boolean => {
    if (isAddress) return ADDRESS_ATTRIBUTES.includes(name);
    return name === 'route'
      ? routeIn(text) !== undefined
      : name !== 'ip' && !(name === 'user' && /^(user|ip):/.test(text) && names.includes('userOrIp'));
  };
  const fitting = names.filter(fits);
  // A program may keep addresses under any name.
  const chosen = isAddress && fitting.length === 0 ? names.filter((name) => name !== 'route') : fitting;
  return Object.fromEntries(chosen.map((name) => [name, text]));
}
