import {
  circuitBreaker,
  concurrency,
  quotaPacks,
  slidingWindow,
  tokenBucket,
  type QuotaPacks,
  type Store,
} from '@headgate/core';
import { rateLimit, type RateLimitMiddleware } from '@headgate/express';

/** The ledger of links that each user may still create, and one middleware per guarded route. */
export interface Limits {
  credits: QuotaPacks;
  gates: Record<'hello' | 'login' | 'createLink' | 'buyPack' | 'exportLinks' | 'scan', RateLimitMiddleware>;
}

/** Every limit of the service. Processes that share `store` share all of them. */
export function createLimits(store: Store): Limits {
  const credits = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 20, per: 'day' } });

  const hello = rateLimit({ name: 'hello', store, by: 'ip', limit: 10, window: '1m' });

  // Only failures count. The address is in both keys, so a stranger cannot lock an account's owner out.
  const login = rateLimit({
    name: 'login',
    store,
    rules: {
      account: slidingWindow({
        by: ['ip', 'username'],
        limit: 5,
        window: '1m',
        blockFor: ['1m', '15m', '1h'],
      }),
      address: slidingWindow({ by: 'ip', limit: 50, window: '15m' }),
    },
    attributes: (req) => ({ username: req.body.username }),
    skipSuccessfulRequests: true,
  });

  // One decision: a request that comes too fast spends no credit.
  const createLink = rateLimit({
    name: 'create-link',
    store,
    by: 'user',
    rules: {
      burst: tokenBucket({
        capacity: ({ plan }) => (plan === 'pro' ? 20 : 5),
        refill: ({ plan }) => (plan === 'pro' ? 5 : 1),
        per: '1s',
      }),
      credits,
    },
    attributes: (req) => ({ plan: req.user?.plan }),
  });

  // Packs are free here and a store never evicts them, so something has to bound their number.
  const buyPack = rateLimit({ name: 'buy-pack', store, by: 'user', limit: 100, window: '30d' });

  const exportLinks = rateLimit({
    name: 'export',
    store,
    rules: { slots: concurrency({ by: [], limit: 3 }) },
  });

  const scan = rateLimit({
    name: 'scan',
    store,
    rules: { scanner: circuitBreaker({ failures: 3, window: '30s', openFor: '5s' }) },
  });

  return { credits, gates: { hello, login, createLink, buyPack, exportLinks, scan } };
}
