import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ConfigError, createLimiter, quotaPacks, redisStore, StoreError } from '@headgate/core';
import { startLink } from '../support/link';
import { HOST } from '../support/ports';
import { type RedisServer, startRedis } from '../support/redis-server';
import { type RedisSentinel, startSentinel } from '../support/sentinel';
import { startTwemproxy } from '../support/twemproxy';
import { until } from '../support/until';
import { afterTest, forTest } from './support/cleanup';
import { connected, EVERY_CLIENT, LIBRARIES, makeClient, plainClient } from './support/clients';
import { info, replicated } from './support/inspect';
import { openStore, PATIENT, times } from './support/store';

const startPrimary = () => forTest(startRedis({ args: ['--repl-diskless-sync-delay', '0'] }));

/** A replica that gets its data through a link of its own. */
async function addReplica(primary: RedisServer) {
  const link = await forTest(startLink(primary));
  const server = await forTest(startRedis({ args: ['--replicaof', HOST, String(link.port)] }));
  await until('the replica is online', async () =>
    (await primary.command('INFO', 'replication')).includes(`port=${server.port},state=online`),
  );
  // Redis sends nothing more until the replica has acknowledged its first copy.
  await primary.command('PUBLISH', 'anything', '');
  await replicated(primary, server);
  return { server, link };
}

function openPacks(client, options = {}) {
  const { store, events } = openStore(client, options);
  const packs = quotaPacks({ name: 'credits', store, by: 'user' });
  return { store, events, grant: (id = 'order') => packs.grant('ann', { id, limit: 1, per: 'total' }) };
}

const hasPack = async (server: RedisServer, id = 'order') =>
  (await server.command('HEXISTS', 'hg:1p:credits{ann}', `#${id}`)) === 1;

describe('a grant does not wait for', () => {
  test('a backup by redis-cli --rdb, before or after the first grant', async () => {
    const primary = await startPrimary();
    const { grant } = openPacks(primary.url);

    for (const id of ['first', 'second']) {
      await promisify(execFile)('redis-cli', ['-u', primary.url, '--rdb', '-']);
      expect(await grant(id)).toBe(true);
    }
    expect(await info(primary, 'sync_full')).toBe(2);
  });

  test('redis-cli --replica, which follows the writes and never confirms one', async () => {
    const primary = await startPrimary();
    const tool = execFile('redis-cli', ['-u', primary.url, '--replica']);
    afterTest(() => tool.kill());
    await until('it is listed', async () => (await primary.command('INFO')).includes('state=online'));

    expect(await openPacks(primary.url).grant()).toBe(true);
  });

  test('a new replica that does not have its first copy yet', async () => {
    const primary = await forTest(startRedis({ args: ['--repl-diskless-sync-delay', '60'] }));
    await forTest(startRedis({ args: ['--replicaof', HOST, String(primary.port)] }));
    await until('it is listed', () => info(primary, 'connected_slaves'));

    expect(await openPacks(primary.url).grant()).toBe(true);
  });
});

test('a replica that was promoted before any process saw it fails the first grant', async () => {
  const primary = await startPrimary();
  const { server } = await addReplica(primary);
  await server.command('REPLICAOF', 'NO', 'ONE');
  await until('it has gone', async () => (await info(primary, 'connected_slaves')) === 0);

  await expect(openPacks(primary.url).grant()).rejects.toThrow(/may have been promoted/);
});

test('a replica is missed from when it goes, and not from the next grant', async () => {
  const primary = await startPrimary();
  const { server } = await addReplica(primary);
  await openPacks(primary.url).grant();
  const missingSince = () =>
    primary.command('EVAL', "return (select(4, cmsgpack.unpack(redis.call('GET', 'hg:replication'))))", '0');
  expect(await missingSince()).toBeNull();

  await server.kill();

  await until('the replica is missed', missingSince);
});

