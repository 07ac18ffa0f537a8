// Reads an override that an operator has typed.
import { invalid } from '../errors';
import { withCoverage } from '../limiter/overrides/coverage';
import type { OverrideBook } from '../limiter/overrides/override-book';
import { rangeIn } from '../limiter/overrides/range-in';
import { concealOverride, type OverrideContent, parseOverride } from '../limiter/overrides/parse';
import type { OverrideMatch, OverrideOptions } from '../limiter/overrides/types';
import { parseRange, rangeText } from '../values/address-range';
import { inspectWhole } from './inspect';
import type { StandIn } from './stand-in';
import type { OverridePreview } from './types';

export interface NewOverride {
  readonly content: OverrideContent;
  readonly lastsMs: number | undefined;
  readonly preview: OverridePreview;
}

export async function parseTypedOverride(
  standIn: StandIn,
  book: OverrideBook,
  typed: OverrideMatch,
  options: OverrideOptions,
): Promise<NewOverride> {
  const { limiter, reader, secrets } = standIn;
  const asTyped = parseOverride(typed, options, limiter.rules, reader);
  const { user, ...others } = asTyped.content.match;
  // A client may have chosen a name that reads as an address, so a user who is known stays a user.
  const isAddress =
    !!user && !others.ip && !!parseRange(user) && !(await inspectWhole(standIn, book, { user })).isKnown;
  if (isAddress && !limiter.attributes.includes('ip'))
    throw invalid(
      'user',
      user,
      "That is an address, and this limiter's calls have none. No user of that name is known.",
    );
  const parsed = isAddress ? parseOverride({ ...others, ip: user }, options, limiter.rules, reader) : asTyped;
  const content = concealOverride(parsed.content, secrets);
  const { match, rules } = withCoverage(content, limiter.rules);
  return { ...parsed, content, preview: { match, rules, isAddress, network: networkAround(match, standIn) } };
}

/** To a middleware an IPv6 client is a whole network, so a narrower range stands for that network. */
function networkAround(match: OverrideContent['match'], { reader }: StandIn): string | undefined {
  const range = rangeIn(match);
  if (!reader || range?.width !== 128 || range.bits <= reader.ipv6Subnet) return undefined;
  return rangeText(parseRange(`${match.ip.split('/')[0]}/${reader.ipv6Subnet}`)!);
}
