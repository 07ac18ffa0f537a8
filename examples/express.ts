// A limit per address on the whole app, and a tighter one per route on top of it.
import type { AddressInfo } from 'node:net';
import { tokenBucket } from '@headgate/core';
import { rateLimit } from '@headgate/express';
import express from 'express';

const app = express();

app.use(rateLimit({ name: 'site', limit: 100, window: '1m', skip: (req) => req.path === '/health' }));

app.get('/health', (_req, res) => {
  res.send('ok');
});

const searches = rateLimit({
  name: 'search',
  rules: { burst: tokenBucket({ capacity: 3, refill: 1, per: '1m' }) },
});

app.get('/search', searches, (req, res) => {
  res.json({ results: [], searchesLeft: req.rateLimit.remaining });
});

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1').on('listening', () => {
  console.log(`Try: curl -i http://127.0.0.1:${(server.address() as AddressInfo).port}/search`);
});
