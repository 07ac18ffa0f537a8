// The process whose calls are timed. It answers each request with how many milliseconds that took.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { Gate } from '../../contenders/gate';
import { answerParent } from '../../harness/child';
import type { Turn } from '../../harness/scenario';
import { type LimiterName, LIMITERS } from './limiters';

/** `load` does nothing, and shows that the modules have loaded. The first `call` also connects and opens the limiter. */
export interface ServiceRequest {
  action: 'load' | 'call' | 'ping';
  limiter: LimiterName;
  turn: Turn;
}

const LIMIT = 1e6;

let gate: Gate | undefined;
let socket: Socket | undefined;
let calls = 0;

/** Each call is for a new subject, so that none is decided from an allotment. */
async function call({ limiter, turn }: ServiceRequest): Promise<void> {
  gate ??= await LIMITERS[limiter](turn, { limit: LIMIT });
  const left = gate.left(await gate.call(`${process.pid}-${calls++}`));
  assert.equal(left, LIMIT - 1, 'A call was refused, or not counted');
}

async function ping({ turn }: ServiceRequest): Promise<void> {
  const { hostname, port } = new URL(turn.servers[0].url);
  socket ??= connect({ host: hostname, port: Number(port), noDelay: true });
  socket.write('PING\r\n');
  await once(socket, 'data');
}

answerParent(async (request: ServiceRequest) => {
  const start = performance.now();
  if (request.action !== 'load') await { call, ping }[request.action](request);
  return performance.now() - start;
});
