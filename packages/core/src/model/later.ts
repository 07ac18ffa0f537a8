type Step = (value: never) => unknown;

/**
 * A value that is yet to come, for one consumer. Unlike with a promise, each `map` runs as soon as the value is
 * there, so passing it up through several backends costs no microtasks.
 */
export class Later<T extends object> implements PromiseLike<T> {
  value: T | undefined = undefined;
  /** When the value came, by `performance.now()`, if whoever gave it had read the clock anyway. */
  cameAt: number | undefined = undefined;
  /** The latest step that `map` was given, and all those before it as one. */
  private lastStep: Step | undefined = undefined;
  private earlierSteps: Step | undefined = undefined;
  private wake: (() => void) | undefined = undefined;

  resolve(given: T, cameAt?: number): void {
    const { earlierSteps, lastStep } = this;
    const stepped = earlierSteps ? earlierSteps(given as never) : given;
    this.value = (lastStep ? lastStep(stepped as never) : stepped) as T;
    this.cameAt = cameAt;
    this.wake?.();
  }

  /** It must be called before the value can have come, which is in the same synchronous stretch. */
  map<U extends object>(step: (value: T) => U): Later<U> {
    const { earlierSteps, lastStep } = this;
    this.earlierSteps = earlierSteps ? inTurn(earlierSteps, lastStep!) : lastStep;
    this.lastStep = step;
    return this as unknown as Later<U>;
  }

  /** Resolves once `value` is set. It has no result, because a promise would search that for a `then`. */
  arrival(): Promise<void> {
    return new Promise((resolve) => (this.value ? resolve() : (this.wake = resolve)));
  }

  /** The callback runs in the asynchronous context of the caller. */
  then<U = T>(callback?: ((value: T) => U | PromiseLike<U>) | null): Promise<U> {
    return this.arrival().then(() => (callback ? callback(this.value!) : (this.value as U)));
  }
}

function inTurn(first: Step, second: Step): Step {
  return (value) => second(first(value) as never);
}
