// Changes what the tables say about subjects, for `erase` and `migrate`.
import type { OverrideBook } from '../limiter/overrides/override-book';
import type { Authorship, OverrideContent } from '../limiter/overrides/parse';
import { type Lockout, lockoutTable } from '../limiter/traffic/lockouts';
import { TOP_RINGS, trafficTable } from '../limiter/traffic/rings';
import { readDeadlines, replaceDeadline } from '../tables/deadlines';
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

/** What to make of a listed subject. Undefined removes it. */
type SubjectEditor = (listed: Lockout) => Lockout | undefined;

/**
 * Edits a limiter's top subjects and lockouts, with those that are too old to be listed but still stored. Gives the
 * number that have changed.
 */
export async function editListedSubjects({ store, limiter }: StandIn, edit: SubjectEditor): Promise<number> {
  let changed = 0;
  function changesTo(texts: Iterable<string>): [text: string, edited: string][] {
    const changes: [string, string][] = [];
    for (const text of texts) {
      const edited = JSON.stringify(edit(JSON.parse(text))) ?? '';
      if (edited !== text) changes.push([text, edited]);
    }
    changed += changes.length;
    return changes;
  }

  const traffic = trafficTable(store, limiter.id);
  for (const ring of Object.values(TOP_RINGS)) {
    const changes = changesTo(namesIn(await traffic.send(readTallies(ring))));
    if (changes.length > 0) await traffic.send(renameTallies(ring, Object.fromEntries(changes)));
  }
  for (const kind of ['blocks', 'circuits'] as const) {
    const table = lockoutTable(store, limiter.id, kind);
    const changes = changesTo(await readDeadlines(table, '', true));
    await inBatches(changes, (change) => table.send(replaceDeadline(...change)), undefined);
  }
  return changed;
}
