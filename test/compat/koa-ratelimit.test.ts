// Holds "Coming from koa-ratelimit" in docs/migrating.md against the real package.
import { redisStore, type Store } from '@headgate/core';
import { rateLimit } from '@headgate/koa';
import { Redis } from 'ioredis';
import Koa from 'koa';
import { useRedis } from '../support/stores';
import { useServer } from './server';

const real = require('koa-ratelimit');

const redis = useRedis();
const { send } = useServer();
let db: Redis;
let store: Store;
beforeEach(() => {
  db = new Redis(redis.url());
  store = redisStore(db, { timeout: '20s' });
});
afterEach(async () => {
  await store.close();
  db.disconnect();
});

/** What clients see of two requests by one user, and then two by another. */
async function repliesOf(middleware: any) {
  const app = new Koa().use(middleware).use((ctx) => (ctx.body = 'served'));
  const replies = [];
  for (const user of ['ann', 'ann', 'bob', 'bob']) {
    const { status, body, headers } = await send(app.callback(), '/', { user });
    const counts = [headers['x-ratelimit-limit'], headers['x-ratelimit-remaining']];
    replies.push({ status, body, counts, waits: 'retry-after' in headers });
  }
  return replies;
}

const userOf = (ctx: any) => ctx.get('user');
const isBob = (ctx: any) => userOf(ctx) === 'bob';
const explain = (ctx: any) => Object.assign(ctx, { status: 429, body: 'Later' });

describe.each(['memory', 'redis'])('with the %s driver', (driver) => {
  test.each<[string, object, object]>([
    ['the sample', {}, {}],
    ['id', { id: userOf }, { keyGenerator: userOf }],
    ['whitelist', { whitelist: isBob }, { skip: isBob }],
    ['an id that gives false', { id: (ctx: any) => !isBob(ctx) && ctx.ip }, { skip: isBob }],
    ['status', { status: 403 }, { statusCode: 403 }],
    ['onLimited', { onLimited: explain }, { handler: explain }],
    ['throw', { throw: true }, { handler: (ctx: any) => ctx.throw(429, 'Slow down') }],
    ['disableHeader', { disableHeader: true }, { standardHeaders: false, legacyHeaders: false }],
  ])('%s translates', async (_, theirs, ours) => {
    const [theirPlace, ourPlace] =
      driver === 'redis' ? [{ db }, { name: 'api', store }] : [{ db: new Map() }, {}];
    const expected = await repliesOf(
      real({ driver, max: 1, duration: 600_000, errorMessage: 'Slow down', ...theirPlace, ...theirs }),
    );
    const options = { limit: 1, window: 600_000, message: 'Slow down', legacyHeaders: true };
    expect(await repliesOf(rateLimit({ ...options, ...ourPlace, ...ours }))).toEqual(expected);
    expect(expected[1]).toMatchObject({ waits: true });
  });
});
