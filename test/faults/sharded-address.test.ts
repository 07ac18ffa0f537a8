import { createLimiter, slidingWindow } from '@headgate/core';
import { startCluster } from '../support/cluster';
import { startRedis } from '../support/redis-server';
import { forTest } from './support/cleanup';
import { plainClient, PLAIN_CLIENTS } from './support/clients';
import { scriptCallsOn } from './support/inspect';
import { startShardedServer } from './support/sharded-server';
import { everyRule, left, openStore, PATIENT, remaining, times } from './support/store';
import { tour } from './support/tour';

describe.each(PLAIN_CLIENTS)('$name on an address with slots behind it', (recipe) => {
  test('decides many subjects in one turn, from the very first', async () => {
    const redis = await startShardedServer();
    const { store, events } = openStore(await plainClient(recipe, redis.url), PATIENT);
    const { limiter, grant } = everyRule(store, 5);
    const spread = createLimiter({
      name: 'spread',
      store,
      rules: {
        user: slidingWindow({ limit: 1, window: '1h', by: 'user' }),
        all: slidingWindow({ limit: 30, window: '1h', by: [] }),
      },
    });

    const [granted, first] = await Promise.all([
      times(40, (i) => grant(`user-${i}`)),
      times(40, (i) => spread.consume({ user: i })),
    ]);
    const decisions = await times(40, (i) => limiter.consume(`user-${i}`));
    await Promise.all(decisions.map((decision) => decision.settle()));

    expect(granted).not.toContain(false);
    expect(first.filter(({ allowed }) => allowed)).toHaveLength(30);
    expect([...first, ...decisions].filter(({ degraded }) => degraded)).toEqual([]);
    expect(await times(40, async (i) => remaining(await limiter.peek(`user-${i}`)))).toEqual(
      Array(40).fill(left(4, 5)),
    );
    await tour(store, 'tour');
    expect(events).toEqual([]);
  });
});

test('subjects share a script call on a server that has shown itself to be whole', async () => {
  const redis = await forTest(startRedis());
  const limiter = createLimiter({
    name: 'api',
    store: openStore(redis.url, PATIENT).store,
    limit: 5,
    window: '1h',
  });
  await limiter.consume('first');

  expect(await scriptCallsOn(redis, /\{\d+\}/, () => times(100, (i) => limiter.consume(i)))).toBe(1);
});

test('a server that is given slots later is followed without a call being lost', async () => {
  const redis = await forTest(startRedis());
  const { store, untilUp } = openStore(redis.url);
  const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h' });
  await limiter.consume('first');
  await redis.kill();
  await limiter.consume('during');
  redis.addArguments('--cluster-enabled', 'yes');
  await redis.restart();
  await startShardedServer(redis);
  await untilUp();

  const decisions = await times(20, (i) => limiter.consume(i));

  expect(decisions).toMatchObject(Array(20).fill({ degraded: false, remaining: 4 }));
});

test('a plain client on one node of a real Cluster is an outage that says what to pass', async () => {
  const [node] = (await forTest(startCluster())).primaries;
  const { store } = openStore(node.url);
  const down = new Promise<Error>((resolve) => store.on('down', resolve));
  const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h' });

  await times(20, (i) => limiter.consume(i));

  expect((await down).message).toContain('pass a Cluster client');
});
