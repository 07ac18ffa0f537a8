import { isIPv6 } from 'node:net';
import { ConfigError, invalid } from '../../errors';
import type { RuleInfo } from '../../limiter/bound-rule';
import type { Limiter } from '../../limiter/limiter';
import { checkIdentifier, type SubjectReader, type UntypedAttributes } from '../../model/subject';
import { normalizeAddress } from '../../values/address';

const CLIENT_ATTRIBUTES = ['ip', 'user', 'userOrIp', 'key'];
/** Device ids such as `00:1a:2b:3c:4d:5e:6f:70` also parse as IPv6. */
const EUI_64 = /^(?:[\da-f]{2}:){7}[\da-f]{2}$/i;
const RANGE = /^(.+)\/(\d{1,3})$/;

/** Has a limiter understand clients as its middleware spells them, so that `block(req.ip)` finds the client. */
export function shareSpelling(limiter: Limiter, ipv6Subnet: number, hasOwnKeys: boolean): void {
  const earlier = limiter.subjectReader;
  const spelling = new ClientSpelling(
    limiter.ruleInfo,
    ipv6Subnet,
    hasOwnKeys || earlier?.hasOwnKeys === true,
  );
  if (spelling.names.length > 0 && earlier && earlier.ipv6Subnet !== ipv6Subnet) {
    throw new ConfigError(
      `This limiter is in use with an ipv6Subnet of ${earlier.ipv6Subnet}. With ${ipv6Subnet} too, ` +
        'an IPv6 client would have two counts. Give each middleware the same ipv6Subnet.',
    );
  }
  limiter.subjectReader = spelling;
}

/** A program's own key may be a host and port, or a range. Only an IPv6 address alone is surely a client. */
export function spellOwnKey(key: unknown, ipv6Subnet: number): unknown {
  const isAddress = typeof key === 'string' && key.includes(':') && isIPv6(key) && !EUI_64.test(key);
  return isAddress ? normalizeAddress(key, ipv6Subnet) : key;
}

export class ClientSpelling implements SubjectReader {
  /** The attributes that rules count by and that may hold an address. */
  readonly names: readonly string[];
  /** The same with `userOrIp`, on which an override can match even if no rule counts by it. */
  readonly #thoroughNames: readonly string[];
  readonly #countedBy: readonly string[];
  readonly #networkSuffix: string;

  constructor(
    rules: readonly Pick<RuleInfo, 'by'>[],
    readonly ipv6Subnet: number,
    readonly hasOwnKeys: boolean,
  ) {
    this.#countedBy = rules.flatMap(({ by }) => by);
    this.names = ['ip', 'key', 'userOrIp'].filter((name) => this.#countedBy.includes(name));
    this.#thoroughNames = [...new Set([...this.names, 'userOrIp'])];
    this.#networkSuffix = `/${ipv6Subnet}`;
  }

  spell(attributes: UntypedAttributes, thorough: boolean): UntypedAttributes {
    let spelled = attributes;
    for (const name of thorough ? this.#thoroughNames : this.names) {
      const given = attributes[name];
      if (given === undefined || given === null) continue;
      // Each request comes through here with an address that is spelled already.
      if (!thorough && this.#looksSpelled(name, given)) continue;
      const value =
        name === 'userOrIp' ? this.#userOrIp(given, thorough) : this.#address(name, given, thorough);
      if (value !== given) spelled = { ...spelled, [name]: value };
    }
    return spelled;
  }

  forOverrides(attributes: UntypedAttributes): UntypedAttributes {
    // `in` comes first, so that a request's subject is not made to work out an attribute that may fail.
    if ('userOrIp' in attributes && typeof attributes.userOrIp === 'string') {
      const name = attributes.userOrIp.startsWith('user:') ? 'user' : 'ip';
      if (!(name in attributes)) return { ...attributes, [name]: attributes.userOrIp.slice(name.length + 1) };
    }
    const isKeyTheAddress = !this.hasOwnKeys && 'key' in attributes && !('ip' in attributes);
    if (isKeyTheAddress) return { ...attributes, ip: attributes.key };
    // Overrides match on `ip` even if no rule counts by it, and then `spell` has left it as it was given.
    const ip = 'ip' in attributes ? attributes.ip : undefined;
    if (typeof ip !== 'string' || this.#looksSpelled('ip', ip)) return attributes;
    return { ...attributes, ip: this.#client(ip, false) ?? ip };
  }

  /** A subject with all that the rules count by is a request's. It stands for its client, not for its route. */
  chooseRules<R extends { by: readonly string[] }>(rules: R[], attributes: UntypedAttributes): R[] {
    if (!this.#countedBy.every((name) => name in attributes)) return [];
    const covered = rules.filter(({ by }) => by.every((name) => attributes[name] !== undefined));
    const byClient = covered.filter(({ by }) => by.some((name) => CLIENT_ATTRIBUTES.includes(name)));
    return byClient.length > 0 ? byClient : covered.filter(({ by }) => by.some((name) => name !== 'route'));
  }

  #looksSpelled(name: string, given: unknown): boolean {
    if (typeof given !== 'string') return false;
    return given.includes(':') ? given.endsWith(this.#networkSuffix) : name !== 'userOrIp';
  }

  #userOrIp(given: unknown, thorough: boolean): string {
    const text = String(checkIdentifier('userOrIp', given));
    if (text.startsWith('user:')) return text;
    if (text.startsWith('ip:')) return `ip:${this.#address('ip', text.slice('ip:'.length), thorough)}`;
    const address = this.#client(text, true);
    return address === undefined ? `user:${text}` : `ip:${address}`;
  }

  #address(name: string, given: unknown, thorough: boolean): unknown {
    if (typeof given !== 'string') return given;
    if (name === 'key' && this.hasOwnKeys) return spellOwnKey(given, this.ipv6Subnet);
    return this.#client(given, thorough) ?? given;
  }

  /** The client that an address or a network names. With `readRanges`, throws for a range that is not one client. */
  #client(text: string, readRanges: boolean): string | undefined {
    const range = readRanges ? RANGE.exec(text) : null;
    if (!range) return normalizeAddress(text, this.ipv6Subnet);
    const client = normalizeAddress(range[1], this.ipv6Subnet);
    if (client === undefined || client.endsWith(`/${range[2]}`)) return client;
    if (range[2] === (range[1].includes(':') ? '128' : '32')) return client;
    throw invalid('subject', text, `Pass one client: an address, or an IPv6 network of /${this.ipv6Subnet}.`);
  }
}
