import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { type RedisCluster, startCluster } from '../support/cluster';
import { startLink } from '../support/link';
import { HOST } from '../support/ports';
import { type RedisSentinel, startSentinel } from '../support/sentinel';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { type ClientRecipe, connected, EVERY_CLIENT, makeClient } from './support/clients';
import { info, scanKeys } from './support/inspect';
import { everyRule, left, openStore, PATIENT, remaining, times } from './support/store';
import { tour } from './support/tour';

const NODE_REDIS_CLIENTS = EVERY_CLIENT.filter(({ name }) => name.startsWith('node-redis'));
const IOREDIS_CLIENTS = EVERY_CLIENT.filter(({ name }) => name.startsWith('ioredis'));

let cluster: RedisCluster;
let sentinel: RedisSentinel;

beforeAll(async () => {
  cluster = await startCluster();
  sentinel = await startSentinel({ downAfterMs: 60_000 });
});
beforeEach(() => Promise.all(primaries().map((server) => server.command('FLUSHALL'))));
afterAll(() => Promise.all([cluster?.stop(), sentinel?.stop()]));

const primaries = () => [...cluster.primaries, sentinel.primary];

function clientFrom(library: string, factory: ClientRecipe['factory'], extra = {}) {
  const { url } = sentinel.primary;
  const options = {
    createClient: { url },
    createClientPool: { url },
    createCluster: { rootNodes: cluster.rootNodes },
    createSentinel: sentinel.options,
  }[factory];
  return makeClient({ library, factory, options: { ...options, ...extra } });
}

describe.each(NODE_REDIS_CLIENTS)('$name $factory', ({ library, factory }) => {
  test.each([2, 3])('serves every rule and method over RESP%i', async (RESP) => {
    await Promise.all(primaries().map((server) => server.command('SCRIPT', 'FLUSH')));
    const { store, events } = openStore(await clientFrom(library, factory, { RESP }).connect(), PATIENT);
    await tour(store, 'api');
    expect(events).toEqual([]);
  });

  test('gives the same answers when it maps replies to other types', async () => {
    const { RESP_TYPES } = require(library);
    const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer, [RESP_TYPES.NUMBER]: String };
    const client = clientFrom(library, factory, { commandOptions: { typeMapping } });
    await tour(openStore(await client.connect(), PATIENT).store, 'api');
  });

  test('gives the same answers through a view with other options of a client that maps replies', async () => {
    const { RESP_TYPES } = require(library);
    const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer, [RESP_TYPES.NUMBER]: String };
    const client = await clientFrom(library, factory, { commandOptions: { typeMapping } }).connect();
    await tour(openStore(client.withCommandOptions({ timeout: 5000 }), PATIENT).store, 'api');
  });

  test('decides the calls made just before connect(), which is left to the user', async () => {
    const client = clientFrom(library, factory);
    const { store, events } = openStore(client, PATIENT);
    const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h' });

    const calls = times(8, () => limiter.consume('ann'));
    await sleep(50);
    expect(client.isOpen).toBe(false);
    await client.connect();

    const decisions = await calls;
    expect(decisions.filter(({ degraded }) => degraded)).toEqual([]);
    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(5);
    expect(events).toEqual([]);
  });
});

test('every node-redis client that connects only after the first calls gave up is used from then on', async () => {
  await times(NODE_REDIS_CLIENTS.length, async (i) => {
    const { library, factory } = NODE_REDIS_CLIENTS[i];
    const client = clientFrom(library, factory);
    const { store, events } = openStore(client);
    const limiter = createLimiter({ name: `${library}-${factory}`, store, limit: 5, window: '1h' });
    expect(await limiter.consume('ann')).toMatchObject({ allowed: true, degraded: true });

    await client.connect();
    await until(`${library} ${factory} is up`, () => events.includes('up'));

    expect(await limiter.consume('ann')).toMatchObject({ degraded: false, remaining: 3 });
    expect(events).toEqual(['down', 'up']);
  });
});

