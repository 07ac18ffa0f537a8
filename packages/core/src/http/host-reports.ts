// What an adapter reports when its framework shows something outside the call of a gate.
import { isSubscription } from './event-stream';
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

/**
 * For an adapter to call with work that writes the response's body after the handler has returned. Its failure is the
 * request's. After a hang-up it keeps the permits until it is over, unless it only feeds a subscription.
 */
export function followBodyWork(locals: object, work: Promise<unknown>, contentType?: string): void {
  const scope = RequestScope.on(locals);
  // The response has its status already, so any that the error claims is beside the point.
  const failed = work.catch((cause) => Promise.reject(new Error('The body failed', { cause })));
  const isAwaited = scope && !isSubscription(scope.request.method, contentType);
  (isAwaited ? scope.awaitBodyWork(failed) : failed).catch((error) => scope?.threw(error));
}

/** For an adapter to call when a handler has returned an answer that the framework may drop if the client has left. */
export function handlerHasAnswered(locals: object): void {
  RequestScope.on(locals)?.answered();
}
