import { rateLimit } from '@headgate/koa';
import Koa from 'koa';
import type { Store } from './main.js';

export { rateLimit };

export function listen(name: string, store: Store) {
  const app = new Koa();
  app.use(rateLimit({ name, store, limit: 2, window: '1h' }));
  app.use((ctx) => {
    // @ts-expect-error The decision is typed, so a misspelt field is caught.
    void ctx.state.rateLimit?.remainder;
    ctx.body = { remaining: ctx.state.rateLimit?.remaining, degraded: ctx.state.rateLimit?.degraded };
  });
  return app.listen(0, '127.0.0.1');
}
