import type { ServerResponse } from 'node:http';
import { wrap } from './wrap';

/**
 * The status and headers with which a response begins. Node has no event for that moment. And afterwards `statusCode`
 * can still be changed, while `getHeader` may miss what was passed to `writeHead`.
 */
export class ResponseHead {
  /** Unset until the head is written. */
  status: number | undefined;
  /** Called just before the head is written. */
  readonly onStart: (() => void)[] = [];
  private passedHeaders: unknown;

  constructor(private readonly res: ServerResponse) {
    if (res.headersSent) this.status = res.statusCode;
    wrap(res, 'writeHead', (writeHead, args) => {
      for (const listener of this.onStart) listener();
      const result = writeHead();
      this.status ??= res.statusCode;
      this.passedHeaders = args.at(-1);
      return result;
    });
  }

  /** Reads a header by its name in lower case. */
  header(name: string): unknown {
    return this.res.getHeader(name) ?? findHeader(this.passedHeaders, name);
  }
}

/** `writeHead` takes an object, a list of pairs, or one list of names and values. */
function findHeader(headers: unknown, name: string): unknown {
  const list: unknown[] = Array.isArray(headers) ? headers.flat() : Object.entries(Object(headers)).flat();
  const index = list.findIndex((item, at) => at % 2 === 0 && String(item).toLowerCase() === name);
  return index < 0 ? undefined : list[index + 1];
}
