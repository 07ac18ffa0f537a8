// The methods that read a ledger's books.
import { createHash } from 'node:crypto';
import { DAY_MS, END_OF_TIME } from '../../../constants';
import { ConfigError, invalid } from '../../../errors';
import { parsePositiveCount } from '../../../values/count';
import { checkOptions, parseChoice } from '../../../values/options';
import { type Accounts, readEach } from '../backup/accounts';
import { TimeZone } from '../calendar/time-zones';
import { DEBT_ID } from '../constants';
import { parseTime } from '../grant';
import { shownLimit } from '../ledger/allowance';
import { sumOf } from '../ledger/ledger';
import { type Book, type BookPage, type BookRows, type Bounds, readBooks } from './book-commands';
import { BOOKS_KEPT_MS } from './constants';
import type { LineRow } from './statements';
import type {
  AccountStatement,
  DailyUsage,
  HistoryEntry,
  HistoryOptions,
  Statement,
  TimeRange,
  UsageOptions,
} from './types';

type Read<Wanted extends Book> = { [Name in Wanted]: BookRows[Name][] } & { name: string };

/**
 * Reads these books of an account to their ends, or to `bounds`. A row that comes twice counts as it was last. If their
 * `firstPages` have been read already, a book that has none among them is empty.
 */
export async function readWhole<Wanted extends Book>(
  { send }: Accounts,
  subjectKey: string,
  books: readonly Wanted[],
  bounds: Bounds = {},
  firstPages?: BookPage[],
): Promise<Read<Wanted>> {
  const { count = Infinity } = bounds;
  const rows = new Map(books.map((book) => [book, new Map<string, BookRows[Book]>()]));
  let name = '';
  for (let cursors = books.map((book): [Wanted, string] => [book, '0']); cursors.length > 0;) {
    const pages = firstPages ?? (await send(subjectKey, readBooks(cursors, bounds)));
    firstPages = undefined;
    cursors = cursors.flatMap(([book], at): [Wanted, string][] => {
      const [cursor, found, storedName] = pages[at] ?? ['0', []];
      name ||= storedName ?? '';
      for (const row of found)
        rows.get(book)!.set(book === 'statements' ? `${row[3]}:${row[0]}` : row[0], row);
      return cursor === '0' || rows.get(book)!.size >= count ? [] : [[book, cursor]];
    });
  }
  const lists = [...rows].map(([book, found]) => [book, [...found.values()].slice(0, count)]);
  return { ...Object.fromEntries(lists), name };
}

function parseRange({ from, to }: TimeRange, now: number): [from: number, to: number] {
  const [start, end] = [parseTime('from', from, now) ?? 0, parseTime('to', to, now) ?? END_OF_TIME];
  if (end < start) throw invalid('to', to, 'The range ends before it starts. Use a time from "from" on.');
  return [start, end];
}

