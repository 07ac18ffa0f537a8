import { createLimiter, quotaPacks, StoreError } from '@headgate/core';
import { exported } from '../conformance/packs/support';
import { type RedisCluster, startCluster } from '../support/cluster';
import { type RedisSentinel, startSentinel } from '../support/sentinel';
import { until } from '../support/until';
import { addDocumentedUser, deniedCommands } from './support/acl';
import { afterTest } from './support/cleanup';
import { type ClientRecipe, connected, EVERY_CLIENT, makeClient } from './support/clients';
import { beginMove } from './support/resharding';
import { openStore, PATIENT, times } from './support/store';
import { tour } from './support/tour';

type Login = { username?: string; password?: string };
type Kind = Omit<ClientRecipe, 'options'>;

let cluster: RedisCluster;
let sentinel: RedisSentinel;
let login: Login;
let sentinelLogin: Login;

const servers = () => [...cluster.nodes, sentinel.primary, sentinel.sentinel];
const onEveryServer = (...command: string[]) =>
  Promise.all(servers().map((server) => server.command(...command)));

beforeAll(async () => {
  cluster = await startCluster({ shards: 2, replicas: 1 });
  sentinel = await startSentinel({ downAfterMs: 60_000 });
  login = await addDocumentedUser(cluster.nodes, ['A Cluster', '`export`']);
  await addDocumentedUser([sentinel.primary], ['A database other than 0', '`export`']);
  sentinelLogin = await addDocumentedUser([sentinel.sentinel], [], 'headgate-sentinel');
});
// Connections that are open keep working, and a client that does not log in gets nowhere.
beforeEach(() =>
  onEveryServer('ACL', 'SETUSER', 'default', 'off').then(() => onEveryServer('ACL', 'LOG', 'RESET')),
);
afterAll(() => Promise.all([cluster?.stop(), sentinel?.stop()]));

/** A client that logs in as that user. Where there are databases, it selects the second. */
function clientOf({ library, factory }: Kind, user: Login) {
  const { url } = sentinel.primary;
  const { rootNodes } = cluster;
  const forNodeRedis = {
    createClient: { url, database: 1, ...user },
    createClientPool: { url, database: 1, ...user },
    createCluster: { rootNodes, defaults: user },
    createSentinel: {
      ...sentinel.options,
      nodeClientOptions: { database: 1, ...user },
      sentinelClientOptions: sentinelLogin,
      passthroughClientErrorEvents: library === 'redis5',
    },
  };
  const forIoRedis = {
    createClient: { url, db: 1, ...user },
    createCluster: { rootNodes, redisOptions: user },
    createSentinel: {
      ...sentinel.options,
      ...user,
      db: 1,
      sentinelUsername: sentinelLogin.username,
      sentinelPassword: sentinelLogin.password,
    },
  };
  const options = (library.startsWith('ioredis') ? forIoRedis : forNodeRedis)[factory];
  return makeClient({ library, factory, options });
}

test.each(EVERY_CLIENT)('the ACL user of docs/redis.md serves $name $factory', async (kind) => {
  const name = `${kind.library}-${kind.factory}`;
  const { store, events } = openStore(await connected(clientOf(kind, login)), PATIENT);
  const packs = quotaPacks({ name: `${name}-backup`, store, by: 'user' });

  await tour(store, name);
  await times(10, (i) => packs.grant(`user-${i}`, { id: 'order', limit: 1, per: 'total' }));
  const records = await exported(packs);
  await packs.forget('user-0');
  expect(await packs.import(records)).toEqual({ imported: 1, skipped: 9 });

  expect(events).toEqual([]);
  expect(await deniedCommands(...servers())).toEqual([]);
});

test('the ACL user of docs/redis.md lets each Cluster client follow a slot that is moving', async () => {
  const kinds = EVERY_CLIENT.filter(({ factory }) => factory === 'createCluster');
  const limiters = await times(kinds.length, async (i) => {
    const { store } = openStore(await connected(clientOf(kinds[i], login)), PATIENT);
    return createLimiter({ name: 'moving', store, limit: 5, window: '1h' });
  });
  await Promise.all(limiters.map((limiter) => limiter.peek('bob')));
  const [from, to] = cluster.primaries;
  const slot = String(await from.command('CLUSTER', 'KEYSLOT', 'zoe'));
  const [owner, other] = Number(slot) < 8192 ? [from, to] : [to, from];

  const finishMove = await beginMove(cluster.primaries, slot, owner, other);
  const decisions = Promise.all(limiters.map((limiter) => limiter.consume('zoe')));
  await until('a client was redirected', async () =>
    (await other.command('INFO', 'commandstats')).includes('cmdstat_asking'),
  );
  await finishMove();

  expect((await decisions).map(({ remaining }) => remaining).sort()).toEqual([1, 2, 3, 4]);
  expect(await deniedCommands(...servers())).toEqual([]);
});

describe('an outage has the message of Redis', () => {
  /** The messages with which a grant and an export reject, for each client. All wait at the same time. */
  async function failures(kinds: (Kind & { name: string })[], user: Login) {
    const clients = kinds.map((kind) => clientOf(kind, user).on('error', () => {}));
    const stores = clients.map((client) => openStore(client, {}).store);
    const connecting = clients.map((client) => client.connect().catch(() => {}));
    // node-redis cannot close a pool or a Sentinel client that has never connected.
    afterTest(async () => {
      await onEveryServer('ACL', 'SETUSER', 'narrow', 'nopass', '+@all');
      await onEveryServer('ACL', 'SETUSER', 'default', 'on');
      await Promise.all(connecting.filter((_, i) => kinds[i].name.startsWith('node-redis')));
    });
    const messages = await times(kinds.length, async (i) => {
      const packs = quotaPacks({ name: 'denied', store: stores[i], by: 'user' });
      const calls = [packs.grant('ann', { id: 'order', limit: 1, per: 'total' }), exported(packs)];
      const errors = await Promise.all(calls.map((call) => call.catch((error) => error)));
      const { name, factory } = kinds[i];
      return errors.map((error) => `${name} ${factory}: ${error instanceof StoreError && error.message}`);
    });
    return messages.flat();
  }
  const without = (pattern: RegExp, messages: string[]) => messages.filter((text) => !pattern.test(text));

  /** A user like the documented one, but for these rules. */
  async function userWith(...rules: string[]) {
    for (const server of [...cluster.nodes, sentinel.primary]) {
      const line = (await server.command('ACL', 'LIST')).find((user) => user.startsWith('user headgate '));
      await server.command('ACL', 'SETUSER', 'narrow', 'reset', ...line.split(' ').slice(2), ...rules);
    }
    return { ...login, username: 'narrow' };
  }

  test('when the password is wrong', async () => {
    expect(
      without(/WRONGPASS/, await failures(EVERY_CLIENT, await userWith('resetpass', '>another'))),
    ).toEqual([]);
  });

  test('when there is no password', async () => {
    expect(without(/NOAUTH/, await failures(EVERY_CLIENT, {}))).toEqual([]);
  });

  test('when the user may run nothing', async () => {
    expect(without(/NOPERM/, await failures(EVERY_CLIENT, await userWith('-@all')))).toEqual([]);
  });

  test("when an ioredis Cluster's ready check is denied", async () => {
    const kinds = EVERY_CLIENT.filter(
      ({ name, factory }) => name.startsWith('io') && factory === 'createCluster',
    );
    const messages = await failures(kinds, await userWith('-cluster|info'));
    expect(without(/NOPERM.*cluster\|info/, messages)).toEqual([]);
  });
});
