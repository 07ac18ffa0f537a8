// The route of the Next.js app, for Bun and Deno. Under /bare it has no limiter.
/* global Bun, Deno */
import { concurrency, quotaPacks, redisStore } from '@headgate/core';
import { rateLimit } from '@headgate/fetch';
import { ANSWERS, userOf } from './lib/answers.ts';

const store = redisStore(process.env.REDIS_URL, { timeout: '10s' });
const credits = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 20, per: 'day' } });
const rules = { credits, slots: concurrency({ limit: 1 }) };
const bare = (request) => ANSWERS[request.url.split('/').at(-1)]?.() ?? new Response(null, { status: 404 });
const limited = rateLimit({ name: 'reports', store, by: 'user', user: userOf, rules })(bare);

const fetch = (request) => (request.url.includes('/bare/') ? bare : limited)(request);
const address = { hostname: '127.0.0.1', port: Number(process.env.PORT) };
if (globalThis.Bun) Bun.serve({ ...address, fetch, development: false });
else Deno.serve(address, fetch);
