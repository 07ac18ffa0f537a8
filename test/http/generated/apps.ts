// For each framework, an app that plays scripts: a timeout, a hook, the limiter if there is one, two hooks and a handler.
import type { RequestListener } from 'node:http';
import { Readable } from 'node:stream';
import { createNestApp } from '../kits/nest';
import type { Play } from './play';
import type { Exchange } from './scripts';

const load = jest.requireActual;
const STANDARD = { Request: { value: Request }, Response: { value: Response } };

/** A runtime that speaks fetch has the standard classes, which @hono/node-server replaces. */
export const useStandardClasses = () => void Object.defineProperties(globalThis, STANDARD);

export interface GeneratedApp {
  listener: RequestListener;
  /** What serverless-http is given. */
  native: any;
  fetch?: (path: string, init: RequestInit) => Promise<Response>;
}

/** `current` gives the play of the request under way. Without `limit`, the app has nothing of Headgate's. */
export type Build = (current: () => Play, limit?: object) => Promise<GeneratedApp>;

/** Goes on at once after a step that is synchronous. */
const afterStep = (outcome: any, then: (result: unknown) => unknown, fail: (error: unknown) => unknown) =>
  outcome?.then ? outcome.then(then, fail) : then(outcome);

function expressExchange(res: any): Exchange {
  return {
    res,
    send(status, body) {
      res.status(status);
      if (body instanceof Readable) body.on('error', () => res.destroy()).pipe(res);
      else res.send(body);
    },
    header: (name, value) => res.set(name, value),
    redirect: (path) => res.redirect(path),
    bypass() {},
  };
}

function expressLayers(current: () => Play) {
  const compress = load('compression')();
  const hook = (index: number) => (_: unknown, res: any, next: any) =>
    void afterStep(
      current().hook(index, expressExchange(res)),
      (result) => result === 'stop' || next(),
      next,
    );
  const compression = (place: string) => (req: unknown, res: unknown, next: any) =>
    current().script.compression === place ? compress(req, res, next) : next();
  function timeout(_: unknown, res: any, next: any) {
    void current().timedOut.then(() => res.headersSent || res.status(504).send('late'));
    next();
  }
  return {
    before: [timeout, compression('before'), hook(0)],
    behind: [compression('behind'), hook(1), hook(2)],
  };
}

const express =
  (module: string): Build =>
  async (current, limit) => {
    const { before, behind } = expressLayers(current);
    const limiter = limit ? [load('@headgate/express').rateLimit(limit)] : [];
    const app = load(module)().use(...before, ...limiter, ...behind);
    app.use(
      (_: unknown, res: any, next: any) =>
        void afterStep(current().handle(expressExchange(res)), () => {}, next),
    );
    app.use((error: any, _: unknown, res: any, next: any) => {
      current().caught(error);
      if (res.headersSent) next(error);
      else res.status(error.status ?? 500).send('Failed');
    });
    return { listener: app, native: app };
  };

const koa =
  (module: string): Build =>
  async (current, limit) => {
    const exchange = (ctx: any): Exchange => ({
      res: ctx.res,
      send: (status, body) => void Object.assign(ctx, { status, body }),
      header: (name, value) => ctx.set(name, value),
      redirect: (path) => ctx.redirect(path),
      bypass: () => (ctx.respond = false),
    });
    const compress = load('koa-compress')({ br: false });
    const hook = (index: number) => async (ctx: any, next: any) =>
      (await current().hook(index, exchange(ctx))) === 'stop' || next();
    const compression = (place: string) => (ctx: any, next: any) =>
      current().script.compression === place ? compress(ctx, next) : next();
    const app = new (load(module))().on('error', (error: any, ctx: any) => {
      current().caught(error);
      // Koa 2 leaves the response open when its body fails.
      if (error.headerSent && !ctx.res.writableEnded) ctx.res.destroy();
    });
    app.use((ctx: any, next: any) => Promise.race([next(), current().timedOut.then(() => ctx.throw(504))]));
    app.use(compression('before')).use(hook(0));
    if (limit) app.use(load('@headgate/koa').rateLimit(limit));
    app.use(compression('behind')).use(hook(1)).use(hook(2));
    app.use((ctx: any) => current().handle(exchange(ctx)));
    return { listener: app.callback(), native: app };
  };