test('a replica that lags is named, and minReplicas says how many must confirm', async () => {
  const primary = await startPrimary();
  const [near, far] = await times(2, () => addReplica(primary));
  far.link.stall('replies');

  const [byDefault, none, one, two, three] = await Promise.all(
    [undefined, 0, 1, 2, 3].map((minReplicas) =>
      openPacks(primary.url, { minReplicas })
        .grant(`min-${minReplicas}`)
        .catch((error) => error),
    ),
  );

  for (const error of [byDefault, two]) {
    expect(error).toBeInstanceOf(StoreError);
    expect(error.message).toMatch(`: replica ${HOST}:${far.server.port} did not confirm it`);
    expect(error.message).toMatch('minReplicas');
  }
  expect([none, one]).toEqual([true, true]);
  expect(await hasPack(near.server, 'min-1')).toBe(true);
  expect(three.message).toMatch('minReplicas is 3, and the server shows 2');
});

test('minReplicas is never ignored', async () => {
  const servers = await times(2, () => forTest(startRedis()));
  const proxy = await forTest(startTwemproxy(servers, { hash_tag: '{}' }));
  for (const minReplicas of [-1, 1.5, '1', null] as never[])
    expect(() => redisStore(proxy.url, { minReplicas })).toThrow(/^Invalid minReplicas/);
  for (const { library } of LIBRARIES) {
    const cluster = makeClient({
      library,
      factory: 'createCluster',
      options: { rootNodes: servers.map(({ url }) => ({ url })) },
    });
    expect(() => redisStore(cluster, { minReplicas: 1 })).toThrow(ConfigError);
  }

  await Promise.all([
    expect(openPacks(proxy.url, { minReplicas: 1 }).grant()).rejects.toThrow(/sharded address/),
    expect(openPacks(servers[0].url, { minReplicas: 1 }).grant()).rejects.toThrow(/the server shows 0/),
  ]);
});

test('a grant rejects if the primary goes silent while it waits for a replica', async () => {
  const primary = await startPrimary();
  const { link } = await addReplica(primary);
  link.stall('replies');
  const granting = openPacks(primary.url).grant();
  await until('the primary is asked', async () =>
    (await primary.command('INFO', 'commandstats')).includes('cmdstat_wait'),
  );

  primary.freeze();

  await expect(granting).rejects.toThrow(/may not survive a failover: Redis did not answer/);
});

describe('no other call notices a grant that waits for a replica', () => {
  let servers: RedisSentinel;
  beforeAll(async () => (servers = await startSentinel({ downAfterMs: 60_000 })));
  afterAll(() => servers?.stop());

  test.each(EVERY_CLIENT.filter(({ factory }) => factory !== 'createCluster'))(
    'on $name $factory, which asks for the confirmation on another connection',
    async ({ library, factory }) => {
      const { primary, replica } = servers;
      const options = factory === 'createSentinel' ? servers.options : { url: primary.url };
      const { grant } = openPacks(await connected(makeClient({ library, factory, options })), PATIENT);
      const id = `${library}-${factory}`;
      const log: string[] = [];
      const monitor = await plainClient({ library: 'redis' }, primary.url);
      await monitor.monitor((line: string) => log.push(line));
      const sendersOf = (name: RegExp) =>
        log.filter((line) => name.test(line)).map((line) => line.split(' ')[2]);

      replica.freeze();
      afterTest(() => replica.thaw());
      const granting = grant(id);
      const waiter = await until('WAIT is sent', () => sendersOf(/\] "wait"/i)[0]);
      replica.thaw();

      expect(await granting).toBe(true);
      expect(await hasPack(replica, id)).toBe(true);
      expect(sendersOf(/\] "eval/i)).not.toEqual([]);
      expect(sendersOf(/\] "eval/i)).not.toContain(waiter);
    },
  );

  test('behind twemproxy, which hangs up on WAIT', async () => {
    const primary = await startPrimary();
    const { server, link } = await addReplica(primary);
    const { url } = await forTest(startTwemproxy([primary]));
    const options = { url, disableClientInfo: true, RESP: 2 };
    const client = await connected(makeClient({ library: 'redis', factory: 'createClient', options }));
    const errors: Error[] = [];
    client.on('error', (error) => errors.push(error));
    const { store, events, grant } = openPacks(client, PATIENT);
    const limiter = createLimiter({ name: 'api', store, limit: 100, window: '1h' });

    link.stall('replies');
    const granting = grant();
    for (let call = 1; call <= 50; call++)
      expect(await limiter.consume('bob')).toMatchObject({ degraded: false, remaining: 100 - call });
    link.restore();

    expect(await granting).toBe(true);
    expect(await hasPack(server)).toBe(true);
    expect([errors, events]).toEqual([[], []]);
  });
});
