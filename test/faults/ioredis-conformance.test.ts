// Runs the tests that every store must pass through ioredis. `npm test` runs them in memory and through node-redis.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { redisStore } from '@headgate/core';
import { connected, endClient, LIBRARIES, newClient } from '../support/clients';
import { type RedisCluster, startCluster } from '../support/cluster';
import { type RedisServer, startRedis } from '../support/redis-server';
import { type RedisSentinel, startSentinel } from '../support/sentinel';
import { type Backend, substituteStores } from '../support/stores';

const SUITE = join(__dirname, '../conformance');

let single: RedisServer;
let sentinel: RedisSentinel;
let cluster: RedisCluster;
let opened = 0;

beforeAll(async () => {
  await Promise.all([
    startRedis().then((started) => (single = started)),
    startSentinel({ downAfterMs: 60_000 }).then((started) => (sentinel = started)),
    startCluster().then((started) => (cluster = started)),
  ]);
});
afterAll(() => Promise.all([single?.stop(), sentinel?.stop(), cluster?.stop()]));

const SETUPS = {
  'one server': () => ({ factory: 'createClient', options: { url: single.url } }),
  Sentinel: () => ({ factory: 'createSentinel', options: sentinel.options }),
  Cluster: () => ({ factory: 'createCluster', options: { rootNodes: cluster.rootNodes } }),
};

/** Each test gets empty state by a prefix of its own. */
function useClient(library: string, setup: () => object): Backend {
  let client: any;
  beforeAll(async () => void (client = await connected(newClient({ library, ...setup() }))));
  afterAll(() => endClient(client, { library }));
  return (now) => {
    const prefix = `test${opened++}`;
    return () => redisStore(client, { prefix, now, timeout: '20s' });
  };
}

const kinds = LIBRARIES.filter(({ name }) => name.startsWith('ioredis')).flatMap(({ name, library }) =>
  Object.entries(SETUPS).map(([where, setup]) => ({
    [`${name} on ${where}`]: () => useClient(library, setup),
  })),
);
/** Cluster routes by key, so each test can fail there in its own way. The other kinds take the files in turn. */
const newestOnCluster = kinds.pop();

const files = readdirSync(SUITE, { recursive: true, encoding: 'utf8' }).filter(
  (file) => file.endsWith('.test.ts') && readFileSync(join(SUITE, file), 'utf8').includes('describeStores('),
);
for (const [index, file] of files.sort().entries())
  describe(file, () => {
    substituteStores({ ...newestOnCluster, ...kinds[index % kinds.length] });
    require(join(SUITE, file));
  });
