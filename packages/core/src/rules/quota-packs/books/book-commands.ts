import { defineCommand } from '../../../model/command';
import type { BookKey, Ledger, Origin, PackSettings } from '../ledger/ledger';
import { catchUp } from '../ledger/standing';
import type { Claim } from './charges';
import { BOOKS_KEPT_MS } from './constants';
import type { Field } from './expiring-fields';
import type { Entry, Sequence } from './postings';
import { type LineRow, loadLines, readLines, saveLines } from './statements';
import type { HistoryOptions } from './types';

/** The rows of each book. Only the history has an order, which is newest first. */
export interface BookRows {
  statements: LineRow;
  days: Field<[used: number]>;
  labels: Field<[used: number]>;
  history: Field<Entry>;
  ids: Field<Claim>;
}

export type Book = keyof BookRows;

/** The last page has the cursor `'0'`. One with statements has the account's stored name too. */
export type BookPage = [cursor: string, rows: BookRows[Book][], name?: string];

/** Which rows are wanted. A store may give more days than that. */
export interface Bounds extends HistoryOptions {
  days?: [first: number, last: number];
}

function fieldsOf(state: Ledger, key: BookKey, pattern: RegExp, now: number): Field[] {
  return structuredClone(state.books?.[key]?.list(now).filter(([name]) => pattern.test(name)) ?? []);
}

const READERS: Record<Book, (state: Ledger, rule: PackSettings, now: number, bounds: Bounds) => unknown[]> = {
  statements(state, rule, now) {
    catchUp(state, rule, now);
    return readLines(state, rule, now);
  },
  days: (state, _rule, now) => fieldsOf(state, 'books', /^d/, now),
  labels: (state, _rule, now) => fieldsOf(state, 'labels', /=/, now),
  history(state, { history = Infinity }, now, { before = Infinity, count = Infinity }) {
    const book = state.books?.books;
    const [last] = book?.get<Sequence>('seq', now) ?? [0];
    const rows: Field[] = [];
    for (let seq = Math.min(last, before - 1); seq > last - history && rows.length < count; seq--) {
      const row = book?.field(`h${seq}`, now);
      if (!row) break;
      rows.push(row);
    }
    return structuredClone(rows);
  },
  ids: (state, _rule, now) => fieldsOf(state, 'ids', /^c/, now),
};

/** Reads one page of each of these books. */
export const readBooks = defineCommand({
  name: 'readBooks',
  delivery: 'read',
  run(
    state: Ledger,
    rule: PackSettings,
    now,
    cursors: [book: Book, cursor: string][],
    bounds: Bounds,
  ): BookPage[] {
    return cursors.map(([book]) => ['0', READERS[book](state, rule, now, bounds) as BookPage[1], state.name]);
  },
});

/**
 * Adds rows from a backup, before the account's packs are restored. What the account has already stays, unless it is a
 * smaller count. The result is 0, and nothing is written, if the import is going to skip or refuse the account.
 */
export const restoreBooks = defineCommand({
  name: 'restoreBooks',
  isDurable: true,
  delivery: 'write',
  run(
    state: Ledger,
    _rule,
    now,
    key: BookKey | 'statements',
    rows: readonly (Field | LineRow)[],
    origin: Origin,
  ): number {
    if (!state.takesBackup(origin)) return 0;
    if (key !== 'statements') {
      for (const row of rows) {
        const [known] = state.book(key).get(row[0], now) ?? [];
        const isNews = known === undefined || (typeof known === 'number' && known < (row[2] as number));
        if (row[1] > now && isNews) state.book(key).set(row, now);
      }
      return 1;
    }
    for (const [id, from, to, resetsAt, limit, used, revision] of rows as LineRow[]) {
      const lines = loadLines(state, id, now);
      const line = { from, to, resetsAt, limit, used, stated: used, revision };
      if (!lines.some((known) => known.resetsAt === resetsAt)) saveLines(state, id, [...lines, line]);
    }
    state.keep(now + BOOKS_KEPT_MS);
    return 1;
  },
});

/** By `name=value`, the same label with no value. */
type Blanks = Readonly<Record<string, string>>;

function withoutValues(item: unknown, blanks: Blanks): unknown {
  if (Array.isArray(item)) return item.map((inner) => withoutValues(inner, blanks));
  return typeof item === 'string' && Object.hasOwn(blanks, item) ? blanks[item] : item;
}

/** Takes these labels off the charges in one page of a key, whose usage then counts as that of no value. */
export const eraseLabels = defineCommand({
  name: 'eraseLabels',
  delivery: 'report',
  run(
    state: Ledger,
    _rule,
    now,
    key: BookKey,
    _cursor: string,
    blanks: Blanks,
  ): [cursor: string, erased: number] {
    const book = state.books?.[key];
    let erased = 0;
    for (const field of book?.list(now) ?? []) {
      const [name, expiresAt, used] = field;
      const [, day, label] = /^(d\d+ )(.*)/s.exec(name) ?? [];
      const edited = withoutValues(field, blanks) as Field;
      if (key === 'labels' && Object.hasOwn(blanks, label)) {
        const [rest] = book!.get<[number]>(day + blanks[label], now) ?? [0];
        book!.set([day + blanks[label], expiresAt, rest + (used as number)], now);
        book!.delete(name);
        erased++;
      } else if (JSON.stringify(edited) !== JSON.stringify(field)) {
        book!.set(edited, now);
        erased++;
      }
    }
    return ['0', erased];
  },
});
