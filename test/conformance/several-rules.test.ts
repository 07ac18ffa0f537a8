import { circuitBreaker, concurrency, fixedWindow, slidingWindow, tokenBucket } from '@headgate/core';
import { HOUR, MINUTE, SECOND } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, left, leftByRule } from './helpers';

describeStores((world) => {
  describe.each(ALGORITHMS)('%s', (_name, rule) => {
    const second = rule({ limit: 10, window: '1s' });
    const minute = rule({ limit: 100, window: '1m' });

    test.each([
      ['first', { second, minute }],
      ['last', { minute, second }],
    ])('refused calls cost nothing under the other rule, with the tight one %s', async (_order, rules) => {
      const limiter = world.limiter(rules);
      expect(await admitted(limiter, 50)).toBe(10);
      expect(await leftByRule(limiter)).toEqual({ second: 0, minute: 90 });
    });
  });

  const everyKind = (tight?: string) => {
    const limit = (name: string) => (name === tight ? 1 : 5);
    return world.limiter({
      rate: slidingWindow({ limit: limit('rate'), window: '1m' }),
      slots: concurrency({ limit: limit('slots') }),
      credits: world.packs({ free: { limit: limit('credits'), per: 'day' } }),
    });
  };

  test.each([
    ['rate', 'limit'],
    ['slots', 'concurrency'],
    ['credits', 'quota'],
  ])('a refusal by %s costs nothing under any other kind of rule', async (tight, reason) => {
    const limiter = everyKind(tight);
    expect(await admitted(limiter, 4)).toBe(1);
    expect(await limiter.consume('a')).toMatchObject({ reason, deniedBy: [tight] });
    expect(await leftByRule(limiter)).toEqual({ rate: 4, slots: 4, credits: 4, [tight]: 0 });
  });

  test('a cost as a number applies to rate rules and packs, and takes one permit', async () => {
    const limiter = everyKind();
    await limiter.consume('a', { cost: 3 });
    expect(await leftByRule(limiter)).toEqual({ rate: 2, slots: 4, credits: 2 });
  });

  test.each([
    [{ rate: 4 }, { rate: 1, slots: 4, credits: 4 }],
    [
      { slots: 3, credits: 0 },
      { rate: 4, slots: 2, credits: 5 },
    ],
    [{ slots: 0 }, { rate: 4, slots: 5, credits: 4 }],
    [{}, { rate: 4, slots: 4, credits: 4 }],
  ])('the cost %j is per rule, permits included, and the rest cost 1', async (cost, remaining) => {
    const limiter = everyKind();
    await limiter.consume('a', { cost });
    expect(await leftByRule(limiter)).toEqual(remaining);
  });

  test('gives the first reason that applies, and names every rule that refused', async () => {
    const limiter = world.limiter({
      upstream: circuitBreaker(),
      slots: concurrency({ limit: 1 }),
      credits: world.packs({ free: { limit: 1, per: 'day' } }),
      rate: fixedWindow({ limit: 1, window: '1m' }),
      banned: fixedWindow({ limit: 9, window: '1m' }),
    });
    await limiter.consume('a');
    await limiter.block({}, '1m', { rules: ['upstream'] });
    const reasonAt = async (cost: Record<string, number>) => (await limiter.consume('a', { cost })).reason;
    expect(await reasonAt({ rate: 0, credits: 0, slots: 0 })).toBe('circuit-open');
    expect(await reasonAt({ rate: 0, credits: 0 })).toBe('concurrency');
    expect(await reasonAt({ rate: 0 })).toBe('quota');
    expect(await reasonAt({})).toBe('limit');
    await limiter.block('a', '1m', { rules: ['banned'] });
    expect(await reasonAt({})).toBe('blocked');
    expect(await reasonAt({ slots: 2 })).toBe('cost');
    expect((await limiter.consume('a')).deniedBy).toEqual(['upstream', 'slots', 'credits', 'rate', 'banned']);
  });

  test('an allowed call reports the rule with least left', async () => {
    const limiter = world.limiter({
      hour: slidingWindow({ limit: 100, window: '1h' }),
      minute: slidingWindow({ limit: 10, window: '1m' }),
      upstream: circuitBreaker(),
    });
    expect(await limiter.consume('a')).toMatchObject({ limit: 10, remaining: 9, resetMs: MINUTE });
    const decision = await limiter.consume('a', { cost: { hour: 95 } });
    expect(decision).toMatchObject({ limit: 100, remaining: 4, resetMs: HOUR });
    expect(decision.rules).toEqual({
      hour: { limit: 100, remaining: 4, resetMs: HOUR },
      minute: { limit: 10, remaining: 8, resetMs: MINUTE },
      upstream: { state: 'closed' },
    });
  });

  test('a refused call reports the rule that refuses for longest', async () => {
    const limiter = world.limiter({
      second: tokenBucket({ capacity: 2, refill: 2, per: '1s' }),
      hour: slidingWindow({ limit: 3, window: '1h' }),
    });
    await limiter.consume('a', { cost: 2 });
    expect(await limiter.consume('a', { cost: 2 })).toMatchObject({
      deniedBy: ['second', 'hour'],
      retryAfterMs: HOUR,
      limit: 3,
      remaining: 1,
    });
  });

  test('an open circuit sets the retry time but never the figures', async () => {
    const limiter = world.limiter({
      upstream: circuitBreaker({ failures: 1, openFor: '30s' }),
      rate: slidingWindow({ limit: 5, window: '1m' }),
    });
    await (await limiter.consume('a')).settle('failure');
    expect(await limiter.consume('a')).toMatchObject({
      retryAfterMs: 30 * SECOND,
      limit: 5,
      remaining: 4,
      resetMs: MINUTE,
    });
  });

  test('each rule counts by its own attributes, all or nothing', async () => {
    const limiter = world.limiter(
      {
        user: fixedWindow({ limit: 2, window: '1m' }),
        pair: fixedWindow({ limit: 1, window: '1m', by: ['user', 'ip'] }),
        everybody: fixedWindow({ limit: 3, window: '1m', by: [] }),
      },
      { by: 'user' },
    );
    const deniedBy = async (user: string, ip: string) => (await limiter.consume({ user, ip })).deniedBy;
    expect(await deniedBy('ann', 'home')).toEqual([]);
    expect(await deniedBy('ann', 'home')).toEqual(['pair']);
    expect(await deniedBy('ann', 'work')).toEqual([]);
    expect(await deniedBy('ann', 'cafe')).toEqual(['user']);
    expect(await deniedBy('bob', 'home')).toEqual([]);
    expect(await deniedBy('cyd', 'home')).toEqual(['everybody']);
  });

  test('equal calls made at once each see their own share taken, beside the calls of others', async () => {
    const limiter = world.limiter({
      requests: fixedWindow({ limit: 4, window: '1h' }),
      tokens: slidingWindow({ limit: 100, window: '1h' }),
    });
    const callers = [...'aaabccccccddb'];

    const decisions = await Promise.all(callers.map((key) => limiter.consume(key, { cost: { tokens: 7 } })));

    const seen = decisions.map(({ allowed, rules }) =>
      allowed ? `${rules.requests.remaining}/${rules.tokens.remaining}` : 'refused',
    );
    expect(seen.join(' ')).toBe('3/93 2/86 1/79 3/93 3/93 2/86 1/79 0/72 refused refused 3/93 2/86 2/86');
  });

  test('32 rules are decided together, each with its own count', async () => {
    const names = Array.from({ length: 32 }, (_, index) => `rule${index}`);
    const ruleAt = (index: number) => ALGORITHMS[index % ALGORITHMS.length][1]({ limit: 40, window: '1m' });
    const limiter = world.limiter(Object.fromEntries(names.map((name, index) => [name, ruleAt(index)])));
    const cost = Object.fromEntries(names.map((name, index) => [name, index]));
    await limiter.consume('a', { cost });
    expect((await limiter.consume('a', { cost })).deniedBy).toEqual(names.slice(21));
    expect(Object.values(await leftByRule(limiter))).toEqual(names.map((_, index) => 40 - index));
  });

  test('limiters share state by name, not by the rule object', async () => {
    const rules = { rate: slidingWindow({ limit: 5, window: '1m' }) };
    await world.limiter(rules).consume('a');
    expect(await left(world.limiter(rules, { name: 'other' }))).toBe(5);
    expect(await left(world.limiter({ rate: slidingWindow({ limit: 5, window: '1m' }) }))).toBe(4);
  });
});
