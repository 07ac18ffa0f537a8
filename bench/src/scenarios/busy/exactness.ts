import assert from 'node:assert/strict';
import { label } from '../../contenders/headgate';
import { FLEXIBLE, RATE_LIMIT_REDIS } from '../../contenders/peers';
import type { Figures } from '../../harness/figures';
import { type Contender, isHeadgate, type Scenario, type Turn } from '../../harness/scenario';
import { startFleet, steady, unwaitedPercent } from './fleet';
import { type Call, type LimiterName, TIGHT } from './limiters';

const PROCESSES = 4;

/** At the default length, a turn then takes two and a half windows. */
const LENGTH_FACTOR = 25;

/** Redis counts whole milliseconds. */
const CLOCK_STEP_MS = 1;

const ascending = (a: number, b: number): number => a - b;

/** The most allowed calls that were both sent and answered within one window, and so were surely decided in it. */
function mostInAnyWindow(allowed: Call[]): number {
  const spanMs = TIGHT.windowMs - CLOCK_STEP_MS;
  // A call lies within the windows that start between its answer less the span, and its sending.
  const enters = allowed.map(({ answeredAt }) => answeredAt - spanMs).sort(ascending);
  const leaves = allowed.map(({ sentAt }) => sentAt).sort(ascending);
  let [most, left] = [0, 0];
  for (const [entered, startAt] of enters.entries()) {
    while (leaves[left] < startAt) left++;
    most = Math.max(most, entered + 1 - left);
  }
  return most;
}

/** How many of the calls an exact sliding window allows, if it decides each as it is sent. */
function allowedByExactRule(calls: Call[]): number {
  const log: number[] = [];
  for (const at of calls.map(({ sentAt }) => sentAt).sort(ascending)) {
    if (at - (log.at(-TIGHT.limit) ?? -Infinity) >= TIGHT.windowMs) log.push(at);
  }
  return log.length;
}

function judge(all: Call[], subject: string): [over: number, percentOfExact: number] {
  const calls = all.filter(({ key }) => key === subject);
  const allowed = calls.filter(({ allowed }) => allowed);
  const over = Math.max(0, mostInAnyWindow(allowed) - TIGHT.limit);
  return [over, (100 * allowed.length) / allowedByExactRule(calls)];
}

function contender(name: string, limiter: LimiterName): Contender {
  async function measure(turn: Turn): Promise<Figures> {
    const seconds = turn.seconds * LENGTH_FACTOR;
    const plans = [
      steady(900, seconds, () => 'below'),
      steady(2000, seconds, () => 'twice'),
      steady(4000, seconds, () => 'bursts').filter(({ atMs }) => atMs % 3000 < 1000),
    ];
    const fleet = await startFleet(turn, limiter, PROCESSES);
    await fleet.run(steady(1000, turn.warmUpSeconds, () => 'warm-up'));
    const calls = await fleet.run(...plans);
    await fleet.end();

    const [overBelow, exactBelow] = judge(calls, 'below');
    const [overTwice, exactTwice] = judge(calls, 'twice');
    const [overBursts, exactBursts] = judge(calls, 'bursts');
    if (isHeadgate(name)) assert.deepEqual([overBelow, overTwice, overBursts], [0, 0, 0], 'Over the limit');
    return {
      ...{ overBelow, exactBelow, overTwice, exactTwice, overBursts, exactBursts },
      allowedUnwaitedPercent: unwaitedPercent(calls.filter(({ allowed }) => allowed)),
    };
  }
  return { name, measure };
}

export const busyExact: Scenario = {
  name: 'busy-exact',
  title: '10,000 per 10 s',
  redis: 'single',
  once: true,
  columns: [
    'overBelow',
    'exactBelow',
    'overTwice',
    'exactTwice',
    'overBursts',
    'exactBursts',
    'allowedUnwaitedPercent',
  ],
  contenders: [
    contender(RATE_LIMIT_REDIS, 'rateLimitRedisTight'),
    contender(FLEXIBLE, 'flexibleTight'),
    contender(label('slidingWindow'), 'headgateTight'),
  ],
};
