import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Gate, NO_LIMITER } from '../contenders/gate';
import { RATE_LIMIT_REDIS } from '../contenders/peers';
import type { Figures } from '../harness/figures';
import type { Scenario, Turn } from '../harness/scenario';
import { measureThroughput, type Workload } from '../harness/throughput';
import { Traffic } from '../harness/traffic';
import { ONE_IN_FLIGHT, PEERS, WINDOWS } from './speed';

const CALLS_PER_SECOND = 2000;

/** Answers at once, which leaves the cost of the pacing alone. */
const OPEN_GATE: Gate<number> = { call: async () => 0, left: (left) => left };

async function measure(gate: Gate, workload: Workload, turn: Turn): Promise<Figures> {
  const pacer = spawn(process.execPath, [require.resolve('../harness/pacer'), `${CALLS_PER_SECOND}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    // The stream flows from here on, so ticks that nobody follows are dropped rather than saved up.
    await once(pacer.stdout, 'data');
    const calls = Math.ceil(turn.seconds * CALLS_PER_SECOND);
    // So few calls are timed that any compiling still under way would show in their CPU.
    const warmUp = new Traffic(gate, workload);
    await warmUp.run(turn.warmUpSeconds);
    await warmUp.runPaced(pacer.stdout, calls);
    return await measureThroughput(gate, workload, turn, (traffic) => traffic.runPaced(pacer.stdout, calls));
  } finally {
    pacer.kill();
  }
}

export const paced: Scenario = {
  name: 'paced',
  title: '2,000 calls a second',
  redis: 'single',
  columns: ['p50Us', 'p99Us', 'nodeCpuUs', 'redisCpuUs'],
  reference: RATE_LIMIT_REDIS,
  compared: ['p50Us', 'redisCpuUs'],
  contenders: [
    {
      name: NO_LIMITER,
      measure: (turn) => measure(OPEN_GATE, { ...ONE_IN_FLIGHT, expect: 'allows', yields: true }, turn),
    },
    ...Object.entries({ ...PEERS, ...WINDOWS }).map(([name, open]) => ({
      name,
      measure: async (turn: Turn) => measure(await open(turn, ONE_IN_FLIGHT), ONE_IN_FLIGHT, turn),
    })),
  ],
};
