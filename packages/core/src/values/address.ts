import { isIPv4, isIPv6 } from 'node:net';
import { IPv4, IPv6, parse } from 'ipaddr.js';

const MAPPED_PREFIX = '::ffff:';
/** `[address]`, `[address]:port`, or an IPv4 address, mapped or not, with a port. */
const WITH_PORT_OR_BRACKETS = /^\[(.+)\](?::\d+)?$|^(.*\.\d+):\d+$/;
/** One element of a `Forwarded` header (RFC 7239), such as `for="[2001:db8::1]:80";proto=https`. */
const FORWARDED_ELEMENT = /^(?:[^,]*;\s*)?for="?([^";,]+)"?(?:;[^,]*)?$/i;
/** Some proxies, such as CloudFront, add the port to an IPv6 address without brackets. */
const BARE_PORT = /:\d{1,5}$/;
const MAX_TEXT_LENGTH = 400;
const INTERNAL_RANGES = ['loopback', 'private', 'linkLocal', 'uniqueLocal', 'carrierGradeNat'];

/**
 * One form for each client: `192.0.2.1`, or an IPv6 network such as `2001:db8::/56`.
 * Undefined for anything that is not an address.
 */
export function normalizeAddress(text: unknown, ipv6Subnet: number): string | undefined {
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH) return undefined;
  const unmapped = text.startsWith(MAPPED_PREFIX) ? text.slice(MAPPED_PREFIX.length) : text;
  if (isIPv4(unmapped)) return unmapped;

  const address = text.trim().replace(FORWARDED_ELEMENT, '$1').replace(WITH_PORT_OR_BRACKETS, '$1$2');
  if (isIPv4(address)) return address;
  const ipv6 = isIPv6(address) ? address : address.replace(BARE_PORT, '');
  if (!isIPv6(ipv6)) return undefined;
  const [withoutZone] = ipv6.split('%');
  const { parts } = IPv6.parse(withoutZone);
  // Whatever the layout of a translator's own prefix, each of its addresses stands for one IPv4 client.
  return embeddedIPv4(parts) ?? networkOf(parts, isTranslated(parts) ? 128 : ipv6Subnet);
}

/** Whether a result of `normalizeAddress` is one that no client on the internet can have. */
export function isInternal(normalized: string): boolean {
  const [address] = normalized.split('/');
  // The network of the loopback address `::1` is `::`.
  return address === '::' || INTERNAL_RANGES.includes(parse(address).range());
}

/** NAT64 and SIIT: 64:ff9b::/96, and 64:ff9b:1::/48 for local use (RFC 6052 and 8215). */
function isTranslated([first, second, third]: number[]): boolean {
  return first === 0x64 && second === 0xff9b && third <= 1;
}

/**
 * The IPv4 client that a transitional address stands for. ISATAP is left out on purpose: it is marked only in
 * the half of the address that a host chooses, so anybody could pose as any number of IPv4 clients.
 */
function embeddedIPv4(parts: number[]): string | undefined {
  const [first, second, third, fourth, fifth, sixth, high, low] = parts;
  const is6to4 = first === 0x2002;
  if (is6to4) return ipv4From(second, third);
  const isTeredo = first === 0x2001 && second === 0;
  if (isTeredo) return ipv4From(high ^ 0xffff, low ^ 0xffff);
  // A prefix shorter than /96 puts the client elsewhere, and leaves the last three bytes empty.
  if (isTranslated(parts)) return (high & 0xff) + low > 0 ? ipv4From(high, low) : undefined;
  if (first + second + third + fourth > 0) return undefined;
  const isMapped = (fifth === 0 && sixth === 0xffff) || (fifth === 0xffff && sixth === 0);
  const isCompatible = fifth + sixth === 0 && high > 0xff;
  return isMapped || isCompatible ? ipv4From(high, low) : undefined;
}

function ipv4From(high: number, low: number): string {
  return new IPv4([high >> 8, high & 0xff, low >> 8, low & 0xff]).toString();
}

function networkOf(parts: number[], prefixLength: number): string {
  const masked = parts.map((part, index) => {
    const hostBits = Math.min(16, Math.max(0, 16 * (index + 1) - prefixLength));
    return (part >> hostBits) << hostBits;
  });
  return `${new IPv6(masked).toRFC5952String()}/${prefixLength}`;
}
