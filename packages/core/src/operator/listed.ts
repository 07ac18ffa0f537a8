// The subjects that a limiter lists, and the keys that only those lists can tell.
import { ConfigError, show } from '../errors';
import type { BoundRule } from '../limiter/bound-rule';
import { type Lockout, readLockouts } from '../limiter/traffic/lockouts';
import { withFingerprints } from '../model/subject';
import { Fingerprint } from '../values/fingerprint';
import { isAbout, readSeen } from './recent-calls';
import type { StandIn } from './stand-in';
import type { TextAttributes } from './types';

/** Those that have called lately or are locked out. `attribute` is as for `readLockouts`. */
export async function readListed(standIn: StandIn, attribute?: [string, string]): Promise<Lockout[]> {
  const { store, limiter } = standIn;
  const lists = await Promise.all([
    readSeen(standIn),
    readLockouts(store, limiter.id, 'blocks', attribute),
    readLockouts(store, limiter.id, 'circuits', attribute),
  ]);
  return lists.flat();
}

/**
 * The subject as it stands in the rule's keys. Several values may have been shortened to one hash, which a secret's
 * fingerprint cannot give. So the key is undefined for such a subject if no list has it.
 */
export async function findKey(
  standIn: StandIn,
  rule: BoundRule,
  subject: TextAttributes,
): Promise<string | undefined> {
  const { by } = rule;
  const { secrets } = standIn;
  const { subjectKey } = rule.blockCheckFor(withFingerprints(subject));
  const hidden = by.find((name) => Fingerprint.parse(subject[name]) && secrets.testFor(name)(subject[name]));
  if (by.length === 1 || hidden === undefined) return subjectKey;
  const listed = (await readListed(standIn, [hidden, subject[hidden]])).find(
    (one) => one.rule === rule.name && isAbout(one.subject, subject),
  );
  return listed && (listed.key ?? rule.blockCheckFor(withFingerprints(listed.subject)).subjectKey);
}

export function keyNotFound({ name }: BoundRule): ConfigError {
  return new ConfigError(
    `Rule ${show(name)} counts by several attributes, and no recent call or block shows where it keeps this ` +
      'fingerprint. Give the whole value. Nothing was changed.',
  );
}