function fastifyExchange(reply: any): Exchange {
  return {
    res: reply.raw,
    send: (status, body) => void reply.code(status).send(body),
    header: (name, value) => void reply.header(name, value),
    redirect: (path) => void reply.redirect(path),
    bypass: () => void reply.hijack(),
  };
}

/** Runs a handler that returns its last answer, if the script says so. `otherwise` is the result of any other. */
async function handleByReturning(play: Play, exchange: Exchange, otherwise?: unknown) {
  let result = otherwise;
  const send: Exchange['send'] = (status, body) => {
    if (!exchange.res.headersSent) exchange.res.statusCode = status;
    result = body ?? '';
  };
  await play.handle(play.script.returns ? { ...exchange, send } : exchange);
  return result;
}

function fastifyHook(current: () => Play, index: number) {
  return async (_: unknown, reply: any) => {
    if ((await current().hook(index, fastifyExchange(reply))) === 'stop') await reply;
  };
}

function addOuterFastifyHooks(app: any, current: () => Play) {
  app.addHook('onError', (_: unknown, _reply: unknown, error: unknown, done: any) =>
    done(current().caught(error)),
  );
  app.addHook('onRequest', (_: unknown, reply: any, done: any) => {
    void current().timedOut.then(() => reply.sent || void reply.code(504).send('late'));
    done();
  });
  app.addHook('onRequest', fastifyHook(current, 0));
}

const fastify =
  (module: string, compress: string): Build =>
  async (current, limit) => {
    const app = load(module)();
    await app.register(load(compress));
    addOuterFastifyHooks(app, current);
    if (limit) app.addHook('onRequest', load('@headgate/fastify').rateLimit(limit));
    app.addHook('onRequest', fastifyHook(current, 1)).addHook('preHandler', fastifyHook(current, 2));
    app.all('/', (_: unknown, reply: any) => handleByReturning(current(), fastifyExchange(reply), reply));
    await app.ready();
    return { listener: app.routing, native: app };
  };

const hono: Build = async (current, limit) => {
  const { Hono } = load('hono');
  function exchange(c: any) {
    const view: Exchange & { response?: Response } = {
      res: c.env?.outgoing,
      send(status, body) {
        if (body instanceof Readable) view.response = c.body(Readable.toWeb(body), status);
        else if (body?.constructor === Object) view.response = c.json(body, status);
        else if (body === 'ok') view.response = c.text(body);
        else view.response = c.body(body ?? null, status);
      },
      header: (name, value) => c.header(name, value),
      redirect: (path) =>
        (view.response = current().script.returns
          ? Response.redirect(`http://app.test${path}`)
          : c.redirect(path)),
      proxy: async (url) => (view.response = await fetch(url)),
      bypass: () => (view.response = load('@hono/node-server/utils/response').RESPONSE_ALREADY_SENT),
    };
    return view;
  }
  const compress = load('hono/compress').compress();
  const hook = (index: number) => async (c: any, next: any) => {
    const view = exchange(c);
    if ((await current().hook(index, view)) === 'stop') return view.response;
    if (view.response) c.res = view.response;
    await next();
  };
  const compression = (place: string) => (c: any, next: any) =>
    current().script.compression === place ? compress(c, next) : next();
  const app = new Hono().onError(
    (error: any, c: any) => (current().caught(error), c.text('Failed', error.status ?? 500)),
  );
  const late = () => Promise.reject(Object.assign(new Error('Late'), { status: 504 }));
  app.use((_: unknown, next: any) => Promise.race([next(), current().timedOut.then(late)]));
  app.use(compression('before'), hook(0));
  if (limit) app.use(load('@headgate/hono').rateLimit(limit));
  app.use(compression('behind'), hook(1), hook(2)).all('/', async (c: any) => {
    const view = exchange(c);
    await current().handle(view);
    return view.response;
  });
  const listener = load('@hono/node-server').getRequestListener(app.fetch);
  return { listener, native: listener, fetch: async (path, init) => app.request(path, init) };
};

