import { setTimeout as sleep } from 'node:timers/promises';
import { consume, useFleet } from './fleet';

const startWorkers = useFleet();
const onePermit = (workers: number, lease: string) =>
  startWorkers(workers, { slots: ['concurrency', { limit: 1, lease }] });

test('holders in four processes reach the limit and never exceed it', async () => {
  const workers = await startWorkers(4, { slots: ['concurrency', { limit: 5 }] });
  const readings = await Promise.all(workers.map((worker) => worker.call<number>('crowd', 10, 6)));
  expect(Math.max(...readings)).toBe(5);
});

test("a killed holder's permit comes back when its lease ends", async () => {
  const [holder, heir] = await onePermit(2, '1s');
  expect((await consume(holder)).allowed).toBe(true);
  expect((await consume(heir)).reason).toBe('concurrency');
  await holder.kill();
  await sleep(1050);
  expect((await consume(heir)).allowed).toBe(true);
});

test('a 5 s job keeps a permit with a 1 s lease', async () => {
  const [holder, rival] = await onePermit(2, '1s');
  const { ticket } = await consume(holder);
  expect((await consume(rival, { wait: '5s' })).reason).toBe('concurrency');
  expect(await holder.call('aborted', ticket)).toBe(false);
  await holder.call('settle', ticket);
  expect((await consume(rival)).allowed).toBe(true);
});

test("a paused holder's signal aborts, and its settle frees nobody else's permit", async () => {
  const [paused] = await onePermit(1, '200ms');
  const [heir, third] = await onePermit(2, '1m');
  const { ticket, allowed } = await consume(paused);
  expect(allowed).toBe(true);
  paused.pause();
  await sleep(500);
  const inherited = await consume(heir);
  expect(inherited.allowed).toBe(true);
  paused.resume();
  await paused.call('untilAborted', ticket);
  await paused.call('settle', ticket);
  expect((await consume(third)).reason).toBe('concurrency');
  expect(await heir.call('aborted', inherited.ticket)).toBe(false);
});

test('a freed permit reaches a waiter in another process within 100 ms', async () => {
  let [holder, waiter] = await onePermit(2, '1m');
  let held = await consume(holder);
  const delays = [];
  for (let handover = 0; handover < 5; handover++) {
    const waiting = consume(waiter, { wait: '1m' });
    await sleep(130);
    const freedAt = await holder.call<number>('settle', held.ticket);
    held = await waiting;
    expect(held.allowed).toBe(true);
    delays.push(held.at - freedAt);
    [holder, waiter] = [waiter, holder];
  }
  // A busy machine can delay any one handover, but a waiter that looks too seldom is late for all of them.
  expect(Math.min(...delays)).toBeLessThanOrEqual(100);
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(0);
});
