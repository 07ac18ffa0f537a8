import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AccountRecord, StoreError } from '@headgate/core';
import type { Command } from 'commander';
import { ledgersOf } from '../../ledgers';
import { countInWords, numberInWords } from '../../words';
import { EXIT, exitCodeOfSignal, Failure, misuse, stopRequested } from '../exit';
import { confirm, type YesOption } from '../input/confirmation';
import { CHUNK_LENGTH } from '../output/destination';
import { withProgress } from '../output/progress';
import { openSession } from '../session';
import { openLedger } from './ledger';
import { checkedLines, linesOf } from './records';

const TO_FINISH = 'Run the import again to finish it.';

export async function importPacks(
  ledger: string,
  path: string | undefined,
  options: YesOption,
  command: Command,
): Promise<void> {
  const input = await openInput(path ?? '-');
  const session = await openSession(command);
  const { operator, authorship } = session;
  const { packs, by } = await openLedger(ledger, session);
  const inUse = [...ledgersOf(session.limiters).keys()];
  if (by === undefined && inUse.length > 0)
    await confirm(`No limiter spends from "${ledger}", only from: ${inUse.join(', ')}.`, options);

  const { copy, total } = await checkedCopy(input, by ?? 'key');
  let signal: NodeJS.Signals | undefined;
  void stopRequested().then((received) => (signal = received));
  let sent = 0;

  async function* records(): AsyncGenerator<AccountRecord> {
    for await (const line of linesOf(copy.createReadStream({ start: 0 }))) {
      if (signal || line === '') return;
      sent++;
      yield JSON.parse(line);
    }
  }

  const status = (): string => `${numberInWords(sent)} of ${countInWords(total, 'account')}`;
  const counts = await withProgress(
    () => `Importing: ${status()}`,
    () => packs.import(records()),
  ).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
    throw new Failure(EXIT.redis, `${error.message.replace(/\.$/, '')}. ${TO_FINISH}`);
  });
  const change = { action: 'import' as const, ledger, ...counts };
  await operator.record(change, authorship);
  if (signal && sent < total)
    throw new Failure(exitCodeOfSignal(signal), `Stopped after ${status()}. ${TO_FINISH}`);
  const skipped =
    counts.skipped > 0 ? `, and skipped ${numberInWords(counts.skipped)} that it has already` : '';
  await session.show(change, () => [
    `Imported ${countInWords(counts.imported, 'account')} into ${ledger}${skipped}.`,
  ]);
}

async function openInput(path: string): Promise<AsyncIterable<Uint8Array>> {
  if (path === '-' && process.stdin.isTTY)
    throw misuse("After the ledger's name, give the file, or pipe it in.");
  if (path === '-') return process.stdin;
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw misuse(`Cannot read ${path} (${error.code}).`);
  });
  if ((await file.stat()).isDirectory()) throw misuse(`${path} is a folder. Give a file.`);
  return file.createReadStream();
}

/**
 * Checks all of the input before any is written. A pipe can be read only once, so the records wait in a temporary
 * file. That has no name, and is gone with the process.
 */
async function checkedCopy(
  input: AsyncIterable<Uint8Array>,
  by: string,
): Promise<{ copy: FileHandle; total: number }> {
  const path = join(tmpdir(), `headgate-${randomUUID()}`);
  const copy = await open(path, 'wx+', 0o600);
  await unlink(path);
  let total = 0;
  await withProgress(
    () => `Checked ${countInWords(total, 'account')} so far`,
    async () => {
      let text = '';
      for await (const line of checkedLines(input, by)) {
        total++;
        text += `${line}\n`;
        if (text.length < CHUNK_LENGTH) continue;
        await copy.appendFile(text);
        text = '';
      }
      await copy.appendFile(text);
    },
  );
  if (total === 0)
    throw misuse('The input has no records. An export that failed at its start leaves such a file.');
  return { copy, total };
}
