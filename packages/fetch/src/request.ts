import type { Decision } from '@headgate/core';
import { FetchRequest, PendingResponse } from '@headgate/core/http';
import { statusOfThrown } from './thrown';

export type Args = [request: Request, ...rest: unknown[]];

/** What tells the connection's address in a handler's second argument: Bun's server, or Deno's `info`. */
interface Connection {
  requestIP?(request: Request): { address: string } | null;
  remoteAddr?: { hostname?: string };
}

/** A framework may hand out a proxy of its `Request`, so nothing is stored on that. */
const requests = new WeakMap<Request, HandlerRequest>();

/** One call of a wrapped handler, which all the wrappers inside the outermost share. */
export class HandlerRequest extends FetchRequest<Args> {
  readonly response = new PendingResponse();
  /** The decision of all its limiters. */
  decision: Decision | undefined;
  private answer: Response | undefined;

  /** `outermost` is the wrapped handler that the server called. */
  constructor(
    private readonly outermost: object,
    private readonly serverArgs: Args,
  ) {
    super(serverArgs[0], ...serverArgs);
    // A server may make the signal when it is first read, and would then miss an earlier hang-up.
    void serverArgs[0].signal;
    this.makeCurrent();
  }

  /** The latest call with this `Request`. */
  static of(request: Request): HandlerRequest | undefined {
    return requests.get(request);
  }

  /** A test may send one `Request` several times, even at once. */
  makeCurrent(): void {
    requests.set(this.args[0], this);
  }

  /** Whether a call of `handler` is part of this one, rather than a new one with the same `Request`. */
  encloses(handler: object): boolean {
    return !this.hasResponded && handler !== this.outermost;
  }

  peerAddress(): string | undefined {
    const [request, connection] = this.serverArgs as [Request, Connection?];
    return connection?.requestIP?.(request)?.address ?? connection?.remoteAddr?.hostname;
  }

  /** The handler's response or, if the framework makes it, an empty one with its status. */
  get finalResponse(): Response {
    return this.answer ?? new Response(null, { status: this.response.statusCode });
  }

  /** Runs the outermost limiter and all behind it. However that goes, the request's calls will end. */
  async follow(run: () => Promise<unknown>): Promise<unknown> {
    try {
      const result = await run();
      if (isResponse(result)) return await this.respond(this.complete(result));
      // The request goes on elsewhere, as when proxy.ts returns nothing or Bun has upgraded it.
      await this.endUnseen(200);
      return result;
    } catch (error) {
      const thrown = isResponse(error) ? this.complete(error) : error;
      await this.endUnseen(statusOfThrown(thrown));
      throw thrown;
    }
  }

  private complete(response: Response): Response {
    return (this.answer = this.response.addHeadersTo(response));
  }
}

/** Servers replace the global class, so `instanceof` would miss the result of `fetch`. */
export function isResponse(value: unknown): value is Response {
  return typeof (value as Response | undefined)?.arrayBuffer === 'function' && 'status' in (value as object);
}
