import { createLimiter, fixedWindow, redisStore, slidingWindow } from '@headgate/core';
import { nodeRedisCluster } from '../../contenders/clients';
import { type Gate, HOUR_MS, type Open } from '../../contenders/gate';
import { consuming, headgate, NAME, openStore, RULES } from '../../contenders/headgate';
import { flexible, rateLimitRedis } from '../../contenders/peers';
import type { Turn } from '../../harness/scenario';

export const AMPLE = { limit: 1e9 };
export const TIGHT = { limit: 10_000, windowMs: 10_000 };

export interface PlannedCall {
  key: string;
  atMs: number;
}

/** Its times are by `machineTime`. */
export interface Call {
  key: string;
  allowed: boolean;
  sentAt: number;
  answeredAt: number;
  /** Whether the answer took a round trip, or a part of one. */
  waited: boolean;
}

/** Milliseconds on the monotonic clock that all processes share. */
export function machineTime(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** One limiter by user and then one for everybody, as stacked middleware would ask them. */
async function peerByUserAndAll(open: Open, turn: Turn): Promise<Gate<number>> {
  const [own, all] = [await open(turn, AMPLE, 'user:'), await open(turn, AMPLE, 'all:')];
  return {
    call: async (key) => Math.min(own.left(await own.call(key)), all.left(await all.call('all'))),
    left: (least) => least,
  };
}

async function headgateByUserAndAll(turn: Turn, options = {}): Promise<Gate> {
  const rules = {
    own: RULES.fixedWindow(AMPLE.limit),
    all: fixedWindow({ ...AMPLE, window: HOUR_MS, by: [] }),
  };
  const store = redisStore(await nodeRedisCluster(turn), options);
  return consuming(createLimiter({ name: NAME, store, rules }));
}

/** The limiters that a member of a fleet can be asked to open. */
export const LIMITERS = {
  rateLimitRedis: (turn) => rateLimitRedis(turn, AMPLE),
  flexible: (turn) => flexible(turn, AMPLE),
  headgate: (turn) => headgate('fixedWindow')(turn, AMPLE),

  rateLimitRedisTwoRules: (turn) => peerByUserAndAll(rateLimitRedis, turn),
  flexibleTwoRules: (turn) => peerByUserAndAll(flexible, turn),
  headgateTwoRules: (turn) => headgateByUserAndAll(turn),
  headgateTwoRulesUnallotted: (turn) => headgateByUserAndAll(turn, { allotments: false }),

  rateLimitRedisTight: (turn) => rateLimitRedis(turn, TIGHT),
  flexibleTight: (turn) => flexible(turn, TIGHT),
  async headgateTight(turn) {
    const rules = { default: slidingWindow({ limit: TIGHT.limit, window: TIGHT.windowMs }) };
    return consuming(createLimiter({ name: NAME, store: await openStore(turn), rules }));
  },
} satisfies Record<string, (turn: Turn) => Promise<Gate>>;

export type LimiterName = keyof typeof LIMITERS;
