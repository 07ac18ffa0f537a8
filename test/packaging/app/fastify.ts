import { rateLimit } from '@headgate/fastify';
import Fastify from 'fastify';
import type { Store } from './main.js';

export { rateLimit };

export async function listen(name: string, store: Store) {
  const app = Fastify();
  app.addHook('onRequest', rateLimit({ name, store, limit: 2, window: '1h' }));
  app.get('/', async (request) => {
    // @ts-expect-error The decision is typed, so a misspelt field is caught.
    void request.rateLimit.remainder;
    return { remaining: request.rateLimit.remaining, degraded: request.rateLimit.degraded };
  });
  await app.listen({ port: 0, host: '127.0.0.1' });
  return app.server;
}
