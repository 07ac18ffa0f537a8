import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ResponseEnd } from '../runtime';

/** How often to look for an end that the server does not report. */
const CHECK_MS = 5000;

/** The request to which a body belongs. */
export interface BodyOwner {
  hasHungUp(): boolean;
  /** May be called more than once. The body's end is held back until the result has resolved. */
  responseOver(end: ResponseEnd): Promise<unknown> | undefined;
}

/** Whether the second of two reads finds the end within this turn, which shows that the body was complete. */
function endsAtOnce(reads: Promise<{ done: boolean }>[]): Promise<boolean> {
  const isWhole = Promise.all(reads).then(
    ([, { done }]) => done,
    () => false,
  );
  return Promise.race([isWhole, nextTurn(false)]);
}

/** Whether a response's body is complete. This reads a copy, so that the response itself can still be sent. */
export async function hasWholeBody(response: Response): Promise<boolean> {
  const reader = response.clone().body!.getReader();
  const isWhole = await endsAtOnce([reader.read(), reader.read()]);
  reader.cancel().catch(() => {});
  return isWhole;
}

/** Passes a response's body on, and tells its owner how that ends. */
export class FollowedBody {
  private readonly reader: ReadableStreamDefaultReader<Uint8Array>;
  private check: NodeJS.Timeout | undefined;
  private stopped: Promise<unknown> | undefined;

  constructor(
    source: ReadableStream<Uint8Array>,
    private readonly owner: BodyOwner,
  ) {
    this.reader = source.getReader();
    this.reader.closed.catch(() => this.end(owner.hasHungUp() ? 'left' : 'broken'));
  }

  /**
   * Gives the response to send in place of the source's. That does not say whether its body is complete or still
   * being made, so this reads ahead. One that is complete is over at once, even if nobody goes on to read it.
   */
  async open(init: ResponseInit & { headers: Headers }): Promise<Response> {
    const ahead = [this.reader.read(), this.reader.read()];
    if (await endsAtOnce(ahead)) {
      await this.end('sent');
      return new Response((await ahead[0]).value as Uint8Array<ArrayBuffer> | undefined, init);
    }

    let bytesLeft = Number(init.headers.get('content-length') ?? Infinity);
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      const { done, value } = await (ahead.shift() ?? this.reader.read());
      // The last byte of a declared length completes the response for the client.
      if (done || (bytesLeft -= value.length) === 0) await this.end('sent');
      if (done) controller.close();
      else controller.enqueue(value);
    };
    const cancel = (reason: unknown): void => {
      void this.stop(reason);
      void this.end('left');
    };
    const stream = new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
    this.check = setInterval(() => {
      if (this.owner.hasHungUp()) void this.end('left');
      // Nobody reads it, as when outer middleware has put another response in its place.
      else if (!stream.locked) void this.end('sent');
    }, CHECK_MS).unref();
    return new Response(stream, init);
  }

  /** Cancels the source. Resolves once that has stopped, which a generator does only at its next `yield`. */
  stop(reason?: unknown): Promise<unknown> {
    clearInterval(this.check);
    return (this.stopped ??= this.reader.cancel(reason).catch(() => {}));
  }

  private end(end: ResponseEnd): Promise<unknown> | undefined {
    clearInterval(this.check);
    return this.owner.responseOver(end);
  }
}
