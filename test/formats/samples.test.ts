// The samples in the docs of 0.1.0 must still do what those docs said. `npm run typecheck:docs` compiles them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { circuitBreaker, createLimiter, slidingWindow } from '@headgate/core';
import express from 'express';
import supertest from 'supertest';
import { startCluster } from '../support/cluster';
import { reservePort } from '../support/ports';
import { startSentinel } from '../support/sentinel';
import { useRedis } from '../support/stores';
import { type Program, runSample } from './run-sample';

const FIXTURE = join(__dirname, 'samples-0.1.0.md');
const samples = new Map(
  [...readFileSync(FIXTURE, 'utf8').matchAll(/^## (\S+)\s+```ts\r?\n([^]*?)```/gm)].map(([, place, code]) => [
    place,
    code,
  ]),
);

const redis = useRedis();

const answer = (_req: unknown, res: any) => res.send('done');

/** What the samples declare and leave to their reader. */
const declared = {
  authenticate(req: any, res: any, next: any) {
    req.user = res.locals.account = { id: 'u1', plan: 'free' };
    next();
  },
  verifySignature: (_req: unknown, _res: unknown, next: any) => next(),
  createLink: answer,
  showUser: answer,
  render: answer,
  buildReport: async () => 'report',
  buildExport: async () => 'export',
  passwordIsRight: async (req: any) => req.body.password === 'right',
  complete: async () => ({ text: 'hi', tokens: 120 }),
  fetch: async () => Response.json({ found: true }),
};

/** Runs a sample with the test's own addresses in place of those that it names. */
function run(place: string, addresses: Record<string, unknown> = {}, more = {}): Promise<Program> {
  let code = samples.get(place)!.replaceAll('redis://127.0.0.1:6379', redis.url());
  for (const [theirs, ours] of Object.entries(addresses)) code = code.replace(theirs, `${ours}`);
  return runSample(code, { ...declared, ...more });
}

/** Sends a request until it is refused, and checks how many passed. */
async function expectToPass(count: number, send: () => PromiseLike<{ status: number }>, status = 200) {
  const statuses = [];
  while (statuses.length <= count) statuses.push((await send()).status);
  expect(statuses).toEqual([...Array(count).fill(status), 429]);
}

/** Checks the first answer of the sample's app. */
const answers = (path: string, text: string) => async (program: Program) => {
  const reply = await supertest(program.expressApp ?? program.values.app.callback()).get(path);
  expect(reply).toMatchObject({ status: 200, text });
};

/** Mounts the sample's middleware, and checks what is left after one request. */
const leaves =
  (remaining: number) =>
  async ({ middleware, expressApp }: Program) => {
    const app = (expressApp ?? express().use(middleware)).use((req: any, res: any) =>
      res.json(req.rateLimit),
    );
    expect((await supertest(app).get('/')).body).toMatchObject({ allowed: true, degraded: false, remaining });
  };

async function expectRedisToDecide({ values: { store } }: Program) {
  const limiter = createLimiter({ name: 'api', store, limit: 2, window: '1m' });
  expect(await limiter.consume('u1')).toMatchObject({ degraded: false, remaining: 1 });
}

