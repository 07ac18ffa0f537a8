import type { IncomingMessage } from 'node:http';
import { HttpError } from './http-error';

const MAX_BYTES = 32 * 1024;

/** The request's JSON: from its stream, or from `req.body` if a body parser has read that already. */
export async function readJson(req: IncomingMessage & { body?: unknown }): Promise<unknown> {
  const text = req.readableEnded ? textOfParsed(req.body) : await readText(req);
  checkSize(Buffer.byteLength(text));
  try {
    return JSON.parse(text);
  } catch {
    throw new HttpError(400, 'The request is not JSON.');
  }
}

function textOfParsed(body: unknown): string {
  if (body === undefined) {
    throw new HttpError(
      500,
      "A body parser has read the console's request. Mount the console before it, or put its result in req.body.",
    );
  }
  return typeof body === 'string' || Buffer.isBuffer(body) ? body.toString() : JSON.stringify(body);
}

async function readText(req: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Destroying the request would also end the connection that the refusal is to go out on.
  for await (const chunk of req.iterator({ destroyOnReturn: false })) {
    chunks.push(Buffer.from(chunk));
    checkSize((bytes += chunk.length));
  }
  return Buffer.concat(chunks).toString();
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new HttpError(413, `The request is larger than ${MAX_BYTES / 1024} KiB.`);
}
