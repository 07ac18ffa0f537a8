import { circuitBreaker, concurrency } from '@headgate/core';
import { describeStores } from '../support/stores';
import { ALGORITHMS, burst, leftByRule } from './helpers';

// A script has code and local variables for each rule and subject, and Lua allows only so many.
describeStores((world) => {
  test.each([1, 2, 16, 32])('32 rules over %i subjects are one decision', async (subjects) => {
    const by = (index: number) => `attribute${index % subjects}`;
    const rules = Object.fromEntries(
      Array.from({ length: 30 }, (_, index) => {
        const [, rule] = ALGORITHMS[index % ALGORITHMS.length];
        return [`rate${index}`, rule({ limit: 32 - index, window: '1h', by: by(index), blockFor: '1d' })];
      }),
    );
    const limiter = world.limiter({
      ...rules,
      slots: concurrency({ limit: 5, by: by(30) }),
      upstream: circuitBreaker({ by: by(31) }),
    });
    const subject = Object.fromEntries(
      Array.from({ length: subjects }, (_, index) => [by(index), `value${index}`]),
    );

    const decisions = await Promise.all([1, 2, 3, 4].map(() => limiter.consume(subject)));

    expect(decisions.map(({ deniedBy, degraded }) => [deniedBy, degraded])).toEqual([
      ...Array(3).fill([[], false]),
      [['rate29'], false],
    ]);
    expect(await leftByRule(limiter, subject)).toMatchObject({ rate0: 29, rate14: 15, rate28: 1, slots: 2 });
  });

  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    test.each([
      [8, 8],
      [32, 1],
      [32, 32],
    ])('fits a script %i times over %i subjects', async (count, subjects) => {
      const names = Array.from({ length: count }, (_, index) => `attribute${index % subjects}`);
      const limiter = world.limiter(
        Object.fromEntries(
          names.map((by, index) => [`rate${index}`, rule({ limit: 2, window: '1h', by, blockFor: '1d' })]),
        ),
      );

      const decisions = await burst(limiter, 3, Object.fromEntries(names.map((name) => [name, name])));

      expect(decisions.map(({ allowed, degraded }) => [allowed, degraded])).toEqual([
        [true, false],
        [true, false],
        [false, false],
      ]);
    });
  });

  test('two rules whose different attributes have the same value share a record and keep both counts', async () => {
    const [[, rule]] = ALGORITHMS;
    const limiter = world.limiter({
      byUser: rule({ limit: 5, window: '1h', by: 'user' }),
      byTeam: rule({ limit: 9, window: '1h', by: 'team' }),
    });
    const subjects = ['aa', 'ab', 'ba', 'aa'].map(([user, team]) => ({ user, team }));

    await Promise.all(subjects.map((subject) => limiter.consume(subject)));

    expect(await leftByRule(limiter, subjects[0])).toEqual({ byUser: 2, byTeam: 6 });
  });
});
