import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  concurrency,
  createLimiter,
  redisStore,
  type Rules,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';
import { createClient, createCluster } from 'redis';
import { startSlowLink } from '../../../test/support/slow-link';
import { until } from '../../../test/support/until';
import { HOUR_MS } from '../contenders/gate';
import { NAME, openStore } from '../contenders/headgate';
import type { Figures } from '../harness/figures';
import { liveHeapMb } from '../harness/heap';
import type { Contender, Scenario, Turn } from '../harness/scenario';

const ROUND_TRIP_MS = 20;
const PERMITS = 20;
const JOBS = 300;
const JOB_MS = 50;
const PATIENT = { wait: '1m' };

const perUser = slidingWindow({ limit: 100, window: HOUR_MS });
const permits = concurrency({ limit: PERMITS, by: [] });
const rate = tokenBucket({ capacity: PERMITS, refill: PERMITS, per: JOB_MS, by: [] });

/** Each job is another user's, and all come at once. They are dealt out over `stores`, each on its own connection. */
function jobs(name: string, rules: Rules, stores = 1): Contender {
  async function measure({ servers }: Turn): Promise<Figures> {
    const link = await startSlowLink(servers, ROUND_TRIP_MS);
    const opening = Array.from({ length: stores }, async () => {
      const client =
        servers.length > 1 ? createCluster(link.clusterOptions) : createClient({ url: link.urls[0] });
      const limiter = createLimiter({ name: NAME, store: redisStore(await client.connect()), rules });
      await Promise.all([...'abcdefgh'].map((user) => limiter.peek(user)));
      return limiter;
    });
    const limiters = await Promise.all(opening);
    const start = performance.now();
    await Promise.all(
      Array.from({ length: JOBS }, (_, job) => limiters[job % stores].run(job, () => sleep(JOB_MS), PATIENT)),
    );
    return { allDoneMs: performance.now() - start };
  }
  return { name: `Headgate, ${name}`, measure };
}

const jobContenders = [
  jobs('permits', { permits }),
  jobs('permits and a rule per user', { perUser, permits }),
  jobs('the same from two stores', { perUser, permits }, 2),
  jobs('a rate', { rate }),
  jobs('a rate and a rule per user', { perUser, rate }),
];

export const waitingSlowLink: Scenario = {
  name: 'waiting-slow-link',
  title: 'One server',
  redis: 'single',
  columns: ['allDoneMs'],
  contenders: jobContenders,
};

export const waitingSlowCluster: Scenario = {
  ...waitingSlowLink,
  name: 'waiting-slow-cluster',
  title: 'Three shards',
  redis: 'cluster',
};

/** The waiters gather behind a call that holds every permit, and are timed from its end. */
function crowd(size: number): Contender {
  async function measure(turn: Turn): Promise<Figures> {
    const limiter = createLimiter({ name: NAME, store: await openStore(turn), rules: { perUser, permits } });
    const holder = await limiter.consume('holder', { cost: { permits: PERMITS } });
    const heapBefore = liveHeapMb();
    let served = 0;
    const waiters = Array.from({ length: size }, (_, user) =>
      limiter.run(user, () => assert.equal(served++, user, 'A waiter overtook another'), PATIENT),
    );
    // The store is overloaded until the crowd has reached Redis, and a peek that is answered shows that it has.
    await until('the crowd has arrived', () => limiter.peek('holder').then(Boolean, () => false));
    await sleep(100);
    const bytesPerWaiter = ((liveHeapMb() - heapBefore) * 1e6) / size;
    const start = performance.now();
    await holder.settle();
    await Promise.all(waiters);
    return { timeUs: ((performance.now() - start) * 1000) / size, bytesPerWaiter };
  }
  return { name: `Headgate, ${size.toLocaleString('en')} waiters`, measure };
}

export const waitingCrowd: Scenario = {
  name: 'waiting-crowd',
  title: 'A crowd of waiters',
  redis: 'single',
  once: true,
  columns: ['timeUs', 'bytesPerWaiter'],
  contenders: [crowd(10_000), crowd(100_000)],
};
