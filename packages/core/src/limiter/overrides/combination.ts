// How the overrides that match one call add up.
import type { SubjectReader } from '../../model/subject';
import { overlaps } from '../../values/address-range';
import { hashBehind } from '../../values/fingerprint';
import { attributesIn, covers, type RuleOutline } from './coverage';
import { rangeIn } from './override-index';
import type { Override } from './types';

/** The overrides that decide about one rule. */
export interface RuleOverrides {
  /** The `exempt` or `enforce: false` by which it is not enforced. */
  readonly waiver: Override | undefined;
  /** The `factor` or `limits` that gives its limit. */
  readonly resizer: Override | undefined;
}

/** What the overrides that match a call do to it. */
export interface Combination {
  /** Of the bans that hold, the one that ends last. With one, nothing else applies. */
  readonly ban: Override | undefined;
  /** Those that make a difference, with the most specific first. */
  readonly applied: readonly Override[];
  readonly byRule: ReadonlyMap<string, RuleOverrides>;
}

export const NO_OVERRIDES: Combination = { ban: undefined, applied: [], byRule: new Map() };

/** `matching` has the most specific first. */
export function combine(
  matching: readonly Override[],
  rules: readonly RuleOutline[],
  reader: SubjectReader | undefined,
): Combination {
  const bans = matching.filter(({ block }) => block);
  const holding = bans.filter((ban) => !matching.some((other) => lifts(other, ban)));
  if (holding.length > 0) {
    const ban = holding.reduce((last, one) => (endOf(one) > endOf(last) ? one : last));
    return { ...NO_OVERRIDES, ban, applied: [ban] };
  }
  const byRule = new Map<string, RuleOverrides>();
  for (const { name, by } of rules.filter(({ isOverridable }) => isOverridable)) {
    const covering = matching.filter((override) => covers(override, name));
    const exemption = covering.find(({ exempt }) => exempt);
    const waiver = exemption ?? covering.find(({ enforce }) => enforce === false);
    const resizers = exemption ? [] : covering.filter(({ factor, limits }) => factor ?? limits);
    const namesTheCount = ({ match }: Override): boolean =>
      by.every((attribute) => attributesIn(match, reader).includes(attribute));
    const resizer = resizers.find(namesTheCount) ?? resizers.at(0);
    if (waiver ?? resizer) byRule.set(name, { waiver, resizer });
  }
  const deciding = [...byRule.values()].flatMap(({ waiver, resizer }) => [waiver, resizer]);
  const applied = matching.filter((one) => deciding.includes(one) || bans.some((ban) => lifts(one, ban)));
  return { ban: undefined, applied, byRule };
}

/** Whether a call that was decided under one of them needs no new decision under the other. */
export function haveSameEffect(one: Combination, other: Combination): boolean {
  return (
    one.applied.length === other.applied.length &&
    one.applied.every(({ id }, at) => id === other.applied[at].id)
  );
}

/**
 * A ban gives way to an exemption that lies inside it, if that says `overBans` or differs from it only by a narrower
 * range.
 */
function lifts({ exempt, overBans, match }: Override, { match: banned }: Override): boolean {
  if (!exempt) return false;
  const [inner, outer] = [rangeIn(match), rangeIn(banned)];
  const isInside = Object.keys(banned).every(
    (name) =>
      Object.hasOwn(match, name) &&
      (name === 'ip'
        ? overlaps(outer!, inner!) && inner!.bits >= outer!.bits
        : hashBehind(match[name]) === hashBehind(banned[name])),
  );
  if (!isInside || overBans) return isInside;
  return !!outer && inner!.bits > outer.bits && Object.keys(match).length === Object.keys(banned).length;
}

function endOf({ expiresAt = Infinity }: Override): number {
  return expiresAt;
}
