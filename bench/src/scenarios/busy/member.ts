// One process of a fleet. It starts calls at their planned times, whether or not earlier ones have been answered.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Gate, REFUSED } from '../../contenders/gate';
import { answerParent } from '../../harness/child';
import type { Turn } from '../../harness/scenario';
import { type Call, type LimiterName, LIMITERS, machineTime, type PlannedCall } from './limiters';

export interface MemberRequest {
  limiter: LimiterName;
  turn: Turn;
  startAt: number;
  /** In the order of their times. */
  plan: PlannedCall[];
}

let opened: Gate | undefined;

async function follow(gate: Gate, { startAt, plan }: MemberRequest): Promise<Call[]> {
  const calls: Promise<Call>[] = [];
  // No reply can be read until the event loop turns, so a call that is answered before then has waited for none.
  let loopTurns = 0;

  async function call(key: string): Promise<Call> {
    const [sentAt, sentInTurn] = [machineTime(), loopTurns];
    let allowed = false;
    try {
      allowed = gate.left(await gate.call(key)) > REFUSED;
    } catch (error) {
      if (!gate.isRefusal?.(error)) throw error;
    }
    return { key, allowed, sentAt, answeredAt: machineTime(), waited: loopTurns > sentInTurn };
  }

  for (const { key, atMs } of plan) {
    while (machineTime() < startAt + atMs) {
      process.nextTick(() => loopTurns++);
      await sleep(startAt + atMs - machineTime());
    }
    calls.push(call(key));
  }
  process.nextTick(() => loopTurns++);
  return Promise.all(calls);
}

answerParent(async (request: MemberRequest) =>
  follow((opened ??= await LIMITERS[request.limiter](request.turn)), request),
);
