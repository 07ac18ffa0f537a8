import type { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { LIMIT_HEADERS } from '../response/headers';
import { wrap } from './wrap';

const IS_AFFECTED = parseInt(process.versions.node) < 22;
const OWN_HEADERS = LIMIT_HEADERS.map((name) => name.toLowerCase());

/**
 * Once any header is set, `writeHead` in Node 20 keeps only the last of a name that its list repeats. A proxy that
 * passes on `rawHeaders` would lose cookies because of the limiter's headers. Call this before those are set.
 */
export function keepRepeatedHeaders(req: IncomingMessage, res: ServerResponse): void {
  // Hosts that imitate a socket set headers of their own, or treat the list in their own way.
  if (!IS_AFFECTED || !(req.socket instanceof Socket) || res.getHeaderNames().length > 0) return;
  wrap(res, 'writeHead', (writeHead, args) => {
    const list = args.at(-1);
    const isList = Array.isArray(list) && list.length % 2 === 0;
    if (isList && res.getHeaderNames().every((name) => OWN_HEADERS.includes(name)))
      args[args.length - 1] = joinRepeats(list);
    return writeHead();
  });
}

/** Gives a list of names and values in which a repeated name stands once, with all its values. */
function joinRepeats(list: unknown[]): unknown[] {
  const headers = new Map<string, [name: unknown, value: unknown]>();
  for (let at = 0; at < list.length; at += 2) {
    const key = String(list[at]).toLowerCase();
    const earlier = headers.get(key);
    headers.set(key, earlier ? [earlier[0], [earlier[1], list[at + 1]].flat()] : [list[at], list[at + 1]]);
  }
  return [...headers.values()].flat();
}
