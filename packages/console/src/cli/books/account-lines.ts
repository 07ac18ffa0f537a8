// An account's packs and books, for a terminal.
import { type AccountReport, MAX_LABEL_DAYS } from '../../account';
import {
  BOOK_IS_OFF,
  capitalized,
  countInWords,
  entryDetailsInWords,
  entryInWords,
  limitInWords,
  numberInWords,
  OTHER_VALUES,
  packLeftInWords,
  packFutureInWords,
} from '../../words';
import { indented, paragraphs, table } from '../output/table';

const BAR_WIDTH = 30;

const inUtc = (at: number): string => new Date(at).toISOString().slice(0, 16).replace('T', ' ');

function section(title: string, lines: readonly string[], ifEmpty = 'None.'): string[] {
  return [title, ...indented(lines.length > 0 ? lines : [ifEmpty])];
}

function packLines({ packs, upcoming, owed }: AccountReport['balance'], now: number): string[] {
  const rows = [...packs, ...upcoming].map((pack) => [
    pack.id,
    packLeftInWords(pack),
    packFutureInWords(pack, now, inUtc),
  ]);
  const debt = owed > 0 ? [`Owes ${numberInWords(owed)}, which the next credits pay first.`] : [];
  return section('Packs, in spending order (times in UTC)', [
    ...table(['Pack', 'Balance', 'Next'], rows),
    ...debt,
  ]);
}

function statementLines(statements: AccountReport['statements']): string[] {
  const rows = statements.map(({ id, from, to, used, limit, revision }) => [
    id,
    from > 0 ? inUtc(from) : '',
    inUtc(to),
    used,
    limitInWords(limit),
    revision > 1 ? 'corrected' : '',
  ]);
  return section('Statements', table(['Pack', 'From', 'To', 'Used', 'Of', 'Note'], rows));
}

function usageLines(usage: AccountReport['usage']): string[][] {
  if (!usage) return [section('Usage', [BOOK_IS_OFF.usage])];
  const { days, timeZone, split } = usage;
  const most = Math.max(...days.map(({ used }) => used));
  const rows = days
    .filter(({ used }) => used > 0)
    .map(({ day, used }) => [day, used, '#'.repeat(Math.ceil((BAR_WIDTH * used) / most))]);
  const title = `Usage in the last ${countInWords(days.length, 'day')}, in ${timeZone}`;
  const sums = split?.sums.map(({ value = OTHER_VALUES, used }) => [value, used]) ?? [];
  return [
    section(title, table(['Day', 'Used', ''], rows)),
    split
      ? indented(
          table(
            [capitalized(split.by), `Used in ${countInWords(Math.min(days.length, MAX_LABEL_DAYS), 'day')}`],
            sums,
          ),
        )
      : [],
  ];
}

function historyLines(history: AccountReport['history']): string[] {
  if (!history) return section('History', [BOOK_IS_OFF.history]);
  const rows = history.map((entry) => [
    entry.seq,
    inUtc(entry.at),
    capitalized(entryInWords(entry)),
    entryDetailsInWords(entry),
  ]);
  return section('History', table(['Number', 'When', 'What', 'Details'], rows));
}

export function accountLines({ balance, statements, usage, history }: AccountReport, now: number): string[] {
  return paragraphs([
    packLines(balance, now),
    statementLines(statements),
    ...usageLines(usage),
    historyLines(history),
  ]);
}
