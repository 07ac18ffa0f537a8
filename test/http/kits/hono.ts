import { Readable, Writable } from 'node:stream';
import * as forHono from '@headgate/hono';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { App, Io, Kit, Routes } from './kit';

/** Lets a test write to a Hono response as to Node's: what is written becomes the body of a `Response`. */
class ResponseWriter extends Writable {
  readonly made: Promise<Response>;
  answer!: (response: Response) => void;
  isStreaming = false;
  private body: ReadableStreamDefaultController | undefined;

  constructor(private readonly c: any) {
    super();
    this.made = new Promise((resolve) => (this.answer = resolve));
    this.on('error', () => {});
  }

  get statusCode() {
    return this.c.res.status;
  }

  setHeader(name: string, value: string) {
    this.c.header(name, value);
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

function io(c: any, next?: any): Io {
  const res: ResponseWriter = (c.writer ??= new ResponseWriter(c));
  return {
    req: c.env.incoming,
    res: res as any,
    next,
    decision: c.get('rateLimit'),
    query: c.req.query(),
    // Hono has no address of its own, so this is what an app behind the trusted proxies would read.
    get ip() {
      const forwarded = c.get('hops') > 0 && c.req.header('x-forwarded-for');
      return forwarded ? forwarded.split(',').at(-c.get('hops')).trim() : c.env.incoming.socket.remoteAddress;
    },
    signIn: (user) => c.set('user', user),
    reply(status, body = '') {
      const response = body instanceof Readable ? c.body(Readable.toWeb(body), status) : c.text(body, status);
      res.answer(response);
      return response;
    },
  };
}

/** A handler is over when it returns, unless it has begun to stream. An error after that breaks the stream. */
function handler(handle: (io: Io) => unknown) {
  return (c: any, ...[next]: any[]) => {
    const view = io(c, next);
    const res: ResponseWriter = c.writer;
    const handled = (async () => handle(view))();
    handled.catch((error) => res.isStreaming && res.destroy(error));
    const streamed = res.made.then((response) => (res.isStreaming ? response : handled.then(() => response)));
    return Promise.race([streamed, handled.then(() => (c.finalized ? undefined : res.made))]);
  };
}

export function honoKit(): Kit {
  let trustProxy: number | 'all' = 0;
  const routesOn = (app: any): Routes => ({
    use: (...middleware) => app.use(...middleware),
    route: (method, path, ...layers) => app[method](path, ...layers),
    nest(prefix, define) {
      const inner = new Hono();
      define(routesOn(inner));
      app.route(prefix, inner);
    },
  });
  return {
    name: 'Hono 4',
    lacks: ['late routing', 'fall-through', 'sockets', 'proxy setting', 'decorators'],
    adapter: { ...forHono, rateLimit: (options: any) => forHono.rateLimit({ trustProxy, ...options }) },
    proxySetting: 'trustProxy',
    decisionArgument: 1,
    io,
    handler,
    createApp(): App {
      trustProxy = 0;
      const errors: unknown[] = [];
      // It routes as Express does, whatever the case and a trailing slash.
      const getPath = ({ url }: Request) => new URL(url).pathname.toLowerCase().replace(/(?<=.)\/$/, '');
      const app = new Hono<any>({ getPath }).use((c, next) => (c.set('hops', trustProxy), next()));
      app.onError((error: any, c) => {
        errors.push(error);
        return c.text('Failed', error.status ?? 500, error.headers);
      });
      // The server logs each body that breaks.
      jest.spyOn(console, 'error').mockImplementation(() => {});
      jest.spyOn(console, 'info').mockImplementation(() => {});
      return {
        ...routesOn(app),
        trust: (hops) => (trustProxy = hops),
        listener: () => getRequestListener(app.fetch),
        errors,
        native: app,
      };
    },
  };
}
