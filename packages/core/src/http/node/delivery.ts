// A platform may freeze the process as soon as it has a whole response. These keep the response from it a little
// longer, below the level that an app sees: to the app the response has ended, and the network is slow.
import type { ServerResponse } from 'node:http';
import type { Http2ServerResponse } from 'node:http2';
import type { Writable } from 'node:stream';
import type { ResponseHead } from './head';
import { callBefore, wrap } from './wrap';

/** Called once, when the app has given its whole response. That is delivered when the result has settled. */
type Prepare = () => Promise<unknown> | undefined;

const FINAL_EVENTS: unknown[] = ['finish', 'close', 'error'];

/** For a host that imitates a socket, and takes the response when that emits `finish`. */
export function holdFinish(res: ServerResponse, prepare: Prepare): void {
  const held: (() => unknown)[] = [];
  const unwrap = wrap(res, 'emit', (emit, [event]) => {
    if (held.length === 0 ? event !== 'finish' : !FINAL_EVENTS.includes(event)) return emit();
    if (held.push(emit) > 1) return true;
    const { statusCode } = res;
    const release = (): void => {
      unwrap();
      // Such a host reads the status last. It must not get that of a second answer, which was never sent.
      res.statusCode = statusCode;
      for (const each of held) each();
    };
    // Outside the promise, what a listener throws is as uncaught as it would have been.
    afterSettling(prepare(), () => process.nextTick(release));
    return true;
  });
}

/** For a real connection, where the response is whole with `end`, or with the last byte of a declared length. */
export function holdLastBytes(
  res: ServerResponse | Http2ServerResponse,
  head: ResponseHead,
  prepare: Prepare,
): void {
  let bytesWritten = 0;
  let isWhole = false;

  function sendLast(send: () => unknown): unknown {
    const transport = 'stream' in res ? res.stream : res.socket;
    if (isWhole || !transport) return send();
    const release = cork(transport);
    let prepared: ReturnType<Prepare>;
    try {
      // An HTTP/2 stream with nothing left to write would end although it is corked.
      if ('stream' in res && res.headersSent && transport.writable) transport.write('');
      const result = send();
      isWhole = true;
      prepared = prepare();
      return result;
    } finally {
      afterSettling(prepared, release);
    }
  }

  wrap(res, 'end', sendLast);
  wrap(res, 'write', (write, [chunk, encoding]) => {
    if (typeof chunk === 'string' || ArrayBuffer.isView(chunk))
      bytesWritten += Buffer.byteLength(chunk as string, encoding as BufferEncoding);
    return bytesWritten >= Number(head.header('content-length')) ? sendLast(write) : write();
  });
}

/** Keeps what is written in the stream's own buffer, until the returned function is called. */
function cork(transport: Writable): () => void {
  transport.cork();
  // Node's `end` would undo every `cork`.
  const allowUncork = wrap(transport, 'uncork', () => {});
  // Express destroys the socket if a handler throws after it has answered. That answer would have left by then.
  const unwatch = callBefore(transport, 'destroy', release);
  let isReleased = false;

  function release(): void {
    if (isReleased) return;
    isReleased = true;
    allowUncork();
    unwatch();
    for (let corks = transport.writableCorked; corks > 0; corks--) transport.uncork();
  }
  return release;
}

function afterSettling(promise: Promise<unknown> | undefined, then: () => void): void {
  Promise.resolve(promise).then(then, then);
}
