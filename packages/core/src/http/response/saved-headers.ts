import type { RuntimeRequest, RuntimeResponse } from '../runtime';
import { LIMIT_HEADERS, RETRY_AFTER, SHOULD_RETRY } from './headers';

/** Returns a function that puts these headers back as they are now, unless they have been sent by then. */
export function saveHeaders(res: RuntimeResponse, names: readonly string[]): () => void {
  const values = names.map((name) => res.getHeader(name));
  return () => {
    if (res.headersSent) return;
    values.forEach((value, i) =>
      value === undefined ? res.removeHeader(names[i]) : res.setHeader(names[i], value),
    );
  };
}

/** `saveHeaders` for the fields that describe limits. */
export function saveLimitHeaders(res: RuntimeResponse): () => void {
  return saveHeaders(res, LIMIT_HEADERS);
}

/** Puts our headers back if they are cleared between now and the start of the response. */
export function keepHeaders(request: RuntimeRequest): void {
  const res = request.response;
  if (res.headersSent) return;
  const saved = [...LIMIT_HEADERS, RETRY_AFTER, SHOULD_RETRY].map(
    (name) => [name, res.getHeader(name)] as const,
  );
  request.onResponseStart(() => {
    for (const [name, value] of saved) {
      if (value !== undefined && res.getHeader(name) === undefined) res.setHeader(name, value);
    }
  });
}
