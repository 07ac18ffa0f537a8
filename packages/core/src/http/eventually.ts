/** A value, or the promise of one. Plain values are never awaited, which keeps requests cheap. */
export type Eventually<T> = T | PromiseLike<T>;

export function isPending<T>(value: Eventually<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === 'function';
}

/** Applies `next` to the value: at once if it is plain, else when it arrives. */
export function andThen<T, U>(value: Eventually<T>, next: (value: T) => Eventually<U>): Eventually<U> {
  return isPending(value) ? Promise.resolve(value).then(next) : next(value);
}
