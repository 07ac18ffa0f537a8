// Changes what the tables say about subjects, for `erase` and `migrate`.
import type { OverrideBook } from '../limiter/overrides/override-book';
import type { Authorship, OverrideContent } from '../limiter/overrides/parse';
import { type Sighting, TOP_RINGS, trafficTable } from '../limiter/traffic/rings';
import { type Entry, parseEntries, readEntries, rewrite } from '../tables/journal';
import { readRowsOf } from '../tables/journal-reading';
import { namesIn, readTallies, renameTallies } from '../tables/tallies';
import type { StandIn } from './stand-in';
import { inBatches } from './sweep';
import type { Action } from './types';

const ENTRIES_PER_PAGE = 500;

/** What to make of each kind of entry in the journal. */
export interface JournalEditor {
  override(content: OverrideContent, limiter: string): OverrideContent;
  change(change: Action & Authorship): Action & Authorship;
}

/** Edits the history and the overrides in force, and gives the number of entries that have changed. */
export async function editJournal(
  { journal }: OverrideBook,
  editor: JournalEditor,
  signal: AbortSignal | undefined,
): Promise<number> {
  const changed = new Set<number>();
  async function edit({ number, id, endsAt, group, text }: Entry): Promise<void> {
    const parsed = JSON.parse(text);
    const edited = JSON.stringify(endsAt > 0 ? editor.override(parsed, group) : editor.change(parsed));
    if (edited === text) return;
    await journal.send(rewrite(number, id, edited));
    changed.add(number);
  }

  for (let from = 1, isDone = false; !isDone;) {
    const entries = parseEntries((await journal.send(readEntries(from, ENTRIES_PER_PAGE)))[1]);
    await inBatches(entries, edit, signal);
    isDone = entries.length < ENTRIES_PER_PAGE;
    from = (entries.at(-1)?.number ?? 0) + 1;
  }
  // An override stays in force when the history has dropped its entry.
  await inBatches((await readRowsOf(journal, 'all')).entries, edit, signal);
  return changed.size;
}

/**
 * Edits a limiter's top subjects, with those that are too old to be listed but still stored. One for which `edit`
 * gives nothing is removed. Gives the number that have changed.
 */
export async function editTopSubjects(
  { store, limiter }: StandIn,
  edit: (sighting: Sighting) => Promise<Sighting | undefined> | Sighting | undefined,
): Promise<number> {
  const table = trafficTable(store, limiter.id);
  let changed = 0;
  for (const ring of Object.values(TOP_RINGS)) {
    const renames: [from: string, to: string][] = [];
    for (const name of namesIn(await table.send(readTallies(ring)))) {
      const edited = JSON.stringify(await edit(JSON.parse(name))) ?? '';
      if (edited !== name) renames.push([name, edited]);
    }
    if (renames.length > 0) await table.send(renameTallies(ring, Object.fromEntries(renames)));
    changed += renames.length;
  }
  return changed;
}
