import { StoreError } from '../errors';
import { type OverrideBook, REWRITTEN } from '../limiter/overrides/override-book';
import { overrideIn } from '../limiter/overrides/override-copy';
import { type Authorship, concealOverride } from '../limiter/overrides/parse';
import { JOURNAL_LENGTH } from '../tables/constants';
import { type Entry, parseEntries, readEntries } from '../tables/journal';
import { readRowsOf } from '../tables/journal-reading';
import { parseBetween, parsePositiveCount } from '../values/count';
import { checkOptions } from '../values/options';
import type { Secrets } from '../values/secrets';
import type { Action, Change, Operator, TextAttributes } from './types';

const MAX_COUNT = 500;

/** A change as the history holds it. `by` is the attribute that its account goes by, if it has one. */
export function concealChange<Made extends Action & Authorship>(
  change: Made,
  secrets: Secrets,
  by = '',
): Made {
  const noteAbout = (subject: TextAttributes): string | undefined => secrets.concealIn(change.note, subject);
  const action: Action = change;
  if ('override' in action)
    return {
      ...change,
      override: concealOverride(action.override, secrets),
      note: noteAbout(action.override.match),
    };
  if ('subject' in action)
    return { ...change, subject: secrets.concealAll(action.subject), note: noteAbout(action.subject) };
  if (!('account' in action)) return change;
  return {
    ...change,
    account: secrets.conceal(by, action.account),
    note: noteAbout({ [by]: action.account }),
  };
}

/** The change has been made by then, and whoever hears of a failure must know that. */
export async function recordChange(book: OverrideBook, change: Action & Authorship): Promise<void> {
  try {
    const hasRewritten = change.action === 'erase' || change.action === 'migrate';
    await book.write({ group: hasRewritten ? REWRITTEN : '', text: JSON.stringify(change) });
  } catch (error) {
    throw new StoreError(
      `The change was made, but is missing from the history. ${(error as Error).message}`,
      { cause: error },
    );
  }
}

export async function readHistory(
  { journal }: OverrideBook,
  options: Parameters<Operator['history']>[0] = {},
): Promise<Change[]> {
  checkOptions('history()', options, ['before', 'count']);
  const count = parseBetween('count', options.count ?? 50, 1, MAX_COUNT, 'Use "before" for more.');
  const before = options.before === undefined ? Infinity : parsePositiveCount('before', options.before);
  const { last } = await readRowsOf(journal, []);
  if (!last) return [];
  const end = Math.min(before, last.number + 1);
  const first = Math.max(1, end - count, last.number - JOURNAL_LENGTH + 1);
  if (first >= end) return [];
  const [, lines] = await journal.send(readEntries(first, end - first));
  return parseEntries(lines).map(changeIn).reverse();
}

/** An entry that is a row holds an override, and any other holds an action. */
function changeIn(entry: Entry): Change {
  const { number, at, group, endsAt, text } = entry;
  if (endsAt === 0) return { ...JSON.parse(text), number, at };
  const override = overrideIn(entry);
  return {
    action: 'add-override',
    limiter: group,
    override,
    number,
    at,
    author: override.author,
    note: override.note,
  };
}
