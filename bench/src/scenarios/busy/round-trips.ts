import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Gate } from '../../contenders/gate';
import { label } from '../../contenders/headgate';
import { FLEXIBLE, RATE_LIMIT_REDIS } from '../../contenders/peers';
import { type Figures, quantile } from '../../harness/figures';
import { Meter } from '../../harness/meter';
import type { Contender, Scenario, Turn } from '../../harness/scenario';
import { address } from '../../harness/traffic';
import { overLink, startFleet, steady, unwaitedPercent } from './fleet';
import { AMPLE, type LimiterName, LIMITERS } from './limiters';

/** Time for the last allotments to be settled. */
const SETTLE_MS = 300;

interface Load {
  processes: number;
  /** Of all processes together. */
  perSecond: number;
  roundTripMs: number;
  keyOf(call: number): string;
}

async function measure(load: Load, limiter: LimiterName, turn: Turn): Promise<Figures> {
  const { processes, perSecond, roundTripMs, keyOf } = load;
  const fleet = await startFleet(await overLink(turn, roundTripMs), limiter, processes);
  const warmUp = await fleet.run(steady(perSecond, turn.warmUpSeconds, keyOf));
  const plan = steady(perSecond, turn.seconds, keyOf);
  const [calls, { redisCpuUs }] = await new Meter(turn).during(() => fleet.run(plan));
  await sleep(SETTLE_MS);
  await fleet.end();

  const witness: Gate = await LIMITERS[limiter](turn);
  const counted = AMPLE.limit - witness.left(await witness.call(keyOf(0))) - 1;
  assert.equal(counted, warmUp.length + calls.length, 'Wrong number of calls counted');

  const latenciesMs = calls.map(({ sentAt, answeredAt }) => answeredAt - sentAt);
  return {
    unwaitedPercent: unwaitedPercent(calls),
    redisCpuUs: redisCpuUs / calls.length,
    waitInTrips: quantile(latenciesMs, 0.5) / roundTripMs,
    p99Ms: quantile(latenciesMs, 0.99),
  };
}

function contenders(load: Load, limiters: Record<string, LimiterName>): Contender[] {
  return Object.entries(limiters).map(([name, limiter]) => ({
    name,
    measure: (turn) => measure(load, limiter, turn),
  }));
}

export const busyFleet: Scenario = {
  name: 'busy-fleet',
  title: 'Four processes, one subject',
  redis: 'single',
  columns: ['unwaitedPercent', 'redisCpuUs', 'p99Ms'],
  reference: RATE_LIMIT_REDIS,
  compared: ['redisCpuUs'],
  contenders: contenders(
    { processes: 4, perSecond: 8000, roundTripMs: 1, keyOf: () => address(0) },
    { [RATE_LIMIT_REDIS]: 'rateLimitRedis', [FLEXIBLE]: 'flexible', [label('fixedWindow')]: 'headgate' },
  ),
};

export const busyCluster: Scenario = {
  name: 'busy-cluster',
  title: 'By user and for everybody',
  redis: 'cluster',
  once: true,
  columns: ['waitInTrips', 'p99Ms'],
  contenders: contenders(
    { processes: 1, perSecond: 500, roundTripMs: 20, keyOf: address },
    {
      [RATE_LIMIT_REDIS]: 'rateLimitRedisTwoRules',
      [FLEXIBLE]: 'flexibleTwoRules',
      'Headgate, allotments: false': 'headgateTwoRulesUnallotted',
      Headgate: 'headgateTwoRules',
    },
  ),
};
