/** Next.js throws errors with a digest such as `NEXT_REDIRECT;replace;/login;307;` or `NEXT_HTTP_ERROR_FALLBACK;404`. */
const NEXT_DIGEST = /^NEXT_(?:REDIRECT;.*|HTTP_ERROR_FALLBACK);(\d{3});?$/s;

/** Carries what a handler threw through the gate, which reads only the status. */
export class Thrown {
  readonly status: number;

  constructor(readonly value: unknown) {
    this.status = statusOfThrown(value);
  }
}

/** The status with which a framework answers what was thrown: a `Response`, its own redirect or an error. */
export function statusOfThrown(thrown: unknown): number {
  const { digest, status, statusCode, stack } = Object(thrown) as Record<string, unknown>;
  const fromNext = typeof digest === 'string' && NEXT_DIGEST.exec(digest);
  if (fromNext) return Number(fromNext[1]);
  const claimed = status ?? statusCode;
  // The error of an HTTP client may hold the 200 or 302 that another server sent.
  return typeof claimed === 'number' && (claimed >= 400 || stack === undefined) ? claimed : 500;
}
