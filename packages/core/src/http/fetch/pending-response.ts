import type { RuntimeResponse } from '../runtime';

const copiesOfFetched = new WeakSet<Response>();

/** Whether a response is the result of `fetch`, whose work stops when its body is cancelled. Only that has a URL. */
export function isFetched(response: Response): boolean {
  return response.url !== '' || copiesOfFetched.has(response);
}

/** The status and headers of a `Response` that is yet to be made. */
export class PendingResponse implements RuntimeResponse {
  statusCode = 200;
  readonly headersSent = false;
  private readonly headers = new Map<string, string>();

  getHeader(name: string): string | undefined {
    return this.headers.get(name);
  }

  setHeader(name: string, value: unknown): void {
    this.headers.set(name, String(value));
  }

  removeHeader(name: string): void {
    this.headers.delete(name);
  }

  end(): void {}

  /** Adds the headers that the app's response does not have. Gives that response, or a copy if it must not change. */
  addHeadersTo(response: Response): Response {
    const { status, statusText, headers } = response;
    const missing = [...this.headers].filter(([name]) => !headers.has(name));
    if (missing.length === 0 || (!mayBeConstant(response) && tryToSet(headers, missing))) return response;
    if (status < 200 || response.bodyUsed || response.body?.locked) return response;
    const copy = new Response(response.body, { status, statusText, headers: [...headers, ...missing] });
    if (isFetched(response)) copiesOfFetched.add(copy);
    return copy;
  }
}

/**
 * A response without content can be sent again and again, so it must not keep one client's headers for the next. To
 * touch the body costs time on some servers, which a response that names its type is spared.
 */
function mayBeConstant(response: Response): boolean {
  const { status, headers } = response;
  if (status === 204 || (status >= 300 && status < 400)) return true;
  return status >= 200 && !headers.has('content-type') && response.body === null;
}

/** False if the headers cannot change, like those of a fetched response. Only trying tells. */
function tryToSet(headers: Headers, entries: [string, string][]): boolean {
  try {
    for (const [name, value] of entries) headers.set(name, value);
    return true;
  } catch {
    return false;
  }
}
