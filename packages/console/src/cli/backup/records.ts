import { constants } from 'node:buffer';
import type { AccountRecord } from '@headgate/core';
import { checkAccountRecord } from '@headgate/core/internal';
import { misuse } from '../exit';

/** The lines of UTF-8 text. Only a line feed ends one, since JSON may hold other separators as they are. */
export async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw misuse('The input is not UTF-8 text. Unpack it if it is compressed, or save it as UTF-8.');
    }
  };
  let rest = '';
  for await (const chunk of bytes) {
    const lines = decode(chunk).split('\n');
    // No export has a longer line, since each was one string.
    if (rest.length + lines[0].length > constants.MAX_STRING_LENGTH)
      throw misuse('A line is longer than 512 MB. Give one record on each line.');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest + decode();
}

/** The records of an export, each as its line. It throws at the first that a ledger by `by` would not take. */
export async function* checkedLines(bytes: AsyncIterable<Uint8Array>, by: string): AsyncGenerator<string> {
  let number = 0;
  for await (const untrimmed of linesOf(bytes)) {
    number++;
    // This also drops the byte order mark of a file that was joined to another.
    const line = untrimmed.trim();
    if (line === '') continue;
    try {
      checkAccountRecord(recordIn(line), by);
    } catch (error) {
      throw misuse(`Nothing was imported. Line ${number}: ${(error as Error).message}`);
    }
    yield line;
  }
}

function recordIn(line: string): AccountRecord {
  const fix = 'Give one record on each line, as this writes them:';
  if (line.startsWith('[')) throw new Error(`It starts a JSON array. ${fix} jq -c '.[]'`);
  if (line === '{') throw new Error(`It starts a record that spans lines. ${fix} jq -c .`);
  try {
    return JSON.parse(line);
  } catch {
    // The parser's message would quote the line, which may hold a key.
    throw new Error(faultIn(line));
  }
}

function faultIn(line: string): string {
  if (!line.startsWith('{')) return 'It is not a record in JSON, which starts with {.';
  if (line.includes('\r'))
    return 'Its records are parted by carriage returns. Save the file with line feeds.';
  if (line.endsWith('},')) return 'It ends with a comma. Records have none between them.';
  return line.endsWith('}') ? 'It is not valid JSON.' : 'It ends inside a record, so the export was cut off.';
}
