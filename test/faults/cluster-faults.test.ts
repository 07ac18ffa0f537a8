import { createLimiter } from '@headgate/core';
import { startCluster } from '../support/cluster';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { connectTo, LIBRARIES, recipeFor } from './support/clients';
import { replicated, scanKeys, untilPrimary, writtenBy } from './support/inspect';
import { beginMove, slotsInUse } from './support/resharding';
import { CALLERS, OUTAGE, startService, sum } from './support/service';
import { everyRule, left, openStore, remaining, times } from './support/store';

jest.setTimeout(60_000);

/** The breaker is in a slot of its own, so it may be decided locally while Redis decides the permits and packs. */
const PARTIAL_OUTAGE = [...OUTAGE, 'hard allowed degraded'];

describe.each(LIBRARIES)('Cluster through $name', ({ library }) => {
  test.each(['kill', 'freeze'] as const)('a service rides out the failover after a %s', async (fault) => {
    const cluster = await forTest(startCluster({ replicas: 1, args: ['--cluster-node-timeout', '1500'] }));
    const [primary] = cluster.primaries;
    const [[replica]] = cluster.replicas;
    const service = await startService(recipeFor(library, cluster));

    const safe = await service.report();
    await replicated(primary, replica);
    await primary[fault]();
    const atRisk = sum((await service.report()).admitted) - sum(safe.admitted) + CALLERS;
    await untilPrimary(replica);
    await service.untilHealthy();

    expect((await service.stop(PARTIAL_OUTAGE)).events).toEqual(['down', 'up']);
    await service.expectBooksToBalance({ lost: atRisk });
    await service.close();
  });

  test('a service loses nothing while its slots move', async () => {
    const cluster = await forTest(startCluster());
    const [from, to] = cluster.primaries;
    const service = await startService(recipeFor(library, cluster));

    await until('its traffic is published', async () =>
      (await scanKeys(from)).some((key) => key.includes(':1t:')),
    );
    const slots = await slotsInUse(from);
    expect(slots.length).toBeGreaterThan(1);
    const [slow, ...quick] = slots;
    const finishSlowMove = await beginMove(cluster.primaries, slow, from, to);
    for (const slot of quick) await (await beginMove(cluster.primaries, slot, from, to))();
    await service.untilAnswered();
    await finishSlowMove();
    await service.untilHealthy();

    expect(await scanKeys(from)).toEqual([]);
    expect((await service.stop(PARTIAL_OUTAGE)).events).toEqual([]);
    await service.expectBooksToBalance();
    await service.close();
  });

  test('with one shard down, subjects on the other shards are unaffected', async () => {
    const cluster = await forTest(startCluster({ args: ['--appendonly', 'yes', '--appendfsync', 'no'] }));
    const [shard] = cluster.primaries;
    const { store, events, untilUp } = openStore(await connectTo({ library }, cluster));
    const { limiter, packs, grant } = everyRule(store, 100);
    const metered = createLimiter({ name: 'metered', store, by: 'user', rules: { packs } });
    const users = Array.from({ length: 30 }, (_, i) => `user-${i}`);
    const onShard: boolean[] = [];
    for (const user of users) onShard.push((await writtenBy([shard], () => grant(user))).length > 0);
    expect(new Set(onShard).size).toBe(2);

    for (const [begin, end] of [
      ['freeze', 'thaw'],
      ['kill', 'restart'],
    ] as const) {
      await shard[begin]();
      for (let round = 0; round < 3; round++) {
        const decisions = await times(users.length, (i) => limiter.consume(users[i]));
        expect(decisions.map(({ degraded }) => degraded)).toEqual(onShard);
        expect(decisions.map(({ reason }) => reason)).toEqual(
          onShard.map((down) => (down ? 'store' : undefined)),
        );
      }
      await times(users.length, async (i) => (await metered.consume(users[i], { cost: 0 })).adjust(5));
      await shard[end]();
      await untilUp();
      await until('the shard serves', async () =>
        (await shard.command('CLUSTER', 'INFO')).includes('state:ok'),
      );
    }

    expect(events).toEqual(['down', 'up', 'down', 'up']);
    const standings = () => times(users.length, async (i) => remaining(await limiter.peek(users[i])));
    // A bill goes out only once the outage is over, so a peek can overtake it.
    await until('both outages are billed', async () => (await standings()).every(({ packs }) => packs <= 90));
    expect(await standings()).toEqual(
      onShard.map((down) => ({ ...left(down ? 100 : 94), packs: down ? 90 : 84 })),
    );
  });
});
