import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import type { HandlerSigns } from '../runtime';
import { callBefore } from './wrap';
import { Connection } from './connection';

/** The media types of responses that may go on for as long as the client stays. */
const ENDLESS_TYPES = /^content-type: *(text\/event-stream|multipart\/x-mixed-replace)/im;

/** Finds the end of the work behind a response that will never be complete. Node has no event for that. */
export class WorkEnd {
  private closeListenersBefore: unknown[] | undefined;
  private listensForClose = false;
  /** The stream that was being piped into the response when the connection was lost. */
  private bodySource: Readable | undefined;

  constructor(
    private readonly req: IncomingMessage,
    private readonly res: ServerResponse,
  ) {}

  /** Listeners that are added from now on are taken to be the handler's. */
  handlerStarts(): void {
    this.closeListenersBefore = this.closeListeners();
  }

  /** Takes note of what is gone once the other listeners have heard that the response is over. */
  responseLost(): void {
    const before = this.closeListenersBefore;
    this.listensForClose = !!before && this.closeListeners().some((listener) => !before.includes(listener));
    this.res.once('unpipe', (source) => (this.bodySource = source));
  }

  /** Calls `listener` once, when the handler and whatever feeds the body have stopped. */
  onOver(handler: HandlerSigns, listener: () => void): void {
    const { res } = this;
    if (handler.isOver || this.isConnectionTheWork(handler)) return this.onBodySourceClosed(listener);
    let ended = false;
    this.onResponseGivenUp(() => {
      if (ended) return;
      ended = true;
      const { statusCode } = res;
      this.onBodySourceClosed(() => {
        // A pipe that the hang-up broke makes the handler throw. The 500 that follows is not the server's fault.
        res.statusCode = statusCode;
        listener();
      });
    });
  }

  /**
   * True for a WebSocket, and for an event stream whose handler is told when the client leaves. Such a handler just
   * stops, and never ends its response. One that is not told works on, as does a `pipeline`, which waits for `drain`.
   */
  private isConnectionTheWork({ hasSignal }: HandlerSigns): boolean {
    const res: ServerResponse & { _header?: string | null } = this.res;
    if (Connection.of(this.req)?.isUpgraded) return true;
    if (!(hasSignal || this.listensForClose) || !res.headersSent || res.listenerCount('drain') > 0)
      return false;
    // `getHeader` may miss what was passed to `writeHead`. On HTTP/1, `_header` is the text that was sent.
    return ENDLESS_TYPES.test(res._header || `content-type: ${res.getHeader('content-type')}`);
  }

  /**
   * Calls `listener`, perhaps more than once, when a handler is done with the response.
   * That emits no `finish`, and a pipe into it stops, or never flows if it starts now.
   */
  private onResponseGivenUp(listener: () => void): void {
    const { req, res } = this;
    if (res.writableEnded) return listener();
    callBefore(res, 'end', listener);
    callBefore(res, 'destroy', listener);
    res.once('pipe', listener).once('unpipe', listener);
    // `pipeline` feeds a generator in without a pipe. The only sign of its end is that it stops waiting for `drain`.
    res.on('removeListener', (event) => event === 'drain' && listener());
    // Express destroys the socket, closed or not, for an error that comes after the headers.
    if (Connection.of(req)) callBefore(req.socket, 'destroy', () => res.headersSent && listener());
  }

  /** Lets outer middleware finish first, then waits for a source that is still working, such as a generator. */
  private onBodySourceClosed(listener: () => void): void {
    setImmediate(() => {
      const source = this.bodySource;
      if (source?.destroyed && source.closed === false) source.once('close', listener);
      else listener();
    });
  }

  private closeListeners(): unknown[] {
    const { req, res } = this;
    const onSocket = Connection.of(req) ? req.socket.listeners('close') : [];
    return onSocket.concat(req.listeners('close'), req.listeners('aborted'), res.listeners('close'));
  }
}
