import { circuitBreaker, concurrency, createLimiter, quotaPacks, slidingWindow } from '@headgate/core';
import { type RedisCluster, startCluster } from '../support/cluster';
import { rateRules } from './programs/rules';
import { makeClient } from './support/clients';
import { writtenBy } from './support/inspect';
import { everyRule, left, openStore, PATIENT, remaining, type Store, times } from './support/store';

let cluster: RedisCluster;
let store: Store;

async function connect() {
  const client = makeClient({
    library: 'redis',
    factory: 'createCluster',
    options: { rootNodes: cluster.rootNodes },
  });
  return openStore(await client.connect(), PATIENT).store;
}

beforeAll(async () => {
  cluster = await startCluster();
});
beforeEach(async () => {
  for (const node of cluster.primaries) await node.command('FLUSHALL');
  store = await connect();
});
afterAll(() => cluster.stop());

describe('text that looks like key syntax', () => {
  const TEXTS = [
    'a',
    '{',
    '}',
    ':',
    '{}',
    '}{',
    '{a}',
    '{a}b',
    '{a}c',
    'a}',
    '{a',
    'a:',
    ':a',
    'a:b',
    '{{a}}',
    '%7B',
  ];

  test('in a subject causes no CROSSSLOT and no collision', async () => {
    const { limiter, grant } = everyRule(store, 100);
    expect(await times(TEXTS.length, (i) => grant(TEXTS[i]))).not.toContain(false);

    const decisions = await times(TEXTS.length, (i) => limiter.consume(TEXTS[i], { cost: i + 1 }));

    expect(decisions.filter(({ degraded }) => degraded)).toEqual([]);
    const standings = await times(TEXTS.length, async (i) => remaining(await limiter.peek(TEXTS[i])));
    expect(standings).toEqual(TEXTS.map((_, i) => left(99 - i, 99)));
  });

  test('in two attributes of one rule causes no collision', async () => {
    const limiter = createLimiter({ name: 'pairs', store, by: ['a', 'b'], rules: rateRules(1) });
    const subjects = TEXTS.flatMap((a) => TEXTS.map((b) => ({ a, b })));

    const decisions = await times(subjects.length, (i) => limiter.consume(subjects[i]));

    expect(subjects.filter((_, i) => !decisions[i].allowed || decisions[i].degraded)).toEqual([]);
  });

  test('in a subject does not choose its shard', async () => {
    const limiter = createLimiter({ name: 'spread', store, limit: 1, window: '1h' });
    const written = await writtenBy(cluster.primaries, () => times(60, (i) => limiter.consume(`{tag}${i}`)));
    expect(written).toHaveLength(3);
  });
});

describe('rules whose subjects lie in different slots', () => {
  const SUBJECT = { ip: '192.0.2.1', team: 'red', user: 'ann', host: 'db-1' };

  async function spreadLimiter(on: Store, limits: { ip?: number; permits?: number; packs?: number }) {
    const packs = quotaPacks({ name: 'credits', store: on, by: 'user' });
    await packs.grant('ann', { id: 'purchase', limit: limits.packs ?? 100, per: 'total' });
    const rules = {
      packs,
      ...rateRules(100, { by: [] }),
      ip: slidingWindow({ limit: limits.ip ?? 100, window: '1d', by: 'ip' }),
      permits: concurrency({ limit: limits.permits ?? 100, lease: '1h', by: 'team' }),
      breaker: circuitBreaker({ by: 'host' }),
    };
    return createLimiter({ name: 'spread', store: on, by: 'user', rules });
  }

  test.each([
    ['ip', 'limit'],
    ['permits', 'concurrency'],
    ['packs', 'quota'],
  ])('a refusal by %s costs nothing under the others', async (rule, reason) => {
    const limiter = await spreadLimiter(store, { [rule]: 1 });
    expect((await writtenBy(cluster.primaries, () => limiter.consume(SUBJECT))).length).toBeGreaterThan(1);

    const refusal = await limiter.consume(SUBJECT);

    expect(refusal).toMatchObject({ allowed: false, degraded: false, reason, deniedBy: [rule] });
    const expected = { ...left(99), ip: 99, [rule]: 0 };
    expect(remaining(refusal)).toEqual(expected);
    expect(remaining(await limiter.peek(SUBJECT))).toEqual(expected);
  });

  test('a refusal by the breaker costs nothing under the others', async () => {
    const limiter = await spreadLimiter(store, {});
    await limiter.block(SUBJECT, '1h', { rules: ['breaker'] });

    expect(await limiter.consume(SUBJECT)).toMatchObject({ reason: 'circuit-open', deniedBy: ['breaker'] });
    expect(remaining(await limiter.peek(SUBJECT))).toEqual({ ...left(100), ip: 100 });
  });

  test('a refusal names the rules of every slot that would refuse', async () => {
    const limiter = await spreadLimiter(store, { ip: 1, permits: 1, packs: 1 });
    await limiter.consume(SUBJECT);

    expect([...(await limiter.consume(SUBJECT)).deniedBy].sort()).toEqual(['ip', 'packs', 'permits']);
  });

  test('adjust and settle reach every slot', async () => {
    const limiter = await spreadLimiter(store, {});
    const decision = await limiter.consume(SUBJECT, { cost: 10 });

    await decision.adjust(4);
    await decision.settle();

    expect(remaining(await limiter.peek(SUBJECT))).toEqual({ ...left(96, 100), ip: 96 });
  });

  test('racing clients are charged for exactly the calls admitted', async () => {
    const limiters = await times(3, async () => spreadLimiter(await connect(), { packs: 10 }));

    const decisions = await times(90, (i) => limiters[i % 3].consume(SUBJECT));

    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(10);
    expect(remaining(await limiters[0].peek(SUBJECT))).toEqual({ ...left(90), ip: 90, packs: 0 });
  });
});
