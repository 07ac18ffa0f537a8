import { isDate } from 'node:util/types';
import { END_OF_TIME } from '../../constants';
import { ConfigError, invalid, show } from '../../errors';
import { parseBetween, parseCount, parseLimit } from '../../values/count';
import { checkOptions, parseChoice } from '../../values/options';
import { type PackPeriod, PERIODS, type Schedule } from './calendar/periods';
import { parseTimeZone, TimeZone } from './calendar/time-zones';
import {
  EVICTING,
  FREE_PACK_ID,
  FULL,
  INFO_DENIED,
  LAST_PRIORITY,
  LEAVES_GAP,
  MAX_LIVE_PACKS,
  NO_CEILING,
  NOT_RECLAIMABLE,
  NOTHING_TO_REPLACE,
  THRESHOLD_SCALE,
} from './constants';
import type { GrantExtras, NewPack } from './ledger/account-commands';

const MAX_ID_BYTES = 256;
const GRANT_OPTIONS = [
  'id',
  'limit',
  'per',
  'startsAt',
  'expiresAt',
  'used',
  'renews',
  'timeZone',
  'priority',
  'rollover',
  'replaces',
];

/** Why a server takes no packs, by the result that it gives. */
export const SERVER_REFUSALS: Record<number, string | undefined> = {
  [EVICTING]:
    'this Redis has maxmemory with a policy such as allkeys-lru, so it could evict paid packs. Set maxmemory-policy to noeviction.',
  [INFO_DENIED]:
    'Redis does not let this user run INFO, which shows whether it could evict paid packs. Add +info to the ACL.',
};

/** A pack to grant. */
export interface Grant {
  /** Names the pack within its account for ever, such as a purchase's id. At most 256 bytes. */
  id: string | number | bigint;
  /**
   * The units per period, or `Infinity` for metered use with no ceiling. Such a pack has no thresholds, takes no
   * `rollover`, and can count 2 × 10^15 units in a period.
   */
  limit: number;
  /** How often the usage resets. */
  per: PackPeriod;
  /** When the pack becomes usable, as a Date or epoch milliseconds. Default: at once. */
  startsAt?: Date | number;
  /** When the pack ends, as a Date or epoch milliseconds. Default: never. */
  expiresAt?: Date | number;
  /** The units already spent in the present period. Default: 0. */
  used?: number;
  /**
   * When it resets. Default: a week, month or year pack on the anniversary of its `startsAt`, any other by the
   * calendar. A month that is too short uses its last day. A time that daylight saving skips moves ahead by as much,
   * and one that it repeats counts the first time. A day pack's anniversary is the time of day of its `startsAt`.
   */
  renews?: 'anniversary' | 'calendar';
  /** The IANA time zone in which it resets. Default: the ledger's. */
  timeZone?: string;
  /**
   * Packs with a lower number are spent first. Default: 0, and 1,000,000,000 for a pack with no ceiling. Equals go
   * by the earlier of next reset and expiry, then by expiry, then by id. A refund returns what was spent last first.
   */
  priority?: number;
  /**
   * The most unused units that it carries into a new period. Default: 0. Idle periods count too. A refund for a
   * period that has ended joins the carried units, as far as there is room. If a cost takes several renewals to save
   * up for, its `retryAfterMs` gives only the next.
   */
  rollover?: number;
  /**
   * The id of a pack that ends in the same step, and passes on its usage, carried units, `priority` and `rollover`.
   * Refunds follow the usage. Usage above a smaller limit is no debt, and a later upgrade finds all of it. Carried
   * units stay until the next renewal, and a `total` pack adds them to its limit. If the new id was revoked before
   * this grant arrived, the old pack ends all the same.
   */
  replaces?: string | number | bigint;
}

/** The options of `revoke`. */
export interface RevokeOptions {
  /**
   * For a chargeback of a `total` pack: what it has paid for becomes debt, once. Its statement is corrected to 0,
   * and a later refund of a call that it paid for comes off the debt. Usage that `replaces` has moved belongs to the
   * new pack.
   */
  reclaim?: boolean;
}

export function parsePeriod(option: string, value: unknown): PackPeriod {
  return parseChoice(option, value, PERIODS);
}

export function parseId(option: string, value: unknown): string {
  const id = typeof value === 'bigint' || Number.isSafeInteger(value) ? String(value) : value;
  const isText = typeof id === 'string' && id !== '' && !/\p{Surrogate}/u.test(id);
  if (!isText || Buffer.byteLength(id) > MAX_ID_BYTES) {
    throw invalid(option, value, `Use a whole number, or well-formed text of 1 to ${MAX_ID_BYTES} bytes.`);
  }
  return id;
}

export function parsePackId(value: unknown, option = 'id'): string {
  const id = parseId(option, value);
  if (id === FREE_PACK_ID)
    throw invalid(option, value, 'That id belongs to the free pack, which is not granted.');
  return id;
}

export function parsePriority(value: unknown): number {
  // Adding 0 turns -0 into 0.
  return parseBetween('priority', value ?? 0, -LAST_PRIORITY, LAST_PRIORITY, 'Lower is spent first.') + 0;
}

