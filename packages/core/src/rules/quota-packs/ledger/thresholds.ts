import { DEBT_ID, NO_CEILING, THRESHOLD_SCALE } from '../constants';
import { confirmClosed } from './closed-periods';
import { isUsedUp, type Ledger, type Pack, type PackSettings, type Part } from './ledger';
import { sumsById } from './reservations';

export type Crossing = [id: string, threshold: number];

/** Marks the thresholds that `used` reaches as announced, and returns those that were not. */
export function markReached({ thresholds = [] }: PackSettings, pack: Pack, used: number): Crossing[] {
  if (pack.limit === 0 || pack.limit === NO_CEILING) return [];
  const reached = thresholds.filter(
    (threshold) => threshold > (pack.notified ?? 0) && used / pack.limit >= threshold / THRESHOLD_SCALE,
  );
  pack.notified = reached.at(-1) ?? pack.notified;
  return reached.map((threshold) => [pack.id, threshold]);
}

/**
 * Returns the thresholds that final charges have reached and that are not yet announced, and marks them as announced.
 * `confirmed` is a reservation that has just become final, and may be from periods that have ended.
 */
export function takeCrossings(
  state: Ledger,
  rule: PackSettings,
  now: number,
  confirmed: readonly Part[] = [],
): Crossing[] {
  if (!rule.thresholds) return [];
  const packs = state.packsWithFree(rule);
  const [reserved] = sumsById(state, packs);
  // A reserved debt may have been paid from any pack, so nothing is certain until it is final or has lapsed.
  const present = (reserved.has(DEBT_ID) ? [] : packs)
    .filter(({ startsAt, resetsAt }) => startsAt <= now && resetsAt > now)
    .filter((pack) => pack.notified !== undefined || !isUsedUp(pack))
    .flatMap((pack) => markReached(rule, pack, pack.used - (reserved.get(pack.id) ?? 0)));
  const late = confirmClosed(state, confirmed).flatMap(([period, used]) => markReached(rule, period, used));
  return [...present, ...late];
}