/** What each sample must do, once it has run. */
const CHECKS: Record<string, (program: Program) => unknown> = {
  'README.md:21': leaves(99),
  'README.md:31': ({ expressApp }) => expectToPass(20, () => supertest(expressApp).post('/links')),
  'docs/api.md:6': ({ values }) => expect(values.decision).toMatchObject({ remaining: 9, degraded: false }),
  'docs/failures.md:12': expectRedisToDecide,
  'docs/metrics.md:6': async ({ values: { limiter, stop } }) => {
    expect(await limiter.consume('u1')).toMatchObject({ remaining: 99 });
    stop();
  },
  'docs/middleware.md:7': answers('/hello', '99 left'),
  'docs/middleware.md:19': answers('/', '2 left'),
  'docs/middleware.md:125': leaves(99),
  'docs/middleware.md:143': ({ expressApp }) => expectToPass(10, () => supertest(expressApp).get('/users/7')),
  'docs/middleware.md:223': ({ middleware }) => {
    const app = express().use(express.json(), middleware, (_req: any, res: any) => res.sendStatus(401));
    return expectToPass(5, () => supertest(app).post('/').send({ username: 'Ann' }), 401);
  },
  'docs/middleware.md:265': answers('/report', 'report'),
  'docs/middleware.md:294': async (program) => {
    await expectToPass(5, () => supertest(program.expressApp).post('/users'), 201);
    await answers('/users', '[]')(program);
    await answers('/health', 'ok')(program);
  },
  'docs/migrating.md:16': leaves(99),
  'docs/migrating.md:40': leaves(99),
  'docs/migrating.md:57': ({ values }) =>
    expect(values.decision).toMatchObject({ remaining: 8, degraded: false }),
  'docs/operating.md:32': async ({ values: { trial }, printed }) => {
    expect(await trial.limiter.consume('u1', { cost: 61 })).toMatchObject({ allowed: true });
    expect(printed).toEqual([['Would refuse', 'u1', ['default']]]);
  },
  'docs/recipes.md:8': leaves(4),
  'docs/recipes.md:45': async ({ expressApp }) => {
    const logIn = (password: string) =>
      supertest(expressApp).post('/login').send({ username: 'Ann', password });
    expect((await logIn('right')).status).toBe(204);
    await expectToPass(5, () => logIn('wrong'), 401);
  },
  'docs/recipes.md:81': async ({ expressApp, values: { credits } }) => {
    const signedIn = express().use(declared.authenticate, expressApp);
    await supertest(signedIn)
      .post('/payments')
      .send({ type: 'paid', userId: 'u1', orderId: 'o1' })
      .expect(204);
    await supertest(signedIn).post('/render').expect(200);
    expect(await credits.balance('u1')).toMatchObject({ remaining: 519 });
  },
  'docs/recipes.md:121': async ({ values: { ask, budget } }) => {
    expect(await ask('u1', 'hello')).toBe('hi');
    expect((await budget.peek('u1')).rules.tokens.remaining).toBe(40_000 - 120);
  },
  'docs/recipes.md:147': async ({ values }) => expect(await values.geocode()).toEqual({ found: true }),
  'docs/recipes.md:174': leaves(1),
  'docs/rules.md:50': async ({ values: { api } }) =>
    expect(await api.peek({ user: 'u1', plan: 'pro' })).toMatchObject({ remaining: 4999 }),
  'docs/rules.md:83': ({ values }) => expect(values.file).toBe('export'),
  'docs/rules.md:124': ({ values }) => expect(values.remaining).toBe(3),
  'packages/core/README.md:6': ({ printed }) => expect(printed).toEqual([['9 left']]),
  'packages/express/README.md:6': answers('/', '99 left'),
  'packages/koa/README.md:6': answers('/', '99 left'),
};

/** Samples that need something set up before they run. */
const WITH_SET_UP: Record<string, (place: string) => Promise<void>> = {
  async 'docs/metrics.md:51'(place) {
    const { port, release } = await reservePort();
    const { expressApp, values } = await run(place, { 9464: port });
    try {
      await expectToPass(2, () => supertest(expressApp).get('/'));
      expect((await supertest(`http://127.0.0.1:${port}`).get('/metrics')).text).toMatch(/^headgate_.* 2$/m);
    } finally {
      await values.exporter.shutdown();
      release();
    }
  },
  async 'docs/operating.md:8'(place) {
    const rules = {
      hourly: slidingWindow({ limit: 9, window: '1h' }),
      database: circuitBreaker({ failures: 3 }),
    };
    const api = createLimiter({ by: 'user', rules });
    const { printed } = await run(place, {}, { api });
    expect(printed).toMatchObject([[{ hourly: { remaining: 9 }, database: { state: 'closed' } }]]);
    expect(await api.consume('u1')).toMatchObject({ allowed: true });
  },
  async 'docs/operating.md:70'(place) {
    const cluster = await startCluster({ shards: 1 });
    try {
      const program = await run(place, { 7000: cluster.primaries[0].port });
      await expectRedisToDecide(program).finally(() => program.values.cluster.destroy());
    } finally {
      await cluster.stop();
    }
  },
  async 'docs/operating.md:90'(place) {
    const { options, stop } = await startSentinel();
    try {
      const program = await run(place, { 26379: options.sentinelRootNodes[0].port });
      await expectRedisToDecide(program).finally(() => program.values.sentinel.destroy());
    } finally {
      await stop();
    }
  },
  async 'docs/testing.md:6'(place) {
    const test = jest.fn();
    await run(place, {}, { test });
    await test.mock.calls[0][1]();
  },
};

const ONLY_TYPES = 'docs/middleware.md:99';

test.each([...samples.keys()].filter((place) => place !== ONLY_TYPES))('%s runs', async (place) => {
  await (WITH_SET_UP[place] ? WITH_SET_UP[place](place) : CHECKS[place](await run(place)));
});
