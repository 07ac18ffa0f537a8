// An operator is told a name or an address, while a rule for logins counts by both. This finds the pairs.
import { readLockouts } from '../limiter/traffic/lockouts';
import { rankSightings, TOP_LENGTH } from '../limiter/traffic/rings';
import { withFingerprints } from '../model/subject';
import { Fingerprint } from '../values/fingerprint';
import { isAbout, type Seen } from './recent-calls';
import { type StandIn, unlessOutage } from './stand-in';
import type { RelatedSubject, RuleInspection } from './types';

const MAX_READ = 200;

/** Those that are blocked come first, and then those that were refused most. */
export async function relatedTo(
  standIn: StandIn,
  rules: readonly RuleInspection[],
  seen: readonly Seen[],
): Promise<RelatedSubject[]> {
  const partlyGiven = rules.filter(
    ({ missing, subject }) => missing.length > 0 && Object.keys(subject).length > 0,
  );
  const related = (await Promise.all(partlyGiven.map((rule) => relatedUnder(standIn, rule, seen)))).flat();
  return related
    .filter(({ blockedMs, calls, isUnread }) => blockedMs + calls > 0 || isUnread)
    .sort((a, b) => Math.sign(b.blockedMs) - Math.sign(a.blockedMs) || b.calls - a.calls)
    .slice(0, TOP_LENGTH);
}

async function relatedUnder(
  standIn: StandIn,
  { rule, subject: given, isEnforced }: RuleInspection,
  seen: readonly Seen[],
): Promise<RelatedSubject[]> {
  const rebuilt = standIn.rebuild(standIn.describe(rule));
  if (!rebuilt) return [];
  const [[name, value]] = Object.entries(given);
  const published = Fingerprint.parse(value) ? value : standIn.secrets.publish(name, value);
  const blocks = await readLockouts(standIn.store, standIn.limiter.id, 'blocks', [name, published]);
  const listed = [
    ...seen.filter(({ isRefused }) => isRefused),
    ...blocks.map((block) => ({ ...block, calls: 0 })),
  ];
  const subjects = rankSightings(listed.filter((one) => one.rule === rule && isAbout(one.subject, given)));
  const keys = new Map(listed.map(({ subject, key }) => [JSON.stringify(subject), key]));
  return Promise.all(
    subjects.slice(0, MAX_READ).map(async (top) => {
      if (!isEnforced) return { ...top, blockedMs: 0 };
      const check = rebuilt.blockCheckFor(withFingerprints(top.subject));
      const block = await unlessOutage(standIn.peek(check, keys.get(JSON.stringify(top.subject))));
      return { ...top, blockedMs: block?.waitMs ?? 0, ...(!block && { isUnread: true as const }) };
    }),
  );
}