/** Each hook wraps the handler behind it. Only the server compresses here, so scripts that ask for that get none. */
const fetchHandlers: Build = async (current, limit) => {
  function exchange({ res, headers }: any) {
    const view: Exchange & { response?: Response } = {
      res,
      send(status, body: any) {
        const content = body instanceof Readable ? Readable.toWeb(body) : body;
        const init = { status, headers };
        view.response =
          body?.constructor === Object ? Response.json(body, init) : new Response(content, init);
      },
      header: (name, value) => (headers[name] = value),
      redirect(path) {
        view.response = Response.redirect(`http://app.test${path}`);
        if (!current().script.returns) throw view.response;
      },
      proxy: async (url) => (view.response = await fetch(url)),
      bypass() {},
    };
    return view;
  }
  const hook = (index: number, next: any) => async (request: Request, context: unknown) => {
    const view = exchange(context);
    return (await current().hook(index, view)) === 'stop' ? view.response : next(request, context);
  };
  async function handle(_: Request, context: unknown) {
    const view = exchange(context);
    await current().handle(view);
    return view.response;
  }
  const inner = hook(1, hook(2, handle));
  const limiter = limit && load('@headgate/fetch').rateLimit({ ...limit, ip: () => '127.0.0.1' });
  const app = hook(0, limiter ? limiter(inner) : inner);
  function serve(request: Request, env?: any) {
    const play = current();
    const answered = app(request, { res: env?.outgoing, headers: {} }).catch((error: any) => {
      if (error?.headers) return error;
      play.caught(error);
      return new Response('Failed', { status: error.status ?? 500 });
    });
    // On a platform that freezes, an error passes the limiter only once the call has ended.
    play.running.push(answered);
    return Promise.race([answered, play.timedOut.then(() => new Response('late', { status: 504 }))]);
  }
  useStandardClasses();
  const listener = load('@hono/node-server').getRequestListener(serve, { overrideGlobalObjects: false });
  return {
    listener,
    native: listener,
    fetch: (path, init) => serve(new Request(`http://app.test${path}`, init)),
  };
};

/** The hooks behind the limiter are a guard and an interceptor. */
const nest =
  (platform: 'Express' | 'Fastify'): Build =>
  async (current, limit) => {
    const common = load('@nestjs/common');
    const exchangeOf = platform === 'Express' ? expressExchange : fastifyExchange;
    const hook = (index: number, context: any) => current().hook(index, exchangeOf(context.getArgByIndex(1)));
    class Routes {
      async sends(res: unknown) {
        await current().handle(exchangeOf(res));
      }

      async returns(res: unknown) {
        const result = await handleByReturning(current(), exchangeOf(res));
        return result instanceof Readable || Buffer.isBuffer(result)
          ? new common.StreamableFile(result)
          : result;
      }
    }
    for (const name of ['sends', 'returns']) {
      common.Res({ passthrough: name === 'returns' })(Routes.prototype, name, 0);
      common.All(name)(Routes.prototype, name, Object.getOwnPropertyDescriptor(Routes.prototype, name));
    }
    common.Controller()(Routes);
    const imports = limit ? [load('@headgate/nest').HeadgateModule.forRoot({ global: limit })] : [];
    const rewriteUrl = () => (current().script.returns ? '/returns' : '/sends');
    const app = await createNestApp(platform, { imports, controllers: [Routes] }, { rewriteUrl });
    const server = app.getHttpAdapter().getInstance();
    if (platform === 'Fastify') addOuterFastifyHooks(server, current);
    else
      server.use(
        (req: any, _: unknown, next: any) => next(void (req.url = rewriteUrl())),
        ...expressLayers(current).before,
      );

    const usual = new (load('@nestjs/core').BaseExceptionFilter)(app.getHttpAdapter());
    app.useGlobalFilters({
      catch: (error: unknown, host: unknown) => (current().caught(error), usual.catch(error, host)),
    });
    app.useGlobalGuards({ canActivate: async (context: unknown) => (await hook(1, context)) !== 'stop' });
    app.useGlobalInterceptors({
      intercept: async (context: unknown, next: any) =>
        (await hook(2, context)) === 'stop' ? load('rxjs').of('stopped') : next.handle(),
    });
    await app.init();
    return { listener: platform === 'Express' ? server : (await server.ready()).routing, native: server };
  };

export const FRAMEWORKS: Record<string, Build> = {
  'Express 4': express('express4'),
  'Express 5': express('express'),
  'Koa 2': koa('koa2'),
  'Koa 3': koa('koa'),
  'Fastify 4': fastify('fastify4', 'fastify4-compress'),
  'Fastify 5': fastify('fastify', '@fastify/compress'),
  Hono: hono,
  'Nest on Express': nest('Express'),
  'Nest on Fastify': nest('Fastify'),
  'fetch handlers': fetchHandlers,
};
