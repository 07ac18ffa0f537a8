import { type MemberName, type Method, originalOf } from './members';

/** The members by which the frameworks' requests, responses and contexts are told apart. */
type Links =
  | { req?: unknown; res?: unknown; raw?: unknown; newResponse?: unknown; request?: { ctx?: unknown } }
  | null
  | undefined;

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

/** Whether a framework made the call. Another framework's decorator must not take it for a helper's. */
export function isHandlerCall(args: unknown[]): boolean {
  const [first, second] = args as Links[];
  // A Koa context has a `res` too, and a helper may be given both.
  const isExpress = isExpressCall(args) && second?.req === first;
  const isFastify = first?.raw !== undefined && second?.request === first;
  const isHono = (first?.req as Links)?.raw !== undefined && typeof first?.newResponse === 'function';
  return isKoaCall(args) || isExpress || isFastify || isHono;
}
