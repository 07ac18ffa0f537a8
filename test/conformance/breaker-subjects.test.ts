import { circuitBreaker, ConfigError, slidingWindow } from '@headgate/core';
import { describeStores } from '../support/stores';

describeStores((world) => {
  const health = (options = {}) => circuitBreaker({ failures: 1, ...options });
  const rate = (options = {}) => slidingWindow({ limit: 10, window: '1m', ...options });

  test.each([
    ['alone', () => ({ health: health() }), true],
    [
      'beside a rule that counts by something else',
      () => ({ health: health(), rate: rate({ by: 'user' }) }),
      true,
    ],
    ['with by: []', () => ({ health: health({ by: [] }) }), false],
  ])("whether a breaker %s takes the limiter's by", async (_case, rules, isOwnCircuit) => {
    const limiter = world.limiter(rules(), { by: 'provider' });
    await (await limiter.consume({ provider: 'a', user: 'u1' })).settle('failure');
    expect((await limiter.consume({ provider: 'a', user: 'u1' })).allowed).toBe(false);
    expect((await limiter.consume({ provider: 'b', user: 'u1' })).allowed).toBe(isOwnCircuit);
  });

  test.each([
    ['a rate rule', () => rate()],
    ['packs', () => world.packs({ by: 'host', free: { limit: 9, per: 'day' } })],
  ])("beside %s that counts by the limiter's own attribute, a breaker must have a by", (_case, other) => {
    const make = () => world.limiter({ health: health(), other: other() }, { by: 'host' });
    expect(make).toThrow(ConfigError);
    expect(make).toThrow(/'health'.*by: 'host' for a circuit each, or by: \[\]/);
  });

  test('beside a rule by a built-in attribute, all share the circuit', async () => {
    const limiter = world.limiter({ health: health(), rate: rate() }, { by: 'user' });
    await (await limiter.consume('ann')).settle('failure');
    expect((await limiter.consume('bob')).reason).toBe('circuit-open');
  });

  test('every circuit event names its subject as it was given', async () => {
    const provider = 'https://example.com/{a long name}/'.repeat(5);
    const limiter = world.limiter({ health: health() }, { by: 'provider' });
    const events: unknown[] = [];
    limiter.on('circuit', ({ subject, to }) => events.push([subject, to]));

    await (await limiter.consume({ provider, token: 'secret' })).settle('failure');
    world.clock.advance(30_000);
    await limiter.run(provider, () => {});
    await limiter.block(provider, '1m');
    await limiter.reset(provider);
    expect(events).toEqual(['open', 'half-open', 'closed', 'open', 'closed'].map((to) => [{ provider }, to]));
  });
});
