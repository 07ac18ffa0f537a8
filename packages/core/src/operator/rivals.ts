// Only one override applies to a call. This finds those that compete for the same calls, and says which of them win.
import { byPrecedence, type OverrideIndex, rangeIn, rankOf } from '../limiter/overrides/override-index';
import type { OverrideContent } from '../limiter/overrides/parse';
import type { Override } from '../limiter/overrides/types';
import { type AddressRange, parseRange, rangeText } from '../values/address-range';
import { hashBehind } from '../values/fingerprint';
import type { StandIn } from './stand-in';
import type { Excerpt, Inspection, OverridePreview, TextAttributes } from './types';

const EXCERPT_LENGTH = 3;

/** What adding an override would do to those in force, and they to it. */
export function previewOverride(
  standIn: StandIn,
  index: OverrideIndex | undefined,
  { match, block }: OverrideContent,
): OverridePreview {
  const newest = rankOf(match, Infinity);
  const canMeet = compatibleWith(standIn, match);
  const [lifted, outranking]: Override[][] = [[], []];
  for (const rival of index?.inForce() ?? []) {
    const { override } = rival;
    // It makes no difference which of two bans applies.
    if ((block && override.block) || !canMeet(override.match)) continue;
    if (byPrecedence(rival, newest) < 0) outranking.push(override);
    else if (override.block) lifted.push(override);
  }
  const range = rangeIn(match);
  const covered = range && asClients(standIn, range);
  return {
    match,
    lifts: excerptOf(lifted, (override) => override.match),
    outrankedBy: excerptOf(outranking, (override) => override.match),
    network: covered && covered !== range ? rangeText(covered) : undefined,
  };
}

/** What else a call with the `known` attributes may have, so that an override other than `winner` applies. */
export function exceptionsTo(
  standIn: StandIn,
  index: OverrideIndex | undefined,
  known: TextAttributes,
  winner: Override | undefined,
): Inspection['unless'] {
  const canMeet = compatibleWith(standIn, known);
  const conditions = new Map<string, { subject: TextAttributes }>();
  for (const { override } of index?.inForce() ?? []) {
    if (override === winner) break;
    if ((winner?.block && override.block) || !canMeet(override.match)) continue;
    const open = Object.entries(override.match).filter(([name]) => !Object.hasOwn(known, name));
    // With nothing open, it is for a part of the range that was looked up.
    const subject = open.length > 0 ? Object.fromEntries(open) : override.match;
    conditions.set(JSON.stringify(subject), { subject });
  }
  return excerptOf([...conditions.values()], ({ subject }) => subject);
}

/** Makes the test of whether one call can have both these attributes and the other ones. */
export function compatibleWith(standIn: StandIn, given: TextAttributes): (other: TextAttributes) => boolean {
  const withImplied = (match: TextAttributes): TextAttributes => standIn.reader?.forOverrides(match) ?? match;
  const attributes = withImplied(given);
  const range = rangeIn(attributes);
  const clients = range && asClients(standIn, range);
  return (other) =>
    Object.entries(withImplied(other)).every(([name, value]) => {
      if (!Object.hasOwn(attributes, name)) return true;
      const otherRange = name === 'ip' && clients && parseRange(value);
      return otherRange ? overlap(clients, otherRange) : hashBehind(value) === hashBehind(attributes[name]);
    });
}

/** To a middleware an IPv6 client is a whole network, so a narrower range stands for that network. */
function asClients({ reader }: StandIn, range: AddressRange): AddressRange {
  return reader && range.width === 128 && range.bits > reader.ipv6Subnet
    ? { width: 128, bits: reader.ipv6Subnet, first: firstIn(range, reader.ipv6Subnet) }
    : range;
}

function overlap(a: AddressRange, b: AddressRange): boolean {
  const bits = Math.min(a.bits, b.bits);
  return a.width === b.width && firstIn(a, bits) === firstIn(b, bits);
}

/** The first address of the network with this prefix length that the range is in. */
function firstIn({ width, first }: AddressRange, bits: number): bigint {
  const hostBits = BigInt(width - bits);
  return (BigInt(first) >> hostBits) << hostBits;
}

/** One for each set of attribute names comes first, so that thousands of users do not hide the one plan. */
function excerptOf<Item>(all: readonly Item[], attributesOf: (item: Item) => TextAttributes): Excerpt<Item> {
  const firstOfKind = new Map<string, Item>();
  for (const item of all) {
    const kind = JSON.stringify(Object.keys(attributesOf(item)).sort());
    if (!firstOfKind.has(kind)) firstOfKind.set(kind, item);
  }
  const items = new Set([...firstOfKind.values(), ...all.slice(0, EXCERPT_LENGTH)]);
  return { items: [...items].slice(0, EXCERPT_LENGTH), total: all.length };
}
