import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../support/child';
import { consume, race, useFleet } from './fleet';

const startWorkers = useFleet();

async function fail(worker: Child): Promise<void> {
  const { allowed, ticket } = await consume(worker);
  expect(allowed).toBe(true);
  await worker.call('settle', ticket, 'failure');
}

test('5 failures spread over two processes open the circuit for both', async () => {
  const workers = await startWorkers(2, { upstream: ['circuitBreaker', { failures: 5, openFor: '1h' }] });
  for (let call = 0; call < 5; call++) await fail(workers[call % 2]);
  for (const worker of workers) expect((await consume(worker)).reason).toBe('circuit-open');
});

test.each([1, 3])(
  'exactly %i of 20 calls from two processes pass half-open, and close it',
  async (probes) => {
    const options = { failures: 1, openFor: 200, probes, probeTimeout: '1h' };
    const workers = await startWorkers(2, { upstream: ['circuitBreaker', options] });
    await fail(workers[0]);
    await sleep(250);
    expect(await race(workers, 2, 5)).toBe(probes);
    await Promise.all(workers.map((worker) => worker.call('settleAll', 'success')));
    expect(await race(workers, 2, 5)).toBe(20);
  },
);

test("a killed process's probe is replaced after probeTimeout", async () => {
  const options = { failures: 1, openFor: 100, probeTimeout: 300 };
  const [prober, survivor] = await startWorkers(2, { upstream: ['circuitBreaker', options] });
  await fail(prober);
  expect((await consume(prober, { wait: '10s' })).allowed).toBe(true);
  await prober.kill();
  await sleep(350);
  expect(await race([survivor], 1, 10)).toBe(1);
});
