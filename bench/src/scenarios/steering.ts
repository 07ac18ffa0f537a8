import assert from 'node:assert/strict';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, type Limiter, type OverrideMatch } from '@headgate/core';
import { consuming, NAME, openStore, RULES } from '../contenders/headgate';
import { type Figures, quantile } from '../harness/figures';
import { liveHeapMb } from '../harness/heap';
import { Meter } from '../harness/meter';
import type { Contender, Scenario, Turn } from '../harness/scenario';
import { IN_FLIGHT } from '../harness/throughput';
import { address, addresses, Traffic } from '../harness/traffic';

const OVERRIDES = 10_000;
const SLICE_SECONDS = 0.025;
/** The difference is smaller than the machine's noise, so a turn is this many times as long as others. */
const LENGTH_FACTOR = 4;
const SUBJECTS = 10_000_000;
const WATCHED_SECONDS = 5;

const keys = addresses(10_000);

/** Half are other subjects' ids, and half are ranges of three lengths. */
function forOthers(index: number): OverrideMatch {
  return index % 2
    ? { user: `customer-${index}` }
    : { ip: `11.${index >> 8}.${index & 255}.0/${[24, 28, 32][index % 3]}` };
}

async function open(turn: Turn, name: string): Promise<Limiter> {
  return createLimiter({
    name,
    store: await openStore(turn),
    by: 'ip',
    rules: { default: RULES.fixedWindow(1e6) },
  });
}

async function openSteered(turn: Turn, matchOf: (index: number) => OverrideMatch): Promise<Limiter> {
  const limiter = await open(turn, NAME);
  await Promise.all(
    Array.from({ length: OVERRIDES }, (_, index) => limiter.override(matchOf(index), { factor: 2 })),
  );
  return limiter;
}

/** Beside a limiter with no overrides. They take turns in slices in one process, so that a slow spell weighs on both. */
function compared(name: string, inFlight: number, matchOf: (index: number) => OverrideMatch): Contender {
  async function measure(turn: Turn): Promise<Figures> {
    const limiters = [await open(turn, 'plain'), await openSteered(turn, matchOf)];
    const pattern = { keys, inFlight, yields: turn.servers.length === 0 };
    const sides = limiters.map((limiter) => ({
      traffic: new Traffic(consuming(limiter), pattern),
      calls: 0,
      seconds: 0,
    }));
    const slices = Math.ceil((turn.seconds * LENGTH_FACTOR) / SLICE_SECONDS / 2);
    for (const { traffic } of [...sides, ...sides]) await traffic.run(turn.warmUpSeconds, keys.length);
    for (let slice = 0; slice < slices; slice++) {
      for (const side of slice % 2 ? sides.toReversed() : sides) {
        const { calls, seconds } = await side.traffic.run(SLICE_SECONDS);
        side.calls += calls;
        side.seconds += seconds;
      }
    }
    for (const { traffic } of sides) assert.equal(traffic.allowed, traffic.calls, 'A call was refused');
    assert.equal((await limiters[1].peek(keys[7])).limit, matchOf === forOthers ? 1e6 : 2e6);
    assert.notDeepEqual(await limiters[1].top('allowed'), [], 'No statistics were published');
    const [offUs, onUs] = sides.map(({ calls, seconds }) => (seconds * 1e6) / calls);
    return { slowerPercent: (onUs / offUs - 1) * 100, addedUs: onUs - offUs, timeUs: onUs };
  }
  return { name, measure };
}

const forEach = (index: number): OverrideMatch => ({ ip: keys[index] });

export const steering: Scenario = {
  name: 'steering',
  title: 'Steered, on Redis',
  redis: 'single',
  columns: ['slowerPercent', 'addedUs', 'timeUs'],
  contenders: [
    compared('Headgate, one in flight, no call matches', 1, forOthers),
    compared('Headgate, one in flight, each call matches', 1, forEach),
    compared('Headgate, 256 in flight, no call matches', IN_FLIGHT, forOthers),
    compared('Headgate, 256 in flight, each call matches', IN_FLIGHT, forEach),
  ],
};

export const steeringInMemory: Scenario = {
  ...steering,
  name: 'steering-in-memory',
  title: 'Steered, in memory',
  redis: 'none',
  contenders: [compared('Headgate, no call matches', IN_FLIGHT, forOthers)],
};

/** Everybody is blocked by an override, so that all which reaches Redis, or stays in memory, is the steering's own. */
async function measureBackground(turn: Turn): Promise<Figures> {
  const meter = new Meter(turn);
  const limiter = await open(turn, NAME);
  await limiter.override({}, { block: true });
  await limiter.consume(keys[0]);
  const [heapBefore, redisBefore, start] = [liveHeapMb(), await meter.usedMemory(), performance.now()];
  const heaps: number[] = [];
  const [, busy] = await meter.during(async () => {
    for (let index = 0; index < SUBJECTS; index++) {
      assert(!(await limiter.consume(address(index))).allowed, 'A blocked call was allowed');
      if (index % 1000 === 0) await nextTurn();
      if (index % 1e6 === 1e6 - 1) heaps.push(liveHeapMb() - heapBefore);
    }
  });
  const seconds = (performance.now() - start) / 1000;
  await sleep(2500);
  const [, idle] = await meter.during(() => sleep(WATCHED_SECONDS * 1000));
  return {
    busyCallsPerSecond: busy.scriptCalls / seconds,
    scriptUs: busy.scriptUs / busy.scriptCalls,
    idleCallsPerSecond: idle.scriptCalls / WATCHED_SECONDS,
    liveHeapMb: quantile(heaps, 1),
    redisKb: ((await meter.usedMemory()) - redisBefore) / 1000,
  };
}

export const steeringBackground: Scenario = {
  name: 'steering-background',
  title: '10 million subjects',
  redis: 'single',
  once: true,
  columns: ['busyCallsPerSecond', 'scriptUs', 'idleCallsPerSecond', 'liveHeapMb', 'redisKb'],
  contenders: [{ name: 'Headgate', measure: measureBackground }],
};
