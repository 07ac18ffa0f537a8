// All output goes through here, so that nothing that a client or a colleague typed can steer the terminal.
import type { Writable } from 'node:stream';
import { spellOut } from '@headgate/core/internal';
import { EXIT } from '../exit';

/** The reader has gone, as `head` does when it has enough. That ends the command without a word. */
export class ClosedPipe extends Error {
  constructor(readonly exitCode: number = EXIT.done) {
    super('The output was closed.');
  }
}

/** JSON on one line. It is ASCII, so it is safe to print, and comes whole through a pipe in any encoding. */
export function jsonLine(value: unknown): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

/** Resolves once the system has taken the text, so a slow reader slows the writer. */
export function write(stream: Writable, text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error) reject(error.code === 'EPIPE' ? new ClosedPipe() : error);
      else resolve();
    });
  });
}

/** Prints a result. */
export function print(lines: readonly string[]): Promise<void> {
  return write(process.stdout, lines.map((line) => `${spellOut(line)}\n`).join(''));
}

/** Prints a remark on standard error. No work is given up for want of a reader there. */
export function tell(line: string): Promise<void> {
  return write(process.stderr, `${spellOut(line)}\n`).catch(() => {});
}
