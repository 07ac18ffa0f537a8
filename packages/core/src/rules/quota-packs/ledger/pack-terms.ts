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
  rollover: number,
  carried: number,
];

export function rowOfPack(pack: Pack): PackRow {
  const { id, limit, per, startsAt, expiresAt, used, resetsAt, priority } = pack;
  const { notified = -1, anniversary = END_OF_TIME, timeZone = '', rollover = 0, carried = 0 } = pack;
  const terms = [priority, notified, anniversary, timeZone, rollover, carried] as const;
  return [id, limit, per, startsAt, expiresAt, used, resetsAt, ...terms];
}

export function packOfRow([id, limit, per, startsAt, expiresAt, used, resetsAt, ...terms]: PackRow): Pack {
  const [priority, notified, anniversary, timeZone, rollover, carried] = terms;
  return {
    ...{ id, limit, per, startsAt, expiresAt, used, resetsAt, priority },
    ...(notified >= 0 && { notified }),
    ...(anniversary !== END_OF_TIME && { anniversary }),
    ...(timeZone !== '' && { timeZone }),
    ...((rollover > 0 || carried > 0) && { rollover, carried }),
  };
}
