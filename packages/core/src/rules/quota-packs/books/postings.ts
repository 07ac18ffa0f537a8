// Writes final charges into the usage and the history. docs/architecture.md describes their fields.
import { DAY_MS } from '../../../constants';
import { dayAt } from '../calendar/periods';
import type { Ledger, PackSettings, Part } from '../ledger/ledger';
import { BOOKS_KEPT_MS, LABELS_KEPT_MS, MAX_LABEL_VALUES, NO_DAY } from './constants';
import type { ExpiringFields } from './expiring-fields';

/** An entry of the history. The parts of a charge add up to its change for each pack, and a grant has its limit as one. */
export type Entry = [kind: 'charge' | 'grant' | 'revoke', id: string, parts: Part[], labels: string[]];

/** The numbers of the newest and the oldest entry. */
export type Sequence = [last: number, first: number];

function add(book: ExpiringFields, name: string, expiresAt: number, amount: number, now: number): void {
  const [used] = book.get<[number]>(name, now) ?? [0];
  if (expiresAt > now) book.set([name, expiresAt, Math.max(0, used + amount)], now);
}

/** `name` is a day, a label and its value. The field without the value counts the values, and one that is empty has the rest. */
function addByLabel(
  book: ExpiringFields,
  name: string,
  expiresAt: number,
  amount: number,
  now: number,
): void {
  const label = name.slice(0, name.indexOf('='));
  if (name !== `${label}=` && !book.get(name, now)) {
    const [values] = book.get<[number]>(label, now) ?? [0];
    if (values >= MAX_LABEL_VALUES) name = `${label}=`;
    else add(book, label, expiresAt, 1, now);
  }
  add(book, name, expiresAt, amount, now);
}

/** Adds an entry to the history, if the ledger keeps one. */
export function note(state: Ledger, { history }: PackSettings, now: number, ...entry: Entry): void {
  if (!history) return;
  const book = state.book('books');
  const [last, first] = book.get<Sequence>('seq', now) ?? [0, 1];
  const kept = Math.max(first, last + 2 - history);
  for (let seq = first; seq < kept; seq++) book.delete(`h${seq}`);
  book.set(['seq', now + BOOKS_KEPT_MS, last + 1, kept], now);
  book.set([`h${last + 1}`, now + BOOKS_KEPT_MS, ...structuredClone(entry)], now);
}

/** Posts a change in what a call is billed. A correction counts towards the day of its charge, which is the result. */
export function post(
  state: Ledger,
  rule: PackSettings,
  now: number,
  day: number,
  amount: number,
  [id, changes, labels]: [id: string, changes: Part[], labels: string[]],
): number {
  note(state, rule, now, 'charge', id, changes, labels);
  if (!rule.labels) return day;
  if (day === NO_DAY) day = dayAt(rule, now);
  const dayEnd = (day + 1) * DAY_MS;
  add(state.book('books'), `d${day}`, dayEnd + BOOKS_KEPT_MS, amount, now);
  for (const label of labels)
    addByLabel(state.book('labels'), `d${day} ${label}`, dayEnd + LABELS_KEPT_MS, amount, now);
  return day;
}
