// Works out which overrides a subject meets, when an operator knows only some of the attributes of its calls.
import type { OverrideIndex } from '../limiter/overrides/override-index';
import type { Sighting } from '../limiter/traffic/rings';
import { compatibleWith, exceptionsTo } from './rivals';
import type { StandIn } from './stand-in';
import { pick, withFingerprints } from './subjects';
import type { Inspection, TextAttributes } from './types';

const MAX_OVERRIDES = 20;

/** `isBare` is set if the subject was one id or address, and `latest` are the sightings of its latest calls. */
export function overridesFor(
  standIn: StandIn,
  index: OverrideIndex | undefined,
  { subject, isBare }: { subject: TextAttributes; isBare: boolean },
  latest: readonly Sighting[],
): Pick<Inspection, 'overrides' | 'assumed' | 'unless'> {
  const keyed = withFingerprints(subject);
  const known = isBare ? likelyAttributes(standIn, index, subject, latest) : subject;
  // An override that has applied to the subject may match on attributes that only the app knows, such as its plan.
  const applied = latest.map(({ override }) => override);
  const canMeet = compatibleWith(standIn, known);
  const matching = index?.findAll(keyed, applied).filter(({ match }) => canMeet(match)) ?? [];
  return {
    overrides: matching.slice(0, MAX_OVERRIDES),
    assumed: Object.keys(matching[0]?.match ?? {}).filter((name) => !Object.hasOwn(known, name)),
    unless: exceptionsTo(standIn, index, { ...matching[0]?.match, ...known }, matching[0]),
  };
}

/**
 * A bare id is tried as every attribute, but it tells nothing about those that it is not. It is taken for those under
 * which an override or a call has it, or else for those that rules count by.
 */
function likelyAttributes(
  { limiter }: StandIn,
  index: OverrideIndex | undefined,
  subject: TextAttributes,
  sightings: readonly Sighting[],
): TextAttributes {
  const matches = index?.findAll(withFingerprints(subject), []).map(({ match }) => match) ?? [];
  const met = [...matches, ...sightings.map((seen) => seen.subject)].flatMap((one) => Object.keys(one));
  const names = met.length > 0 ? met : limiter.rules.flatMap(({ by }) => by);
  return pick(
    subject,
    [...names, 'ip'].filter((name) => Object.hasOwn(subject, name)),
  );
}
