import { rankSightings, readSightings, TOP_LENGTH } from '../limiter/traffic/rings';
import type { TopKind } from '../limiter/traffic/types';
import type { Table } from '../tables/table';
import type { ListedSubject } from './types';

/** A ban refuses a call under all of its rules at once, so such calls are listed once for each subject. */
export async function listTop(table: Table, kind: TopKind): Promise<ListedSubject[]> {
  const sightings = await readSightings(table, kind);
  const banned = new Map<string, ListedSubject>();
  for (const top of rankSightings(sightings.filter(({ isBanned }) => isBanned))) {
    const key = JSON.stringify(Object.entries(top.subject).sort());
    if (!banned.has(key)) banned.set(key, { ...top, isBanned: true });
  }
  // A count that everybody shares names nobody, and its calls are among those of the others.
  if (banned.size > 1) banned.delete('[]');
  const others = rankSightings(sightings.filter(({ isBanned }) => !isBanned));
  return [...others, ...banned.values()].sort((a, b) => b.calls - a.calls).slice(0, TOP_LENGTH);
}
