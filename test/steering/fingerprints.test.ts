import { circuitBreaker, fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { burst } from '../conformance/helpers';
import { describeStores } from '../support/stores';

const API = '1:api';
const KEY = `sk_live_${'x7'.repeat(40)}`;
const once = () => fixedWindow({ limit: 1, window: '1h' });

describeStores((world) => {
  describe.each([
    ['user', KEY, true],
    ['apiKey', 'short', true],
    ['user', 'a long name '.repeat(30) + 'indeed', false],
    ['user', `looks…like#${'f'.repeat(22)}`, false],
    ['userOrIp', `user:${KEY}`, true],
  ])('a top subject that is published as a fingerprint (%#)', (by, value, secret) => {
    let limiter, packs, operator, subject;

    beforeEach(async () => {
      packs = world.packs({ by, secret, free: { limit: 5, per: 'day' } });
      limiter = world.limiter({ rate: once(), packs, breaker: circuitBreaker({ by }) }, { by });
      rateLimit({ limiter, attributes: () => ({}) });
      await burst(limiter, 2, value);
      [{ subject }] = await limiter.top('refused');
      operator = createOperator(world.peer());
    });

    async function reason(given = value) {
      await limiter.overrides();
      return (await limiter.consume(given)).reason;
    }

    test('can be read, reset, granted to and held', async () => {
      expect(subject[by]).not.toContain(value);
      expect(await operator.inspect(API, subject)).toMatchObject({
        reason: 'limit',
        rules: [{ readings: [{ used: 1 }] }, { balance: { remaining: 4 } }, { circuit: 'closed' }],
      });
      await operator.reset(API, subject, { rules: ['rate'] });
      await operator.holdCircuit(API, { rule: 'breaker', subject }, '1m');
      expect(await reason()).toBe('circuit-open');
      await operator.closeCircuit(API, { rule: 'breaker', subject });
      expect(await reason()).toBeUndefined();

      await packs.grant(value, { id: 'paid', limit: 10, per: 'total' });
      await operator.grant('credits', subject[by], { id: 'gift', limit: 100, per: 'total' });
      await operator.revoke('credits', subject[by], 'paid');
      expect((await packs.balance(value)).limit).toBe(105);
      for await (const record of packs.export()) expect(record.account).toBe(secret ? undefined : value);
    });

    test('can be peeked, reset and blocked through the object that top gave', async () => {
      expect((await limiter.peek(subject)).reason).toBe('limit');
      await limiter.reset(subject);
      expect(await reason()).toBeUndefined();
      await limiter.block(subject, '1h', { rules: ['rate'] });
      expect(await reason()).toBe('blocked');
      await limiter.reset(subject);
      const { id } = await limiter.override(subject, { block: true });
      expect((await limiter.peek(subject)).override).toBe(id);
    });

    test('is listed by the same fingerprint once its circuit is held through that object', async () => {
      await limiter.block(subject, '1h', { rules: ['breaker'] });
      expect(await operator.circuits(API)).toMatchObject([{ subject, state: 'open' }]);
    });

    test('is not reset by a client who goes by that fingerprint', async () => {
      await limiter.reset(subject[by]);
      await limiter.reset({ ...subject });
      expect(await reason()).toBe('limit');
    });

    test('can be banned, and a call that sends the fingerprint is somebody else', async () => {
      const { id } = await operator.override(API, subject, { block: true });
      expect([await reason(), await reason(subject[by])]).toEqual(['blocked', undefined]);
      expect((await operator.inspect(API, subject)).overrides).toMatchObject([{ id }]);
      await operator.removeOverride(id);
      expect(await reason()).toBe('limit');
    });
  });

  test('a fingerprint from top is an error where the rule needs the value', async () => {
    const rules = {
      pair: fixedWindow({ limit: 1, window: '1h', by: ['apiKey', 'route'] }),
      own: fixedWindow({ limit: ({ apiKey }) => apiKey.length, window: '1h' }),
    };
    const limiter = world.limiter(rules, { by: 'apiKey' });
    await burst(limiter, 2, { apiKey: 'k', route: 'GET /' });
    const top = [...(await limiter.top('refused')), ...(await limiter.top('allowed'))];
    const [pair, own] = ['pair', 'own'].map((name) => top.find(({ rule }) => rule === name)!.subject);

    await expect(limiter.block(pair, '1h')).rejects.toThrow(
      "block() needs the whole value under rule 'pair'",
    );
    await expect(limiter.peek(own)).rejects.toThrow("peek() needs the whole value under rule 'own'");
    await limiter.reset(own);
    expect((await limiter.peek('k')).remaining).toBe(1);
  });

  test('an override on the whole value is found by the fingerprint', async () => {
    const limiter = world.limiter({ rate: once() }, { by: 'user', secret: ['user'] });
    await burst(limiter, 2, KEY);
    const [{ subject }] = await limiter.top('refused');
    const { id } = await limiter.override({ user: KEY }, { factor: 2 });
    expect((await createOperator(world.peer()).inspect(API, subject)).overrides).toMatchObject([{ id }]);
  });

  test('a caller that reuses its object for the next call does not make one subject pass for another', async () => {
    const limiter = world.limiter({ rate: once() }, { by: 'user' });
    await limiter.consume('renée');
    const reused = { user: 'renée' };
    const refused = limiter.consume(reused);
    reused.user = 'zoë';
    expect((await refused).allowed).toBe(false);
    await limiter.consume('renée');
    expect((await limiter.top('refused')).map(({ subject }) => subject)).toEqual([{ user: 'renée' }]);
  });

  test('a long key is found by its fingerprint although a middleware spells it another way', async () => {
    const limiter = world.limiter({ rate: once() }, { by: 'userOrIp', secret: ['user'] });
    rateLimit({ limiter });
    await burst(limiter, 2, KEY);
    const [{ subject }] = await limiter.top('refused');
    expect((await createOperator(world.peer()).inspect(API, subject)).reason).toBe('limit');
  });

  test.each(['a…b', 'n'.repeat(200), 'n'.repeat(201)])(
    'the listed form of the id %s names that subject',
    async (user) => {
      const limiter = world.limiter({ rate: once() }, { by: 'user' });
      await burst(limiter, 2, user);
      const [{ subject }] = await limiter.top('refused');
      await createOperator(world.peer()).reset(API, subject);
      expect((await limiter.peek(user)).allowed).toBe(true);
    },
  );
});
