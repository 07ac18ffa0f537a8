import { DAY_MS } from '../../constants';

export const FREE_PACK_ID = 'free';
/** Stands in place of a pack's id for units that no pack could cover. */
export const DEBT_ID = '';
export const MAX_LIVE_PACKS = 1000;
/** The most units that a pack can be granted for a period. */
export const MAX_PACK_LIMIT = 1e12;
/** The stored limit of a pack that has none. It is a number that 0.2.0 can add up and reply with. */
export const NO_CEILING = 2e15;
/** The highest priority, which a pack without a ceiling has unless it gives its own. */
export const LAST_PRIORITY = 1e9;
/** Spent packs stay on a list this short, so that a balance shows them. */
export const SHORT_LIST = 16;
/** A debt stops growing here, where sums of it are still exact. */
export const MAX_OWED = 1e15;
/** How many payments of a debt are remembered, so that a refund can find the packs that made them. */
export const MAX_REPAYMENTS = 500;
/** Thresholds are whole numbers of this many parts of a pack. */
export const THRESHOLD_SCALE = 1_000_000;
/** The ends of leases are rounded down to this many steps per lease, so that an account has few different ones. */
export const LEASE_STEPS = 8;
/** A pack that replaces another may start this much later, since clocks differ. */
export const START_TOLERANCE_MS = 60_000;

/** The first Monday of 1970. */
export const FIRST_MONDAY = 4 * DAY_MS;
/** A shorter period can only come from a change of a zone's rules. It is joined to the next, not given an allowance. */
export const SHORTEST_PERIOD_MS = 3 * 3_600_000;
/** After 28 years, dates fall on the same weekdays again, and so daylight saving falls on the same dates. */
export const CALENDAR_CYCLE_MS = 10_227 * DAY_MS;
/** A zone's stored offsets are written again when they are used at this age, in case its law has changed. */
export const ZONE_REFRESH_MS = 30 * DAY_MS;

/** The results of `grant` and `import`. Only Redis can give `EVICTING` and `INFO_DENIED`. */
export const GRANTED = 0;
export const KNOWN = 1;
export const FULL = 2;
export const NOTHING_TO_REPLACE = 3;
export const LEAVES_GAP = 4;
export const EVICTING = 5;
export const INFO_DENIED = 6;
export const LACKS_PACKS = 7;

/** The result of a `revoke` that would reclaim a pack with a period. */
export const NOT_RECLAIMABLE = 2;
