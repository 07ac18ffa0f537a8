import { type MemberName, type Method, originalOf } from './members';

type Links = { req?: unknown; res?: unknown; request?: { ctx?: unknown } } | null | undefined;

const handlers = new WeakMap<object, Map<MemberName, object>>();

/**
 * One object for each handler. It goes by controller and name, since another library's decorator between two of
 * ours hides that they share a method. An unbound call has only the method to go by.
 */
export function handlerOf(self: unknown, name: MemberName, method: Method): object {
  if (Object(self) !== self) return originalOf(method);
  let byName = handlers.get(self as object);
  if (!byName) handlers.set(self as object, (byName = new Map()));
  let handler = byName.get(name);
  if (!handler) byName.set(name, (handler = {}));
  return handler;
}

/** Whether these are the arguments with which Express calls a handler. */
export function isExpressCall([req, res]: unknown[]): boolean {
  return res !== undefined && (req as Links)?.res === res;
}

/** Whether these are the arguments with which Koa calls a handler. */
export function isKoaCall([ctx]: unknown[]): boolean {
  return ctx !== undefined && (ctx as Links)?.request?.ctx === ctx;
}

/** Whether Express or Koa made the call. The other's decorator must not take it for a helper's. */
export function isHandlerCall(args: unknown[]): boolean {
  // A Koa context has a `res` too, and a helper may be given both.
  return isKoaCall(args) || (isExpressCall(args) && (args[1] as Links)?.req === args[0]);
}
