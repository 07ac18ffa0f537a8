import { Writable } from 'node:stream';

/** Lets a test write to a fetch response as to Node's: what is written becomes the body of a `Response`. */
export class ResponseWriter extends Writable {
  readonly made: Promise<Response>;
  answer!: (response: Response) => void;
  isStreaming = false;
  private body: ReadableStreamDefaultController | undefined;

  constructor() {
    super();
    this.made = new Promise((resolve) => (this.answer = resolve));
    this.on('error', () => {});
  }

  /**
   * Gives a handler's response. It is over when it returns, unless it has begun to stream. An error after that breaks the
   * stream. `otherwise` gives the result of one that returns before it has answered.
   */
  run(handle: () => unknown, otherwise: () => unknown) {
    const handled = (async () => handle())();
    handled.catch((error) => this.isStreaming && this.destroy(error));
    const streamed = this.made.then((response) =>
      this.isStreaming ? response : handled.then(() => response),
    );
    return Promise.race([streamed, handled.then(otherwise)]);
  }

  writeHead(status: number, headers = {}) {
    if (this.isStreaming) return this;
    this.isStreaming = true;
    const start = (body: ReadableStreamDefaultController) => void (this.body = body);
    const cancel = () => void this.destroy();
    this.answer(new Response(new ReadableStream({ start, cancel }), { status, headers }));
    return this;
  }

  override _write(chunk: Buffer, _: unknown, written: () => void) {
    this.writeHead(200).body!.enqueue(chunk);
    setTimeout(written, 5);
  }

  override _final(closed: () => void) {
    this.writeHead(200).body!.close();
    this.body = undefined;
    closed();
  }

  override _destroy(error: Error | null, destroyed: (error: Error | null) => void) {
    this.writeHead(200).body?.error(error ?? new Error('Destroyed'));
    destroyed(error);
  }
}
