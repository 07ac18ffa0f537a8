// Runs the files of docs/fetch.md in Next.js, Bun and Deno, installed from the tarballs and on a real Redis.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { concurrency, createLimiter, quotaPacks, redisStore } from '@headgate/core';
import { blocksOf } from '../support/manual';
import { type ReservedPort, reservePort } from '../support/ports';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { NPM, run, scratchFolder, tarball } from './project';

jest.setTimeout(300_000);

const RUNTIMES = ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1', 'bun@1.5.0', 'deno@2.9.6'];
const TYPES = ['typescript@6.0.3', '@types/node@20', '@types/react@19'];
const DENO = ['deno', 'run', '--allow-net', '--allow-env', '--allow-read', '--allow-sys'];

const project = scratchFolder();
const servers: [ChildProcess, ReservedPort][] = [];
const samples = new Map<string, string>();
let redis, store, reports;

const environment = () => ({
  PATH: `${join(project, 'node_modules/.bin')}:${process.env.PATH}`,
  NODE_ENV: 'production',
  NODE_PATH: '',
  NEXT_TELEMETRY_DISABLED: '1',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DENO_DIR: join(project, '.deno'),
  REDIS_URL: redis.url,
});

function write(path: string, text: string) {
  mkdirSync(dirname(join(project, path)), { recursive: true });
  writeFileSync(join(project, path), text);
}

/** Starts a server, with a free port in `PORT` and in the sample that it may run. Gives its URL. */
async function serve(command: string, ...args: string[]) {
  const reserved = await reservePort();
  const PORT = String(reserved.port);
  for (const file of args) if (samples.has(file)) write(file, samples.get(file)!.replace('3000', PORT));
  const env = { ...process.env, ...environment(), PORT };
  servers.push([spawn(command, args, { cwd: project, env, stdio: 'ignore', detached: true }), reserved]);
  const url = `http://127.0.0.1:${PORT}`;
  await until(`${command} listens`, () => fetch(url).catch(() => false), 60_000);
  return url;
}

beforeAll(async () => {
  redis = await startRedis();
  store = redisStore(redis.url, { timeout: '10s' });
  const credits = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 20, per: 'day' } });
  reports = createLimiter({
    name: 'reports',
    store,
    by: 'user',
    rules: { credits, slots: concurrency({ limit: 1 }) },
  });

  write('package.json', '{}');
  await run(project, [...NPM, tarball('core'), tarball('fetch'), ...RUNTIMES, ...TYPES]);
  for (const { text } of blocksOf('fetch.md', 'Next.js')) write(/^\/\/ (\S+)/.exec(text)![1], text);
  const [forBun, forDeno] = blocksOf('fetch.md', 'Bun and Deno').map(({ text }) => text);
  samples.set('bun.mjs', forBun).set('deno.mjs', forBun.replace(/^Bun.*/m, forDeno));
  for (const path of ['lib/answers.ts', 'lib/reports.ts', 'server.mjs'])
    copyFileSync(join(__dirname, 'runtimes', path.replace('lib/', '')), join(project, path));
  write('tsconfig.json', JSON.stringify({ compilerOptions: { strict: true, paths: { '@/*': ['./*'] } } }));
});

afterAll(async () => {
  for (const [server, port] of servers) {
    // Deno's launcher starts the runtime as a child, so the whole group is ended.
    if (server.exitCode === null && process.kill(-server.pid!, 'SIGKILL')) await once(server, 'exit');
    port.release();
  }
  await store.close();
  await redis.stop();
});

/** Sends requests until one is refused. Gives how many passed, and the headers of the first and of the last. */
async function exhaust(url: string, headers = {}) {
  const responses = [];
  do responses.push(await fetch(url, { headers }));
  while (responses.at(-1)!.status !== 429 && responses.length < 200);
  return [
    responses.length - 1,
    responses[0].headers.get('RateLimit'),
    responses.at(-1)!.headers.has('Retry-After'),
  ];
}

