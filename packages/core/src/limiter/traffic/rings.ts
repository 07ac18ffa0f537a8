// Where a limiter's traffic is published, and how it is read back.
import type { Reason } from '../../model/decision';
import type { StoreHandle } from '../../model/store';
import { Table } from '../../tables/table';
import { closeTallies, type Counts, parseSteps, readTallies, type Ring } from '../../tables/tallies';
import { parseChoice } from '../../values/options';
import type { RuleSettings, TopKind, TopSubject, Traffic, TrafficPoint, TrafficSpan } from './types';

export const TOP_LENGTH = 20;
export const TRAFFIC_KEPT_MS = 3_600_000;

/** The names in a step are `allowed`, `degraded`, and each reason for a refusal. */
export const CALL_RINGS: Readonly<Record<TrafficSpan, Ring>> = {
  '5m': { name: 'calls', stepMs: 5000, steps: 60, names: 50 },
  '1h': { name: 'minutes', stepMs: 60_000, steps: 60, names: 50 },
};

/** The names in a step are sightings, as JSON. */
export const TOP_RINGS: Readonly<Record<TopKind, Ring>> = {
  allowed: { name: 'allowed', stepMs: 30_000, steps: 10, names: 50 },
  refused: { name: 'refused', stepMs: 30_000, steps: 10, names: 50 },
};

/** A subject under a rule, with what an operator could not work out without the app's code. */
export interface Sighting extends Omit<TopSubject, 'calls'> {
  /** The subject as it stands in keys, if that is shortened. */
  key?: string;
  /** The settings that a dynamic rule gave it. They are null if it had no limit. */
  settings?: RuleSettings | null;
  /** Set if other calls on the same count had other settings. */
  isMixed?: true;
  /** The id of the most specific override that applied, and those of any others. */
  override?: string;
  alsoUnder?: string[];
  /** Why the rule refused the calls. Releases up to 0.2.0 do not say. */
  reason?: Reason;
  /** The range of the calls' costs, if any was above 1. */
  costs?: [least: number, most: number];
  /** Set if that override blocked the calls. */
  isBanned?: true;
}

export function trafficTable(store: StoreHandle, limiter: string): Table {
  return new Table(store, `traffic:${limiter}`);
}

/** Keeps out of the lists the subjects that processes have counted so far, and have yet to send. */
export async function dropUnsentSubjects(table: Table): Promise<void> {
  await Promise.all(Object.values(TOP_RINGS).map((ring) => table.send(closeTallies(ring, TRAFFIC_KEPT_MS))));
}

export async function readTraffic(table: Table, span: TrafficSpan): Promise<Traffic> {
  const ring = CALL_RINGS[parseChoice('span', span, ['5m', '1h'])];
  const steps = parseSteps(ring, await table.send(readTallies(ring)));
  return { stepMs: ring.stepMs, points: steps.map(({ at, counts }) => pointOf(at, counts)) };
}

function pointOf(at: number, { allowed = 0, degraded = 0, ...reasons }: Counts): TrafficPoint {
  const refused = Object.values(reasons).reduce((sum, count) => sum + count, 0);
  return { at, allowed, refused, reasons: reasons as Record<Reason, number>, degraded };
}

/** Those of the last five minutes, oldest first. `at` is the start of their step. */
export async function readSightings(
  table: Table,
  kind: TopKind,
): Promise<(Sighting & TopSubject & { at: number })[]> {
  const ring = TOP_RINGS[parseChoice('kind', kind, ['refused', 'allowed'])];
  return parseSteps(ring, await table.send(readTallies(ring))).flatMap(({ at, counts }) =>
    Object.entries(counts).map(([json, calls]) => ({ ...(JSON.parse(json) as Sighting), calls, at })),
  );
}

export async function readTop(table: Table, kind: TopKind): Promise<TopSubject[]> {
  return rankSightings(await readSightings(table, kind)).slice(0, TOP_LENGTH);
}

/** Adds up the calls of each subject under each rule, and puts those with most first. */
export function rankSightings(sightings: readonly TopSubject[]): TopSubject[] {
  const sums = new Map<string, TopSubject>();
  for (const { rule, subject, calls } of sightings) {
    const key = JSON.stringify([rule, subject]);
    sums.set(key, { rule, subject, calls: calls + (sums.get(key)?.calls ?? 0) });
  }
  const ranked = [...sums].sort(([aKey, a], [bKey, b]) => b.calls - a.calls || (aKey < bKey ? -1 : 1));
  return ranked.map(([, top]) => top);
}
