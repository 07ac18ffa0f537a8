import { SimulatedTimers } from '../../../../../../test/support/simulated-timers';
import { Scheduler } from './scheduler';

function setAlarm(delayMs: number) {
  const timers = new SimulatedTimers();
  const scheduler = new Scheduler(timers);
  const calledAt: number[] = [];
  const cancel = scheduler.after(delayMs, () => calledAt.push(timers.time));
  return { timers, scheduler, calledAt, cancel };
}

test('calls back once, on time, and runs only while an alarm is set', async () => {
  const { timers, calledAt } = setAlarm(260);
  await timers.pass(60_000);
  expect([calledAt, timers.pending.size]).toEqual([[260], 0]);
});

test('an earlier alarm does not wait for the next tick', async () => {
  const { timers, scheduler, calledAt } = setAlarm(100);
  scheduler.after(3, () => calledAt.push(timers.time));
  await timers.pass(1000);
  expect(calledAt).toEqual([3, 100]);
});

test('a stalled event loop counts as two ticks, however long it lasts', async () => {
  const { timers, scheduler, calledAt } = setAlarm(250);
  timers.time = 10_000;
  expect(scheduler.now()).toBe(50);
  await timers.pass(1000);
  expect(calledAt).toEqual([10_200]);
});

test('a reply that is read just as an alarm is due is in time', async () => {
  const { timers, calledAt, cancel } = setAlarm(250);
  await timers.pass(249);
  timers.after(1, cancel);
  await timers.pass(1000);
  expect(calledAt).toEqual([]);
});

test('leaves no timer once it is stopped', () => {
  const { timers, scheduler } = setAlarm(250);
  scheduler.stop();
  expect(timers.pending.size).toBe(0);
});
