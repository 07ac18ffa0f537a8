import assert from 'node:assert/strict';
import autocannon from 'autocannon';
import { answerParent } from './child';
import { quantile } from './figures';
import { SAMPLE_EVERY } from './traffic';

export interface LoadRequest {
  url: string;
  header: string;
  /** For each connection, the values of `header` that it goes round. */
  keys: string[][];
  seconds: number;
}

export interface Load {
  responses: number;
  seconds: number;
  p99Ms: number;
  generatorPercent: number;
}

/** How often autocannon looks whether its time is up. */
const TICK_MS = 20;

answerParent(async ({ url, header, keys, seconds }: LoadRequest): Promise<Load> => {
  const latenciesMs: number[] = [];
  let connection = 0;
  let responses = 0;
  let start = 0;
  let end = 0;
  let cpuAtStart = process.cpuUsage();

  const { errors, non2xx } = await autocannon({
    url,
    connections: keys.length,
    duration: seconds,
    sampleInt: TICK_MS,
    setupClient(client) {
      // Requests are built beforehand, and the clock starts at the first response.
      client.setRequests(keys[connection++].map((key) => ({ headers: { [header]: key } })));
      client.on('response', (_status, _bytes, latencyMs) => {
        if (responses++ % SAMPLE_EVERY !== 0) return;
        end = performance.now();
        if (responses === 1) [start, cpuAtStart] = [end, process.cpuUsage()];
        // A connection's first request also waited for the others to be built.
        if (end - latencyMs > start) latenciesMs.push(latencyMs);
      });
    },
  });
  const { user, system } = process.cpuUsage(cpuAtStart);

  assert.deepEqual({ errors, non2xx }, { errors: 0, non2xx: 0 });
  return {
    responses,
    seconds: (end - start) / 1000,
    p99Ms: quantile(latenciesMs, 0.99),
    generatorPercent: ((user + system) / 1000 / (performance.now() - start)) * 100,
  };
});
