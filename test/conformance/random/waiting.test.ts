import { setImmediate as nextTurn } from 'node:timers/promises';
import { concurrency, tokenBucket } from '@headgate/core';
import fc from 'fast-check';
import { seedOf } from '../../support/seeds';
import { describeStores } from '../../support/stores';

const PERMITS = 3;
const CREDITS = 1_000_000;

const calls = fc.array(
  fc.record({
    subject: fc.constantFrom('a', 'b', 'c'),
    cost: fc.integer({ min: 1, max: 3 }),
    wait: fc.constantFrom(1, 5, 2000),
    turnsHeld: fc.nat(2),
    cancelAfterTurns: fc.option(fc.nat(4), { freq: 2 }),
  }),
  { minLength: 25, maxLength: 25 },
);

async function turns(count: number) {
  for (let turn = 0; turn < count; turn++) await nextTurn();
}

describeStores(
  (world) => {
    test('callers that wait, time out and cancel are charged for exactly the calls that were allowed', async () => {
      const credits = world.packs({ free: { limit: CREDITS, per: 'total' } });
      const limiter = world.limiter({
        credits,
        rate: tokenBucket({ capacity: 4, refill: 2, per: 1 }),
        slots: concurrency({ limit: PERMITS, by: [] }),
      });
      const spent = { a: 0, b: 0, c: 0 };
      const endings = new Set();
      let [holders, most] = [0, 0];

      async function play(script) {
        for (const { subject, cost, wait, turnsHeld, cancelAfterTurns } of script) {
          const controller = new AbortController();
          if (cancelAfterTurns !== null) void turns(cancelAfterTurns).then(() => controller.abort());
          try {
            const decision = await limiter.consume(subject, { cost, wait, signal: controller.signal });
            endings.add(decision.allowed);
            if (!decision.allowed) continue;
            spent[subject] += cost;
            most = Math.max(most, ++holders);
            void turns(turnsHeld).then(() => (holders--, decision.settle()));
          } catch (error) {
            endings.add(error.name);
          }
        }
      }
      await Promise.all(fc.sample(calls, { seed: seedOf(7), numRuns: 12 }).map(play));
      await turns(3);

      expect([...endings].filter((ending) => ending !== false).sort()).toEqual(['AbortError', true]);
      expect(most).toBeLessThanOrEqual(PERMITS);
      for (const [subject, units] of Object.entries(spent)) {
        const { rules } = await limiter.peek(subject);
        expect([rules.credits.remaining, rules.slots.remaining]).toEqual([CREDITS - units, PERMITS]);
      }
    });
  },
  { realTime: true },
);
