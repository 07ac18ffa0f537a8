import { rateLimit } from '@headgate/hono';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import type { Store } from './main.js';

export { rateLimit };

export function listen(name: string, store: Store) {
  const app = new Hono();
  app.use(rateLimit({ name, store, by: ['ip', 'route'], limit: 2, window: '1h' }));
  app.get('/', (c) => {
    // @ts-expect-error The decision is typed, so a misspelt field is caught.
    void c.get('rateLimit').remainder;
    return c.json({ remaining: c.get('rateLimit').remaining, degraded: c.get('rateLimit').degraded });
  });
  return serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' });
}
