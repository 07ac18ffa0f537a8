import type { IncomingMessage, ServerResponse } from 'node:http';
import { FetchRequest, PendingResponse } from '@headgate/core/http';
import { LIMIT_HEADERS, wasReset } from '@headgate/core/internal';
import type { Context } from 'hono';

export type Args = [c: Context];
export type PeerReader = (c: Context) => string | undefined;

/** The bindings of @hono/node-server. No other server has them, and a WebSocket's upgrade has no `outgoing`. */
export function nodeBindingsOf({ env }: Context): { incoming?: IncomingMessage; outgoing?: ServerResponse } {
  return env?.server ?? env ?? {};
}

/** Whether the request comes from `app.request()`, whose requests have no `Host`, rather than from a server. */
export function isInProcess(c: Context): boolean {
  const isLocal = !nodeBindingsOf(c).incoming && c.req.url.startsWith('http://localhost/');
  return isLocal && c.req.header('host') === undefined;
}

/** A request in a Hono app, of which nothing shows but the `Response` that passes the middleware. */
export class HonoFetchRequest extends FetchRequest<Args> {
  readonly response: ContextResponse;
  /** That of the middleware that the request has reached, since each may have its own `getConnInfo`. */
  readPeer!: PeerReader;

  constructor(private readonly c: Context) {
    super(c.req.raw, c);
    this.response = new ContextResponse(c);
    this.holdsResponse ||= isInProcess(c);
  }

  peerAddress(): string | undefined {
    return this.readPeer(this.c);
  }

  /** Runs the outermost limiter and all behind it. However that goes, the request's calls will end. */
  async follow(run: () => Promise<void>): Promise<void> {
    const { c } = this;
    try {
      await run().finally(() => this.response.complete());
      if (!c.finalized) return await this.endUnseen(500);
      const response = await this.respond(c.res);
      if (response !== c.res) replaceResponse(c, response);
    } catch (error) {
      await this.endUnseen(500);
      throw error;
    }
  }

  /** @hono/node-server makes a request's signal when it is first read, which misses an earlier hang-up. */
  protected override isDisconnected(): boolean {
    const socket = nodeBindingsOf(this.c).incoming?.socket;
    return socket ? socket.destroyed || wasReset(socket) : super.isDisconnected();
  }
}

/** The headers of a response that is yet to be made, of which a refusal's also go to the context. */
class ContextResponse extends PendingResponse {
  constructor(private readonly c: Context) {
    super();
  }

  override setHeader(name: string, value: unknown): void {
    super.setHeader(name, value);
    setIfOfRefusal(this.c, name, String(value));
  }

  override removeHeader(name: string): void {
    super.removeHeader(name);
    setIfOfRefusal(this.c, name, undefined);
  }

  complete(): void {
    // Before there is a response this makes an empty one, whose headers Hono copies to that of its error handler.
    const { res, finalized } = this.c;
    const completed = this.addHeadersTo(res);
    if (completed !== res) replaceResponse(this.c, completed);
    this.c.finalized = finalized;
  }
}

/**
 * A refusal's own headers go to the context, to replace what earlier middleware has set. Those that describe limits do
 * not, because Hono makes its responses differently once it has any header.
 */
export function setIfOfRefusal(c: Context, name: string, value: string | undefined): void {
  if (!LIMIT_HEADERS.includes(name)) c.header(name, value);
}

function replaceResponse(c: Context, response: Response): void {
  c.res = undefined; // Otherwise Hono would copy the new response, to add the old one's headers.
  c.res = response;
}
