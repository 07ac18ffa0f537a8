import { END_OF_TIME } from '../../../constants';
import { DEBT_ID, THRESHOLD_SCALE } from '../constants';
import { packsById, isUsedUp, type Ledger, type Pack, type PackSettings } from './ledger';
import { partsUntil } from './reservations';

export type Crossing = [id: string, threshold: number];

/** How much of each pack's usage, and of the debt, is only reserved. */
export function reservedById(state: Ledger, packs: readonly Pack[]): Map<string, number> {
  const byId = packsById(packs);
  const amounts = new Map<string, number>();
  for (const part of partsUntil(state, END_OF_TIME)) {
    const [id, resetsAt] = state.followReplacements(part);
    if ((byId.get(id)?.resetsAt ?? resetsAt) === resetsAt) amounts.set(id, (amounts.get(id) ?? 0) + part[1]);
  }
  return amounts;
}

/** Marks the thresholds that `used` reaches as announced, and returns those that were not. */
export function markReached({ thresholds = [] }: PackSettings, pack: Pack, used: number): Crossing[] {
  const reached = thresholds.filter(
    (threshold) =>
      threshold > (pack.notified ?? 0) && pack.limit > 0 && used / pack.limit >= threshold / THRESHOLD_SCALE,
  );
  pack.notified = reached.at(-1) ?? pack.notified;
  return reached.map((threshold) => [pack.id, threshold]);
}

/** Returns the thresholds that final charges have reached and that are not yet announced, and marks them as announced. */
export function takeCrossings(state: Ledger, rule: PackSettings, now: number): Crossing[] {
  if (!rule.thresholds) return [];
  const packs = state.packsWithFree(rule);
  const reserved = reservedById(state, packs);
  // A reserved debt may have been paid from any pack, so nothing is certain until it is final or has lapsed.
  if (reserved.has(DEBT_ID)) return [];
  return packs
    .filter(({ startsAt, resetsAt }) => startsAt <= now && resetsAt > now)
    .filter((pack) => pack.notified !== undefined || !isUsedUp(pack))
    .flatMap((pack) => markReached(rule, pack, pack.used - (reserved.get(pack.id) ?? 0)));
}
