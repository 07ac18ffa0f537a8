// One middleware that keeps a count for each address on each route.
import type { AddressInfo } from 'node:net';
import { rateLimit } from '@headgate/koa';
import Router from '@koa/router';
import Koa from 'koa';

const perRoute = rateLimit({ name: 'api', by: ['ip', 'route'], limit: 3, window: '1m' });
const router = new Router();

// /books/1 and /books/2 share a count: the route is the template, not the path.
router.get('/books/:id', perRoute, (ctx) => {
  ctx.body = { book: ctx.params.id, callsLeft: ctx.state.rateLimit.remaining };
});

router.get('/authors/:id', perRoute, (ctx) => {
  ctx.body = { author: ctx.params.id, callsLeft: ctx.state.rateLimit.remaining };
});

const app = new Koa().use(router.routes());

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Try: curl -i http://127.0.0.1:${(server.address() as AddressInfo).port}/books/1`);
});
