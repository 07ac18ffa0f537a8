import assert from 'node:assert/strict';
import { createLimiter, type Decision, type Limiter, redisStore, slidingWindow } from '@headgate/core';
import type { Redis } from 'ioredis';
import { nodeRedis } from '../contenders/clients';
import { type Gate, REFUSED } from '../contenders/gate';
import { left, NAME, PATIENT } from '../contenders/headgate';
import { reported, listenTo } from '../contenders/listener';
import type { Figures } from '../harness/figures';
import { Meter } from '../harness/meter';
import type { Contender, Scenario, Turn } from '../harness/scenario';
import { IN_FLIGHT, measureThroughput } from '../harness/throughput';
import { address, Traffic } from '../harness/traffic';

/** It is the same under every limit, and short, since a call after a pause of seconds also has the store read overrides. */
const SPACING_MS = 3;
const START = Date.UTC(2100, 0, 1);
const KEY = address(0);
const SPARE_DATABASE = 1;

/** One subject's window, with evenly spaced hits. The clock starts at the last hit of the fill. */
class FullWindow {
  now = START;
  readonly windowMs: number;

  constructor(readonly limit: number) {
    this.windowMs = limit * SPACING_MS;
  }

  async open(turn: Turn, options = {}): Promise<Limiter> {
    const store = redisStore(await nodeRedis(turn), { ...options, now: () => this.now });
    const rules = { default: slidingWindow({ limit: this.limit, window: this.windowMs }) };
    const limiter = createLimiter({ name: NAME, store, rules });
    listenTo(limiter);
    return limiter;
  }

  /** Moves the clock on until this many more hits have expired. */
  expire(hits: number): void {
    this.now += hits * SPACING_MS;
  }

  /** Makes each call one spacing after the last. */
  ticking(limiter: Limiter): Gate<Decision> {
    const call = (key: string): Promise<Decision> => {
      this.expire(1);
      return limiter.consume(key);
    };
    return { call, left, reported };
  }
}

/** Puts every key of one database in place of those of another, whatever their layout. */
async function copyDatabase(client: Redis, from: number, to: number): Promise<void> {
  await client.select(to);
  await client.flushdb('SYNC');
  await client.select(from);
  for (const key of await client.keysBuffer('*')) await client.copy(key, key, 'DB', to);
}

/** The calls of a script share one time, so each hit takes a script call of its own. */
async function fill(limit: number, turn: Turn): Promise<void> {
  const window = new FullWindow(limit);
  const gate = window.ticking(await window.open(turn, PATIENT));
  const traffic = new Traffic(gate, { keys: [KEY], inFlight: IN_FLIGHT });
  window.now -= window.windowMs;
  await traffic.run(0, limit);
  assert.equal(traffic.allowed, limit, 'Wrong number of calls allowed');
  await copyDatabase(new Meter(turn).clients[0], 0, SPARE_DATABASE);
}

async function measure(limit: number, turn: Turn): Promise<Figures> {
  const meter = new Meter(turn);
  const half = limit / 2;

  async function restore(): Promise<[FullWindow, Limiter]> {
    await copyDatabase(meter.clients[0], SPARE_DATABASE, 0);
    const window = new FullWindow(limit);
    return [window, await window.open(turn)];
  }

  async function steadily(): Promise<Figures> {
    const [window, limiter] = await restore();
    const gate = window.ticking(limiter);
    const workload = { keys: [KEY], limit, inFlight: 1, expect: 'allows' } as const;
    const figures = await measureThroughput(gate, workload, turn);
    assert.equal(left(await gate.call(KEY)), 0, 'The window did not stay full');
    return figures;
  }

  /** The time in scripts for one call, made after `expired` hits have left the window together. */
  async function atOnce(expired: number, cost: number, leaves: number, retryAfterMs = 0): Promise<number> {
    const [window, limiter] = await restore();
    window.expire(expired);
    const [decision, { scriptUs }] = await meter.during(() => limiter.consume(KEY, { cost }));
    assert.deepEqual([left(decision), decision.retryAfterMs], [leaves, retryAfterMs]);
    return scriptUs;
  }

  return {
    ...(await steadily()),
    largeCostUs: await atOnce(0, half, REFUSED, half * SPACING_MS),
    halfExpiryUs: await atOnce(half, half, 0),
    fullExpiryUs: await atOnce(limit, 1, limit - 1),
  };
}

const contenders = [100, 10_000, 1_000_000].map((limit): Contender => ({
  name: `Headgate, limit ${limit.toLocaleString('en')}`,
  fill: (turn) => fill(limit, turn),
  measure: (turn) => measure(limit, turn),
}));

export const growthWindow: Scenario = {
  name: 'growth-window',
  title: 'A full exact window',
  redis: 'single',
  columns: ['scriptUs', 'timeUs', 'largeCostUs', 'halfExpiryUs', 'fullExpiryUs'],
  reference: contenders[0].name,
  contenders,
};
