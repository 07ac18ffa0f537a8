// A web stream shows its state only to its reader. Node's helpers see it from outside, though their types omit that.
import { isReadable, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

/** Whether the stream has neither closed nor failed. */
export function isOpen(stream: ReadableStream): boolean {
  return isReadable(stream as unknown as Readable) === true;
}

/** Resolves when the stream closes or fails. It reads nothing. */
export function whenOver(stream: ReadableStream): Promise<unknown> {
  return finished(stream as unknown as Readable).catch(() => {});
}
