import { createLimiter, fixedWindow, redisStore } from '@headgate/core';
import { type Gate, HOUR_MS, type Open } from '../../contenders/gate';
import { consuming, headgate, NAME, openStore, RULES } from '../../contenders/headgate';
import { rateLimitRedis } from '../../contenders/peers';

/** The limiters that a service can be asked to open. Each connects as it opens. */
export const LIMITERS = {
  peer: rateLimitRedis,

  headgate: headgate('fixedWindow'),

  async headgateByUrl({ servers }, { limit }) {
    const rules = { default: RULES.fixedWindow(limit) };
    return consuming(createLimiter({ name: NAME, store: redisStore(servers[0].url), rules }));
  },

  /** One limiter by user and then one for everybody, as stacked middleware would ask them. */
  async peerTwoSubjects(turn, limit): Promise<Gate<number>> {
    const own = await rateLimitRedis(turn, limit, 'user:');
    const shared = await rateLimitRedis(turn, limit, 'all:');
    return {
      call: async (key) => Math.min(own.left(await own.call(key)), shared.left(await shared.call('all'))),
      left: (least) => least,
    };
  },

  async headgateTwoSubjects(turn, { limit }) {
    const rules = { own: RULES.fixedWindow(limit), shared: fixedWindow({ limit, window: HOUR_MS, by: [] }) };
    return consuming(createLimiter({ name: NAME, store: await openStore(turn), rules }));
  },
} satisfies Record<string, Open>;

export type LimiterName = keyof typeof LIMITERS;
