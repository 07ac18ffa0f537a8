import { isIPv6 } from 'node:net';
import { ConfigError, invalid } from '../../errors';
import type { RuleInfo } from '../../limiter/bound-rule';
import type { Limiter } from '../../limiter/limiter';
import { checkIdentifier, type SubjectReader, type UntypedAttributes } from '../../model/subject';
import { normalizeAddress } from '../../values/address';
import { Fingerprint } from '../../values/fingerprint';

const ADDRESS_ATTRIBUTES = ['ip', 'key', 'userOrIp'];
const CLIENT_ATTRIBUTES = [...ADDRESS_ATTRIBUTES, 'user'];
/** Device ids such as `00:1a:2b:3c:4d:5e:6f:70` also parse as IPv6. */
const EUI_64 = /^(?:[\da-f]{2}:){7}[\da-f]{2}$/i;
const RANGE = /^(.+)\/(\d{1,3})$/;

/** Makes a limiter normalize clients as its middleware does, so that `block(req.ip)` finds the client. */
export function attachNormalizer(limiter: Limiter, ipv6Subnet: number, hasOwnKeys: boolean): void {
  const { subjectReader: earlier, ruleInfo } = limiter;
  const countsAddresses = ruleInfo.some(({ by }) => by.some((name) => ADDRESS_ATTRIBUTES.includes(name)));
  if (countsAddresses && earlier && earlier.ipv6Subnet !== ipv6Subnet) {
    throw new ConfigError(
      `This limiter is in use with an ipv6Subnet of ${earlier.ipv6Subnet}. With ${ipv6Subnet} too, ` +
        'an IPv6 client would have two counts. Give each middleware the same ipv6Subnet.',
    );
  }
  limiter.subjectReader = new ClientNormalizer(ruleInfo, ipv6Subnet, hasOwnKeys || !!earlier?.hasOwnKeys);
}

/** A program's own key may be a host and port, or a range. Only an IPv6 address alone is surely a client. */
export function normalizeOwnKey(key: unknown, ipv6Subnet: number): unknown {
  const isAddress = typeof key === 'string' && key.includes(':') && isIPv6(key) && !EUI_64.test(key);
  return isAddress ? normalizeAddress(key, ipv6Subnet) : key;
}

/** Gives a client one form, whether it comes from a request, a program or an operator. */
export class ClientNormalizer implements SubjectReader {
  readonly #countedBy: readonly string[];
  /** The attributes to normalize. An override can match on `userOrIp` even if no rule counts by it. */
  readonly #names: readonly string[];

  constructor(
    rules: readonly Pick<RuleInfo, 'by'>[],
    readonly ipv6Subnet: number,
    readonly hasOwnKeys: boolean,
  ) {
    this.#countedBy = rules.flatMap(({ by }) => by);
    this.#names = ADDRESS_ATTRIBUTES.filter((name) => name === 'userOrIp' || this.#countedBy.includes(name));
  }

  normalize(attributes: UntypedAttributes): UntypedAttributes {
    let normalized = attributes;
    for (const name of this.#names) {
      // `in` comes first, so that a request's subject is not made to work out an attribute that may fail.
      const given = name in attributes ? attributes[name] : undefined;
      if (given === undefined || given === null || given instanceof Fingerprint) continue;
      const value = name === 'userOrIp' ? this.#userOrIp(given) : this.#address(name, given);
      if (value !== given) normalized = { ...normalized, [name]: value };
    }
    return normalized;
  }

  forOverrides(attributes: UntypedAttributes): UntypedAttributes {
    if ('userOrIp' in attributes && typeof attributes.userOrIp === 'string') {
      const name = attributes.userOrIp.startsWith('user:') ? 'user' : 'ip';
      if (!(name in attributes)) return { ...attributes, [name]: attributes.userOrIp.slice(name.length + 1) };
    }
    const isKeyTheAddress = !this.hasOwnKeys && 'key' in attributes && !('ip' in attributes);
    if (isKeyTheAddress) return { ...attributes, ip: attributes.key };
    // Overrides match on `ip` even if no rule counts by it, and then `normalize` has left it as it was given.
    const ip = 'ip' in attributes ? normalizeAddress(attributes.ip, this.ipv6Subnet) : undefined;
    return ip === undefined || ip === attributes.ip ? attributes : { ...attributes, ip };
  }

  /** A subject with all that the rules count by is a request's. It stands for its client, not for its route. */
  chooseRules<R extends { by: readonly string[] }>(rules: R[], attributes: UntypedAttributes): R[] {
    if (!this.#countedBy.every((name) => name in attributes)) return [];
    const covered = rules.filter(({ by }) => by.every((name) => attributes[name] !== undefined));
    const byClient = covered.filter(({ by }) => by.some((name) => CLIENT_ATTRIBUTES.includes(name)));
    return byClient.length > 0 ? byClient : covered.filter(({ by }) => by.some((name) => name !== 'route'));
  }

  #userOrIp(given: unknown): string {
    const text = String(checkIdentifier('userOrIp', given));
    if (text.startsWith('user:')) return text;
    if (text.startsWith('ip:')) return `ip:${this.#address('ip', text.slice('ip:'.length))}`;
    const address = this.#client(text);
    return address === undefined ? `user:${text}` : `ip:${address}`;
  }

  #address(name: string, given: unknown): unknown {
    if (typeof given !== 'string') return given;
    if (name === 'key' && this.hasOwnKeys) return normalizeOwnKey(given, this.ipv6Subnet);
    return this.#client(given) ?? given;
  }

  /** The client that an address or a network names. Throws for a range that is not one client. */
  #client(text: string): string | undefined {
    const range = text.includes('/') ? RANGE.exec(text) : null;
    if (!range) return normalizeAddress(text, this.ipv6Subnet);
    const [, start, length] = range;
    const client = normalizeAddress(start, this.ipv6Subnet);
    if (client === undefined || client.endsWith(`/${length}`)) return client;
    if (length === (start.includes(':') ? '128' : '32')) return client;
    // A wide network such as 2001::/16 starts with an address that embeds an IPv4 client, and is not that client.
    if (start.includes(':') && Number(length) === this.ipv6Subnet) return text;
    throw invalid('subject', text, `Pass one client: an address, or an IPv6 network of /${this.ipv6Subnet}.`);
  }
}