test('a pool, Cluster or Sentinel client that has lost its connection is given no call to lose', async () => {
  const recipes = EVERY_CLIENT.filter(({ factory }) => factory !== 'createClient');
  const links = await Promise.all(primaries().map((server) => forTest(startLink(server))));
  const nodeAddressMap = Object.fromEntries(
    primaries().map(({ port }, i) => [`${HOST}:${port}`, { host: HOST, port: links[i].port }]),
  );
  const services = await times(recipes.length, async (i) => {
    const { library, factory } = recipes[i];
    const user = `${library}-${factory}`;
    // This is the only way in which node-redis 5 tells of a Sentinel client's connections.
    const passthroughClientErrorEvents = library === 'redis5';
    const options =
      factory === 'createClientPool'
        ? { url: links.at(-1)!.url }
        : { nodeAddressMap, passthroughClientErrorEvents };
    const client = await connected(clientFrom(library, factory, options));
    const { store, events } = openStore(client, { timeout: '2s' });
    const { limiter, grant } = everyRule(store, 5, user);
    await grant(user);
    let hasFailed = false;
    for (const event of ['error', 'client-error', 'close']) client.on(event, () => (hasFailed = true));
    const hasNoticed = () =>
      factory === 'createCluster'
        ? !(client.masters ?? client.nodes()).some((node) => node.client?.isReady || node.status === 'ready')
        : hasFailed;
    return { user, store, events, limiter, hasNoticed };
  });
  const warnings = jest.spyOn(process, 'emitWarning').mockImplementation();
  afterTest(() => warnings.mockRestore());
  afterTest(() => links.forEach((link) => link.restore()));

  for (const link of links) link.cut();
  await until('the clients know', () => services.every(({ hasNoticed }) => hasNoticed()));
  const decisions = await times(services.length, async (i) => {
    const { user, store, events, limiter } = services[i];
    const waiting = limiter.consume(user);
    await until('the outage is known', () => events.includes('down'));
    await store.close({ drain: 0 });
    return waiting;
  });

  expect(decisions).toMatchObject(services.map(() => ({ reason: 'store' })));
  expect(warnings.mock.calls).toEqual([]);
});

describe.each(IOREDIS_CLIENTS)('$name in place of $factory', ({ library, factory }) => {
  test.each([{}, { stringNumbers: true }, { enableAutoPipelining: true }, { enableOfflineQueue: false }])(
    'serves every rule and method with %j',
    async (options) => {
      await Promise.all(primaries().map((server) => server.command('SCRIPT', 'FLUSH')));
      const forNodes = factory === 'createCluster' && 'stringNumbers' in options;
      const client = clientFrom(library, factory, forNodes ? { redisOptions: options } : options);
      const { store, events } = openStore(await connected(client), PATIENT);
      await tour(store, 'api');
      expect(events).toEqual([]);
    },
  );

  test.each([true, false])(
    'decides the calls made before it has connected, with lazyConnect %s',
    async (lazyConnect) => {
      const { store, events } = openStore(clientFrom(library, factory, { lazyConnect }), PATIENT);
      const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h' });

      const decisions = await times(40, (i) => limiter.consume(i % 5));

      expect(decisions.filter(({ degraded }) => degraded)).toEqual([]);
      expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(25);
      expect(events).toEqual([]);
    },
  );
});

/** What each is used for is tested in `keyPrefix` below, in replicas.test.ts, in reset-connection.test.ts and in the tests of failovers. */
const UNDOCUMENTED = [
  { libraries: ['redis5', 'redis'], factory: 'createClient', path: '_getQueue', type: expect.any(Function) },
  {
    libraries: ['redis5', 'redis'],
    factory: 'createCluster',
    path: '_slots.rediscover',
    type: expect.any(Function),
  },
  {
    libraries: ['redis5', 'redis'],
    factory: 'createCluster',
    path: '_options.rootNodes.0.url',
    type: expect.any(String),
  },
  { libraries: ['redis5', 'redis'], factory: 'createSentinel', path: '_execute', type: expect.any(Function) },
  {
    libraries: ['ioredis5', 'ioredis'],
    factory: 'createCluster',
    path: 'slots.0.0',
    type: expect.any(String),
  },
  {
    libraries: ['ioredis5', 'ioredis'],
    factory: 'createCluster',
    path: 'refreshSlotsCache',
    type: expect.any(Function),
  },
  {
    libraries: ['ioredis5', 'ioredis'],
    factory: 'createSentinel',
    path: 'stream.remotePort',
    type: expect.any(Number),
  },
];

