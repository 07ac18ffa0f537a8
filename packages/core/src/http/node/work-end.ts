import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { isEventStream, isSubscription } from '../event-stream';
import type { HandlerSigns, WorkOverListener } from '../runtime';
import { Connection } from './connection';
import type { ResponseHead } from './head';
import { isDisconnected } from './response-end';
import { callBefore } from './wrap';

/** Finds the end of the work behind a response that will never be complete. Node has no event for that. */
export class WorkEnd {
  /** Whether the handler has handed over all that it has to send. */
  private hasAnswered = false;
  private onAnswered: (() => void) | undefined;
  /** The stream that is piped into the response, or was when the connection was lost. */
  private bodySource: Readable | undefined;

  constructor(
    private readonly req: IncomingMessage,
    private readonly res: ServerResponse,
    private readonly head: ResponseHead,
  ) {
    // Middleware such as compression takes a call of `end`, and may never pass it on.
    callBefore(res, 'end', this.answered);
    res.on('pipe', (source) => {
      this.bodySource = source;
      this.onAnswered?.();
    });
    res.on('unpipe', () => {
      if (!isDisconnected(req, res)) this.bodySource = undefined;
    });
  }

  readonly answered = (): void => {
    this.hasAnswered = true;
    this.onAnswered?.();
  };

  /** Calls `listener` once, when the handler and whatever feeds the body have stopped. */
  onOver(handler: HandlerSigns, listener: WorkOverListener): void {
    const handlerOver = (): void => {
      this.onAnswered = undefined;
      this.onBodySourceClosed(listener);
    };
    const isDone = handler.isOver || this.hasAnswered || this.res.writableEnded || this.bodySource;
    if (isDone || this.isConnectionTheWork(handler)) return handlerOver();
    this.onAnswered = handlerOver;
  }

  /** The handler of a WebSocket, of a subscription or of an event stream with `signal` never ends its response. */
  private isConnectionTheWork({ hasSignal }: HandlerSigns): boolean {
    const { req, head } = this;
    if (Connection.of(req)?.isUpgraded) return true;
    if (head.status === undefined) return false;
    const type = head.header('content-type');
    return isSubscription(req.method, type) || (hasSignal && isEventStream(type));
  }

  /** Watches for the ways in which a handler is done with a response that has no connection any more. */
  responseLost(): void {
    const { req, res, answered } = this;
    // Middleware behind the limiter may have put an `end` of its own in front of the one that is watched.
    callBefore(res, 'end', answered);
    callBefore(res, 'destroy', answered);
    // `pipeline` feeds a generator in without a pipe. The only sign of its end is that it stops waiting for `drain`.
    res.on('removeListener', (event) => event === 'drain' && answered());
    // Express destroys the socket, closed or not, for an error that comes after the headers.
    if (Connection.of(req)) callBefore(req.socket, 'destroy', () => res.headersSent && answered());
  }

  /** Lets outer middleware finish first, then waits for a source that is still working, such as a generator. */
  private onBodySourceClosed(listener: WorkOverListener): void {
    setImmediate(() => {
      const source = this.bodySource;
      const stopped = (): void => listener(source !== undefined);
      if (source?.destroyed && source.closed === false) source.once('close', stopped);
      else stopped();
    });
  }
}
