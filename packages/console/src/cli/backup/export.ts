import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { countInWords } from '../../words';
import { EXIT, exitCodeOfSignal, Failure, misuse, notFound, stopRequested } from '../exit';
import { ledgersOf, noSuchLedger } from '../input/limiters';
import { theOnly } from '../input/values';
import { withProgress } from '../output/progress';
import { ClosedPipe, jsonLine, tell, write } from '../output/terminal';
import { openSession } from '../session';
import { openLedger } from './ledger';

const CHUNK_LENGTH = 65_536;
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
  const work = (): Promise<void> => (output === '-' ? toStandardOutput(chunks()) : toFile(chunks(), output));
  // On one screen, progress would overwrite the records.
  await (output === '-' && process.stdout.isTTY ? work() : withProgress(() => `${status()} so far`, work));
  if (output === '-') await tell(`${status()} from ${ledger}.`);
  else
    await session.show({ ledger, exported, file: output }, () => [
      `${status()} from ${ledger} to ${output}.`,
    ]);
}

async function toStandardOutput(chunks: AsyncIterable<string>): Promise<void> {
  try {
    for await (const chunk of chunks) await write(process.stdout, chunk);
  } catch (error) {
    // A script must not take half a backup for a success.
    throw error instanceof ClosedPipe ? new ClosedPipe(exitCodeOfSignal('SIGPIPE')) : error;
  }
}

/** The file appears, or replaces an older one, only once it is whole and on the disk. */
async function toFile(chunks: AsyncIterable<string>, output: string): Promise<void> {
  const path = await realpath(output).catch(() => output);
  if ((await stat(path).catch(() => undefined))?.isFile() === false)
    throw misuse(`${output} is not a regular file. Name one, or leave out --output and redirect.`);
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const file = await open(partial, 'wx', 0o600).catch((error: NodeJS.ErrnoException) => {
    throw new Failure(EXIT.failed, `Cannot write ${output} (${error.code}). Check its folder.`);
  });
  process.once('exit', () => rmSync(partial, { force: true }));
  void stopRequested().then((signal) => process.exit(exitCodeOfSignal(signal)));
  for await (const chunk of chunks) await file.appendFile(chunk);
  await file.sync();
  await file.close();
  await rename(partial, path);
}
