// Counts by name for each step of time, in rings that overwrite their oldest step. tallies.lua has the format.
import { defineCommand } from '../model/command';
import type { TableState } from './table';

export interface Ring {
  readonly name: string;
  readonly stepMs: number;
  readonly steps: number;
  /** How many names a step keeps for certain. Those with the smallest counts go first. */
  readonly names: number;
}

export type Counts = Record<string, number>;
export type Addition = Readonly<{ ring: Ring; counts: Counts }>;
type Step = [step: number, counts?: Counts];
type Rings = Map<string, Step[]>;

/** A ring's steps up to the present one, oldest first and with none missing. */
export function parseSteps(ring: Ring, [now, json]: [number, string]): { at: number; counts: Counts }[] {
  const stored = new Map((JSON.parse(json) as Step[]).map(([step, counts]) => [step, counts]));
  const first = Math.floor(now / ring.stepMs) - ring.steps + 1;
  return Array.from({ length: ring.steps }, (_, index) => ({
    at: (first + index) * ring.stepMs,
    counts: stored.get(first + index) ?? {},
  }));
}

function trimmed(counts: Counts, kept: number): Counts {
  const entries = Object.entries(counts);
  if (entries.length < 2 * kept) return counts;
  return Object.fromEntries(entries.sort((a, b) => b[1] - a[1]).slice(0, kept));
}

/** Adds counts that were taken `ageMs` ago. The table is kept for `keepMs` from now. */
export const addTallies = defineCommand({
  name: 'addTallies',
  delivery: 'report',
  run(state: TableState<Rings>, _rule, now, ageMs: number, keepMs: number, additions: Addition[]): void {
    const rings = (state.content ??= new Map());
    for (const { ring, counts: added } of additions) {
      if (ageMs >= (ring.steps - 1) * ring.stepMs) continue;
      const step = Math.floor((now - ageMs) / ring.stepMs);
      const steps: Step[] = rings.get(ring.name) ?? Array.from({ length: ring.steps }, () => [0]);
      const [storedStep, stored] = steps[step % ring.steps] ?? [];
      const counts = (storedStep === step && stored) || {};
      for (const [name, count] of Object.entries(added)) counts[name] = (counts[name] ?? 0) + count;
      steps[step % ring.steps] = [step, trimmed(counts, ring.names)];
      rings.set(ring.name, steps);
    }
    state.expiresAt = now + keepMs;
  },
});

export const readTallies = defineCommand({
  name: 'readTallies',
  delivery: 'read',
  run: (state: TableState<Rings>, _rule, now, ring: Ring): [now: number, steps: string] => [
    now,
    JSON.stringify(state.content?.get(ring.name) ?? []),
  ],
});
