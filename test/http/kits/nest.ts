// Nest has no middleware of ours. Here a limit on the app is a global one, and a limit on a route is a decorator.
import { expressIo } from './express';
import { abortIfBegun, fastifyIo, fastifyOptions } from './fastify';
import type { App, Kit, Routes } from './kit';

const load = jest.requireActual;
const METHODS = { get: 'Get', post: 'Post', all: 'All' };
const isLimit = (layer: object) => 'limiter' in layer;

/** An app around these controllers and imports, on one platform, that has yet to be initialised. */
export function createNestApp(platform: string, metadata: object, adapterOptions?: object) {
  class Root {}
  load('@nestjs/common').Module(metadata)(Root);
  const adapter =
    platform === 'Express'
      ? new (load('@nestjs/platform-express').ExpressAdapter)()
      : new (load('@nestjs/platform-fastify').FastifyAdapter)(adapterOptions);
  return load('@nestjs/core').NestFactory.create(Root, adapter, { logger: false, abortOnError: false });
}

function controllerFor(
  method: keyof typeof METHODS,
  path: string | string[],
  { handler, onClass, onMethod }: any,
) {
  const nest = load('@nestjs/common');
  class Controller {
    serve(req: unknown, res: unknown) {
      return handler(req, res);
    }
  }
  const { prototype } = Controller;
  const decorators = [nest[METHODS[method]](), nest.HttpCode(200), onMethod].filter(Boolean);
  nest.applyDecorators(...decorators)(
    prototype,
    'serve',
    Object.getOwnPropertyDescriptor(prototype, 'serve'),
  );
  nest.Req()(prototype, 'serve', 0);
  nest.Res()(prototype, 'serve', 1);
  nest.Controller(path)(Controller);
  onClass?.(Controller);
  return Controller;
}

export function nestKit(platform: 'Express' | 'Fastify', beforeGuards: boolean): Kit {
  const io = platform === 'Express' ? expressIo : fastifyIo;
  /** What other frameworks have as a refusal's `handler` is an exception filter here. */
  let onRefusal: any;

  function RateLimit({ handler, ...options }: any) {
    onRefusal ??= handler;
    const store = options.limiter ? undefined : (options.store ?? load('@headgate/core').memoryStore());
    return load('@headgate/nest').RateLimit({ ...options, store, beforeGuards });
  }

  function filterFor(app: any, errors: unknown[]) {
    const { HttpException } = load('@nestjs/common');
    const usual = new (load('@nestjs/core').BaseExceptionFilter)(app.getHttpAdapter());
    function fail(error: any, host: any) {
      if (error instanceof HttpException) return usual.catch(error, host);
      errors.push(error);
      if (platform === 'Fastify' && abortIfBegun(host.getArgByIndex(1))) return;
      for (const [name, value] of Object.entries(error.headers ?? {}))
        host.getArgByIndex(1).header(name, value);
      usual.catch(error.status ? new HttpException('Failed', error.status) : error, host);
    }
    return {
      async catch(error: any, host: any) {
        if (!onRefusal || !error.decision) return fail(error, host);
        const [req, res] = host.getArgs();
        await (async () => onRefusal(req, res, error.decision))().catch((thrown) => fail(thrown, host));
      },
    };
  }

  function createApp(): App {
    onRefusal = undefined;
    let trusted: number | 'all' = 0;
    let started: Promise<any> | undefined;
    const [global, controllers, middleware, behindLimits, errors]: any[][] = [[], [], [], [], []];

    const routesUnder = (prefix: string): Routes => ({
      use(...layers) {
        for (const layer of layers) {
          if (isLimit(layer)) global.push(layer);
          else if (global.length === 0) middleware.push(layer);
          else behindLimits.push(layer);
        }
      },
      route(method, path, ...layers) {
        const last = layers.pop();
        const route = last.handler ? last : { handler: last, onMethod: layers.length === 1 && layers.pop() };
        global.push(...layers);
        controllers.push(controllerFor(method, prefix + path, route));
      },
      nest: (inner, define) => define(routesUnder(prefix + inner)),
    });

    async function start() {
      const handler = (req: unknown, res: unknown, index = 0): unknown =>
        behindLimits[index](
          req,
          res,
          index + 1 < behindLimits.length && (() => handler(req, res, index + 1)),
        );
      if (behindLimits.length > 0) controllers.push(controllerFor('all', ['/', '/*'], { handler }));
      const imports = [load('@headgate/nest').HeadgateModule.forRoot({ global })];
      const major = parseInt(load('@nestjs/core/package.json').version) === 10 ? 4 : 5;
      const app = await createNestApp(
        platform,
        { imports, controllers },
        fastifyOptions(major, () => trusted),
      );
      const server = app.getHttpAdapter().getInstance();
      app.useGlobalFilters(filterFor(app, errors));
      if (platform === 'Express') {
        server.set('trust proxy', trusted === 'all' || trusted);
        middleware.forEach((each) => server.use(each));
        await app.init();
        return server;
      }
      middleware.forEach((each) => server.addHook('onRequest', each));
      server.addContentTypeParser('*', (_request: unknown, _body: unknown, done: any) => done(null));
      await app.init();
      return (await server.ready()).routing;
    }

    return {
      ...routesUnder(''),
      trust: (hops) => (trusted = hops),
      listener: () => (req, res) => (started ??= start()).then((serve) => serve(req, res)),
      errors,
      native: {},
    };
  }

  return {
    name: `Nest on ${platform}, ${beforeGuards ? 'before' : 'after'} guards`,
    lacks: ['fall-through', 'late routing', 'limits on 404s', 'own refusals'],
    adapter: { RateLimit, rateLimit: RateLimit, ipKey: load('@headgate/core/http').ipKey },
    proxySetting: platform === 'Express' ? 'trust proxy' : 'trustProxy',
    decisionArgument: 2,
    io,
    handler: (handle) => (req, res, next) => {
      const handled = (async () => handle(io(req, res, next)))();
      return next ? void handled.catch(next) : handled;
    },
    decorated: (handler, onClass, onMethod) => ({ handler, onClass, onMethod }),
    createApp,
  };
}
