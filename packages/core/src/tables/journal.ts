// A numbered log, some of whose entries are also rows that stay in force until they end. journal.lua has the format.
import { END_OF_TIME } from '../constants';
import { defineTableCommand, type TableState } from '../model/table';
import { GROUP_IS_FULL, JOURNAL_LENGTH, MAX_ROWS_IN_GROUP, NO_SUCH_ROW } from './constants';

/** An entry to append. Its `id` and `group` have no `|`, and nothing in it has a line break. */
export interface NewEntry {
  /** Random, so that it tells the entry from one that had its number before Redis lost some writes. */
  readonly id: string;
  readonly group: string;
  readonly text: string;
  /** Makes it a row that is in force for that long. */
  readonly lastsMs?: number;
  /** The row that it ends. */
  readonly ends?: Pick<Entry, 'number' | 'id'>;
  /** A group has one row with each identity. A later one ends the earlier, takes its id, and lasts at least as long. */
  readonly identity?: string;
  /** A row that is known to have that identity, though it may have been written without one. */
  readonly twin?: Pick<Entry, 'number' | 'id'>;
}

export interface Entry extends Pick<NewEntry, 'id' | 'group' | 'text'> {
  readonly number: number;
  readonly at: number;
  /** 0 unless it is a row. */
  readonly endsAt: number;
  /** The number of the row that it ended, or 0. */
  readonly ended: number;
}

/** The entries in a reply. */
export function parseEntries(lines: string): Entry[] {
  if (lines === '') return [];
  return lines.split('\n').map((line) => {
    const [number, at, endsAt, ended, id, group, ...text] = line.split('|');
    return { number: +number, at: +at, endsAt: +endsAt, ended: +ended, id, group, text: text.join('|') };
  });
}

function linesOf(entries: readonly Entry[]): string {
  return entries.map((e) => [e.number, e.at, e.endsAt, e.ended, e.id, e.group, e.text].join('|')).join('\n');
}

/** Its `identity` has the group in it. */
type Row = Entry & Pick<NewEntry, 'identity'>;

class Journal {
  last = 0;
  readonly entries = new Map<number, Entry>();
  readonly rows = new Map<number, Row>();
  readonly rowsByIdentity = new Map<string | undefined, Row>();
  readonly rowsInGroup = new Map<string, number>();
  /** No row ends before this. */
  #firstEnd = Infinity;

  /** The row with that number, if it has that id. */
  rowAt(wanted: NewEntry['ends']): Row | undefined {
    const row = wanted && this.rows.get(wanted.number);
    return row?.id === wanted?.id ? row : undefined;
  }

  addRow(row: Row): void {
    if (row.identity) this.rowsByIdentity.set(row.identity, row);
    this.rows.set(row.number, row);
    this.rowsInGroup.set(row.group, (this.rowsInGroup.get(row.group) ?? 0) + 1);
    this.#firstEnd = Math.min(this.#firstEnd, row.endsAt);
  }

  endRow({ number, group, identity }: Row): void {
    this.rowsByIdentity.delete(identity);
    this.rows.delete(number);
    this.rowsInGroup.set(group, this.rowsInGroup.get(group)! - 1);
  }

  sweep(now: number): void {
    if (now < this.#firstEnd) return;
    this.#firstEnd = Infinity;
    for (const row of this.rows.values()) {
      if (row.endsAt <= now) this.endRow(row);
      else this.#firstEnd = Math.min(this.#firstEnd, row.endsAt);
    }
  }
}

const journalIn = (state: TableState<Journal>): Journal => (state.content ??= new Journal());

/** `mayHaveRoom` is 1 if a full group may have room on another try. */
type Appended = [number: number, now: number, mayHaveRoom: number, id?: string, endsAt?: number];

export const append = defineTableCommand({
  name: 'append',
  delivery: 'write',
  isUrgent: true,
  run(state: TableState<Journal>, now, given: NewEntry): Appended {
    const { group, text, lastsMs, ends } = given;
    const journal = journalIn(state);
    journal.sweep(now);
    const identity = given.identity && `${group}|${given.identity}`;
    const twin = journal.rowsByIdentity.get(identity) ?? journal.rowAt(given.twin);
    const ended = twin ?? journal.rowAt(ends);
    if (ends && !ended) return [NO_SUCH_ROW, now, 0];
    if (ended) journal.endRow(ended);
    if (lastsMs && (journal.rowsInGroup.get(group) ?? 0) >= MAX_ROWS_IN_GROUP) return [GROUP_IS_FULL, now, 0];
    const endsAt = lastsMs ? Math.max(Math.min(now + lastsMs, END_OF_TIME), twin?.endsAt ?? 0) : 0;
    const { id } = twin ?? given;
    const entry = { number: ++journal.last, at: now, endsAt, ended: ended?.number ?? 0, id, group, text };
    journal.entries.set(entry.number, entry).delete(entry.number - JOURNAL_LENGTH);
    if (endsAt) journal.addRow({ ...entry, identity });
    state.expiresAt = END_OF_TIME;
    return [entry.number, now, 0, id, endsAt];
  },
});

/** Replaces the text of an entry, in the log and as a row. Readers that have it already are not told. */
export const rewrite = defineTableCommand({
  name: 'rewrite',
  delivery: 'report',
  run(state: TableState<Journal>, _now, number: number, id: string, text: string): void {
    const { entries, rows } = journalIn(state);
    for (const kept of [entries, rows]) {
      const entry = kept.get(number);
      if (entry?.id === id) kept.set(number, { ...entry, text });
    }
  },
});

/** Reads the log from an entry's number on. */
export const readEntries = defineTableCommand({
  name: 'readEntries',
  delivery: 'read',
  isUrgent: true,
  run(state: TableState<Journal>, now, from: number, most: number): [now: number, entries: string] {
    const { entries, last } = journalIn(state);
    const first = Math.max(from, 1, last - JOURNAL_LENGTH + 1);
    const length = Math.min(most, last - first + 1);
    return [now, linesOf(Array.from({ length }, (_, index) => entries.get(first + index)!))];
  },
});

/**
 * `next` is where the following page starts, or 0 after the last. `total` counts the rows of the groups in all pages,
 * and `last` is the log's last entry.
 */
type RowsPage = [now: number, rows: string, next: number, total: number, last: string];

/** Reads the rows of these groups, or with `false` of all, from a number on. Some may have ended by time. */
export const readRows = defineTableCommand({
  name: 'readRows',
  delivery: 'read',
  isUrgent: true,
  run(state: TableState<Journal>, now, from: number, groups: readonly string[] | false): RowsPage {
    const { entries, rows, last } = journalIn(state);
    const wanted = groups && new Set(groups);
    const page = [...rows.values()].filter(
      ({ number, group }) => number >= from && (!wanted || wanted.has(group)),
    );
    return [now, linesOf(page), 0, page.length, linesOf(last > 0 ? [entries.get(last)!] : [])];
  },
});
