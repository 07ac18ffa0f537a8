import { setImmediate as nextTurn } from 'node:timers/promises';
import { circuitBreaker, concurrency, slidingWindow, tokenBucket } from '@headgate/core';
import fc from 'fast-check';
import { SEED } from '../../../../../test/support/seeds';
import { SimulatedTimers } from '../../../../../test/support/simulated-timers';
import { COMMIT } from '../../constants';
import { CallsUnderWay } from '../../model/calls-under-way';
import { MemoryBackend } from '../../stores/memory/memory-backend';
import { StateTable } from '../../stores/memory/state-table';
import { Lifetime } from '../../values/lifetime';
import { Secrets } from '../../values/secrets';
import { Call } from '../call';
import { Planner } from '../planner';
import { ArrivalOrder } from './arrival-order';
import { WaitingRoom } from './waiting-room';

const HOUR = 3_600_000;

/** A room over the memory store. `delay` says how long each question takes to get there, and its answer to return. */
function open(rules, delay = (_question: number) => 0) {
  const timers = new SimulatedTimers();
  const store = new MemoryBackend(new StateTable({ maxKeys: 1e6 }), () => 1e12 + timers.time);
  const lifetime = new Lifetime();
  const entries = Object.entries(rules) as any;
  const planner = new Planner(entries, {
    namespace: 'test',
    store,
    lifetime,
    by: ['key'],
    secrets: Secrets.NONE,
  });
  const asked = { questions: 0, attempts: 0 };
  const room = new WaitingRoom(
    lifetime,
    new Set(),
    async (checks, mode) => {
      const delayMs = delay(asked.questions++);
      if (mode & COMMIT) asked.attempts++;
      if (delayMs) await timers.sleep(delayMs);
      const answers = store.decide(checks, mode);
      if (delayMs) await timers.sleep(delayMs);
      return answers;
    },
    timers,
  );
  const freed = (answers) => room.wake(answers.map(({ check }) => check));
  const needsEnding = { peeked: false, bare: true, watched: true };
  const host = { shadow: false, rules: planner.rules, needsEnding, underWay: new CallsUnderWay(), freed };
  const passed: unknown[] = [];
  opened.push(lifetime);
  return {
    timers,
    asked,
    passed,
    lifetime,
    /** A call without `wait`. With `elsewhere` the room does not hear of its end. */
    take: (subject, cost?, elsewhere?) =>
      new Call(
        elsewhere ? { ...host, freed() {} } : host,
        store.decide(planner.plan(subject, cost), COMMIT),
        'bare',
      ),
    async wait(subject, { cost, wait = HOUR, signal, label = subject }: any = {}) {
      const answers = await room.wait(planner.plan(subject, cost), { waitMs: wait, signal });
      const call = new Call(host, answers, 'bare');
      if (call.allowed) passed.push(label);
      return call;
    },
  };
}

const opened: Lifetime[] = [];
afterEach(() => opened.splice(0).forEach((lifetime) => lifetime.end()));

const range = (length) => [...Array(length).keys()];
/** Repeats a list of delays. It fails a room that asks in circles, which would otherwise hang the test. */
const inTurn = (delays) => (question) => {
  if (question > 500) throw new Error('Too many questions');
  return delays[question % delays.length];
};
const perUser = slidingWindow({ limit: 5, window: '1h' });
const shared = (limit) => concurrency({ limit, by: [] });

