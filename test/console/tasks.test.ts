import { circuitBreaker, fixedWindow, redisStore } from '@headgate/core';
import { createCluster } from 'redis';
import { startCluster } from '../support/cluster';
import { type Backend, memoryBackend, useRedis, World } from '../support/stores';
import { until } from '../support/until';
import { type Client, openConsole } from './support';

function useCluster(): Backend {
  let cluster, client;
  let opened = 0;
  beforeAll(async () => {
    cluster = await startCluster();
    client = await createCluster({ rootNodes: cluster.nodes.map(({ url }) => ({ url })) }).connect();
  });
  afterAll(async () => {
    client.destroy();
    await cluster.stop();
  });
  return () => {
    const prefix = `test${opened++}`;
    return () => redisStore(client, { prefix, timeout: '20s' });
  };
}

describe.each<[string, () => Backend]>([
  ['memory store', () => memoryBackend],
  ['Redis', () => useRedis().backend],
  ['Cluster', useCluster],
])('%s', (_name, useBackend) => {
  const world = new World(useBackend(), { realTime: true });
  const acme = { subject: { org: 'acme' } };
  let ops: Client, api, packs, limiter: string;

  beforeEach(async () => {
    packs = world.packs({ by: 'org', free: { limit: 50, per: 'month' } });
    const rules = {
      hourly: fixedWindow({ limit: 2, window: '1h' }),
      upstream: circuitBreaker({ by: [] }),
      packs,
    };
    api = world.limiter(rules, { by: 'org' });
    for (let call = 0; call < 5; call++) await api.consume('acme');
    ops = await openConsole({ store: world.store });
    limiter = await ops.idOf('api');
  });

  const inspect = async (target) => (await ops.call('inspect', target))[0].inspection;

  test('a console with only the store sees the traffic, and why a customer is refused', async () => {
    ops = await openConsole({ store: world.peer() });
    const { traffic, refused } = await until('the calls are published', async () => {
      const [item] = (await ops.call('overview', { span: '5m', filter: '', offset: 0 })).page.items;
      return item?.refused[0]?.calls === 3 && item;
    });
    const sum = (kind) => traffic.points.reduce((total, point) => total + point[kind], 0);
    expect([sum('allowed'), sum('refused')]).toEqual([2, 3]);
    expect(refused).toEqual([{ rules: ['hourly'], ...acme, calls: 3 }]);
    expect(await ops.call('processes')).toContainEqual(expect.objectContaining({ pid: process.pid }));
    expect(await inspect({ subject: { '': ' acme ' } })).toMatchObject({
      verdict: 'refused',
      reason: 'limit',
      rules: [{ readings: [{ used: 2, limit: 2 }] }, { circuit: 'closed' }, { balance: { remaining: 48 } }],
    });
  });

  test('each change reaches the limiter, and the history under the name from authorize', async () => {
    const reason = async () => (await api.consume('acme')).reason;
    await ops.call('addOverride', {
      limiter,
      ...acme,
      effect: { factor: 1.5 },
      for: '2 hours',
      note: 'launch',
    });
    expect([await reason(), await reason()]).toEqual([undefined, 'limit']);

    const { id } = (await inspect(acme)).overrides[0];
    expect([await ops.call('removeOverride', { id }), await ops.call('removeOverride', { id })]).toEqual([
      true,
      false,
    ]);
    await ops.call('reset', { limiter, rule: 'hourly', ...acme });

    const circuit = { limiter, rule: 'upstream', subject: {} };
    await ops.call('holdCircuit', { ...circuit, for: '5 minutes' });
    expect(await reason()).toBe('circuit-open');
    const { circuits } = await ops.call('overview', { span: '1h', filter: 'no such name', offset: 0 });
    expect(circuits).toMatchObject([{ ...circuit, state: 'open' }]);
    await ops.call('closeCircuit', circuit);
    expect(await reason()).toBeUndefined();

    const pack = { ledger: 'credits', ...acme, id: 'sorry' };
    const grant = () => ops.call('grant', { ...pack, limit: 100, per: 'total' });
    expect([await grant(), await grant(), (await packs.balance('acme')).limit]).toEqual([true, false, 150]);
    expect([await ops.call('revoke', pack), (await packs.balance('acme')).limit]).toEqual([true, 50]);

    const { changes } = await ops.call('history');
    expect(changes.map(({ action, author }) => `${author} ${action}`).reverse()).toEqual(
      ['add-override', 'remove-override', 'reset', 'hold-circuit', 'close-circuit', 'grant', 'revoke'].map(
        (action) => `ana ${action}`,
      ),
    );
    expect(changes.at(-1).note).toBe('launch');
  });

  test('a part of a subject leads to the whole that was refused, and limiters that refuse come first', async () => {
    await world.limiter({ rate: fixedWindow({ limit: 1, window: '1h' }) }, { name: 'aaa' }).consume('calm');
    const login = world.limiter(
      { tries: fixedWindow({ limit: 0, window: '1h' }) },
      { name: 'login', by: ['ip', 'name'] },
    );
    for (const name of ['ann', 'bob']) await login.consume({ ip: '198.51.100.7', name });
    await login.top('refused');
    const findings = await ops.call('inspect', { subject: { '': 'ann' } });
    expect(findings.flatMap(({ inspection }) => inspection.related)).toEqual([
      { subject: { ip: '198.51.100.7', name: 'ann' }, rule: 'tries', calls: 1, blockedMs: 0 },
    ]);
    const { page } = await ops.call('overview', { span: '5m', filter: '', offset: 0 });
    expect(page.items.map((item) => item.limiter)).toEqual([
      limiter,
      await ops.idOf('login'),
      await ops.idOf('aaa'),
    ]);
  });

  test('the overview points out an override for everybody', async () => {
    await api.override({ org: 'acme' }, { block: true });
    await api.override({}, { factor: 2 });
    const { overrides } = await ops.call('overview', { span: '5m', filter: '', offset: 0 });
    expect(overrides).toMatchObject([{ limiter, factor: 2 }]);
  });

  test('long lists come in pages, and overrides can be filtered', async () => {
    for (let org = 0; org < 60; org++)
      await api.override({ org: `org-${org}` }, org % 20 ? { factor: 2 } : { block: true, note: 'Abuse' });
    const list = async (filter, offset = 0) => {
      const { items, ...page } = await ops.call('overrides', { filter, offset });
      return { ...page, orgs: items.map(({ match }) => match.org) };
    };
    expect(await list('', 25)).toMatchObject({ total: 60, offset: 25, orgs: { length: 25, 0: 'org-34' } });
    expect(await list('', 9000)).toMatchObject({ offset: 50, orgs: { length: 10 } });
    expect((await list(' abuse BLOCKED ')).orgs).toEqual(['org-40', 'org-20', 'org-0']);

    const first = await ops.call('history');
    const second = await ops.call('history', { before: first.changes.at(-1).number });
    expect([first, second]).toMatchObject([
      { hasOlder: true, changes: { length: 50 } },
      { hasOlder: false, changes: { length: 10 } },
    ]);
  });
});
