// Where a long result goes, chunk by chunk.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { EXIT, exitCodeOfSignal, Failure, misuse, stopRequested } from '../exit';
import { withProgress } from './progress';
import { ClosedPipe, write } from './terminal';

/** How many characters are gathered for one write. */
export const CHUNK_LENGTH = 65_536;

/** Writes to that file, or to standard output for `-`. Meanwhile it shows what `progress` gives. */
export function writeChunks(
  chunks: AsyncIterable<string>,
  output: string,
  progress: () => string,
): Promise<void> {
  const work = (): Promise<void> => (output === '-' ? toStandardOutput(chunks) : toFile(chunks, output));
  // On one screen, progress would overwrite the result.
  return output === '-' && process.stdout.isTTY ? work() : withProgress(progress, work);
}

async function toStandardOutput(chunks: AsyncIterable<string>): Promise<void> {
  try {
    for await (const chunk of chunks) await write(process.stdout, chunk);
  } catch (error) {
    // A script must not take half a result for a success.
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
