// How the overrides that match one call add up.
import type { SubjectReader } from '../../model/subject';
import { overlaps } from '../../values/address-range';
import { createCache } from '../../values/cache';
import { hashBehind } from '../../values/fingerprint';
import { attributesIn, covers, type RuleOutline } from './coverage';
import { rangeIn } from './range-in';
import type { Override } from './types';

/** What overrides make of one rule. */
export interface RuleEffect {
  readonly isExempt: boolean;
  readonly isEnforced: boolean;
  /** At most one of these two is set. */
  readonly factor: number | undefined;
  readonly limit: number | undefined;
  /** Whether the override that gives it matches every call. */
  readonly isForEverybody: boolean;
}

/** What the overrides that match a call do to it. */
export interface Combination {
  /** Of the bans that hold, the one that ends last. With one, nothing else applies. */
  readonly ban: Override | undefined;
  /** Those that make a difference, with the most specific first. */
  readonly applied: readonly Override[];
  /** That of the first of them. */
  readonly id: string | undefined;
  readonly byRule: ReadonlyMap<string, RuleEffect>;
}

export const NO_OVERRIDES: Combination = { ban: undefined, applied: [], id: undefined, byRule: new Map() };

/** Thousands of overrides mostly have a few effects, and calls are faster for reading the same few objects. */
const sharedEffects = createCache<string, Combination['byRule']>(1000);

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
    return { ...NO_OVERRIDES, ban, applied: [ban], id: ban.id };
  }
  const byRule = new Map<string, RuleEffect>();
  const deciding: (Override | undefined)[] = [];
  for (const { name, by } of rules.filter(({ isOverridable }) => isOverridable)) {
    const covering = matching.filter((override) => covers(override, name));
    const exemption = covering.find(({ exempt }) => exempt);
    const waiver = exemption ?? covering.find(({ enforce }) => enforce === false);
    const resizers = exemption ? [] : covering.filter(({ factor, limits }) => factor ?? limits);
    const namesTheCount = ({ match }: Override): boolean =>
      by.every((attribute) => attributesIn(match, reader).includes(attribute));
    const resizer = resizers.find(namesTheCount) ?? resizers.at(0);
    if (!waiver && !resizer) continue;
    deciding.push(waiver, resizer);
    byRule.set(name, {
      isExempt: exemption !== undefined,
      isEnforced: !waiver,
      factor: resizer?.factor,
      limit: resizer?.limits?.[name],
      isForEverybody: Object.keys(resizer?.match ?? {}).length === 0,
    });
  }
  const key = JSON.stringify([...byRule]);
  if (!sharedEffects.has(key)) sharedEffects.set(key, byRule);
  const applied = matching.filter((one) => deciding.includes(one) || bans.some((ban) => lifts(one, ban)));
  return { ban: undefined, applied, id: applied[0]?.id, byRule: sharedEffects.get(key)! };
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
