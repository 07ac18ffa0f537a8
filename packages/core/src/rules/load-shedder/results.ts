import type { Settings, Standing } from '../../model/algorithm';
import type { Guard, GuardResult } from '../../model/guard';
import type { EventLoop } from './event-loop';

/** A shedder's settings for one call. */
export interface ShedderSettings extends Settings {
  readonly priority: number;
}

/** This process's present figures. */
export type ShedderReport = {
  /** How many calls may run at once. It is `Infinity` while nothing downstream is congested. */
  limit: number;
  running: number;
  queued: number;
  /** Whether the process is overloaded. */
  shedding: boolean;
};

/** A guard that enforces, or one that only watches. */
export interface ReportingGuard extends Guard {
  report(): ShedderReport;
}

export interface ShedderStanding extends Standing {
  readonly shedding: boolean;
}

export const HEALTHY: ShedderStanding = { remaining: Infinity, resetMs: 0, shedding: false };
export const OVERLOADED: ShedderStanding = { ...HEALTHY, shedding: true };

const MIN_RETRY_MS = 1000;
const RETRY_SPREAD_MS = 4000;

/** The waits are spread out, so that those who were shed together do not come back together. */
export function refusal(loop: EventLoop): GuardResult {
  return { standing: OVERLOADED, waitMs: MIN_RETRY_MS + Math.floor(loop.random() * RETRY_SPREAD_MS) };
}
