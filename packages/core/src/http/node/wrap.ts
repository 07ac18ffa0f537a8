// The only code that replaces a method of a request or response. It does so on one object, never on a prototype, and only
// where the host has no event or hook that would do. Rate rules alone need just the last of these, until a handler
// reads `signal` or Koa reports an error.
// - `res.writeHead` shows when the response begins, for which Node has no event.
// - `res.end`, `res.destroy` and the framework's `send` show that the handler is done with a lost response, which emits
//   nothing more. Fastify's `send` also shows what a handler threw, since no hook can be added to a running app.
// - `socket.destroy` shows that an Express handler threw after its headers, which no earlier middleware is told.
// - `socket.write` shows an upgrade, since WebSocket libraries answer past the response.
// - `res.write`, `res.emit` and the socket's `uncork` keep the last bytes back on a serverless platform, until the calls
//   have ended. No host can delay delivery alone.
// - `res.writeHead` keeps the repeats of a header such as Set-Cookie, which Node 20 drops once the limiter has set one.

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
