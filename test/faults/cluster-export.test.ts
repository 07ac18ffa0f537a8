import { quotaPacks } from '@headgate/core';
import { exported } from '../conformance/packs/support';
import { type RedisCluster, startCluster } from '../support/cluster';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { connectTo, IOREDIS, LIBRARIES, makeClient, recipeFor } from './support/clients';
import { replicated, untilPrimary } from './support/inspect';
import { openStore, PATIENT, times } from './support/store';

const ACCOUNTS = 30;

const packsOn = (client) =>
  quotaPacks({ name: 'credits', store: openStore(client, PATIENT).store, by: 'user' });

const grantAll = (packs) =>
  times(ACCOUNTS, (i) => packs.grant(`user-${i}`, { id: 'order', limit: 1, per: 'total' }));

describe('export on a healthy Cluster', () => {
  let cluster: RedisCluster;
  beforeAll(async () => (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  /** Closes the connections to the last primary, as its `timeout` setting would, and waits until the client knows. */
  async function closeConnections(client) {
    const noticed = new Promise((resolve) =>
      client.once('-node', resolve).once('node-reconnecting', resolve),
    );
    await cluster.primaries[2].command('CLIENT', 'KILL', 'TYPE', 'normal');
    await noticed;
  }

  test.each(LIBRARIES)("works through $name after a node's connection has closed", async (library) => {
    const client = await connectTo(library, cluster);
    const packs = packsOn(client);
    await grantAll(packs);

    await closeConnections(client);
    expect(await exported(packs)).toHaveLength(ACCOUNTS);

    const accounts: string[] = [];
    for await (const { account } of packs.export())
      if (accounts.push(account!) === 1) await closeConnections(client);
    expect(accounts).toHaveLength(ACCOUNTS);
  });

  test.each(LIBRARIES)('works through $name while the client is connecting', async (library) => {
    await grantAll(packsOn(await connectTo(library, cluster)));
    const client = makeClient(recipeFor(library.library, cluster));

    const [, records] = await Promise.all([client.connect(), exported(packsOn(client))]);

    expect(records).toHaveLength(ACCOUNTS);
  });

  describe.each(IOREDIS)('works through $name', ({ library }) => {
    test.each([
      ['as the first call of a client with lazyConnect', { lazyConnect: true }],
      ['when its nodes have another keyPrefix', { keyPrefix: 'a:', redisOptions: { keyPrefix: 'b:' } }],
    ])('%s', async (_, settings) => {
      const options = { rootNodes: cluster.rootNodes, ...settings };
      const open = () => packsOn(makeClient({ library, factory: 'createCluster', options }));
      await grantAll(open());

      expect(await exported(open())).toHaveLength(ACCOUNTS);
    });
  });
});

test('export works through each library after a failover that the client has not noticed', async () => {
  const cluster = await forTest(startCluster({ replicas: 1 }));
  const [[primary], [[replica]]] = [cluster.primaries, cluster.replicas];
  await grantAll(packsOn(await connectTo(LIBRARIES[0], cluster)));
  const idle = await times(LIBRARIES.length, async (i) => packsOn(await connectTo(LIBRARIES[i], cluster)));

  await replicated(primary, replica);
  await primary.kill();
  await replica.command('CLUSTER', 'FAILOVER', 'TAKEOVER');
  await untilPrimary(replica);
  for (const node of cluster.nodes.slice(1))
    await until('the node knows the new primary', async () =>
      (await node.command('CLUSTER', 'SLOTS')).some(([, , [, port]]) => port === replica.port),
    );

  for (const packs of idle) expect(await exported(packs)).toHaveLength(ACCOUNTS);
});
