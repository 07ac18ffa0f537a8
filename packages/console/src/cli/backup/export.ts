import type { Command } from 'commander';
import { ledgersOf } from '../../ledgers';
import { countInWords } from '../../words';
import { notFound } from '../exit';
import { noSuchLedger } from '../input/limiters';
import { theOnly } from '../input/values';
import { CHUNK_LENGTH, writeChunks } from '../output/destination';
import { jsonLine, tell } from '../output/terminal';
import { openSession } from '../session';
import { openLedger } from './ledger';

const RECORD_END = '}\n';

export async function exportPacks(
  typed: string | undefined,
  { output = '-' }: { output?: string },
  command: Command,
): Promise<void> {
  const session = await openSession(command);
  const { limiters } = session;
  const inUse = [...ledgersOf(limiters).keys()];
  if (typed === undefined && inUse.length === 0)
    throw notFound('No limiter here spends from a ledger. Name one.');
  const ledger = typed ?? theOnly(inUse, 'ledger', 'Name one.');
  const { packs, by } = await openLedger(ledger, session);
  let exported = 0;

  /** Each chunk but the last stops inside a record, so an export that is cut off, however that is, does not parse. */
  async function* chunks(): AsyncGenerator<string> {
    let text = '';
    for await (const record of packs.export()) {
      text += `${jsonLine(record)}\n`;
      if (++exported > 1 && text.length < CHUNK_LENGTH) continue;
      yield text.slice(0, -RECORD_END.length);
      text = RECORD_END;
    }
    // A misspelt name must not replace a good backup with an empty one.
    if (exported === 0 && by === undefined) throw noSuchLedger(ledger, limiters);
    yield text;
  }

  const status = (): string => `Exported ${countInWords(exported, 'account')}`;
  await writeChunks(chunks(), output, () => `${status()} so far`);
  if (output === '-') await tell(`${status()} from ${ledger}.`);
  else
    await session.show({ ledger, exported, file: output }, () => [
      `${status()} from ${ledger} to ${output}.`,
    ]);
}
