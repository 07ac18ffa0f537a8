import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  type HandlerSigns,
  hidesItsEnd,
  NodeRequest,
  type RuntimeResponse,
  type WorkOverListener,
} from '@headgate/core/http';
import { isFetched, whenOver } from '@headgate/core/internal';
import type { Context } from 'hono';
import { type Args, nodeBindingsOf, type PeerReader, setIfOfRefusal } from './request';

/**
 * A request on @hono/node-server, followed on Node's own response. That shows what the client really gets, and leaves
 * the app's `Response` untouched: the server sends one differently once its body or headers have been read.
 */
export class HonoNodeRequest extends NodeRequest<Args> {
  /** That of the middleware that the request has reached, since each may have its own `getConnInfo`. */
  readPeer!: PeerReader;

  private constructor(
    private readonly c: Context,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
  ) {
    super(incoming, outgoing, false, c);
    this.response = new OutgoingResponse(c, outgoing);
  }

  /** Undefined on other servers, and for a request that the app makes to itself with another's bindings. */
  static of(c: Context): HonoNodeRequest | undefined {
    const { incoming, outgoing } = nodeBindingsOf(c);
    const isOwn = outgoing && incoming?.method === c.req.method && c.req.url.endsWith(incoming.url!);
    return isOwn ? new HonoNodeRequest(c, incoming, outgoing) : undefined;
  }

  override header(name: string): string | undefined {
    return this.c.req.header(name);
  }

  override peerAddress(): string | undefined {
    this.closeIfReset();
    return this.readPeer(this.c);
  }

  override onWorkOver(handler: HandlerSigns, listener: WorkOverListener): void {
    const { c } = this;
    const mayWorkOn =
      this.end !== 'broken' && c.finalized && hidesItsEnd(this.method, c.res.headers, handler);
    const stopped = (): void => super.onWorkOver(handler, listener);
    if (!mayWorkOn) return stopped();
    // The server cancels only a body that it has begun to send. Until then the response must stay untouched.
    const body = this.response.headersSent && fetchedBodyOf(c.res);
    if (body) void whenOver(body).then(stopped);
  }
}

function fetchedBodyOf(response: Response): ReadableStream | null {
  try {
    return isFetched(response) ? response.body : null;
  } catch {
    // The server's own class of `Response`, which `fetch` never gives, throws once its body is being sent.
    return null;
  }
}

/** Node adds the headers that are set here to those of the app's `Response`, whichever that turns out to be. */
class OutgoingResponse implements RuntimeResponse {
  constructor(
    private readonly c: Context,
    private readonly outgoing: ServerResponse,
  ) {}

  get statusCode(): number {
    return this.c.finalized && !this.headersSent ? this.c.res.status : this.outgoing.statusCode;
  }

  get headersSent(): boolean {
    return this.outgoing.headersSent;
  }

  getHeader(name: string): string | number | string[] | undefined {
    return this.outgoing.getHeader(name);
  }

  setHeader(name: string, value: string | number | string[]): void {
    this.outgoing.setHeader(name, value);
    setIfOfRefusal(this.c, name, String(value));
  }

  removeHeader(name: string): void {
    this.outgoing.removeHeader(name);
    setIfOfRefusal(this.c, name, undefined);
  }

  end(): void {
    this.outgoing.end();
  }
}
