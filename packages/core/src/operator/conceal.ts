// Keeps a secret that an operator has typed from going any further than it must.
import type { OverrideBook } from '../limiter/overrides/override-book';
import { EVERY_LIMITER } from '../limiter/overrides/override-copy';
import { readTypedValue } from '../values/shown-values';
import { inspect } from './inspect';
import { readSeen } from './recent-calls';
import type { StandIn } from './stand-in';
import type { Inspection, TextAttributes } from './types';

/** The attributes, with a fingerprint wherever that serves every limiter as well as the value. */
export function concealAttributes(standIns: readonly StandIn[], attributes: TextAttributes): TextAttributes {
  // An address is matched against ranges, and a middleware works `userOrIp` out from the other two.
  const hasUserOrIp = standIns.some(({ limiter }) => limiter.attributes.includes('userOrIp'));
  const neededWhole = hasUserOrIp ? ['ip', 'user', 'userOrIp'] : ['ip'];
  const entries = Object.entries(attributes).map(([name, text]) => {
    const having = standIns.filter(({ limiter }) => limiter.attributes.includes(name));
    const forms = new Set(having.map(({ secrets }) => secrets.conceal(name, text)));
    return [name, forms.size === 1 && !neededWhole.includes(name) ? [...forms][0] : text];
  });
  return Object.fromEntries(entries);
}

/**
 * A value whose attribute is not known is tried under each, which would send a secret to the store as a user's name.
 * So it becomes its fingerprint if a limiter knows it as a secret, and no list of subjects has it whole.
 */
export async function concealBareValue(
  standIns: readonly StandIn[],
  book: OverrideBook,
  typed: string,
): Promise<string> {
  const text = readTypedValue(typed);
  const tries = standIns.flatMap((standIn) =>
    standIn.limiter.attributes.map(async (name) => {
      const fingerprint = concealAttributes([standIn], { [name]: text })[name];
      return fingerprint !== text && (await inspect(standIn, book, { [name]: fingerprint })).isKnown
        ? [fingerprint]
        : [];
    }),
  );
  const [fingerprint] = (await Promise.all(tries)).flat();
  if (!fingerprint) return typed;
  const [copy, ...seen] = await Promise.all([book.read(EVERY_LIMITER), ...standIns.map(readSeen)]);
  const listed = [
    ...copy.inForce().map(({ override }) => override.match),
    ...seen.flat().map(({ subject }) => subject),
  ];
  const isWhole = (value: string): boolean => value === text || value === `user:${text}`;
  return listed.some((subject) => Object.values(subject).some(isWhole)) ? typed : fingerprint;
}

/** A look-up's result, with the secrets that it was asked about as fingerprints. */
export function concealInspection({ secrets }: StandIn, inspection: Inspection): Inspection {
  const rules = inspection.rules.map((rule) => ({ ...rule, subject: secrets.concealAll(rule.subject) }));
  return { ...inspection, subject: secrets.concealAll(inspection.subject), rules };
}
