import type { Settings, Standing } from '../../model/algorithm';
import type { Guard, GuardVerdict } from '../../model/guard';
import type { Host } from './event-loop';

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

export const CALM: ShedderStanding = { remaining: Infinity, resetMs: 0, shedding: false };
export const OVERLOADED: ShedderStanding = { ...CALM, shedding: true };

const LEAST_RETRY_MS = 1000;
const RETRY_SPREAD_MS = 4000;

/** The waits are spread out, so that those who were shed together do not come back together. */
export function refusal(host: Host): GuardVerdict {
  return { standing: OVERLOADED, waitMs: LEAST_RETRY_MS + Math.floor(host.random() * RETRY_SPREAD_MS) };
}
