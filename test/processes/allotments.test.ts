// What test/allotments shows in simulated time, with real processes and the real clock.
import type { Child } from '../support/child';
import { scriptCalls } from '../faults/support/inspect';
import { until } from '../support/until';
import { type RuleSpecs, sumOver, type Tally, useFleet } from './fleet';

const LIMIT = 40_000;
/** Nothing comes back to any of them while a test runs. */
const RULES: RuleSpecs = {
  slidingWindow: ['slidingWindow', { limit: LIMIT, window: '1d' }],
  fixedWindow: ['fixedWindow', { limit: LIMIT, window: '1d' }],
  slidingCounter: ['slidingCounter', { limit: LIMIT, window: '400d' }],
  tokenBucket: ['tokenBucket', { capacity: LIMIT, refill: 1, per: '1d' }],
};

const configure = (workers: Child[], name: string) =>
  Promise.all(workers.map((worker) => worker.call('configure', name, { rule: RULES[name] })));

describe.each([
  ['one server', false],
  ['Cluster', true],
])('on %s', (_name, cluster) => {
  const startWorkers = useFleet({ cluster });

  test('three busy processes get exactly the limit under each rule, mostly from allotments', async () => {
    const workers = await startWorkers(3, RULES);
    for (const name of Object.keys(RULES)) {
      await configure(workers, name);
      const { allowed, allotted } = await sumOver(workers, 'callUntilRefused');
      expect([name, allowed]).toEqual([name, LIMIT]);
      expect(allotted).toBeGreaterThan(LIMIT / 2);
    }
  }, 60_000);

  test('a process that is killed leaves its allotment counted, and nobody goes over', async () => {
    const [survivor, ...victims] = await startWorkers(5, RULES);
    for (const [index, name] of Object.keys(RULES).entries()) {
      await configure([survivor, victims[index]], name);
      const before = await victims[index].call<Tally>('stopWithAllotment');
      await victims[index].kill();
      const after = await survivor.call<Tally>('callUntilRefused');

      const unspent = LIMIT - before.allowed - after.allowed;
      expect(unspent).toBeGreaterThan(0);
      expect(unspent).toBeLessThan(LIMIT / 8);
    }
  }, 60_000);

  if (!cluster) return;

  test('a rule by user and a busy one for everybody take one command, and so one round trip', async () => {
    const [batch, limit] = [100, 1e6];
    const [worker] = await startWorkers(1, {
      user: ['slidingWindow', { limit: 5, window: '1d' }],
      everybody: ['slidingWindow', { limit, window: '1d', by: [] }],
    });
    let calls = 0;

    await until('a batch takes about one script for each call', async () => {
      const users = Array.from({ length: batch }, () => `user-${calls++}`);
      await Promise.all(startWorkers.servers.map((node) => node.command('CONFIG', 'RESETSTAT')));
      expect(await worker.call('visit', users)).toMatchObject({
        user: { remaining: 4 },
        everybody: { remaining: limit - calls },
      });
      let scripts = 0;
      for (const node of startWorkers.servers) scripts += await scriptCalls(node);
      expect(scripts).toBeGreaterThanOrEqual(batch);
      return scripts < 1.2 * batch;
    });
  });
});
