import { keepHeaders } from './response/saved-headers';
import { RequestScope } from './scope/request-scope';

/**
 * For an adapter to call when its framework is about to handle an error, wherever that was thrown. The request whose
 * `locals` are given counts as failed even if its headers are sent, and keeps its `RateLimit` fields if they are not.
 */
export function beforeErrorResponse(locals: object, error: unknown): void {
  const scope = RequestScope.on(locals);
  if (!scope) return;
  scope.threw(error);
  keepHeaders(scope.request);
}

/** The part of `beforeErrorResponse` for an error that may leave the request unharmed: it only keeps the fields. */
export function keepLimitHeaders(locals: object): void {
  const scope = RequestScope.on(locals);
  if (scope) keepHeaders(scope.request);
}
