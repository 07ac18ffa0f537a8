type Step = (value: never) => unknown;

/**
 * A value that is yet to come, for one consumer. Unlike with a promise, each `map` runs as soon as the value is
 * there, so passing it up through several backends costs no microtasks.
 */
export class Later<T extends object> implements PromiseLike<T> {
  private value: T | undefined = undefined;
  /** All the steps that `map` was given, as one. */
  private step: Step | undefined = undefined;
  private consumer: ((value: T) => void) | undefined = undefined;

  resolve(given: T): void {
    const value = this.step ? (this.step(given as never) as T) : given;
    if (this.consumer) this.consumer(value);
    else this.value = value;
  }

  /** It must be called before the value can have come, which is in the same synchronous stretch. */
  map<U extends object>(step: (value: T) => U): Later<U> {
    const earlier = this.step;
    this.step = earlier ? (value): U => step(earlier(value) as T) : step;
    return this as unknown as Later<U>;
  }

  /** The callback runs in the asynchronous context of the caller. */
  then<U = T>(callback?: ((value: T) => U | PromiseLike<U>) | null): Promise<U> {
    const value = new Promise<T>((resolve) => (this.value ? resolve(this.value) : (this.consumer = resolve)));
    return value.then(callback);
  }
}