/** A share of a pack, as parts of `THRESHOLD_SCALE`. */
export function parseThreshold(option: string, value: unknown): number {
  if (typeof value === 'number' && value * THRESHOLD_SCALE >= 1 && value <= 1)
    return Math.floor(Number((value * THRESHOLD_SCALE).toFixed(3)));
  throw invalid(option, value, 'Use a share above 0 and at most 1, such as 0.8 for 80%.');
}

export function parseTime(option: string, value: unknown, now: number): number | undefined {
  if (value === undefined || value === null) return undefined;
  const time = isDate(value) ? value.getTime() : value;
  if (typeof time !== 'number' || !Number.isInteger(time) || time < 0 || time >= END_OF_TIME) {
    throw invalid(option, value, 'Use a Date, or whole milliseconds since the epoch.');
  }
  // Payment providers give seconds. Read as milliseconds, those would end a paid pack in 1970.
  if (time > 0 && time < 1e11 && now >= 1e11) {
    throw invalid(option, value, 'That is before 1974; if it is in seconds, multiply it by 1000.');
  }
  return time;
}

export function parseTimes(
  pack: Pick<Grant, 'startsAt' | 'expiresAt'>,
  now: number,
): Pick<NewPack, keyof typeof pack> {
  const startsAt = parseTime('startsAt', pack.startsAt, now) ?? 0;
  const expiresAt = parseTime('expiresAt', pack.expiresAt, now) ?? END_OF_TIME;
  if (expiresAt <= startsAt) throw invalid('expiresAt', pack.expiresAt, 'Use a time after startsAt.');
  return { startsAt, expiresAt };
}

/** `ledgerZone` is the zone of a pack that has none of its own. */
export function parseGrant(
  grant: Grant,
  ledgerZone: string,
  now: number,
): [NewPack, Omit<GrantExtras, 'name'>] {
  checkOptions('grant()', grant, GRANT_OPTIONS);
  const times = parseTimes(grant, now);
  const pack: NewPack = {
    id: parsePackId(grant.id),
    limit: Math.min(parseLimit('limit', grant.limit), NO_CEILING),
    ...parseSchedule(grant, times.startsAt, ledgerZone),
    ...times,
    used: parseCount('used', grant.used ?? 0),
    priority: grant.priority == null ? undefined : parsePriority(grant.priority),
    rollover: grant.rollover == null ? undefined : parseCount('rollover', grant.rollover),
  };
  checkRollover(pack);
  if (pack.used > pack.limit)
    throw invalid('used', grant.used, `Use at most the pack's limit, ${pack.limit}.`);
  const replaces = grant.replaces == null ? undefined : parsePackId(grant.replaces, 'replaces');
  if (replaces === pack.id) throw invalid('replaces', grant.replaces, 'Give the new pack an id of its own.');
  const offsets = pack.timeZone === undefined ? undefined : TimeZone.named(pack.timeZone).tableFrom(now);
  return [pack, { replaces, offsets, keepsSchedule: grant.startsAt == null && grant.renews == null }];
}

export function checkRollover({ per, limit, rollover }: NewPack): void {
  if (rollover && (per === 'total' || limit === NO_CEILING))
    throw invalid('rollover', rollover, 'That takes a pack that renews and has a ceiling.');
}

function parseSchedule(grant: Grant, startsAt: number, ledgerZone: string): Schedule {
  const per = parsePeriod('per', grant.per);
  const timeZone = grant.timeZone == null ? undefined : parseTimeZone(grant.timeZone);
  const canRenewOnAnniversary = per !== 'total' && grant.startsAt != null;
  const renews = grant.renews ?? (canRenewOnAnniversary && per !== 'day' ? 'anniversary' : 'calendar');
  if (parseChoice('renews', renews, ['anniversary', 'calendar']) === 'calendar')
    return { per, timeZone: per === 'total' ? undefined : timeZone };
  if (!canRenewOnAnniversary)
    throw invalid('renews', renews, 'That takes a pack with a period and a startsAt.');
  return { per, timeZone, anniversary: TimeZone.named(timeZone ?? ledgerZone).localTime(startsAt) };
}

/** Throws if the result of a grant is a refusal. */
export function checkGranted(result: number, { id, replaces }: Grant): void {
  const refusal =
    {
      [FULL]: `the account has ${MAX_LIVE_PACKS} live packs, the most allowed. Revoke some, or merge them.`,
      [NOTHING_TO_REPLACE]: `it replaces ${show(replaces)}, but the account has no live pack with that id.`,
      [LEAVES_GAP]: `${show(replaces)} would end now, but this pack has expired or has yet to start. Grant it while it is in force.`,
    }[result] ?? SERVER_REFUSALS[result];
  if (refusal) throw new ConfigError(`Cannot grant ${show(id)}: ${refusal}`);
}

export function parseReclaim(options: RevokeOptions): boolean {
  checkOptions('revoke()', options, ['reclaim']);
  return parseChoice('reclaim', options.reclaim ?? false, [true, false]);
}

/** Throws if the result of a revocation is a refusal. */
export function checkRevoked(result: number, id: Grant['id']): void {
  if (result === NOT_RECLAIMABLE)
    throw new ConfigError(
      `Cannot reclaim ${show(id)}: only a 'total' pack can be. Revoke it without reclaim.`,
    );
}