describe('order', () => {
  test.each([
    ['one subject', () => 'a'],
    ['different subjects', (call) => call],
  ])('a token that comes between two attempts goes to the earlier call, for %s', async (_name, subjectOf) => {
    // The first attempt reaches the store just before the token, and the second just after it.
    const { take, wait, timers, passed } = open(
      { perUser, rate: tokenBucket({ capacity: 1, refill: 1, per: 100, by: [] }) },
      (question) => [99, 101][question] ?? 0,
    );
    take('other');
    const calls = range(2).map((label) => wait(subjectOf(label), { label }));
    await timers.pass(1000);
    expect(passed).toEqual([0, 1]);
    expect((await calls[1]).rules.perUser.remaining).toBe(subjectOf(1) === 'a' ? 3 : 4);
  });

  test('calls on one count pass in order and all pass, whatever their costs and the delays', async () => {
    const call = fc.record({ after: fc.nat(8), units: fc.integer({ min: 1, max: 3 }), heldMs: fc.nat(20) });
    const delays = fc.array(fc.nat(15), { minLength: 1, maxLength: 9 });
    const property = fc.asyncProperty(
      fc.array(call, { minLength: 12, maxLength: 30 }),
      delays,
      async (calls, ms) => {
        const { wait, timers, passed } = open(
          { perUser, rate: tokenBucket({ capacity: 4, refill: 1, per: 5, by: [] }), slots: shared(4) },
          inTurn(ms),
        );
        for (const [user, { after, units, heldMs }] of calls.entries()) {
          void wait(user, { cost: { rate: units, slots: 4 - units } }).then(async (decision) => {
            await timers.sleep(heldMs);
            await decision.settle();
          });
          await timers.pass(after);
        }
        await timers.pass(30_000);
        expect(passed).toEqual(range(calls.length));
        expect(timers.pending.size).toBe(0);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  test('a call that has waited for its own count is next in the shared line', async () => {
    const { take, wait, timers, passed } = open({ own: concurrency({ limit: 1 }), slots: shared(2) });
    const holders = [take('a'), take('b')];
    for (const user of 'acd') void wait(user);
    await timers.pass(10);
    await holders[0].settle();
    await timers.pass(0);
    expect(passed).toEqual(['a']);
  });

  test('the earliest arrival is first after any additions and deletions', () => {
    const property = fc.property(fc.array(fc.nat(40), { size: 'large' }), (toggles) => {
      const order = new ArrivalOrder();
      const items = range(41).map((arrival) => ({ arrival, position: -1 }));
      for (const item of toggles.map((index) => items[index])) {
        if (item.position < 0) order.add(item);
        else order.delete(item);
        expect(order.first).toBe(items.find(({ position }) => position >= 0));
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 20 });
  });
});

describe('obstacles', () => {
  test('waiters with an obstacle of their own do not delay a shared permit', async () => {
    const { take, wait, timers, passed } = open({ perUser, slots: shared(1) }, () => 10);
    for (const user of range(50)) take(user, { perUser: 5, slots: 0 });
    const holder = take('holder');
    void wait('first').then((decision) => decision.settle());
    await timers.pass(20);
    for (const user of [...range(50), 'last']) void wait(user, { wait: 2 * HOUR });
    await timers.pass(20);
    await holder.settle();
    await timers.pass(60);
    expect(passed).toEqual(['first', 'last']);
  });

  test('a call that needs no permit passes those who waited for the rate and now wait for a permit', async () => {
    const rate = tokenBucket({ capacity: 1, refill: 1, per: 10 });
    const { take, wait, timers, passed } = open({ rate, slots: concurrency({ limit: 1 }) });
    take('a', { slots: 0 });
    for (const label of range(3)) void wait('a', { label });
    await timers.pass(100);
    void wait('a', { cost: { slots: 0 }, label: 'free' });
    await timers.pass(0);
    expect(passed).toEqual([0, 'free']);
  });

  test('a small waiter moves up at once when the large one ahead is cancelled', async () => {
    const { take, wait, timers, passed } = open({ perUser });
    take('a', 4);
    const controller = new AbortController();
    const large = wait('a', { cost: 5, wait: 2 * HOUR, signal: controller.signal }).catch(() => 'cancelled');
    void wait('a', { wait: 2 * HOUR, label: 'small' });
    await timers.pass(10);
    expect(passed).toEqual([]);
    controller.abort();
    await timers.pass(0);
    expect([await large, ...passed]).toEqual(['cancelled', 'small']);
  });

  test('a half-open circuit gets one attempt at a time, and a closed one all that wait', async () => {
    const { take, wait, timers, asked, passed } = open({
      up: circuitBreaker({ by: [], failures: 1, openFor: 1000 }),
    });
    await take('a').settle('failure');
    const [probe] = range(50).map((user) => wait(user));
    await timers.pass(1500);
    expect([passed, asked.attempts]).toEqual([[0], 51]);
    await (await probe).settle();
    await timers.pass(0);
    expect(passed).toEqual(range(50));
  });
});

describe('time', () => {
  test('a permit freed elsewhere is found within 40 ms', async () => {
    const { take, wait, timers, passed } = open({ slots: shared(1) });
    const holder = take('a', 1, 'elsewhere');
    void wait('b');
    await timers.pass(1);
    await holder.settle();
    await timers.pass(39);
    expect(passed).toEqual(['b']);
  });

  test('a permit freed while the refusal is on its way is not missed', async () => {
    const { take, wait, timers, passed } = open({ slots: shared(1) }, (question) => (question ? 0 : 5));
    const holder = take('a');
    void wait('b');
    await timers.pass(7);
    await holder.settle();
    await timers.pass(3);
    expect(passed).toEqual(['b']);
  });

  test('a wait longer than a timer can hold does not end early', async () => {
    const { take, wait, timers } = open({ slots: concurrency({ limit: 1, lease: 2000 * HOUR }) });
    take('b');
    const ended = jest.fn();
    void wait('b', { wait: 1000 * HOUR }).then(ended);
    await timers.pass(0);
    timers.time += 2 ** 31;
    await timers.pass(0);
    expect(ended).not.toHaveBeenCalled();
    timers.time = 1000 * HOUR;
    await timers.pass(0);
    expect(ended).toHaveBeenCalledWith(expect.objectContaining({ reason: 'concurrency' }));
  });

  test('closing answers every waiter and leaves no timer', async () => {
    const { take, wait, timers, lifetime } = open({ perUser, slots: shared(1) });
    take('a');
    const calls = range(5).map((user) => wait(user));
    await timers.pass(100);
    lifetime.end();
    expect((await Promise.all(calls)).map(({ reason }) => reason)).toEqual(Array(5).fill('concurrency'));
    expect(timers.pending.size).toBe(0);
  });

  test('a store that throws rejects that call alone', async () => {
    const { wait } = open({ perUser }, (question) => (question ? 0 : JSON.parse('broken')));
    const [first, second] = await Promise.allSettled([wait('a'), wait('a')]);
    expect([first.status, second.status]).toEqual(['rejected', 'fulfilled']);
  });
});

describe('crowds', () => {
  test('in any mix of subjects, costs, deadlines and aborts, patient calls pass and nothing is left', async () => {
    const call = fc.record({
      user: fc.nat(3),
      cost: fc.record({ rate: fc.nat(3), own: fc.nat(2), slots: fc.nat(3) }),
      wait: fc.constantFrom(1, 30, HOUR, HOUR),
      abortAfter: fc.option(fc.nat(60), { freq: 2 }),
      heldMs: fc.nat(20),
    });
    const delays = fc.array(fc.nat(15), { minLength: 1, maxLength: 9 });
    const property = fc.asyncProperty(
      fc.array(call, { minLength: 20, maxLength: 30 }),
      delays,
      async (calls, ms) => {
        const rate = tokenBucket({ capacity: 4, refill: 1, per: 5, by: [] });
        const { wait, take, timers } = open(
          { rate, own: concurrency({ limit: 2 }), slots: shared(3) },
          inTurn(ms),
        );
        let unfinished = calls.length;
        for (const { user, abortAfter, heldMs, ...options } of calls) {
          const controller = new AbortController();
          if (abortAfter !== null) timers.after(abortAfter, () => controller.abort());
          wait(user, { ...options, signal: controller.signal }).then(
            (decision) => {
              if (decision.allowed || options.wait < HOUR) unfinished--;
              timers.after(heldMs, () => decision.settle());
            },
            (error) => error === controller.signal.reason && unfinished--,
          );
          await timers.pass(heldMs % 4);
        }
        await timers.pass(10_000);
        expect([unfinished, timers.pending.size]).toEqual([0, 0]);
        expect(take(0, { own: 2, slots: 3 }).allowed).toBe(true);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  });

  test('two shared counts that run out in turns cost a few questions for each waiter', async () => {
    const rate = slidingWindow({ limit: 15, window: 30, by: [] });
    const { wait, timers, asked, passed } = open({ perUser, rate, slots: shared(10) });
    for (const user of range(2000)) void wait(user).then((call) => timers.after(12, () => call.settle()));
    await timers.pass(4500);
    expect(passed).toEqual(range(2000));
    expect(asked.questions).toBeLessThan(4 * 2000);
  });

  test('thousands of lines together look about 5,000 times a second', async () => {
    const { take, wait, timers, asked } = open({ slots: concurrency({ limit: 1 }) });
    for (const user of range(2000)) void (take(user), wait(user));
    await timers.pass(400);
    const before = asked.questions;
    await timers.pass(800);
    expect(asked.questions - before).toBe(4000);
  });

  test('a limiter takes 100,000 waiters, and refuses the next at once', async () => {
    const { take, wait, timers, passed } = open({ perUser, slots: shared(1) });
    const holder = take('a');
    timers.after = () => () => {};
    let ended = 0;
    for (const user of range(100_000)) void wait(user).then(() => ended++);
    expect((await wait('last')).reason).toBe('concurrency');
    expect(ended).toBe(0);
    await holder.settle();
    await nextTurn();
    expect(passed).toEqual([0]);
  });
});
