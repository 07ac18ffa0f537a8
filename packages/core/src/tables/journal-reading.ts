// Reads a journal a page at a time, so that no step keeps Redis busy for long.
import { type Entry, parseEntries, readEntries, readRows } from './journal';
import type { Table } from './table';

/** A page takes Redis about a millisecond. */
const ENTRIES_PER_PAGE = 500;

/** What a read has found. */
export interface Reading {
  /** The store's time. */
  readonly now: number;
  readonly entries: readonly Entry[];
  /** The entry of the log up to which it is complete. Undefined if the log is empty. */
  readonly last: Entry | undefined;
}

/** The rows of these groups, or of all. Some may have ended by time. */
export async function readRowsOf(journal: Table, groups: readonly string[] | 'all'): Promise<Reading> {
  const filter = groups !== 'all' && groups;
  const [now, lines, afterFirstPage, total, lastLine] = await journal.send(readRows(1, filter));
  const [last] = parseEntries(lastLine);
  const entries = parseEntries(lines);
  for (let next = afterFirstPage; next > 0 && next <= last.number && (!filter || entries.length < total);) {
    const [, more, after] = await journal.send(readRows(next, filter));
    entries.push(...parseEntries(more).filter(({ number }) => number <= last.number));
    next = after;
  }
  return { now, entries, last };
}

/**
 * The wanted entries that follow a known one. Undefined if the log no longer has that one, because it has moved on too
 * far or Redis has lost writes.
 */
export async function readLogAfter(
  journal: Table,
  known: Entry,
  isWanted: (entry: Entry) => boolean,
): Promise<Reading | undefined> {
  const entries: Entry[] = [];
  for (let last = known; ;) {
    const [now, lines] = await journal.send(readEntries(last.number, ENTRIES_PER_PAGE));
    const [first, ...later] = parseEntries(lines);
    if (first?.id !== last.id) return undefined;
    entries.push(...later.filter(isWanted));
    last = later.at(-1) ?? last;
    if (later.length + 1 < ENTRIES_PER_PAGE) return { now, entries, last };
  }
}
