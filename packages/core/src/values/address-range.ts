import { IPv4, IPv6 } from 'ipaddr.js';
import { normalizeAddress } from './address';

/** The addresses that share their first `bits` bits with `first`. A single address is a range too. */
export type AddressRange = Readonly<
  { width: 32; bits: number; first: number } | { width: 128; bits: number; first: bigint }
>;

const WITH_PREFIX_LENGTH = /^(.+?)\s*\/\s*(\d{1,3})$/;
const MAPPED = /^::ffff:/i;
const MAPPED_BITS = 96;
const DOT = '.'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

/** A plain IPv4 address as a number, or else -1. It is a loop because it runs for every call. */
export function ipv4Number(text: string): number {
  let address = 0;
  let part = -1;
  let dots = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === DOT && part >= 0) {
      address = address * 256 + part;
      part = -1;
      dots++;
    } else {
      if (code < ZERO || code > ZERO + 9 || part === 0) return -1;
      part = Math.max(part, 0) * 10 + code - ZERO;
      if (part > 255) return -1;
    }
  }
  return dots === 3 && part >= 0 ? address * 256 + part : -1;
}

/** Reads an address, or a range such as `198.51.100.0/24`. Undefined for anything else. */
export function parseRange(text: string): AddressRange | undefined {
  const [, written, length] = WITH_PREFIX_LENGTH.exec(text.trim()) ?? [text, text, undefined];
  const [address] = normalizeAddress(written, 128)?.split('/') ?? [];
  if (address === undefined) return undefined;
  const writtenWidth = written.split(':').length > 2 ? 128 : 32;
  const hostBits = length === undefined ? 0 : writtenWidth - Number(length);
  if (hostBits < 0) return undefined;
  if (address.includes(':')) {
    const whole = IPv6.parse(address).parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
    return { width: 128, bits: 128 - hostBits, first: (whole >> BigInt(hostBits)) << BigInt(hostBits) };
  }
  // Other IPv6 forms of an IPv4 client hold it in bits that a prefix length does not describe.
  if (writtenWidth === 128 && hostBits > (MAPPED.test(written) ? 128 - MAPPED_BITS : 0)) return undefined;
  const whole = ipv4Number(address);
  return { width: 32, bits: 32 - hostBits, first: whole - (whole % 2 ** hostBits) };
}

/** Whether they have an address in common, which they do only if one lies inside the other. */
export function overlaps(a: AddressRange, b: AddressRange): boolean {
  const hostBits = BigInt(a.width - Math.min(a.bits, b.bits));
  return a.width === b.width && BigInt(a.first) >> hostBits === BigInt(b.first) >> hostBits;
}

/** One spelling for each range. A single address has no prefix length. */
export function rangeText({ width, bits, first }: AddressRange): string {
  const bytes = [...Buffer.from(first.toString(16).padStart(width / 4, '0'), 'hex')];
  const address = width === 32 ? new IPv4(bytes).toString() : new IPv6(bytes).toRFC5952String();
  return bits === width ? address : `${address}/${bits}`;
}
