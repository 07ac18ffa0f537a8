import { quotaPacks, redisStore } from '@headgate/core';
import { createClient, createCluster } from 'redis';
import { startCluster } from '../support/cluster';
import { HOST } from '../support/ports';
import { startRedis } from '../support/redis-server';
import { startSentinel } from '../support/sentinel';
import { headgate, hourly, published } from './support';

const PATIENT = ['--timeout', '10s'];
const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

function stoppedLater<Server extends { stop(): unknown }>(server: Server): Server {
  cleanUps.push(() => server.stop());
  return server;
}

/** Uses up a limit through the service's own client, and sees that the command's reset reaches it. */
async function expectReset(client: any, args: string[], env = {}) {
  const store = redisStore(await client.connect(), { timeout: '10s' }).on('down', () => {});
  cleanUps.push(() => store.close().then(() => client.destroy()));
  const limiter = await published(store, { rules: { hourly: hourly(1) } }, { user: 'ann' });
  expect((await limiter.peek('ann')).rules.hourly?.remaining).toBe(0);
  expect(await headgate(['reset', 'api', 'ann', ...args, ...PATIENT], { env })).toMatchObject({
    code: 0,
    stderr: '',
  });
  expect((await limiter.consume('ann')).allowed).toBe(true);
  return store;
}

test.concurrent("finds a Cluster from one node's URL, and exports from every shard", async () => {
  const { nodes, rootNodes } = stoppedLater(await startCluster());
  for (const node of nodes) await node.command('CONFIG', 'SET', 'requirepass', 'p@ss');
  const args = ['--redis', `redis://:p@ss@${HOST}:${nodes[2].port}`, '--key-prefix', 'app:'];
  const store = await expectReset(
    createCluster({ rootNodes, keyPrefix: 'app:', defaults: { password: 'p@ss' } }),
    args,
  );
  const packs = quotaPacks({ name: 'credits', store, by: 'user' });
  const accounts = [...'abcdefghijkl'];
  for (const account of accounts) await packs.grant(account, { id: 'p', limit: 1, per: 'total' });
  const { stdout } = await headgate(['packs', 'export', 'credits', ...args, ...PATIENT]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).account)
      .sort(),
  ).toEqual(accounts);
});

test.concurrent('goes through a sentinel, and says when --sentinel is missing', async () => {
  const { primary, sentinel } = stoppedLater(await startSentinel());
  const args = ['--redis', sentinel.url];
  const [unnamed] = await Promise.all([
    headgate(['top', ...args, ...PATIENT]),
    expectReset(createClient({ url: primary.url }), [...args, '--sentinel', 'main']),
  ]);
  expect(unnamed).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Add --sentinel with any of: main'),
  });
});

test.concurrent(
  'takes REDIS_URL, and exits without the password when Redis refuses, is silent or is gone',
  async () => {
    const redis = stoppedLater(await startRedis({ args: ['--requirepass', 'open-sesame'] }));
    const url = `redis://:open-sesame@${HOST}:${redis.port}/2`;
    const [wrong, misspelt] = await Promise.all([
      headgate(['top', '--redis', url.replace('open', 'shut'), ...PATIENT]),
      headgate(['top', `--redsi=${url}`]),
      expectReset(createClient({ url, keyPrefix: 'app:' }), ['--key-prefix', 'app:'], { REDIS_URL: url }),
    ]);
    redis.freeze();
    const silent = await headgate(['top', '--redis', url, '--timeout', '200ms']);
    await redis.kill();
    const gone = await headgate(['console', '--redis', url, '--timeout', '1h']);
    expect([wrong, misspelt, silent, gone]).toMatchObject([
      { code: 3, stderr: expect.stringContaining('WRONGPASS') },
      { code: 2, stderr: expect.stringContaining('Unknown option') },
      { code: 3, stderr: expect.stringContaining('did not answer') },
      { code: 3, stderr: expect.stringContaining('ECONNREFUSED') },
    ]);
    expect(JSON.stringify([wrong, misspelt, silent, gone])).not.toContain('sesame');
  },
);
