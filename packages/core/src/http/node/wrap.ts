// The only code that replaces a method of the host's. It does so on one object, never on a prototype.

type WithMethod<Name extends string> = Record<Name, (...args: never[]) => unknown>;

/**
 * Sends each call of a method through `around`, whose `call` runs the method with the caller's `this` and `args`.
 * The object gains no enumerable key. Returns a function that undoes this, and leaves later wrappers in place.
 */
export function wrap<Name extends string>(
  target: WithMethod<Name>,
  name: Name,
  around: (call: () => unknown, args: unknown[]) => unknown,
): () => void {
  const original = target[name];
  let isUndone = false;
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    const call = (): unknown => Reflect.apply(original, this, args);
    return isUndone ? call() : around(call, args);
  }
  Object.defineProperty(target, name, { value: wrapper, writable: true, configurable: true });
  return () => {
    isUndone = true;
    if (target[name] === wrapper) target[name] = original;
  };
}

/** Tells `listener` the arguments of each call of a method, which then runs, returns and throws as it would have. */
export function callBefore<Name extends string>(
  target: WithMethod<Name>,
  name: Name,
  listener: (...args: unknown[]) => void,
): () => void {
  return wrap(target, name, (call, args) => {
    listener(...args);
    return call();
  });
}
