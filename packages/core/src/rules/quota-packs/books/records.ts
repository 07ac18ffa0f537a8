// An account's books in a backup.
import { DAY_MS, END_OF_TIME } from '../../../constants';
import { invalid } from '../../../errors';
import { parseBetween } from '../../../values/count';
import { checkOptions, parseChoice } from '../../../values/options';
import type { Accounts } from '../backup/accounts';
import { DEBT_ID, NO_CEILING } from '../constants';
import { parseId, parsePackId } from '../grant';
import { type BookKey, type Origin, type Part, sumOf } from '../ledger/ledger';
import { type BookPage, restoreBooks } from './book-commands';
import type { Claim, Share } from './charges';
import { BOOK_PAGE, BOOKS_KEPT_MS, LABELS_KEPT_MS, NO_DAY } from './constants';
import type { Field } from './expiring-fields';
import { parseLabel } from './options';
import type { Entry } from './postings';
import { dateOf, oldestFirst, readWhole, toEntry, toLabels, toUsage } from './reading';
import type { LineRow } from './statements';
import type { HistoryEntry } from './types';

/** Units from the period of a pack that ends at `resetsAt`. Without an `id` they are debt. */
export type PartRecord = { id?: string; amount: number; resetsAt: number };

/** What one call under a charge id has taken. One that `isUnfinished` is not billed, unless `adjust` sets its cost. */
export type CallRecord = {
  number: number;
  isUnfinished?: true;
  day?: string;
  parts: PartRecord[];
  labels: Record<string, string | null>;
};

/** The end of a lease that has lapsed by any clock. */
const LAPSED = 1;

/** The books in a record. Each is left out if it is empty, and times are epoch milliseconds. */
export interface BookRecords {
  /** `resetsAt` is when the period would have ended if nothing had cut it short. */
  statements?: {
    id: string;
    from: number;
    to: number;
    resetsAt: number;
    limit: number | 'unlimited';
    used: number;
    revision: number;
  }[];
  /** Each day in all, and by each value of each label. */
  usage?: { day: string; label?: string; value?: string | null; used: number }[];
  /** Newest first. The grant of a pack without a ceiling has the number that stands for that in the store. */
  history?: (Omit<HistoryEntry, 'at'> & { at: number })[];
  /** `owner` stands for the request that took the id. It can no longer change a cost that `isAdjusted`. */
  charges?: { chargeId: string; expiresAt: number; owner: string; isAdjusted?: true; calls: CallRecord[] }[];
}

export const BOOK_FIELDS = ['statements', 'usage', 'history', 'charges'];

/** The rows to restore, by where they are stored. */
export type SavedBooks = Record<BookKey | 'statements', (Field | LineRow)[]>;

export function toPartRecord([id, amount, resetsAt]: Part): PartRecord {
  return { ...(id !== DEBT_ID && { id }), amount, resetsAt };
}

function toCallRecord([number, leaseEnd, day, parts, labels]: Share): CallRecord {
  const names = labels.map((label) => [label.slice(0, label.indexOf('=')), null]);
  return {
    number,
    ...(leaseEnd > 0 && { isUnfinished: true }),
    ...(day !== NO_DAY && { day: dateOf(day) }),
    parts: parts.map(toPartRecord),
    labels: { ...Object.fromEntries(names), ...toLabels(labels) },
  };
}

export async function exportBooks(
  accounts: Accounts,
  subjectKey: string,
  firstPages: BookPage[] | undefined,
): Promise<BookRecords> {
  if (firstPages?.length === 0) return {};
  const books = ['statements', 'days', 'labels', 'history', 'ids'] as const;
  const read = await readWhole(accounts, subjectKey, books, {}, firstPages);
  const byName = <Row extends Field>(rows: Row[]): Row[] => rows.sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    statements: oldestFirst(read.statements).map(([id, from, to, resetsAt, limit, used, revision]) => {
      return { id, from, to, resetsAt, limit: limit === NO_CEILING ? 'unlimited' : limit, used, revision };
    }),
    usage: byName([...read.days, ...read.labels])
      .map(toUsage)
      .map(({ day, label, value, used }) => ({
        day: dateOf(day),
        ...(label && { label, value: value || null }),
        used,
      })),
    history: read.history.map(toEntry).map((entry) => ({ ...entry, at: entry.at.getTime() })),
    charges: byName(read.ids).map(([name, expiresAt, owner, isAdjusted, shares]) => ({
      chargeId: name.slice(1),
      expiresAt,
      owner,
      ...(isAdjusted === 1 && { isAdjusted: true }),
      calls: shares.map(toCallRecord),
    })),
  };
}

/** Restores the books of an account that the import will not skip. It comes first, so that a second run completes it. */
export async function importBooks(
  { send }: Accounts,
  subjectKey: string,
  books: SavedBooks,
  origin: Origin,
): Promise<void> {
  for (const [key, rows] of Object.entries(books)) {
    for (let at = 0; at < rows.length; at += BOOK_PAGE) {
      const page = restoreBooks(key as keyof SavedBooks, rows.slice(at, at + BOOK_PAGE), origin);
      if ((await send(subjectKey, page)) === 0) return;
    }
  }
}

function parseRows<Row extends object>(field: string, rows: Row[] | undefined = [], known: string[]): Row[] {
  if (!Array.isArray(rows)) throw invalid(field, rows, 'A record has a list there, or nothing.');
  for (const row of rows) checkOptions(field, row, known);
  return rows;
}

function parseNumber(field: string, value: unknown, min = 0, max = Number.MAX_SAFE_INTEGER): number {
  return parseBetween(field, value, min, max, 'Keep it as export() gave it.');
}

export function parseInstant(field: string, value: unknown): number {
  return parseNumber(field, value, 0, END_OF_TIME);
}