function order(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function oldestFirst(rows: readonly LineRow[]): LineRow[] {
  return rows.toSorted((a, b) => a[2] - b[2] || a[1] - b[1] || order(a[0], b[0]));
}

function toStatement(ledger: string, subjectKey: string, row: LineRow): Statement {
  const [id, from, to, resetsAt, limit, used, revision] = row;
  const hash = createHash('sha256').update(JSON.stringify([ledger, subjectKey, id, resetsAt, to]));
  const key = hash.digest('hex').slice(0, 32);
  return { key, revision, id, from: new Date(from), to: new Date(to), limit: shownLimit(limit), used };
}

export async function readStatements(accounts: Accounts, subjectKey: string): Promise<Statement[]> {
  const { statements } = await readWhole(accounts, subjectKey, ['statements']);
  return oldestFirst(statements).map((row) => toStatement(accounts.name, subjectKey, row));
}

export async function* readAllStatements(
  accounts: Accounts,
  range: TimeRange,
): AsyncGenerator<AccountStatement> {
  checkOptions('allStatements()', range, ['from', 'to']);
  const [from, to] = parseRange(range, accounts.clock());
  const linesOf = async (subjectKey: string): Promise<AccountStatement[]> => {
    const { statements, name } = await readWhole(accounts, subjectKey, ['statements']);
    const account = name ? JSON.parse(name) : subjectKey;
    const rows = oldestFirst(statements.filter(([, , end]) => from < end && end <= to));
    return rows.map((row) => ({ account, ...toStatement(accounts.name, subjectKey, row) }));
  };
  for await (const lines of readEach(accounts, linesOf)) yield* lines;
}

/** What a field of the usage says. `label` is empty in that of a whole day. */
export function toUsage([name, , used]: BookRows['days']): {
  day: number;
  label: string;
  value: string;
  used: number;
} {
  const [, day, label = '', value = ''] = /^d(-?\d+)(?: ([^=]*)=(.*))?$/s.exec(name)!;
  return { day: Number(day), label, value, used };
}

export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export async function readUsage(
  accounts: Accounts,
  subjectKey: string,
  options: UsageOptions,
): Promise<DailyUsage[]> {
  const { settings } = accounts;
  const { labels } = settings;
  if (!labels) throw new ConfigError('usage() needs the option "labels" on the ledger. It may be [].');
  checkOptions('usage()', options, ['from', 'to', 'by']);
  const { by } = options;
  if (by !== undefined && labels.length === 0)
    throw invalid('by', by, 'Add it to the option "labels" on the ledger.');
  if (by !== undefined) parseChoice('label in "by"', by, labels);
  const [from, to] = parseRange(options, accounts.clock());
  const dayOf = (time: number): number =>
    Math.floor(TimeZone.named(settings.timeZone).localTime(time) / DAY_MS);
  const [first, last] = [dayOf(from), from < to ? dayOf(to - 1) : dayOf(from) - 1];
  const book = by === undefined ? 'days' : 'labels';
  return (await readWhole(accounts, subjectKey, [book], { days: [first, last] }))[book]
    .map(toUsage)
    .filter(({ day, label, used }) => first <= day && day <= last && label === (by ?? '') && used > 0)
    .sort((a, b) => a.day - b.day || Number(!a.value) - Number(!b.value) || order(a.value, b.value))
    .map(({ day, value, used }) => ({
      day: dateOf(day),
      ...(by !== undefined && { value: value || null }),
      used,
    }));
}

/** The labels that have a value, by name. */
export function toLabels(labels: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    labels.map((label) => label.split(/=(.*)/s, 2)).filter(([, value]) => value !== ''),
  );
}

export function toEntry([name, expiresAt, kind, chargeId, parts, labels]: BookRows['history']): HistoryEntry {
  const amount = sumOf(parts);
  const packs = new Map<string, number>();
  for (const [id, units] of parts) if (id !== DEBT_ID) packs.set(id, (packs.get(id) ?? 0) + units);
  return {
    seq: Number(name.slice(1)),
    at: new Date(expiresAt - BOOKS_KEPT_MS),
    type: amount < 0 ? 'refund' : kind,
    amount,
    packs: Object.fromEntries([...packs].filter(([, units]) => units !== 0 || kind !== 'charge')),
    ...(chargeId !== '' && { chargeId }),
    labels: toLabels(labels),
  };
}

export async function readHistory(
  accounts: Accounts,
  subjectKey: string,
  options: HistoryOptions,
): Promise<HistoryEntry[]> {
  if (!accounts.settings.history)
    throw new ConfigError('history() needs the option "history" on the ledger, such as history: 100.');
  checkOptions('history()', options, ['count', 'before']);
  const [count, before] = (['count', 'before'] as const).map((name) =>
    options[name] === undefined ? undefined : parsePositiveCount(name, options[name]),
  );
  const { history } = await readWhole(accounts, subjectKey, ['history'], { count, before });
  for (const [, , kind, , parts] of history) if (kind === 'grant') parts[0][1] = shownLimit(parts[0][1]);
  return history.map(toEntry);
}
