import { END_OF_TIME } from '../../../constants';
import type { PackPeriod } from '../calendar/periods';
import type { Pack } from './ledger';

/** A pack with all its terms, as a reply can hold it. A missing `notified` is -1, and a missing anniversary `END_OF_TIME`. */
export type PackRow = [
  id: string,
  limit: number,
  per: PackPeriod,
  startsAt: number,
  expiresAt: number,
  used: number,
  resetsAt: number,
  priority: number,
  notified: number,
  anniversary: number,
  timeZone: string,
];

export function rowOfPack(pack: Pack): PackRow {
  const { id, limit, per, startsAt, expiresAt, used, resetsAt, priority } = pack;
  const { notified = -1, anniversary = END_OF_TIME, timeZone = '' } = pack;
  return [id, limit, per, startsAt, expiresAt, used, resetsAt, priority, notified, anniversary, timeZone];
}

export function packOfRow(row: PackRow): Pack {
  const [id, limit, per, startsAt, expiresAt, used, resetsAt, priority, notified, anniversary, timeZone] =
    row;
  return {
    ...{ id, limit, per, startsAt, expiresAt, used, resetsAt, priority },
    notified: notified < 0 ? undefined : notified,
    anniversary: anniversary === END_OF_TIME ? undefined : anniversary,
    timeZone: timeZone || undefined,
  };
}
