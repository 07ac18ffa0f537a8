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
