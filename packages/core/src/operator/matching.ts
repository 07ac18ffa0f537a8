// Works out which overrides a subject meets, when an operator knows only some of the attributes of its calls.
import { type Combination, combine } from '../limiter/overrides/combination';
import { type OverrideIndex } from '../limiter/overrides/override-index';
import { rangeIn } from '../limiter/overrides/range-in';
import type { Override } from '../limiter/overrides/types';
import { withFingerprints } from '../model/subject';
import { overlaps } from '../values/address-range';
import { hashBehind } from '../values/fingerprint';
import type { Seen } from './recent-calls';
import type { StandIn } from './stand-in';
import type { TextAttributes } from './types';

export interface Matches {
  /** With the most specific first. */
  readonly overrides: Override[];
  readonly combination: Combination;
  /** Whether one of them names the subject by the attributes that were given. */
  readonly namesSubject: boolean;
  readonly assumed: TextAttributes;
  readonly unchecked: string[];
}

/** An override that the subject's `latest` calls met may match on attributes that only the app knows, such as a plan. */
export function overridesFor(
  { limiter, reader }: StandIn,
  index: OverrideIndex,
  subject: TextAttributes,
  latest: readonly Seen[],
): Matches {
  const ids = latest.flatMap(({ override, alsoUnder = [] }) => [override, ...alsoUnder]);
  const met = index.findAll({}, ids).filter(({ match }) => agrees(match, subject));
  const { ip: _range, ...shown }: TextAttributes = Object.assign(
    {},
    ...met.map(({ match }) => match).reverse(),
  );
  const overrides = index.findAll(
    withFingerprints({ ...shown, ...subject }),
    met.map(({ id }) => id),
  );
  const isGiven = (name: string): boolean => Object.hasOwn(subject, name);
  const certain = overrides.filter(({ match }) => Object.keys(match).every(isGiven));
  const likely = combine(overrides, limiter.rules, reader);
  const sure = combine(certain, limiter.rules, reader);
  const combination = likely.ban && sure.ban ? sure : likely;
  const conditions = combination.applied.flatMap(({ match }) => Object.entries(match));
  const assumed = Object.fromEntries(conditions.filter(([name]) => !isGiven(name)));
  return {
    overrides,
    combination,
    namesSubject: certain.some(({ match }) => Object.keys(match).length > 0),
    assumed,
    unchecked: index.attributes.filter((name) => !isGiven(name) && !Object.hasOwn(assumed, name)),
  };
}

/** Whether a call can have the attributes of both. */
function agrees(match: TextAttributes, subject: TextAttributes): boolean {
  const [range, client] = [rangeIn(match), rangeIn(subject)];
  return Object.keys(match).every((name) => {
    if (!Object.hasOwn(subject, name)) return true;
    if (name === 'ip') return !!client && overlaps(range!, client);
    return hashBehind(match[name]) === hashBehind(subject[name]);
  });
}
