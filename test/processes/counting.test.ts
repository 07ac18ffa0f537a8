import { DAY, MINUTE } from '../support/clock';
import { consume, race, type RuleSpecs, useFleet } from './fleet';

const startWorkers = useFleet();

test('four processes racing 2,000 calls at a limit of 100 admit exactly 100, under each rule', async () => {
  const rules: RuleSpecs = {
    slidingWindow: ['slidingWindow', { limit: 100, window: '1h' }],
    fixedWindow: ['fixedWindow', { limit: 100, window: '1h' }],
    clockWindow: ['fixedWindow', { limit: 100, window: '400d', align: 'clock' }],
    slidingCounter: ['slidingCounter', { limit: 100, window: '1d' }],
    tokenBucket: ['tokenBucket', { capacity: 100, refill: 1, per: '1h' }],
    concurrency: ['concurrency', { limit: 100 }],
    quotaPacks: ['quotaPacks', { free: { limit: 100, per: 'total' } }],
  };
  const workers = await startWorkers(4, rules);
  for (const [name, rule] of Object.entries(rules)) {
    await Promise.all(workers.map((worker) => worker.call('configure', name, { rule })));
    expect([name, await race(workers, 100, 5)]).toEqual([name, 100]);
  }
  await Promise.all(workers.map((worker) => worker.call('configure', 'together', rules)));
  expect(await race(workers, 100, 5)).toBe(100);
});

test('two processes whose clocks differ by 10 minutes get 4 in all from a bucket of 4 at 1 a minute', async () => {
  const bucket: RuleSpecs = { rate: ['tokenBucket', { capacity: 4, refill: 1, per: '1m' }] };
  const [behind, ahead] = await startWorkers(2, bucket, [-5 * MINUTE, 5 * MINUTE]);
  const allowed = [];
  for (const worker of [behind, ahead, behind, ahead, behind, ahead])
    allowed.push(await race([worker], 1, 2));
  expect(allowed).toEqual([2, 2, 0, 0, 0, 0]);
});

test("Redis's clock decides windows, leases and the calendar, however wrong a process's is", async () => {
  const rules: RuleSpecs = {
    log: ['slidingWindow', { limit: 1, window: '1m' }],
    slots: ['concurrency', { limit: 1, lease: '1m' }],
    credits: ['quotaPacks', { timeZone: noonZone(), free: { limit: 1, per: 'day' } }],
  };
  const workers = await startWorkers(3, rules, [-70 * DAY, 0, 70 * DAY]);
  for (const [name, rule] of Object.entries(rules)) {
    const verdicts = [];
    for (const worker of workers) {
      await worker.call('configure', name, { rule });
      verdicts.push(await consume(worker));
    }
    expect(verdicts).toMatchObject([true, false, false].map((allowed) => ({ allowed, degraded: false })));
    expect(Math.abs(verdicts[1].retryAfterMs - verdicts[2].retryAfterMs)).toBeLessThan(MINUTE);
  }
});

/** A time zone whose day will not end during the test. */
function noonZone(): string {
  const hoursWest = new Date().getUTCHours() - 12;
  return `Etc/GMT${hoursWest < 0 ? '' : '+'}${hoursWest}`;
}

test('concurrent grants, spends and refunds leave each ledger balanced to the unit', async () => {
  type Books = Record<string, { granted: number; spent: number; refused: number }>;
  const [accounts, rounds] = [['ann', 'bob', 'cyd'], 60];
  const workers = await startWorkers(4, { credits: ['quotaPacks', { free: { limit: 50, per: 'total' } }] });
  const books = await Promise.all(workers.map((worker) => worker.call<Books>('trade', accounts, rounds, 15)));
  for (const account of accounts) {
    const total = (column: keyof Books[string]) =>
      books.reduce((sum, book) => sum + book[account][column], 0);
    expect(total('granted')).toBe(20 * rounds + (rounds * (rounds - 1)) / 2);
    expect(Math.min(total('spent'), total('refused'))).toBeGreaterThan(0);
    expect(await workers[0].call('balance', account)).toMatchObject({
      remaining: 50 + total('granted') - total('spent'),
    });
  }
});

test('with everything used and the store closed, the process exits by itself', async () => {
  const [worker] = await startWorkers(1, {
    rate: ['slidingWindow', { limit: 10, window: '1h', blockFor: '1h' }],
    slots: ['concurrency', { limit: 1, lease: '1h' }],
    upstream: ['circuitBreaker', { slowCall: '1h' }],
    credits: ['quotaPacks', {}],
  });
  await worker.call('closeInUse');
  worker.disconnect();
  expect(await worker.exited).toBe(0);
});
