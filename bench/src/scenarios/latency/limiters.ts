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

  /** One limiter by user and then one by team, as stacked middleware would ask them. */
  async peerTwoSubjects(turn, limit): Promise<Gate<number>> {
    const own = await rateLimitRedis(turn, limit, 'user:');
    const shared = await rateLimitRedis(turn, limit, 'team:');
    return {
      call: async (key) => Math.min(own.left(await own.call(key)), shared.left(await shared.call(key))),
      left: (least) => least,
    };
  },

  async headgateTwoSubjects(turn, { limit }) {
    const rules = {
      own: fixedWindow({ limit, window: HOUR_MS, by: 'user' }),
      shared: fixedWindow({ limit, window: HOUR_MS, by: 'team' }),
    };
    const limiter = createLimiter({ name: NAME, store: await openStore(turn), rules });
    return { ...consuming(limiter), call: (user: string) => limiter.consume({ user, team: `team-${user}` }) };
  },
} satisfies Record<string, Open>;

export type LimiterName = keyof typeof LIMITERS;
