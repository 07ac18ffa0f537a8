import { rateLimit } from '@headgate/express';
import express from 'express';
import type { Store } from './main.js';

export { rateLimit };

export function listen(name: string, store: Store) {
  const app = express();
  app.use(rateLimit({ name, store, limit: 2, window: '1h' }));
  app.get('/', (req, res) => {
    // @ts-expect-error The decision is typed, so a misspelt field is caught.
    void req.rateLimit?.remainder;
    res.json({ remaining: req.rateLimit?.remaining, degraded: req.rateLimit?.degraded });
  });
  return app.listen(0, '127.0.0.1');
}
