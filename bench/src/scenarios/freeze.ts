import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { HOUR_MS } from '../contenders/gate';
import { left, NAME, openStore } from '../contenders/headgate';
import { listenTo } from '../contenders/listener';
import type { Figures } from '../harness/figures';
import type { Scenario, Turn } from '../harness/scenario';
import { addresses } from '../harness/traffic';

/** So many that none is busy, since an allotment would answer the first calls of the freeze. */
const KEYS = addresses(100);
const LIMIT = 1e6;
const CALL_EVERY_MS = 5;
const FREEZE_MS = 2000;
const GIVE_UP_MS = 10_000;

/** Time for the store to undo the commands that Redis ran late, and to charge what it allowed meanwhile. */
const CATCH_UP_MS = 1000;

interface Call {
  sentAt: number;
  answeredAt: number;
  degraded: boolean;
}

async function measure(turn: Turn): Promise<Figures> {
  const limiter = createLimiter({ name: NAME, store: await openStore(turn), limit: LIMIT, window: HOUR_MS });
  listenTo(limiter);
  const [{ pid }] = turn.servers;
  let [made, decidedByRedis] = [0, 0];

  async function call(): Promise<Call> {
    const sentAt = performance.now();
    const { allowed, degraded } = await limiter.consume(KEYS[made++ % KEYS.length]);
    const answeredAt = performance.now();
    assert(allowed, 'A call far below the limit was refused');
    if (!degraded) decidedByRedis++;
    return { sentAt, answeredAt, degraded };
  }

  /** Calls at a steady pace, whether or not answers come. */
  async function callFor(durationMs: number, isDone = (): boolean => false): Promise<Call[]> {
    const calls: Promise<Call>[] = [];
    for (const end = performance.now() + durationMs; performance.now() < end && !isDone();) {
      calls.push(call());
      await sleep(CALL_EVERY_MS);
    }
    return Promise.all(calls);
  }

  const before = await callFor(turn.warmUpSeconds * 1000);
  assert.equal(decidedByRedis, before.length, 'A decision was degraded before the freeze');

  process.kill(pid, 'SIGSTOP');
  const frozen = await Promise.race([callFor(FREEZE_MS), sleep(GIVE_UP_MS)]).finally(() =>
    process.kill(pid, 'SIGCONT'),
  );
  const thawedAt = performance.now();
  assert(frozen, 'A call hung while Redis was frozen');
  assert.equal(decidedByRedis, before.length, 'A decision of the freeze was not marked as degraded');

  const after = await callFor(GIVE_UP_MS, () => decidedByRedis > before.length);
  const recovered = after.find(({ degraded }) => !degraded);
  assert(recovered, 'Redis never decided again');
  await sleep(CATCH_UP_MS);
  let counted = 0;
  for (const key of KEYS) counted += LIMIT - left(await limiter.peek(key));
  assert.equal(counted, made, 'Redis did not count each call once');

  const knownDownAt = Math.min(...frozen.map(({ answeredAt }) => answeredAt));
  const slowest = (calls: Call[]): number => Math.max(...calls.map((c) => c.answeredAt - c.sentAt));
  return {
    firstAnswerMs: slowest(frozen.filter(({ sentAt }) => sentAt <= knownDownAt)),
    laterAnswerMs: slowest(frozen.filter(({ sentAt }) => sentAt > knownDownAt)),
    recoveryMs: recovered.answeredAt - thawedAt,
  };
}

export const freeze: Scenario = {
  name: 'freeze',
  title: 'Redis frozen',
  redis: 'single',
  columns: ['firstAnswerMs', 'laterAnswerMs', 'recoveryMs'],
  contenders: [{ name: 'Headgate', measure }],
};