/** Declares the tests of a route that bills each user and gives each one permit. */
function testBilling(urlOf: (id: string) => string, ...more: [string, number, number][]) {
  const send = (id: string, user: string) =>
    fetch(urlOf(id), { headers: { 'X-User': user }, redirect: 'manual' });

  /** A reservation that is left open also lowers `remaining`, but then the permit is held too. */
  async function expectBilled(user: string, billed: number) {
    await until(`the permit is free and ${billed} is billed`, async () => {
      const { slots, credits } = (await reports.peek({ user })).rules;
      return slots.remaining === 1 && credits.remaining === 20 - billed;
    });
  }

  test.each([
    ['text', 200, 1],
    ['moved', 303, 1],
    ['stream', 200, 1],
    ['returned', 500, 0],
    ['thrown', 500, 0],
    ['broken', 200, 0],
    ...more,
  ] as const)('the answer "%s" is a %i, and costs %i', async (id, status, billed) => {
    const user = randomUUID();
    const response = await send(id, user);
    await response.text().catch(() => {});
    expect(response.status).toBe(status);
    await expectBilled(user, billed);
  });

  test('a stream holds its permit until the client leaves, and is billed', async () => {
    const user = randomUUID();
    const { body } = await send('endless', user);
    const refusal = await send('text', user);
    expect([refusal.status, refusal.headers.has('Retry-After')]).toEqual([429, true]);
    await body!.cancel();
    await expectBilled(user, 1);
  });
}

describe('a production build of Next.js', () => {
  let url: string;
  beforeAll(async () => {
    await run(project, ['next', 'build'], { ...environment(), REDIS_URL: '' });
    url = await serve('next', 'start', '--hostname', '127.0.0.1');
  });

  testBilling((id) => `${url}/api/reports/${id}`, ['redirect', 307, 1], ['missing', 404, 0]);

  test('proxy.ts limits each client', async () => {
    const from = { 'X-Forwarded-For': '192.0.2.1' };
    expect(await exhaust(`${url}/api/none`, from)).toEqual([100, '"site";r=99;t=60', true]);
    const site = createLimiter({ name: 'site', store, limit: 100, window: '1m' });
    expect((await site.peek('192.0.2.1')).remaining).toBe(0);
    expect((await fetch(`${url}/api/none`)).status).toBe(404);
  });
});

describe.each([
  ['Bun', ['bun'], 'bun.mjs'],
  ['Deno', DENO, 'deno.mjs'],
])('%s', (_, [command, ...args], sample) => {
  let url: string;
  beforeAll(async () => void (url = await serve(command, ...args, 'server.mjs')));

  test('the sample limits its client', async () => {
    const api = createLimiter({ name: 'api', store, limit: 100, window: '1m' });
    await api.reset('127.0.0.1');
    // The first request has shown that the server listens.
    const sampleUrl = await serve(command, ...args, sample);
    expect(await exhaust(sampleUrl)).toEqual([99, expect.stringMatching(/^"api";r=98;/), true]);
    expect((await api.peek('127.0.0.1')).remaining).toBe(0);
    const throughProxy = await fetch(sampleUrl, { headers: { 'X-Forwarded-For': '192.0.2.1' } });
    expect(throughProxy.status).toBe(500);
  });

  testBilling((id) => `${url}/${id}`);

  test.each(['text', 'json', 'bytes', 'blob', 'moved', 'stream'])(
    'the answer "%s" is as without a limiter',
    async (id) => {
      const [limited, bare] = await Promise.all(
        [id, `bare/${id}`].map(async (path) => {
          const response = await fetch(`${url}/${path}`, {
            headers: { 'X-User': randomUUID() },
            redirect: 'manual',
          });
          const headers = [...response.headers].filter(([name]) => !/^(date|transfer-encoding)/.test(name));
          return {
            status: response.status,
            headers: Object.fromEntries(headers),
            body: await response.text(),
          };
        }),
      );
      expect(limited).toMatchObject(bare);
      expect(limited.headers.ratelimit).toContain('"reports.credits";r=19');
    },
  );
});
