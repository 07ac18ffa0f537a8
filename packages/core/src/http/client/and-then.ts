import { isPromise, type MaybePromise } from '../../values/maybe-promise';

/**
 * Applies `next` to what a callback gave: at once if that is no promise. A rule's function cannot await, and so can
 * read an attribute on demand only because its reader stays synchronous.
 */
export function andThen<T, U>(
  value: T | PromiseLike<T>,
  next: (value: T) => MaybePromise<U>,
): MaybePromise<U> {
  return isPromise(value) ? Promise.resolve(value).then(next) : next(value);
}
