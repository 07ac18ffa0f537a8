import type { AccountStatement, QuotaPacks } from '@headgate/core';
import { type Command, InvalidArgumentError } from 'commander';
import { datesIn } from '../../account';
import { bookSettingsOf, ledgersOf } from '../../ledgers';
import { countInWords } from '../../words';
import { noSuchLedger } from '../input/limiters';
import { theOnly } from '../input/values';
import { BYTE_ORDER_MARK, csvLine } from '../output/csv';
import { CHUNK_LENGTH, writeChunks } from '../output/destination';
import { jsonLine, tell } from '../output/terminal';
import { openSession } from '../session';

const DAY_MS = 86_400_000;
const COLUMNS = ['account', 'id', 'from', 'to', 'limit', 'used', 'key', 'revision'] as const;

interface StatementsOptions {
  month: string;
  format?: 'jsonl' | 'csv';
  output?: string;
}

/** `2027-01`, also as `2027-1`, `2027/01` or `01/2027`. */
export function monthOf(text: string): string {
  const parts = text.trim().split(/[-/.]/);
  const [year, month] = parts[0].length === 4 ? parts : parts.toReversed();
  if (parts.length === 2 && /^2\d{3}$/.test(year) && /^(0?[1-9]|1[0-2])$/.test(month))
    return `${year}-${month.padStart(2, '0')}`;
  throw new InvalidArgumentError('Use a year and a month, such as 2027-01.');
}

/** The lines whose period had its last moment in that month. */
async function* linesOfMonth(
  packs: QuotaPacks,
  month: string,
  timeZone: string,
): AsyncGenerator<AccountStatement> {
  const [start, dateOf] = [Date.parse(month), datesIn(timeZone)];
  // This range holds the month in every zone.
  for await (const line of packs.allStatements({ from: start - DAY_MS, to: start + 32 * DAY_MS }))
    if (dateOf(+line.to - 1).startsWith(month)) yield line;
}

export async function writeStatements(
  typed: string | undefined,
  { month, output = '-', format = /\.csv$/i.test(output) ? 'csv' : 'jsonl' }: StatementsOptions,
  command: Command,
): Promise<void> {
  const { operator, limiters, now, show } = await openSession(command);
  const ledgers = ledgersOf(limiters);
  const ledger = typed ?? theOnly([...ledgers.keys()], 'ledger', 'Name one.');
  if (!ledgers.has(ledger)) throw noSuchLedger(ledger, limiters);
  const { timeZone } = bookSettingsOf(ledger, limiters);
  const packs = await operator.ledger(ledger);
  let written = 0;

  async function* chunks(): AsyncGenerator<string> {
    let text = format === 'csv' ? BYTE_ORDER_MARK + csvLine(COLUMNS) : '';
    for await (const line of linesOfMonth(packs, month, timeZone)) {
      written++;
      text += format === 'csv' ? csvLine(COLUMNS.map((column) => line[column])) : `${jsonLine(line)}\n`;
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text;
  }

  const status = (): string => `Wrote ${countInWords(written, 'statement')}`;
  await writeChunks(chunks(), output, () => `${status()} so far`);
  const summary = `${status()} of ${ledger} for ${month} in ${timeZone}`;
  if (output === '-') await tell(`${summary}.`);
  else await show({ ledger, month, timeZone, written, file: output }, () => [`${summary} to ${output}.`]);
  if (month >= datesIn(timeZone)(now).slice(0, 7)) await tell('That month is not over, so more may follow.');
}
