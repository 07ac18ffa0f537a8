import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter, quotaPacks, StoreError } from '@headgate/core';
import { startCluster } from '../support/cluster';
import { startLink } from '../support/link';
import { HOST } from '../support/ports';
import { startRedis } from '../support/redis-server';
import { startSentinel } from '../support/sentinel';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { connectTo, LIBRARIES, plainClient, PLAIN_CLIENTS } from './support/clients';
import { startScene } from './support/faults';
import { replicated, untilPrimary } from './support/inspect';
import { openStore, type Store, times } from './support/store';

jest.setTimeout(90_000);

const limiterOn = (store: Store) => createLimiter({ name: 'api', store, limit: 1e6, window: '1h' });

/** Far below the time after which the kernel or the client would give a connection up by themselves. */
const RECOVERY_MS = 8000;

function untilRedisDecides(limiter: ReturnType<typeof limiterOn>, withinMs = RECOVERY_MS) {
  return until('Redis decides again', async () => !(await limiter.consume('ann')).degraded, withinMs);
}

test.each(PLAIN_CLIENTS)(
  '$name leaves an old primary when its address leads to the new one',
  async (recipe) => {
    const [old, promoted] = await times(2, () => forTest(startRedis()));
    const link = await forTest(startLink(old));
    const { store, events } = openStore(await plainClient(recipe, `${link.url}/2`));
    const limiter = limiterOn(store);
    await limiter.consume('ann');

    link.leadTo(promoted);
    await old.command('REPLICAOF', HOST, String(promoted.port));
    expect((await limiter.consume('ann')).degraded).toBe(true);
    await untilRedisDecides(limiter);

    expect(events).toEqual(['down', 'up']);
    expect(await promoted.command('INFO', 'keyspace')).toMatch(/^# Keyspace\s+db2:/);
  },
);

test("the store's own client replaces a connection that has gone silent", async () => {
  const { link } = await startScene();
  const limiter = limiterOn(openStore(link.url).store);
  await limiter.consume('ann');

  link.strand();

  expect((await limiter.consume('ann')).degraded).toBe(true);
  await untilRedisDecides(limiter);
});

describe.each(LIBRARIES)('$name', (library) => {
  test('follows the failover of a Cluster that has one shard', async () => {
    const cluster = await forTest(startCluster({ shards: 1, replicas: 1 }));
    const [[primary], [[replica]]] = [cluster.primaries, cluster.replicas];
    const client = await connectTo(library, {
      ...cluster,
      rootNodes: cluster.nodes.map(({ url }) => ({ url })),
    });
    const limiter = limiterOn(openStore(client).store);
    let calls = 0;
    limiter.on('decision', () => calls++);
    await limiter.consume('ann');
    await replicated(primary, replica);

    await primary.kill();
    expect((await limiter.consume('ann')).degraded).toBe(true);
    await replica.command('CLUSTER', 'FAILOVER', 'TAKEOVER');

    await untilRedisDecides(limiter);
    expect((await limiter.peek('ann')).remaining).toBe(1e6 - calls);
  });
});

/** A failover is mostly waiting, so the libraries go through theirs at the same time. */
test('every grant that resolves survives SENTINEL FAILOVER, through each library', async () => {
  const lost = await times(LIBRARIES.length, async (i) => [
    LIBRARIES[i].name,
    await grantsLostInFailover(LIBRARIES[i]),
  ]);

  expect(lost).toEqual(LIBRARIES.map(({ name }) => [name, []]));
});

async function grantsLostInFailover(library: { library: string }) {
  const sentinel = await forTest(startSentinel({ downAfterMs: 60_000 }));
  const { store } = openStore(await connectTo(library, sentinel), {});
  const packs = quotaPacks({ name: 'credits', store, by: 'user' });
  const resolved: string[] = [];
  let stopping = false;
  afterTest(() => (stopping = true));
  const buyers = times(8, async (buyer) => {
    for (let order = 0; !stopping; order++) {
      const user = `${buyer}-${order}`;
      await packs.grant(user, { id: 'order', limit: 1, per: 'total' }).then(
        () => resolved.push(user),
        (error) => expect(error).toBeInstanceOf(StoreError),
      );
      await sleep(30);
    }
  });
  await until('grants resolve', () => resolved.length > 50);

  await sentinel.sentinel.command('SENTINEL', 'FAILOVER', sentinel.options.name);
  await untilPrimary(sentinel.replica);
  const promotedWith = await sentinel.replica.command('DBSIZE');
  await until(
    'the new primary takes grants',
    async () => (await sentinel.replica.command('DBSIZE')) > promotedWith + 100,
    60_000,
  );
  stopping = true;
  await buyers;

  const kept = await times(resolved.length, (i) =>
    sentinel.replica.command('EXISTS', `hg:1p:credits{${resolved[i]}}`),
  );
  return resolved.filter((_, i) => !kept[i]);
}

test('a grant is refused while a replica is missing, and the error says to try again', async () => {
  const { primary, replica } = await forTest(startSentinel({ downAfterMs: 60_000 }));
  const packs = quotaPacks({ name: 'credits', store: openStore(primary.url, {}).store, by: 'user' });
  const grant = (id: string) => packs.grant('ann', { id, limit: 1, per: 'total' });
  await until('a grant is confirmed', () =>
    grant('first').then(
      () => true,
      () => false,
    ),
  );

  await replica.command('REPLICAOF', 'NO', 'ONE');
  await expect(grant('second')).rejects.toThrow(/a replica has not confirmed it.*30 s. Try it again/);
  await replica.command('REPLICAOF', HOST, String(primary.port));

  await until('the grant is confirmed', () =>
    grant('second').then(
      () => true,
      () => false,
    ),
  );
  expect(await replica.command('HEXISTS', 'hg:1p:credits{ann}', '#second')).toBe(1);
});
