// What a limiter's processes have published about the calls of the last five minutes.
import { rankSightings, readSightings, type Sighting, trafficTable } from '../limiter/traffic/rings';
import { REASONS } from '../model/decision';
import { hashBehind } from '../values/fingerprint';
import type { StandIn } from './stand-in';
import type { RecentCalls, TextAttributes } from './types';

/** `at` is the start of the step in which the calls were made. */
export type Seen = Sighting & { at: number; calls: number; isRefused: boolean };

export async function readSeen({ store, limiter }: StandIn): Promise<Seen[]> {
  const table = trafficTable(store, limiter.id);
  const [refused, allowed] = await Promise.all([
    readSightings(table, 'refused'),
    readSightings(table, 'allowed'),
  ]);
  return [
    ...refused.map((seen) => ({ ...seen, isRefused: true })),
    ...allowed.map((seen) => ({ ...seen, isRefused: false })),
  ];
}

/** Whether a published subject has some of the given attributes, and no other value for any of them. */
export function isAbout(published: TextAttributes, given: TextAttributes): boolean {
  const common = Object.keys(published).filter((name) => Object.hasOwn(given, name));
  const isSame = (name: string): boolean => hashBehind(published[name]) === hashBehind(given[name]);
  return common.length > 0 && common.every(isSame);
}

export function latest(sightings: readonly Seen[]): Seen[] {
  const at = Math.max(...sightings.map((seen) => seen.at));
  return sightings.filter((seen) => seen.at === at);
}

/** A call is listed under each rule that allowed or refused it, so the rules' figures are not added up. */
export function summarize(own: readonly Seen[]): RecentCalls {
  const totalsOf = (sightings: readonly Seen[]): number[] =>
    rankSightings(sightings.map((seen) => ({ ...seen, subject: {} }))).map(({ calls }) => calls);
  const refused = own.filter(({ isRefused }) => isRefused);
  return {
    allowed: totalsOf(own.filter(({ isRefused }) => !isRefused)).at(-1) ?? 0,
    refused: totalsOf(refused).at(0) ?? 0,
    reasons: REASONS.filter((reason) =>
      refused.some((seen) => (seen.isBanned ? 'blocked' : seen.reason) === reason),
    ),
  };
}
