import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { HOUR_MS } from '../contenders/gate';
import { listenTo } from '../contenders/listener';
import type { Figures } from '../harness/figures';
import { heapMb, liveHeapMb } from '../harness/heap';
import type { Scenario } from '../harness/scenario';
import { address } from '../harness/traffic';

const KEYS = 10_000_000;
const LIMIT = 10;
const OFFENDER = '192.0.2.1';
const CALLS_PER_YIELD = 1000;

async function measure(): Promise<Figures> {
  const baselineMb = liveHeapMb();
  const limiter = createLimiter({ limit: LIMIT, window: HOUR_MS });
  listenTo(limiter);
  await limiter.consume(OFFENDER, { cost: LIMIT });
  assert(!(await limiter.consume(OFFENDER)).allowed, 'The offender was not refused');

  let peakMb = 0;
  let pauseMs = 0;
  const start = performance.now();
  let answeredAt = start;
  for (let index = 0; index < KEYS; index++) {
    const { remaining } = await limiter.consume(address(index));
    assert.equal(remaining, LIMIT - 1);
    const now = performance.now();
    pauseMs = Math.max(pauseMs, now - answeredAt);
    answeredAt = now;
    if (index % CALLS_PER_YIELD === 0) {
      peakMb = Math.max(peakMb, heapMb());
      await nextTurn();
    }
  }

  const liveMb = liveHeapMb();
  assert(!(await limiter.consume(OFFENDER)).allowed, 'The store forgot the offender');
  return {
    liveHeapMb: liveMb - baselineMb,
    peakHeapMb: peakMb - baselineMb,
    pauseMs,
    perSecond: KEYS / ((answeredAt - start) / 1000),
  };
}

export const memoryChurn: Scenario = {
  name: 'memory-churn',
  title: '10 million keys',
  redis: 'none',
  once: true,
  columns: ['liveHeapMb', 'peakHeapMb', 'pauseMs', 'perSecond'],
  contenders: [{ name: 'Headgate', measure }],
};
