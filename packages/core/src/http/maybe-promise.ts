/** A value, or the promise of one. Plain values are never awaited, which keeps requests cheap. */
export type MaybePromise<T> = T | PromiseLike<T>;

/** A function of the request, such as `(req, res)` in Express or `(ctx)` in Koa. It may be async. */
export type Callback<Args extends unknown[], Result> = (...args: Args) => MaybePromise<Result>;

export function isPromise<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === 'function';
}

/** Applies `next` to the value: at once if it is plain, else when it arrives. */
export function andThen<T, U>(value: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return isPromise(value) ? Promise.resolve(value).then(next) : next(value);
}
