import type { PlannedRequest } from '../../harness/open-load';
import { randomShare } from '../../harness/random';
import type { Outcome } from './service';

const USERS = 50;

/** From and to, in seconds. */
export type Span = readonly [from: number, to: number];

/** Requests at random times, from many users unless one is named. Equal arguments give equal times. */
export function arrivals(
  perSecond: number,
  [from, to]: Span,
  fields: Partial<PlannedRequest> = {},
): PlannedRequest[] {
  const seed = JSON.stringify([from, fields]);
  return Array.from({ length: Math.round(perSecond * (to - from)) }, (_, index) => {
    const share = randomShare(`${seed}${index}`);
    return { atMs: (from + share * (to - from)) * 1000, path: '/work', user: `u${index % USERS}`, ...fields };
  });
}

/** Those that were answered in time, and not with a refusal. */
export function useful(outcomes: Outcome[]): Outcome[] {
  return outcomes.filter(({ status }) => status === 200);
}

export function usefulPercent(outcomes: Outcome[]): number {
  return (100 * useful(outcomes).length) / outcomes.length;
}

/** Useful answers a second, counted by when they came. */
export function usefulRate(outcomes: Outcome[], [from, to]: Span): number {
  const seconds = useful(outcomes).map(({ atMs, latencyMs }) => (atMs + latencyMs) / 1000);
  return seconds.filter((second) => second >= from && second < to).length / (to - from);
}
