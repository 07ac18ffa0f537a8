// When and how a response is over, on each kind of host that gives an app Node's request and response.
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Http2ServerRequest } from 'node:http2';
import type { Socket } from 'node:net';
import { isOnFreezingPlatform } from '../freezing';
import type { ResponseEnd } from '../runtime';
import { Connection } from './connection';
import { holdFinish, holdLastBytes } from './delivery';
import type { ResponseHead } from './head';
import { callBefore } from './wrap';

type Listener = (end: ResponseEnd) => Promise<unknown> | undefined;

const STREAM_CHECK_MS = 100;

/** Whether the connection was lost before the whole response was sent. */
export function hasHungUp(req: IncomingMessage, res: ServerResponse): boolean {
  return isDisconnected(req, res) && !isComplete(res);
}

/** Calls `listener` once, when the response is over, or now if that is past. */
export function onResponseOver(
  req: IncomingMessage,
  res: ServerResponse,
  head: ResponseHead,
  listener: Listener,
): void {
  const connection = Connection.of(req);
  const isHttp2 = req.httpVersionMajor === 2;
  const isImitated = !connection && !isHttp2;
  let isOver = false;
  let streamCheck: NodeJS.Timeout | undefined;

  const report: Listener = (end) => {
    if (isOver) return undefined;
    isOver = true;
    connection?.onClose.delete(closed);
    clearInterval(streamCheck);
    return listener(end);
  };
  const closed = (): void => void report(endOfClosed(req, res, connection));

  if (isComplete(res) || (isImitated && res.writableEnded)) return void report('sent');
  if (isDisconnected(req, res)) return closed();
  res.on('close', closed);
  connection?.onClose.add(closed);
  callBefore(res, 'destroy', () => {
    if (!isDisconnected(req, res) && !res.writableEnded) void report('broken');
  });
  // On HTTP/2 `finish` comes for a cancelled stream too. And if the session drops while the body is on its way,
  // Node may close the stream without any event.
  if (isHttp2) streamCheck = setInterval(() => isDisconnected(req, res) && closed(), STREAM_CHECK_MS).unref();
  else res.on('finish', () => hasHungUp(req, res) || report('sent'));
  const prepare = (): ReturnType<Listener> => (hasHungUp(req, res) ? undefined : report('sent'));
  if (isImitated) holdFinish(res, prepare);
  else if (isOnFreezingPlatform) holdLastBytes(res, head, prepare);
}

/** Says why a response closed. Whatever a client can bring about counts as its leaving, so that it gains nothing. */
function endOfClosed(
  req: IncomingMessage,
  res: ServerResponse,
  connection: Connection | undefined,
): ResponseEnd {
  if (isComplete(res)) return 'sent';
  if (connection?.isUpgraded) return res.writableEnded ? 'sent' : 'left';
  const left = req.complete || res.headersSent ? 'left' : 'left-early';
  if (!connection || connection.wasClosedByClient || connection.stalled === 'reading') return left;
  if (connection.stalled) return req.complete ? 'cut' : left;
  if (res.writableEnded) return 'sent';
  // To destroy the socket is all that Express can do about an error that comes after the headers.
  return res.headersSent && !connection.isServerClosing ? 'broken' : 'cut';
}

export function isDisconnected(req: IncomingMessage, res: ServerResponse): boolean {
  if (req.httpVersionMajor === 2) {
    const { stream } = req as unknown as Http2ServerRequest;
    return stream.closed || stream.destroyed;
  }
  // Node takes the socket off a response that is sent, and off a request whose body was given up on.
  const socket: Socket | null = res.socket ?? req.socket;
  return socket === null || socket.destroyed || socket.writableEnded;
}

function isComplete(res: ServerResponse): boolean {
  // Unlike `writableEnded`, `finished` stays false when an HTTP/2 stream is cancelled.
  return res.finished && res.writableFinished;
}
