import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** A request and its response. */
interface Pair {
  readonly req: IncomingMessage;
  readonly res: ServerResponse;
}

/** Per connection, what to call for the pipelined responses that still wait their turn on it. */
const queuedListeners = new WeakMap<Socket, Set<() => void>>();

/** Whether the connection is gone without the whole response having been sent. */
export function hasHungUp(pair: Pair): boolean {
  return isDisconnected(pair) && !isComplete(pair.res);
}

/** Calls `listener` once, when the response is complete or the client has hung up, even if that is past. */
export function onClose(pair: Pair, listener: (hungUp: boolean) => void): void {
  const { req, res } = pair;
  if (isComplete(res) || isDisconnected(pair)) {
    listener(!isComplete(res));
    return;
  }
  // A response queued behind another has no socket yet, and hears nothing when the connection closes.
  const queued = res.socket ? undefined : listenersOf(req.socket);
  const close = (): void => {
    queued?.delete(close);
    res.off('close', close);
    listener(!isComplete(res));
  };
  queued?.add(close);
  res.on('close', close);
}

/** Calls `listener` just before the headers are written, or now if they have been. */
export function onResponseStart(res: ServerResponse, listener: () => void): void {
  if (res.headersSent) listener();
  else before(res, 'writeHead', listener);
}

/**
 * Calls `listener`, perhaps more than once, when a handler is done with a response whose client has left.
 * Such a response emits no `finish`, and a pipe into it stops, or never flows if it starts now.
 */
export function onLateEnd(res: ServerResponse, listener: () => void): void {
  if (res.writableEnded) {
    listener();
    return;
  }
  before(res, 'end', listener);
  before(res, 'destroy', listener);
  res.once('pipe', listener).once('unpipe', listener);
  // `pipeline` feeds a generator in without a pipe. That it no longer waits for `drain` is the one sign of its end.
  res.on('removeListener', (event) => event === 'drain' && listener());
}

function before(res: ServerResponse, method: 'writeHead' | 'end' | 'destroy', listener: () => void): void {
  const original = res[method];
  res[method] = (...args: unknown[]): ServerResponse => {
    listener();
    return Reflect.apply(original, res, args);
  };
}

function isDisconnected({ req, res }: Pair): boolean {
  // Node takes the socket off a response that is sent, and off a request whose body was given up on.
  const socket: Socket | null = res.socket ?? req.socket;
  return socket === null || socket.destroyed || socket.writableEnded;
}

function isComplete(res: ServerResponse): boolean {
  // Unlike `writableEnded`, `finished` stays false when an HTTP/2 stream is cancelled.
  return res.finished && res.writableFinished;
}

function listenersOf(socket: Socket): Set<() => void> {
  const known = queuedListeners.get(socket);
  if (known) return known;
  const listeners = new Set<() => void>();
  queuedListeners.set(socket, listeners);
  socket.once('close', () => listeners.forEach((listener) => listener()));
  return listeners;
}
