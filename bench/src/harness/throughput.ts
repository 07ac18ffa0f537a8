import assert from 'node:assert/strict';
import type { Gate, Limit, Open } from '../contenders/gate';
import { type Figure, type Figures, quantile } from './figures';
import { Meter, perCall } from './meter';
import type { Contender, Turn } from './scenario';
import { type TrafficPattern, type TimedRun, Traffic } from './traffic';

export const IN_FLIGHT = 256;
export const SPEED_COLUMNS: Figure[] = ['perSecond', 'nodeCpuUs', 'redisCpuUs', 'p99Ms'];
const AUDITED_KEYS = 16;

export interface Workload extends TrafficPattern, Limit {
  /**
   * What a right limiter does. `counts`: it allows every call, and what is left falls by one each time.
   * `allows`: it allows every call. `caps`: it allows exactly `limit` calls.
   */
  expect: 'counts' | 'allows' | 'caps';
  /** The fewest calls of the warm-up: by default, one for each key. */
  warmUpCalls?: number;
}

/** Contenders that each put the same workload through their own gate. */
export function throughputContenders(workload: Workload, gates: Record<string, Open>): Contender[] {
  return Object.entries(gates).map(([name, open]) => ({
    name,
    measure: async (turn) => measureThroughput(await open(turn, workload), workload, turn),
  }));
}

/** Warms the gate up, measures the traffic that `timed` runs, and checks what the limiter decided. */
export async function measureThroughput(
  gate: Gate,
  workload: Workload,
  turn: Turn,
  timed = (traffic: Traffic): Promise<TimedRun> => traffic.run(turn.seconds),
): Promise<Figures> {
  const { keys, limit, expect, inFlight, warmUpCalls = keys.length } = workload;
  const meter = new Meter(turn);
  const traffic = new Traffic(gate, workload);
  const audited = expect === 'counts' ? [...new Set(keys)].slice(0, AUDITED_KEYS) : [];
  const audit = (): Promise<number[]> =>
    Promise.all(audited.map(async (key) => gate.left(await gate.call(key))));

  const leftBefore = await audit();
  const reportedBefore = gate.reported && { ...gate.reported };
  await traffic.run(turn.warmUpSeconds, warmUpCalls);
  const [{ calls, seconds, latenciesMs }, usage] = await meter.during(() => timed(traffic));

  assert.equal(traffic.allowed, expect === 'caps' ? limit : traffic.calls, 'Wrong number of calls allowed');
  if (reportedBefore) {
    const allowed = reportedBefore.allowed + traffic.allowed;
    const refused = reportedBefore.refused + traffic.calls - traffic.allowed;
    assert.deepEqual(gate.reported, { allowed, refused }, 'The listener did not get each decision once');
  }
  for (const [index, left] of (await audit()).entries()) {
    const made = traffic.callsTo(audited[index]) + 1;
    const counted = leftBefore[index] - left;
    const mayHaveExpired = gate.mayHaveExpired?.(made) ?? 0;
    assert(
      counted <= made && counted >= made - mayHaveExpired,
      `${audited[index]}: ${counted} of ${made} calls counted`,
    );
  }

  const p99Ms = quantile(latenciesMs, 0.99);
  return {
    ...perCall(usage, calls, seconds),
    p50Us: quantile(latenciesMs, 0.5) * 1000,
    p99Us: p99Ms * 1000,
    p99Ms,
    callsPerKey: traffic.calls / keys.length,
    // An upper bound: a script call cannot carry more decisions than there are in flight.
    reachPercent: Math.min(1, (usage.scriptCalls * inFlight) / calls) * 100,
  };
}
