import { Readable } from 'node:stream';
import * as forExpress from '@headgate/express';
import { type Io, type Kit, type Routes, decoratedMethod } from './kit';

export const expressIo = (req: any, res: any, next: any): Io => ({
  req,
  res,
  next,
  decision: req.rateLimit,
  query: req.query,
  get ip() {
    return req.ip;
  },
  signIn: (user) => (req.user = user),
  reply(status, body = '') {
    if (body instanceof Readable) body.pipe(res.status(status));
    else res.status(status).send(body);
  },
});

export function expressKit(name: string, express: any): Kit {
  const routesOn = (router: any): Routes => ({
    use: (...middleware) => router.use(...middleware),
    route: (method, path, ...middleware) => router[method](path, ...middleware),
    nest(prefix, define) {
      const inner = express.Router();
      define(routesOn(inner));
      router.use(prefix, inner);
    },
  });
  return {
    name,
    lacks: [],
    decorated: decoratedMethod,
    adapter: forExpress,
    proxySetting: 'trust proxy',
    decisionArgument: 3,
    io: expressIo,
    handler: (handle) => (req, res, next) => (async () => handle(expressIo(req, res, next)))().catch(next),
    createApp() {
      const app = express();
      const errors: unknown[] = [];
      return {
        ...routesOn(app),
        useAfterRoutes: (middleware) => app.use(middleware),
        trust: (hops) => app.set('trust proxy', hops === 'all' ? true : hops),
        listener: () =>
          app.use((error: unknown, _req: unknown, _res: unknown, next: any) => {
            errors.push(error);
            next(error);
          }),
        errors,
        native: app,
      };
    },
  };
}
