import { circuitBreaker, concurrency, fixedWindow, loadShedder } from '@headgate/core';
import { describeStores } from '../support/stores';

const NO_LIMIT = { limit: Infinity, remaining: Infinity, resetMs: 0 };

describeStores((world) => {
  const rules = () => ({
    hourly: fixedWindow({ limit: 5, window: '1h' }),
    unlimited: fixedWindow({ limit: () => Infinity, window: '1h' }),
    slots: concurrency({ limit: 2 }),
    upstream: circuitBreaker(),
    shed: loadShedder(),
  });

  test.each(['consume', 'peek'])('under a ban, %s can be read by the name of every rule', async (method) => {
    const limiter = world.limiter(rules());
    await limiter.override({}, { block: true });
    const { hourly, unlimited, upstream, shed } = (await limiter[method]('a')).rules;
    expect([hourly.remaining, unlimited.remaining]).toEqual([0, 0]);
    expect([upstream.state, shed.shedding]).toEqual([undefined, undefined]);
  });

  test('a rule that counts nothing sets no limit, even when another refuses, and is not listed', async () => {
    const limiter = world.limiter(rules());
    await limiter.override({}, { exempt: true, rules: ['hourly'] });
    const decision = await limiter.consume('a', { cost: { slots: 3 } });
    expect(decision.deniedBy).toEqual(['slots']);
    expect([decision.rules.hourly, decision.rules.unlimited]).toEqual([NO_LIMIT, NO_LIMIT]);
    expect(Object.keys(decision.rules).sort()).toEqual(['shed', 'slots', 'upstream']);
  });
});
