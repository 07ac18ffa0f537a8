import type { ClientRateLimitInfo, Options } from 'express-rate-limit';
import { Redis } from 'ioredis';
import type { Context, Middleware } from 'koa';
import koaRatelimit from 'koa-ratelimit';
import { type RedisReply, RedisStore } from 'rate-limit-redis';
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterRedis,
  RateLimiterRes,
} from 'rate-limiter-flexible';
import { Semaphore } from 'redis-semaphore';
import type { Turn } from '../harness/scenario';
import { nodeRedis, nodeRedisCluster } from './clients';
import { type Gate, HOUR_MS, type Open, REFUSED } from './gate';

export const INCR = 'Bare INCR';
export const RATE_LIMIT_REDIS = 'rate-limit-redis';
export const FLEXIBLE = 'rate-limiter-flexible';
export const KOA_RATELIMIT = 'koa-ratelimit';
export const REDIS_SEMAPHORE = 'redis-semaphore';

/** The least that a call to Redis costs: no window and no script, pipelined by the client. */
export const incr: Open = async (turn, { limit }): Promise<Gate<number>> => {
  const client = await nodeRedis(turn);
  return { call: (key) => client.incr(key), left: (hits) => limit - hits };
};

export async function rateLimitRedisStore(turn: Turn, prefix?: string): Promise<RedisStore> {
  if (turn.servers.length > 1) {
    const cluster = await nodeRedisCluster(turn);
    return new RedisStore({
      prefix,
      sendCommandCluster: ({ key, isReadOnly, command }) =>
        cluster.sendCommand<RedisReply>(key, isReadOnly, command),
    });
  }
  const client = await nodeRedis(turn);
  return new RedisStore({ prefix, sendCommand: (...args: string[]) => client.sendCommand<RedisReply>(args) });
}

/** The store alone, called as express-rate-limit calls it. */
export const rateLimitRedis: Open = async (
  turn,
  { limit, windowMs = HOUR_MS },
  name,
): Promise<Gate<ClientRateLimitInfo>> => {
  const store = await rateLimitRedisStore(turn, name);
  await store.init({ windowMs } as Options);
  return { call: (key) => store.increment(key), left: ({ totalHits }) => limit - totalHits };
};

export async function flexibleLimiter(
  turn: Turn,
  points: number,
  options: { duration?: number; keyPrefix?: string; inMemoryBlockOnConsumed?: number } = {},
): Promise<RateLimiterAbstract> {
  const limit = { points, duration: HOUR_MS / 1000, ...options };
  if (turn.servers.length === 0) return new RateLimiterMemory(limit);
  const storeClient = turn.servers.length > 1 ? await nodeRedisCluster(turn) : await nodeRedis(turn);
  return new RateLimiterRedis({ ...limit, storeClient, useRedisPackage: true });
}

function flexibleGate(limiter: RateLimiterAbstract): Gate<RateLimiterRes> {
  return {
    call: (key) => limiter.consume(key),
    left: ({ remainingPoints }) => remainingPoints,
    isRefusal: (error) => error instanceof RateLimiterRes,
  };
}

export const flexible: Open = async (turn, { limit, windowMs = HOUR_MS }, keyPrefix) =>
  flexibleGate(await flexibleLimiter(turn, limit, { keyPrefix, duration: windowMs / 1000 }));

/** With its own defence against floods, which is off by default. */
export const flexibleBlocking: Open = async (turn, { limit }) =>
  flexibleGate(await flexibleLimiter(turn, limit, { inMemoryBlockOnConsumed: limit }));

export function koaRatelimitMiddleware(turn: Turn, max: number, id: (ctx: Context) => string): Middleware {
  const db = new Redis(turn.servers[0].url) as never; // Its published types describe ioredis 4.
  return koaRatelimit({ driver: 'redis', db, duration: HOUR_MS, max, id });
}

/** It has no interface but the middleware, so this gives it the little that it needs of a context. */
export const koaRatelimitLog: Open = async (turn, { limit }): Promise<Gate<number>> => {
  const middleware = koaRatelimitMiddleware(turn, limit, (ctx) => ctx.ip);
  return {
    async call(ip) {
      let left = REFUSED;
      const headers: Record<string, number> = {};
      const ctx = { ip, state: {}, set: (fields: object) => Object.assign(headers, fields) };
      await middleware(ctx as unknown as Context, async () => (left = headers['X-RateLimit-Remaining']));
      return left;
    },
    left: (left) => left,
  };
};

/** Acquires a permit and releases it. */
export const redisSemaphore: Open = async (turn, { limit }): Promise<Gate<boolean>> => {
  const client = new Redis(turn.servers[0].url);
  return {
    async call(key) {
      const semaphore = new Semaphore(client, key, limit);
      const acquired = await semaphore.tryAcquire();
      await semaphore.release();
      return acquired;
    },
    left: (acquired) => (acquired ? 0 : REFUSED),
  };
};

/** Three limiters, asked one after another as stacked middleware would ask them. */
export function threeInTurn(open: Open): Open {
  return async (turn, limit): Promise<Gate<number>> => {
    const gates = [
      await open(turn, limit, 'a:'),
      await open(turn, limit, 'b:'),
      await open(turn, limit, 'c:'),
    ];
    return {
      async call(key) {
        let least = Infinity;
        for (const gate of gates) least = Math.min(least, gate.left(await gate.call(key)));
        return least;
      },
      left: (least) => least,
    };
  };
}
