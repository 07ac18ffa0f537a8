// A queue in front of someone else's API, which allows 5 calls a second and 2 at a time.
// Give the limiter a name and a Redis store, and a whole fleet stays within that allowance.
import { setTimeout as sleep } from 'node:timers/promises';
import { concurrency, createLimiter, DeniedError, slidingWindow } from '@headgate/core';

const geocoder = createLimiter({
  by: [],
  rules: {
    rate: slidingWindow({ limit: 5, window: '1s' }),
    connections: concurrency({ limit: 2 }),
  },
});

const start = Date.now();
let inFlight = 0;

/** Stands for `fetch(url, { signal })`. */
async function callApi(job: number, signal: AbortSignal): Promise<void> {
  console.log(`job ${job} starts at ${Date.now() - start} ms, ${++inFlight} in flight`);
  await sleep(50, undefined, { signal });
  inFlight--;
}

async function submit(job: number, wait: string): Promise<void> {
  try {
    await geocoder.run({}, (signal) => callApi(job, signal), { wait });
  } catch (error) {
    if (!(error instanceof DeniedError)) throw error;
    console.log(`job ${job} gave up: no turn within ${wait}`);
  }
}

// Twelve patient jobs run in the order they came. The last cannot wait for them.
for (let job = 1; job <= 12; job++) void submit(job, '30s');
void submit(13, '100ms');
