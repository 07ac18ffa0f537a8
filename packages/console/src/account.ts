// What the console and the command show of one account in a ledger.
import type {
  Account,
  Balance,
  DailyUsage,
  HistoryEntry,
  HistoryOptions,
  QuotaPacks,
  Statement,
} from '@headgate/core';
import type { BookSettings } from './ledgers';

const DAY_MS = 86_400_000;
/** A ledger keeps no older usage. */
export const MAX_USAGE_DAYS = 400;
/** Nor older usage by label. */
export const MAX_LABEL_DAYS = 35;

/** An account's packs and books. Times are epoch milliseconds. A book that the ledger does not keep is missing. */
export interface AccountReport {
  balance: Balance;
  /** Newest first. */
  statements: (Omit<Statement, 'from' | 'to'> & { from: number; to: number })[];
  usage?: {
    /** Where its days begin. */
    timeZone: string;
    /** Every day up to today, also those with no usage. */
    days: DailyUsage[];
    labels: readonly string[];
    /** The sums for each value of one label over at most `MAX_LABEL_DAYS`, largest first. Those without a value are summed as one. */
    split?: { by: string; sums: { value?: string; used: number }[] };
  };
  /** Newest first. */
  history?: (Omit<HistoryEntry, 'at' | 'packs'> & { at: number; packs: [id: string, units: number][] })[];
}

export interface AccountQuestion {
  account: Account;
  /** How many days of usage. */
  days: number;
  /** The label to split the usage by. Default: the ledger's first. */
  by?: string;
  history: HistoryOptions;
}

/** Gives the date in that zone, such as `'2027-01-05'`, for a time. */
export function datesIn(timeZone: string): (time: number) => string {
  return new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short' }).format;
}

export async function readAccount(
  packs: QuotaPacks,
  settings: BookSettings,
  question: AccountQuestion,
  now: number,
): Promise<AccountReport> {
  const { account, by } = question;
  const [balance, statements, usage, history] = await Promise.all([
    packs.balance(account),
    packs.statements(account),
    // The ledger's own error says how to turn on a label that was asked for.
    settings.labels || by !== undefined ? readUsage(packs, settings, question, now) : undefined,
    settings.history ? packs.history(account, question.history) : undefined,
  ]);
  return {
    balance,
    statements: statements.map((line) => ({ ...line, from: +line.from, to: +line.to })).reverse(),
    usage,
    history: history?.map((entry) => ({ ...entry, at: +entry.at, packs: Object.entries(entry.packs) })),
  };
}

async function readUsage(
  packs: QuotaPacks,
  { timeZone, labels = [] }: BookSettings,
  { account, days: count, by = labels[0] }: AccountQuestion,
  now: number,
): Promise<AccountReport['usage']> {
  const today = Date.parse(datesIn(timeZone)(now));
  const dates = Array.from({ length: count }, (_, at) =>
    new Date(today - (count - 1 - at) * DAY_MS).toISOString().slice(0, 10),
  );
  // One day more than is shown, since a day can have 25 hours.
  const from = now - (count + 1) * DAY_MS;
  const [totals, byLabel] = await Promise.all([
    packs.usage(account, { from }),
    by === undefined ? [] : packs.usage(account, { by }),
  ]);
  const usedOn = new Map(totals.map(({ day, used }) => [day, used]));
  const days = dates.map((day) => ({ day, used: usedOn.get(day) ?? 0 }));
  const sums = sumByValue(byLabel.filter(({ day }) => day >= dates.slice(-MAX_LABEL_DAYS)[0]));
  return { timeZone, days, labels, split: by === undefined ? undefined : { by, sums } };
}

function sumByValue(rows: readonly DailyUsage[]): { value?: string; used: number }[] {
  const sums = new Map<DailyUsage['value'], number>();
  for (const { value, used } of rows) sums.set(value, (sums.get(value) ?? 0) + used);
  return [...sums]
    .map(([value, used]) => ({ value: value ?? undefined, used }))
    .sort((a, b) => b.used - a.used);
}
