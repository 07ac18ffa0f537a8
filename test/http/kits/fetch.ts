// A small router of fetch handlers, on @hono/node-server as a server for any such handler.
import { Readable } from 'node:stream';
import * as forFetch from '@headgate/fetch';
import { getRequestListener } from '@hono/node-server';
import type { App, Io, Kit, Routes } from './kit';
import { ResponseWriter } from './response-writer';

function io(request: any, context: any, next?: any): Io {
  // The callbacks that judge a response get it in place of the context.
  const { incoming, res, hops } = request.context;
  return {
    req: incoming,
    res: 'status' in context ? { statusCode: context.status } : res,
    next,
    decision: forFetch.decisionOf(request)!,
    query: Object.fromEntries(new URL(request.url).searchParams),
    ip: request.headers.get('x-forwarded-for')?.split(',').at(-hops)?.trim(),
    signIn: (user) => (request.user = user),
    reply(status, body = '') {
      const content: any = body instanceof Readable ? Readable.toWeb(body) : body || null;
      const response = new Response(content, { status });
      res.answer(response);
      return response;
    },
  };
}

function handler(handle: (io: Io) => unknown) {
  return (request: any, context: any, next: any) => {
    let passedOn: unknown;
    const view = io(request, context, () => (passedOn = next()));
    const { res } = request.context;
    const answered = res.run(
      () => handle(view),
      () => passedOn ?? res.made,
    );
    return answered.then((response: unknown) => passedOn ?? response);
  };
}

/** Each layer is a wrapper from `rateLimit`, or takes `next` after a handler's arguments. */
function compose([layer, ...rest]: any[]): (...args: any[]) => any {
  if (!layer) return () => new Response('Not found', { status: 404 });
  const inner = compose(rest);
  return layer.limiter ? layer(inner) : (...args) => layer(...args, () => inner(...args));
}

/** Tests of other things take it that the one route of their app is known. */
const routesFor = ({ by }: any) => (by === 'route' ? {} : { routes: ['GET /'] });

export function fetchKit(): Kit {
  let trustProxy: number | 'all' = 1;
  return {
    name: 'fetch handlers',
    lacks: [
      'routes',
      'fall-through',
      'sockets',
      'connection',
      'early headers',
      'proxy setting',
      'decorators',
    ],
    adapter: {
      ...forFetch,
      rateLimit: (options: any) => forFetch.rateLimit({ trustProxy, ...routesFor(options), ...options }),
    },
    proxySetting: 'trustProxy',
    decisionArgument: 1,
    io,
    handler,
    createApp(): App {
      trustProxy = 1;
      const errors: unknown[] = [];
      const mounted: { method: string; path: RegExp; layers: unknown[] }[] = [];
      const mount = (method: string, path: string, layers: unknown[]) =>
        mounted.push({ method, path: new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}`, 'i'), layers });
      const routesAt = (prefix: string): Routes => ({
        use: (...layers) =>
          mount('all', prefix + (typeof layers[0] === 'string' ? layers.shift() : ''), layers),
        route: (method, path, ...layers) => mount(method, `${prefix}${path}/?$`, layers),
        nest: (path, define) => define(routesAt(prefix + path)),
      });

      async function serve(request: any, { incoming }: any) {
        // As Next.js does.
        if (!request.headers.has('x-forwarded-for'))
          request.headers.set('x-forwarded-for', incoming.socket.remoteAddress);
        request.context = { incoming, hops: trustProxy, res: new ResponseWriter() };
        const verb = request.method.replace('HEAD', 'GET').toLowerCase();
        const layers = mounted
          .filter(
            ({ method, path }) => ['all', verb].includes(method) && path.test(new URL(request.url).pathname),
          )
          .flatMap(({ layers }) => layers);
        try {
          return await compose(layers)(request, request.context);
        } catch (error: any) {
          errors.push(error);
          return new Response('Failed', { status: error?.status ?? 500, headers: error?.headers });
        }
      }
      // The server logs each body that breaks.
      jest.spyOn(console, 'error').mockImplementation(() => {});
      jest.spyOn(console, 'info').mockImplementation(() => {});
      return {
        ...routesAt(''),
        trust: (hops) => (trustProxy = hops),
        listener: () => getRequestListener(serve),
        errors,
        native: serve,
      };
    },
  };
}
