import { circuitBreaker, concurrency, ConfigError, fixedWindow, slidingWindow } from '@headgate/core';
import { MINUTE } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, left, leftByRule } from './helpers';

describeStores((world) => {
  const ANN = { ip: 'home', username: 'ann' };
  const login = () =>
    world.limiter({
      ip: slidingWindow({ limit: 10, window: '1m', by: 'ip' }),
      pair: fixedWindow({ limit: 5, window: '1m', by: ['ip', 'username'] }),
      pairDaily: slidingWindow({ limit: 20, window: '1d', by: ['username', 'ip'] }),
    });

  describe('peek', () => {
    test.each(ALGORITHMS)('%s: gives the verdict and the present remaining', async (_name, rule) => {
      const limiter = world.limiter({ rate: rule({ limit: 5, window: '1m' }) });
      expect(await limiter.peek('a')).toMatchObject({ allowed: true, limit: 5, remaining: 5, resetMs: 0 });
      await limiter.consume('a', { cost: 3 });
      expect(await limiter.peek('a', { cost: 2 })).toMatchObject({ allowed: true, remaining: 2 });
      const { retryAfterMs } = await limiter.consume('a', { cost: 3 });
      expect(await limiter.peek('a', { cost: 3 })).toMatchObject({ reason: 'limit', retryAfterMs });
      expect(await admitted(limiter, 3)).toBe(2);
    });

    test('takes no permit or credit, and its decision adjusts and settles nothing', async () => {
      const limiter = world.limiter({
        rate: fixedWindow({ limit: 5, window: '1m' }),
        slots: concurrency({ limit: 2 }),
        credits: world.packs({ free: { limit: 5, per: 'day' } }),
        upstream: circuitBreaker({ failures: 1 }),
      });
      await limiter.consume('a');
      const peeked = await limiter.peek('a');
      await peeked.adjust(3);
      await peeked.settle('failure');
      expect(await leftByRule(limiter)).toEqual({ rate: 4, slots: 1, credits: 4 });
      expect((await limiter.consume('a')).allowed).toBe(true);
    });

    test('refuses a subject that no rule counts by, which would always look allowed', async () => {
      await expect(login().peek({ address: 'home' })).rejects.toThrow(/at least one rule.*ip/);
    });

    test('leaves out rules whose attributes the subject lacks', async () => {
      const limiter = login();
      await limiter.consume(ANN);
      expect((await limiter.peek({ ip: 'home' })).rules).toEqual({
        ip: { limit: 10, remaining: 9, resetMs: MINUTE },
      });
    });
  });

  describe('reset', () => {
    test.each(ALGORITHMS)("%s: clears one subject's count, at once", async (_name, rule) => {
      const limiter = world.limiter({ rate: rule({ limit: 3, window: '1m' }) });
      await admitted(limiter, 4, 'a');
      await admitted(limiter, 2, 'b');
      await limiter.reset('a');
      expect(await admitted(limiter, 4, 'a')).toBe(3);
      expect(await left(limiter, 'b')).toBe(1);
    });

    test('acts on the rules whose `by` is exactly the attributes given', async () => {
      const limiter = login();
      await limiter.consume(ANN);
      await limiter.reset(ANN);
      expect(await leftByRule(limiter, ANN)).toEqual({ ip: 9, pair: 5, pairDaily: 20 });
      await limiter.consume(ANN);
      await limiter.reset({ ip: 'home' });
      expect(await leftByRule(limiter, ANN)).toEqual({ ip: 10, pair: 4, pairDaily: 19 });
    });

    test('acts on the rules named', async () => {
      const limiter = login();
      await limiter.consume(ANN);
      await limiter.reset(ANN, { rules: ['ip', 'pair'] });
      expect(await leftByRule(limiter, ANN)).toEqual({ ip: 10, pair: 5, pairDaily: 19 });
    });

    test('never clears packs or held permits', async () => {
      const limiter = world.limiter({
        rate: fixedWindow({ limit: 5, window: '1m' }),
        slots: concurrency({ limit: 5 }),
        credits: world.packs({ free: { limit: 5, per: 'day' } }),
      });
      await limiter.consume('a');
      await limiter.reset('a');
      await limiter.reset('a', { rules: ['slots', 'credits'] });
      expect(await leftByRule(limiter)).toEqual({ rate: 5, slots: 4, credits: 4 });
    });

    test('clears a rule whose limit goes by plan, given the `by` attributes alone', async () => {
      const limiter = world.limiter({
        rate: slidingWindow({ limit: ({ plan }) => (plan === 'pro' ? 5 : 2), window: '1m' }),
      });
      await limiter.consume({ key: 'a', plan: 'pro' });
      await limiter.reset('a');
      expect(await left(limiter, { key: 'a', plan: 'pro' })).toBe(5);
    });

    test('reaches another process within 100 ms', async () => {
      const rules = { rate: slidingWindow({ limit: 1, window: '1h' }) };
      const there = world.limiter(rules, { store: world.peer() });
      await admitted(there, 2);
      await world.limiter(rules).reset('a');
      world.clock.advance(100);
      expect((await there.consume('a')).allowed).toBe(true);
    });

    test.each([
      ['no rule has those attributes', { username: 'ann' }, undefined],
      ['a named rule is unknown', ANN, ['ip', 'typo']],
      ['the list of rules is empty', ANN, []],
      ["a named rule's attribute is missing", { ip: 'home' }, ['ip', 'pair']],
    ])('like block, is a ConfigError that changes nothing when %s', async (_case, subject, rules) => {
      const limiter = login();
      await limiter.consume(ANN);
      await expect(limiter.reset(subject, { rules })).rejects.toThrow(ConfigError);
      await expect(limiter.block(subject, '1m', { rules })).rejects.toThrow(ConfigError);
      expect(await leftByRule(limiter, ANN)).toEqual({ ip: 9, pair: 4, pairDaily: 19 });
    });
  });
});