function parseDay(date: unknown): number {
  const day = Date.parse(`${date}T00:00Z`) / DAY_MS;
  if (Number.isInteger(day) && dateOf(day) === date) return day;
  throw invalid('day', date, "Use a date such as '2027-01-05'.");
}

function parseLabelled(name: unknown, value: unknown): string {
  if (value !== null && (typeof value !== 'string' || /\p{Surrogate}/u.test(value)))
    throw invalid('value of a label', value, 'Use well-formed text, or null.');
  return `${parseLabel(name)}=${value ?? ''}`;
}

function entriesOf(field: string, value: unknown): [string, unknown][] {
  checkOptions(field, value, Object.keys(Object(value)));
  return Object.entries(value as object);
}

function parseLabels(labels: unknown): string[] {
  return entriesOf('labels', labels).map(([name, value]) => parseLabelled(name, value));
}

function parseStatements({ statements }: BookRecords): LineRow[] {
  const known = ['id', 'from', 'to', 'resetsAt', 'limit', 'used', 'revision'];
  return parseRows('statements', statements, known).map(
    ({ id, from, to, resetsAt, limit, used, revision }) => [
      parsePackId(id),
      parseInstant('from', from),
      parseNumber('to', to, from, END_OF_TIME),
      parseNumber('resetsAt', resetsAt, to, END_OF_TIME),
      limit === 'unlimited' ? NO_CEILING : parseNumber('limit', limit),
      parseNumber('used', used),
      parseNumber('revision', revision, 1),
    ],
  );
}

/** The fields of whole days, and those by label with the counts of their values. */
function parseUsage({ usage }: BookRecords): [days: Field[], labels: Field[]] {
  const [days, labels, counts]: [Field[], Field[], Map<string, Field<[number]>>] = [[], [], new Map()];
  for (const row of parseRows('usage', usage, ['day', 'label', 'value', 'used'])) {
    const [day, used] = [parseDay(row.day), parseNumber('used', row.used)];
    const dayEnd = (day + 1) * DAY_MS;
    if (row.label === undefined && row.value === undefined) {
      days.push([`d${day}`, dayEnd + BOOKS_KEPT_MS, used]);
      continue;
    }
    labels.push([`d${day} ${parseLabelled(row.label, row.value)}`, dayEnd + LABELS_KEPT_MS, used]);
    const name = `d${day} ${row.label}`;
    if (row.value) counts.set(name, [name, dayEnd + LABELS_KEPT_MS, (counts.get(name)?.[2] ?? 0) + 1]);
  }
  return [days, [...labels, ...counts.values()]];
}

function parseHistory({ history }: BookRecords): Field[] {
  const rows = parseRows('history', history, ['seq', 'at', 'type', 'amount', 'packs', 'chargeId', 'labels']);
  const signed = (field: string, value: unknown): number =>
    parseNumber(field, value, Number.MIN_SAFE_INTEGER);
  const entries = rows.map(({ seq, at, type, amount, packs, chargeId, labels }, place): Field<Entry> => {
    parseNumber('seq', seq, 1, END_OF_TIME);
    if (seq !== rows[0].seq - place)
      throw invalid('seq', seq, 'The history is newest first, and has no gaps.');
    parseChoice('type', type, ['charge', 'refund', 'grant', 'revoke']);
    const parts = entriesOf('packs', packs).map(([id, units]): Part => [
      parseId('id', id),
      signed('packs', units),
      0,
    ]);
    parts.push([DEBT_ID, signed('amount', amount) - sumOf(parts), 0]);
    const id = chargeId === undefined ? '' : parseId('chargeId', chargeId);
    const kind = type === 'refund' ? 'charge' : type;
    return [`h${seq}`, parseInstant('at', at) + BOOKS_KEPT_MS, kind, id, parts, parseLabels(labels)];
  });
  return entries.length > 0 ? [...entries, ['seq', entries[0][1], rows[0].seq, rows.at(-1)!.seq]] : [];
}

export function parseParts(field: string, parts: PartRecord[] | undefined): Part[] {
  return parseRows(field, parts, ['id', 'amount', 'resetsAt']).map(({ id, amount, resetsAt }) => [
    id === undefined && resetsAt === 0 ? DEBT_ID : parseId('id', id),
    parseNumber('amount', amount, 1),
    parseInstant('resetsAt', resetsAt),
  ]);
}

function parseCall({ number, isUnfinished, day, parts, labels }: CallRecord): Share {
  return [
    parseNumber('number', number, 1),
    parseChoice('isUnfinished', isUnfinished ?? false, [true, false]) ? LAPSED : 0,
    day === undefined ? NO_DAY : parseDay(day),
    parseParts('parts', parts),
    parseLabels(labels),
  ];
}

function parseCharges({ charges }: BookRecords): Field<Claim>[] {
  return parseRows('charges', charges, ['chargeId', 'expiresAt', 'owner', 'isAdjusted', 'calls']).map(
    ({ chargeId, expiresAt, owner, isAdjusted, calls }) => {
      const shares = parseRows('calls', calls, ['number', 'isUnfinished', 'day', 'parts', 'labels']).map(
        parseCall,
      );
      if (shares.length === 0) throw invalid('calls', calls, 'A charge has at least one.');
      return [
        `c${parseId('chargeId', chargeId)}`,
        parseInstant('expiresAt', expiresAt),
        parseId('owner', owner),
        Number(parseChoice('isAdjusted', isAdjusted ?? false, [true, false])),
        shares,
      ];
    },
  );
}

export function parseBooks(record: BookRecords): SavedBooks {
  const [days, labels] = parseUsage(record);
  const books = [...days, ...parseHistory(record)];
  return { statements: parseStatements(record), books, labels, ids: parseCharges(record) };
}
