// Counts by name for each step of time, in rings that overwrite their oldest step. tallies.lua has the format.
import { defineTableCommand, type TableState } from '../model/table';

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
type StoredRing = { steps: Step[]; closedAt: number };
type Rings = Map<string, StoredRing>;

/** A ring's steps up to the present one, oldest first and with none missing. */
export function parseSteps(ring: Ring, [now, json]: [number, string]): { at: number; counts: Counts }[] {
  const stored = new Map((JSON.parse(json) as Step[]).map(([step, counts]) => [step, counts]));
  const first = Math.floor(now / ring.stepMs) - ring.steps + 1;
  return Array.from({ length: ring.steps }, (_, index) => ({
    at: (first + index) * ring.stepMs,
    counts: stored.get(first + index) ?? {},
  }));
}

/** The names in all the steps that a ring has stored, however old. */
export function namesIn([, json]: [number, string]): Set<string> {
  return new Set((JSON.parse(json) as Step[]).flatMap(([, counts = {}]) => Object.keys(counts)));
}

function trimmed(counts: Counts, kept: number): Counts {
  const entries = Object.entries(counts);
  if (entries.length < 2 * kept) return counts;
  return Object.fromEntries(entries.sort((a, b) => b[1] - a[1]).slice(0, kept));
}

function addTo(counts: Counts, { ring, counts: added }: Addition): Counts {
  for (const [name, count] of Object.entries(added)) counts[name] = (counts[name] ?? 0) + count;
  return trimmed(counts, ring.names);
}

/** One addition for each ring, with the counts of all that are given for it. */
export function sumAdditions(...lists: (readonly Addition[])[]): Addition[] {
  const sums = new Map<Ring, Counts>();
  for (const addition of lists.flat())
    sums.set(addition.ring, addTo(sums.get(addition.ring) ?? {}, addition));
  return Array.from(sums, ([ring, counts]) => ({ ring, counts }));
}

function open(state: TableState<Rings>, { name, steps }: Ring): StoredRing {
  const rings: Rings = (state.content ??= new Map());
  if (!rings.has(name))
    rings.set(name, { steps: Array.from({ length: steps }, () => [0]), closedAt: -Infinity });
  return rings.get(name)!;
}

/**
 * Adds counts to the step of `ageMs` ago. The table is kept for `keepMs` from now. A ring that was closed in the last
 * `oldestAgeMs` takes none of them, and then the result is 1.
 */
export const addTallies = defineTableCommand({
  name: 'addTallies',
  delivery: 'report',
  run(
    state: TableState<Rings>,
    now,
    ageMs: number,
    keepMs: number,
    additions: Addition[],
    oldestAgeMs: number,
  ): number {
    const inTime = additions.filter(({ ring }) => now - oldestAgeMs >= open(state, ring).closedAt);
    for (const addition of inTime) {
      const { ring } = addition;
      if (ageMs >= (ring.steps - 1) * ring.stepMs) continue;
      const step = Math.floor((now - ageMs) / ring.stepMs);
      const { steps } = open(state, ring);
      const [storedStep, stored] = steps[step % ring.steps] ?? [];
      steps[step % ring.steps] = [step, addTo((storedStep === step && stored) || {}, addition)];
    }
    state.expiresAt = now + keepMs;
    return Number(inTime.length < additions.length);
  },
});

/** Closes a ring to the counts that have been taken so far and are yet to be added. */
export const closeTallies = defineTableCommand({
  name: 'closeTallies',
  delivery: 'report',
  run(state: TableState<Rings>, now, ring: Ring, keepMs: number): void {
    open(state, ring).closedAt = now;
    state.expiresAt = now + keepMs;
  },
});

/** Gives counts new names in every step. Those whose new name is empty are removed. */
export const renameTallies = defineTableCommand({
  name: 'renameTallies',
  delivery: 'report',
  run(state: TableState<Rings>, _now, ring: Ring, renames: Readonly<Record<string, string>>): void {
    for (const [, counts = {}] of state.content?.get(ring.name)?.steps ?? []) {
      for (const [name, newName] of Object.entries(renames).filter(([name]) => name in counts)) {
        if (newName) counts[newName] = (counts[newName] ?? 0) + counts[name];
        delete counts[name];
      }
    }
  },
});

export const readTallies = defineTableCommand({
  name: 'readTallies',
  delivery: 'read',
  run: (state: TableState<Rings>, now, ring: Ring): [now: number, steps: string] => [
    now,
    JSON.stringify(state.content?.get(ring.name)?.steps ?? []),
  ],
});
