// The samples that use no web framework.
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { circuitBreaker, createLimiter, memoryStore, quotaPacks, slidingWindow } from '@headgate/core';
import { Queue } from 'bullmq';
import { WebSocket } from 'ws';
import { START } from '../../support/clock';
import { startCluster } from '../../support/cluster';
import { HOST } from '../../support/ports';
import { startSentinel } from '../../support/sentinel';
import { until } from '../../support/until';
import { afterTest } from '../run-sample';
import { type Check, expectRedisToDecide, ran } from './support';

const RECORD = {
  version: 1,
  account: 'u1',
  owed: 0,
  packs: [{ id: 'p', limit: 5000, per: 'total', used: 0 }],
  free: [],
  endedIds: [],
} as any;

function newLedger(store = memoryStore({ now: () => START })) {
  return quotaPacks({ store, by: 'user' });
}

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'headgate-sample-'));
  afterTest(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function listening() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  afterTest(() => server.close());
  return server;
}

export const CORE_CHECKS: Record<string, Check> = {
  'docs/api.md:7': ran(({ values }) =>
    expect(values.decision).toMatchObject({ remaining: 9, degraded: false }),
  ),
  async 'docs/backups.md:6'(run) {
    const [credits, folder] = [newLedger(), newFolder()];
    await credits.import([RECORD]);
    await run({ declared: { credits, folder }, replace: { '`credits-': '`${folder}/credits-' } });
    expect(JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), 'utf8'))).toEqual(RECORD);
  },
  async 'docs/backups.md:44'(run) {
    const [credits, latestFile] = [newLedger(), join(newFolder(), 'credits.jsonl')];
    writeFileSync(latestFile, `${JSON.stringify(RECORD)}\n`);
    expect((await run({ declared: { credits, latestFile } })).values.imported).toBe(1);
    expect((await credits.balance('u1')).remaining).toBe(5000);
  },
  async 'docs/choosing-a-limit.md:9'(run) {
    const line = '192.0.2.1 - - [10/Jan/2024:00:00:00 +0000] "GET / HTTP/1.1" 200 5\n';
    const { printed } = await run({ declared: { process: { stdin: Readable.from([line.repeat(40)]) } } });
    expect(printed.flat().slice(0, 3)).toEqual([
      '40 requests, 0 unreadable lines',
      '30 per 1m, clients refused: 1. 192.0.2.1 (10)',
      '60 per 1m, clients refused: 0.',
    ]);
  },
  async 'docs/deploying.md:19'(run) {
    const [process, server, store] = [new EventEmitter(), await listening(), memoryStore()];
    const close = jest.spyOn(store, 'close');
    await run({ declared: { process, server, store } });
    await process.listeners('SIGTERM')[0]();
    expect([server.listening, close.mock.calls]).toEqual([false, [[]]]);
  },
  'docs/failures.md:6': ran(expectRedisToDecide),
  'docs/load-shedding.md:66': ran(({ values }) => expect(values.image).toBe('image')),
  'docs/metrics.md:6': ran(async ({ values: { limiter, stop } }) => {
    expect(await limiter.consume('u1')).toMatchObject({ remaining: 99 });
    stop();
  }),
  'docs/migrating.md:234': ran(({ values }) =>
    expect(values.decision).toMatchObject({ remaining: 8, degraded: false }),
  ),
  async 'docs/operating.md:9'(run) {
    const rules = {
      hourly: slidingWindow({ limit: 9, window: '1h' }),
      database: circuitBreaker({ failures: 3 }),
    };
    const api = createLimiter({ by: 'user', rules });
    const { printed } = await run({ declared: { api } });
    expect(printed).toMatchObject([[{ hourly: { remaining: 9 }, database: { state: 'closed' } }]]);
    expect(await api.consume('u1')).toMatchObject({ allowed: true });
  },
  'docs/overrides.md:7': ran(async ({ printed, values: { api } }) => {
    expect(printed).toMatchObject([[[{ block: true, author: 'on-call' }, { factor: 3 }]], [[]]]);
    expect(await api.consume({ org: 'acme' })).toMatchObject({ limit: 1000 });
    expect(await api.consume({ org: 'acme', ip: '198.51.100.7' })).toMatchObject({ reason: 'blocked' });
  }),
  'docs/packs.md:8': ran(({ values }) => expect(values.remaining).toBe(3), { declared: { render() {} } }),
  async 'docs/packs.md:60'(run) {
    const credits = newLedger(memoryStore({ now: () => Date.UTC(2027, 1, 1) }));
    await run({ declared: { credits } });
    expect((await credits.balance('u1')).packs.map(({ id }) => id)).toEqual(['sub-2', 'overage']);
  },
  async 'docs/packs.md:133'(run) {
    const store = memoryStore();
    const credits = newLedger(store);
    await credits.import([RECORD]);
    await run({ declared: { chat: createLimiter({ store, by: 'user', rules: { credits } }) } });
    expect((await credits.balance('u1')).remaining).toBe(5000 - 120);
  },
  'docs/packs.md:163': ran(
    async ({ printed, values: { credits, store } }) => {
      await credits.import([RECORD]);
      await createLimiter({ store, by: 'user', rules: { credits } }).consume('u1', { cost: 4000 });
      expect(printed).toEqual([['u1 has used 80% of p']]);
    },
    { replace: { 'memoryStore()': 'store', 'const credits': 'const store = memoryStore();\nconst credits' } },
  ),
  'docs/recipes.md:127': ran(async ({ values: { ask, budget } }) => {
    expect(await ask('u1', 'hello')).toBe('hi');
    expect((await budget.peek('u1')).rules.minute.remaining).toBe(40_000 - 120);
  }),
  'docs/recipes.md:173': ran(async ({ values }) => expect(await values.geocode()).toEqual({ found: true })),
  'docs/redis.md:5': ran(expectRedisToDecide),
  'docs/redis.md:67': ran(expectRedisToDecide),
  async 'docs/redis.md:85'(run) {
    const { primaries, stop } = await startCluster({ shards: 1 });
    afterTest(stop);
    const program = await run({ replace: { 7000: primaries[0].port } });
    await expectRedisToDecide(program).finally(() => program.values.cluster.destroy());
  },
  async 'docs/redis.md:107'(run) {
    const { options, stop } = await startSentinel();
    afterTest(stop);
    const program = await run({ replace: { 26379: options.sentinelRootNodes[0].port } });
    await expectRedisToDecide(program).finally(() => program.values.sentinel.destroy());
  },
  'docs/rules.md:6': ran(async ({ values: { api } }) => {
    const { rules } = await api.consume('u1');
    expect(rules).toMatchObject({
      hourly: { remaining: 999 },
      burst: { remaining: 19 },
      slots: { remaining: 2 },
    });
  }),
  'docs/rules.md:71': ran(async ({ values: { api } }) =>
    expect(await api.peek({ user: 'u1', plan: 'pro' })).toMatchObject({ remaining: 4999 }),
  ),
  'docs/rules.md:117': ran(({ values }) => expect(values.file).toBe('export')),
  'docs/rules.md:140': ran(({ values }) => expect(values.results).toEqual(['found'])),
  async 'docs/sockets-and-workers.md:11'(run) {
    const server = await listening();
    const handleMessage = (ws: WebSocket, data: Buffer) => ws.send(data);
    await run({ declared: { server, store: memoryStore(), userOf: () => 'ann', handleMessage } });
    async function connect() {
      const client = new WebSocket(`ws://${HOST}:${(server.address() as AddressInfo).port}`);
      afterTest(() => client.terminate());
      await once(client, 'open');
      return client;
    }
    const [client] = [await connect(), await connect(), await connect()];
    await expect(connect()).rejects.toThrow('429');
    client.send('hello');
    expect(`${await once(client, 'message')}`).toMatch(/^hello/);
  },
  async 'docs/sockets-and-workers.md:66'(run, redisUrl) {
    const connection = { host: HOST, port: Number(new URL(redisUrl).port) };
    const [queue, sendEmail] = [new Queue('emails', { connection }), jest.fn()];
    const { values } = await run({ declared: { store: memoryStore(), connection, sendEmail } });
    afterTest(() => Promise.all([queue.close(), values.worker.close()]));
    await queue.add('welcome', { tenant: 'acme', to: 'ann' });
    await until('the job is done', () => queue.getCompletedCount());
    expect([sendEmail.mock.calls[0][0], (await values.perTenant.peek('acme')).rules.rate.remaining]).toEqual([
      'ann',
      99,
    ]);
  },
  async 'docs/testing.md:7'(run) {
    const test = jest.fn();
    await run({ declared: { test } });
    await test.mock.calls[0][1]();
  },
  'docs/types.md:7': ran(({ printed }) => expect(printed).toEqual([[98, 'closed'], [undefined]])),
  'packages/core/README.md:6': ran(({ printed }) => expect(printed).toEqual([['9 left']])),
};
