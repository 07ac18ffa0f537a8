import { circuitBreaker, concurrency, slidingWindow } from '@headgate/core';
import { MINUTE } from '../support/clock';
import { describeStores } from '../support/stores';
import { admitted, ALGORITHMS, burst, left } from './helpers';

describeStores((world) => {
  const shadow = { shadow: true };

  test.each(ALGORITHMS)('%s: allows everything and says what would have refused', async (_name, rule) => {
    const limiter = world.limiter({ rate: rule({ limit: 2, window: '1m' }) }, shadow);
    const decisions = await burst(limiter, 3);
    expect(decisions.map(({ allowed, reason, deniedBy }) => [allowed, reason, deniedBy])).toEqual([
      [true, undefined, []],
      [true, undefined, []],
      [true, 'limit', ['rate']],
    ]);
  });

  test('counts as if enforcing: a call that would be refused costs nothing', async () => {
    const limiter = world.limiter({ rate: slidingWindow({ limit: 1, window: '1m' }) }, shadow);
    await limiter.consume('a');
    world.clock.advance(MINUTE - 1);
    await (await limiter.consume('a')).adjust(5);
    world.clock.advance(1);
    expect((await limiter.consume('a')).deniedBy).toEqual([]);
  });

  test('keeps counts, blocks, permits and circuits apart from an enforcing limiter of that name', async () => {
    const rules = {
      rate: slidingWindow({ limit: 2, window: '1m', blockFor: '1h' }),
      slots: concurrency({ limit: 1 }),
      upstream: circuitBreaker({ failures: 1 }),
    };
    const trial = world.limiter(rules, shadow);
    const first = await trial.consume('a');
    await trial.consume('a');
    await first.settle('failure');
    await trial.block('a', '1h');
    expect((await trial.consume('a')).deniedBy).toEqual(['rate', 'upstream']);
    const live = world.limiter(rules);
    expect(await live.consume('a')).toMatchObject({ allowed: true, rules: { rate: { remaining: 1 } } });
    expect(await left(trial, 'b')).toBe(1);
    expect((await trial.peek('a')).rules.slots.remaining).toBe(1);
  });

  test('reads packs and never spends or refunds them', async () => {
    const credits = world.packs();
    await credits.grant('a', { id: 'p', limit: 3, per: 'total' });
    await world.limiter({ credits }).consume('a');
    const trial = world.limiter({ credits }, shadow);
    expect(await admitted(trial, 5)).toBe(5);
    await (await trial.consume('a')).adjust(0);
    await (await trial.consume('a')).adjust(2);
    expect(await trial.consume('a', { cost: 3 })).toMatchObject({ allowed: true, reason: 'quota' });
    expect((await credits.balance('a')).remaining).toBe(2);
  });

  test('never waits, and runs the work', async () => {
    const limiter = world.limiter({ slots: concurrency({ limit: 1 }) }, shadow);
    await limiter.consume('a');
    expect(await limiter.consume('a', { wait: '1h' })).toMatchObject({
      allowed: true,
      reason: 'concurrency',
    });
    expect(await limiter.run('a', () => 'done', { wait: '1h' })).toBe('done');
    expect(await left(limiter)).toBe(0);
  });
});