/** A node-redis client is an `Object.create` view of the object that emits its events. */
const realEmitterOf = (client) => client._self ?? client;

/** The client and the connections inside it. */
async function emittersOf(client) {
  const inner = client.masters?.map((node) => node.client) ?? client.nodes?.() ?? [];
  if (client.execute) inner.push(await client.execute((connection) => connection));
  return [client, ...inner].map(realEmitterOf);
}

/** ioredis has listeners of its own that come and go, on other events than these. */
const listenersOf = (emitter) =>
  [
    'error',
    'node-error',
    'node error',
    'client-error',
    'reconnecting',
    'end',
    ...(emitter.isCluster ? ['connect', 'ready'] : []),
  ].map((event) => [event, emitter.listenerCount(event)]);

describe.each(EVERY_CLIENT)('$name $factory', ({ library, factory }) => {
  test('stays open when the store is closed', async () => {
    const client = await connected(clientFrom(library, factory));
    const { store } = openStore(client, PATIENT);
    await createLimiter({ name: 'api', store, limit: 5, window: '1h' }).consume('ann');

    await store.close();

    expect(await client.incr('own-key')).toBe(1);
  });

  test('has no listener of ours, and no extra connection, once its last store is closed', async () => {
    const client = await connected(clientFrom(library, factory));
    const emitters = await emittersOf(client);
    const before = emitters.map(listenersOf);
    const connections = await info(sentinel.primary, 'connected_clients');
    // More stores than Node takes listeners without a warning.
    const stores = Array.from({ length: 12 }, () => openStore(client, PATIENT).store);
    for (const store of stores) await everyRule(store, 5).grant('ann');
    expect(client.listenerCount('error')).toBe(1);

    await Promise.all(stores.slice(1).map((store) => store.close()));
    expect(client.listenerCount('error')).toBe(1);
    await stores[0].close();

    expect(emitters.map(listenersOf)).toEqual(before);
    if (factory !== 'createClientPool')
      await until(
        'the extra connections have closed',
        async () => (await info(sentinel.primary, 'connected_clients')) <= connections,
        500,
      );
  });

  test('still calls the listeners that the user adds before and after a store', async () => {
    const client = await connected(clientFrom(library, factory));
    const heard: string[] = [];
    await openStore(client).store.close();
    client.on('error', () => heard.push('before'));
    await openStore(client).store.close();
    client.on('error', () => heard.push('after'));

    realEmitterOf(client).emit('error', new Error('a test'));

    expect(heard).toEqual(['before', 'after']);
  });

  test('has each undocumented member that the store uses', async () => {
    const client = await connected(clientFrom(library, factory));
    const members = UNDOCUMENTED.filter((use) => use.libraries.includes(library) && use.factory === factory);
    for (const { path, type } of members) expect(client).toHaveProperty(path, type);
    expect('_keyPrefix' in client).toBe(library === 'redis');
  });
});

/** node-redis 5 has no such option. */
const WITH_KEY_PREFIX = EVERY_CLIENT.filter(({ library }) => library !== 'redis5');

describe.each(WITH_KEY_PREFIX)('keyPrefix on $name $factory', ({ library, factory }) => {
  test.each(['app:', '{app}:'])('%s begins every key, and keeps the counts apart', async (keyPrefix) => {
    const { store } = openStore(await connected(clientFrom(library, factory, { keyPrefix })), PATIENT);
    await tour(store, 'tour');
    const prefixed = everyRule(store, 5);
    await times(50, (i) => prefixed.grant(`user-${i}`));
    const decisions = await times(50, (i) => prefixed.limiter.consume(`user-${i}`));
    expect(decisions.map(remaining)).toEqual(Array(50).fill(left(4)));

    const keys = (await Promise.all(primaries().map(scanKeys))).flat();
    expect(keys.length).toBeGreaterThan(0);
    expect(keys.filter((key) => !key.startsWith(`${keyPrefix}hg`))).toEqual([]);
    const plain = everyRule(openStore(await connected(clientFrom(library, factory)), PATIENT).store, 5);
    expect(remaining(await plain.limiter.peek('user-0'))).toEqual({ ...left(5), packs: 0 });
  });
});
