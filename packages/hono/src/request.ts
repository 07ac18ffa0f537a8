import type { Socket } from 'node:net';
import { FetchRequest, type RuntimeResponse, wasReset } from '@headgate/core/http';
import type { Context } from 'hono';

export type Args = [c: Context];

/** The socket that @hono/node-server puts among the bindings. No other server has one. */
export function socketOf({
  env,
}: Context): Pick<Socket, 'remoteAddress' | 'localAddress' | 'destroyed'> | undefined {
  return (env?.server ?? env)?.incoming?.socket;
}

/** Whether the request comes from `app.request()`, whose requests have no `Host`, rather than from a server. */
export function isInProcess(c: Context): boolean {
  return !socketOf(c) && c.req.url.startsWith('http://localhost/') && c.req.header('host') === undefined;
}

/** A request in a Hono app. */
export class HonoRequest extends FetchRequest<Args> {
  readonly response: PendingResponse;
  /** That of the middleware that the request has reached, since each may have its own `getConnInfo`. */
  readPeer!: (c: Context) => string | undefined;

  constructor(private readonly c: Context) {
    super(c.req.raw, c);
    this.response = new PendingResponse(c);
    this.holdsResponse ||= isInProcess(c);
  }

  peerAddress(): string | undefined {
    return this.readPeer(this.c);
  }

  /** @hono/node-server makes a request's signal when it is first read, which is slow and misses an earlier hang-up. */
  protected override isDisconnected(): boolean {
    const socket = socketOf(this.c);
    return socket ? socket.destroyed || wasReset(socket) : super.isDisconnected();
  }
}

/** The headers of a response that is yet to be made. */
class PendingResponse implements RuntimeResponse {
  statusCode = 200;
  readonly headersSent = false;
  private readonly headers = new Map<string, string>();

  constructor(private readonly c: Context) {}

  getHeader(name: string): string | undefined {
    return this.headers.get(name);
  }

  setHeader(name: string, value: unknown): void {
    this.headers.set(name, String(value));
    this.c.header(name, String(value));
  }

  removeHeader(name: string): void {
    this.headers.delete(name);
    this.c.header(name, undefined);
  }

  end(): void {}

  /** Hono gives its headers only to what `c.text()` and the like make, so this adds them to any other response. */
  complete(): void {
    const { c } = this;
    // Before there is a response this makes an empty one, whose headers Hono copies to that of its error handler.
    const { headers } = c.res;
    for (const [name, value] of this.headers) if (!headers.has(name)) c.header(name, value);
  }
}
