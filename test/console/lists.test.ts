import { circuitBreaker, createLimiter, memoryStore, redisStore } from '@headgate/core';
import { createCluster } from 'redis';
import { startCluster } from '../support/cluster';
import { openConsole } from './support';

let store;
beforeEach(() => void (store = memoryStore()));
afterEach(() => store.close());

async function limiterAfter(calls: number, options) {
  const limiter = createLimiter({ store, limit: 1, window: '1h', ...options });
  for (let call = 0; call < calls; call++) await limiter.consume({ user: 'ann', ip: '203.0.113.9' });
  await limiter.top('refused');
  return limiter;
}

test('Traffic starts with the limiter that refuses most, and a shadow refuses nobody', async () => {
  for (const name of 'abcdefghijklm') await limiterAfter(name === 'l' ? 4 : 3, { name, by: 'user' });
  await limiterAfter(9, { name: 'draft', by: 'user', shadow: true });
  const ops = await openConsole({ store });
  const { page } = await ops.call('overview', { span: '5m', filter: '', offset: 0 });
  expect(page.items.slice(0, 3).map(({ limiter }) => limiter)).toEqual(
    await Promise.all(['l', 'a', 'b'].map((name) => ops.idOf(name))),
  );
});

test.each([
  ['198.51.100.7', ['198.51.100.0/24']],
  ['::ffff:198.51.100.7 blocked', ['198.51.100.0/24']],
  ['198.51.100.7 exempt', []],
  ['198.51.0.0/16', ['198.51.100.0/24', '198.51.101.9']],
  ['2001:DB8:0:1::5', ['2001:db8::/32']],
  ['198.51.102.7', []],
])("the overrides' filter %s finds %j", async (filter, found) => {
  const api = await limiterAfter(1, { name: 'api', by: 'ip' });
  for (const ip of ['198.51.100.0/24', '198.51.101.9', '2001:db8::/32'])
    await api.override({ ip }, { block: true });
  const { items } = await (await openConsole({ store })).call('overrides', { filter, offset: 0 });
  expect(items.map(({ match }) => match.ip).sort()).toEqual(found);
});

test.each([
  [{ effect: { factor: 0 } }, /^Invalid factor: 0\. .* block instead\.$/],
  [{ for: '1 month' }, /^Invalid time: .* give days, as in '30d'\.$/],
  [{ subject: { ip: '198.51.100' } }, /^Invalid address: /],
  [{ effect: { limits: { default: 1e13 } } }, /^Invalid limit of default: /],
])("the answer to %j is in the form's words", async (typed, words) => {
  await limiterAfter(1, { name: 'api', by: 'ip' });
  const ops = await openConsole({ store });
  const valid = { limiter: await ops.idOf('api'), subject: {}, effect: { block: true } };
  expect((await ops.send('addOverride', { ...valid, ...typed })).error).toMatch(words);
});

test('what a node that is down holds is said to be unknown, and the rest still shows', async () => {
  const cluster = await startCluster();
  const client = await createCluster({ rootNodes: cluster.rootNodes })
    .on('error', () => {})
    .connect();
  const shared = redisStore(client, { timeout: '1s' }).on('down', () => {});
  try {
    const rules = { bank: circuitBreaker({ by: 'provider' }) };
    const pay = createLimiter({ name: 'pay', store: shared, rules });
    const providers = ['acme', 'globex', 'initech', 'umbrella'];
    for (const provider of providers) {
      await pay.block({ provider }, '1h');
      await pay.consume({ provider });
    }
    await pay.top('refused');
    for (const node of cluster.nodes)
      if ((await node.command('KEYS', '*{\\*}*')).length === 0) await node.kill();

    const ops = await openConsole({ store: shared });
    expect(await ops.call('overview', { span: '5m', filter: '', offset: 0 })).toMatchObject({
      page: { total: 1 },
      unreadCircuits: [await ops.idOf('pay')],
    });
    const lookUp = async (subject) => (await ops.call('inspect', { subject }))[0].inspection;
    const found = await Promise.all(providers.map((provider) => lookUp({ '': provider })));
    const lost = providers[found.findIndex(({ rules }) => rules[0].unread === 'outage')];
    expect(await lookUp({ provider: lost })).toMatchObject({ verdict: 'unknown', recent: { refused: 1 } });
    await pay.override({ provider: lost }, { block: true });
    expect(await lookUp({ provider: lost })).toMatchObject({ verdict: 'refused', reason: 'blocked' });
  } finally {
    await shared.close();
    client.destroy();
    await cluster.stop();
  }
});
