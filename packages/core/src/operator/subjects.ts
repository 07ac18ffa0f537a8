// Turns what an operator types into the attributes that a limiter's calls have.
import { invalidSubject } from '../errors';
import { matchedText } from '../limiter/overrides/parse';
import { isAttributes, withFingerprints } from '../model/subject';
import type { Account } from '../rules/quota-packs/account';
import { parseRange } from '../values/address-range';
import { Fingerprint } from '../values/fingerprint';
import { readTypedValue } from '../values/shown-values';
import { routeIn, withNormalizedRoute } from '../values/route';
import type { StandIn } from './stand-in';
import type { TextAttributes } from './types';

/** `matched` names the attributes that overrides match on. */
export function parseSubject(
  given: unknown,
  standIn: StandIn,
  matched: readonly string[] = [],
): TextAttributes {
  if (!isAttributes(given))
    throw invalidSubject('subject', given, "Pass attributes, such as { user: 'u1' }.");
  const { reader } = standIn;
  const names = namesInUse(standIn, matched);
  const typed = parseAttributes(given);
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

/** Each attribute that a bare value could be, with the subject that it then names. The likeliest is first. */
export function meaningsOf(
  given: unknown,
  standIn: StandIn,
  matched: readonly string[],
): [name: string, subject: TextAttributes][] {
  const text = parseValue('subject', typeof given === 'string' ? readTypedValue(given) : given);
  return namesFor(text, standIn, namesInUse(standIn, matched)).map((name) => [
    name,
    parseSubject({ [name]: text }, standIn, matched),
  ]);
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

function namesInUse({ limiter }: StandIn, matched: readonly string[]): string[] {
  return [...new Set([...limiter.rules.flatMap(({ by }) => by), ...matched])];
}

function namesFor(text: string, { reader }: StandIn, inUse: readonly string[]): string[] {
  if (inUse.includes('route') && routeIn(text) !== undefined) return ['route'];
  if (reader && inUse.includes('userOrIp') && /^(user|ip):/.test(text)) return ['userOrIp'];
  const isKeyAnAddress = reader?.hasOwnKeys === false;
  const ids = inUse
    .map((name) => (reader && name === 'userOrIp' ? 'user' : name))
    .filter((name) => name !== 'route' && name !== 'ip' && !(name === 'key' && isKeyAnAddress));
  // A program may keep addresses under any name, and a client may choose a name that reads as one.
  return [...new Set(parseRange(text) ? ['ip', ...ids] : ids)];
}
