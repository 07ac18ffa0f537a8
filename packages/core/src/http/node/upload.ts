import type { IncomingMessage } from 'node:http';
import type { Http2ServerRequest } from 'node:http2';

/** Whether the client has yet to send part of the request's body. */
export function isUploading(req: IncomingMessage): boolean {
  // On HTTP/2, `complete` stays false until the body has been read.
  if (req.httpVersionMajor === 2)
    return (req as unknown as Http2ServerRequest).stream.state.remoteClose === 0;
  const { headers } = req;
  return req.complete === false && ('transfer-encoding' in headers || Number(headers['content-length']) > 0);
}

/**
 * Calls `listener` if the app begins to read a body that has not all arrived. None of these listeners makes the stream
 * flow. A reader of `data` events, or a pipe, shows as `resume`; an iterator shows as a listener for `readable`.
 */
export function onBodyWait(req: IncomingMessage, listener: (received: Promise<unknown>) => void): void {
  if (!isUploading(req)) return;
  const onNewListener = (event: string | symbol): unknown => event === 'readable' && onRead();
  const onRead = (): void => {
    req.off('resume', onRead).off('newListener', onNewListener);
    if (isUploading(req)) listener(new Promise((resolve) => req.once('end', resolve)));
  };
  if (req.readableFlowing !== null) onRead();
  else req.on('resume', onRead).on('newListener', onNewListener);
}
