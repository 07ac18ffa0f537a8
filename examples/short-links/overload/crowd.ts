import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** Each slice of the run is one point on the page's chart. */
const SLICE_MS = 500;
const SLICES = 12;
const CALLS_PER_SLICE = 250;
const PAYING_ONE_IN = 10;
const PATIENCE_MS = 1000;

export type Plan = 'paying' | 'free';
export type Fate = 'served' | 'shed' | 'late';

/** What became of the calls that were sent in one slice. */
export type Slice = Record<Plan, Record<Fate, number>>;

function call(agent: Agent, port: number, plan: Plan): Promise<Fate> {
  const path = `/report?plan=${plan}`;
  return new Promise((resolve) => {
    get({ agent, host: '127.0.0.1', port, path, signal: AbortSignal.timeout(PATIENCE_MS) }, (response) =>
      resolve(response.resume().statusCode === 200 ? 'served' : 'shed'),
    ).on('error', () => resolve('late'));
  });
}

/**
 * Sends 500 calls a second to a port on loopback, whether or not answers come, for six seconds or until `signal`
 * aborts. It runs here because a browser opens only six connections to a host.
 */
export async function sendCrowd(
  port: number,
  signal: AbortSignal,
  report: (slice: Slice) => void,
): Promise<void> {
  const agent = new Agent({ keepAlive: true });
  const startedAt = performance.now();
  let reported = Promise.resolve();
  for (let index = 0; index < SLICES && !signal.aborted; index++) {
    const slice: Slice = { paying: { served: 0, shed: 0, late: 0 }, free: { served: 0, shed: 0, late: 0 } };
    const calls: Promise<unknown>[] = [reported];
    for (let sent = 0; sent < CALLS_PER_SLICE; sent++) {
      const leftMs = startedAt + (index + sent / CALLS_PER_SLICE) * SLICE_MS - performance.now();
      if (leftMs > 0) await sleep(leftMs);
      const plan = sent % PAYING_ONE_IN === 0 ? 'paying' : 'free';
      calls.push(call(agent, port, plan).then((fate) => slice[plan][fate]++));
    }
    reported = Promise.all(calls).then(() => report(slice));
  }
  if (!signal.aborted) await reported;
  agent.destroy();
}
