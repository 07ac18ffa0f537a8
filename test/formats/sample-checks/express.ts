// The samples for Express.
import { memoryStore } from '@headgate/core';
import express from 'express';
import supertest from 'supertest';
import { reservePort } from '../../support/ports';
import { until } from '../../support/until';
import { afterTest, type Program } from '../run-sample';
import { type Check, DECLARED, expectToPass, ran } from './support';

/** The sample's app, or else one with its last middleware, which answers with the request's decision. */
function showingDecisions({ app, middleware }: Program) {
  return supertest(
    (app ?? express().use(middleware.at(-1))).use((req: any, res: any) => res.json(req.rateLimit)),
  );
}

/** Checks what is left after one request. */
const leaves = (remaining: number): Check =>
  ran(async (program) => {
    const { body } = await showingDecisions(program).get('/');
    expect(body).toMatchObject({ allowed: true, degraded: false, remaining });
  });

const answers = (path: string, text: string): Check =>
  ran(({ app }) => supertest(app).get(path).expect(200, text));

const signedIn = (app: any) => supertest(express().use(DECLARED.authenticate, app));

const mountsConsole = ran(async ({ app }) => {
  await supertest(app).get('/console/').expect(403);
  await supertest(app).get('/console/').set('X-Admin', 'yes').expect(200).expect('Content-Type', /html/);
});

export const EXPRESS_CHECKS: Record<string, Check> = {
  'README.md:28': leaves(99),
  'README.md:40': ran(({ app }) => expectToPass(20, () => supertest(app).post('/links'))),
  async 'docs/charging.md:7'(run) {
    const { routes, credits } = (await run({ declared: { store: memoryStore() } })).values;
    await signedIn(routes).post('/translate').expect(400);
    await signedIn(routes).post('/translate').type('text').send('hello').expect(200, 'hallo');
    expect((await credits.balance('u1')).remaining).toBe(993);
  },
  'docs/charging.md:75': ran(async ({ middleware }) => {
    const app = express().use(middleware, (req: any, res: any) => res.sendStatus(Number(req.query.status)));
    await supertest(app).get('/?status=200');
    await expectToPass(5, () => supertest(app).get('/?status=401'), 401);
  }),
  'docs/charging.md:123': answers('/report', 'report'),
  'docs/clients.md:6': leaves(99),
  'docs/clients.md:55': ran(async ({ middleware: [limit] }) => {
    await signedIn(limit).get('/');
    expect((await limit.limiter.peek('user:u1')).remaining).toBe(99);
  }),
  'docs/clients.md:101': ran(async (program) => {
    await showingDecisions(program).get('/').set('CF-Connecting-IP', '192.0.2.1');
    expect((await program.middleware[0].limiter.peek('192.0.2.1')).remaining).toBe(99);
  }),
  'docs/clients.md:133': ran(async ({ values: { limiter } }) => {
    expect((await limiter.peek('2001:db8::2')).reason).toBe('blocked');
    expect((await limiter.consume('user:42')).allowed).toBe(true);
  }),
  'docs/clients.md:157': ran(async ({ app }) => {
    let id = 0;
    await expectToPass(10, () => supertest(app).get(`/users/${id++}`));
    await expectToPass(10, () => supertest(app).post(`/files/a/${id++}`), 404);
  }),
  'docs/console.md:16': mountsConsole,
  'docs/decorators.md:6': ran(async ({ app }) => {
    await expectToPass(5, () => supertest(app).post('/users'), 201);
    await supertest(app).get('/users').expect(200, '[]');
    await supertest(app).get('/health').expect(200, 'ok');
  }),
  'docs/deploying.md:58': ran(async ({ values: { handler } }) => {
    const requestContext = { http: { method: 'GET', path: '/', sourceIp: '192.0.2.1' } };
    const response = await handler({ version: '2.0', rawPath: '/', headers: {}, requestContext }, {});
    expect(response).toMatchObject({
      body: 'Hello',
      headers: { ratelimit: expect.stringContaining('r=99') },
    });
  }),
  'docs/load-shedding.md:7': ran(async (program) => {
    const { body } = await showingDecisions(program).get('/');
    expect(body).toMatchObject({ allowed: true, rules: { shed: {} } });
  }),
  'docs/load-shedding.md:29': leaves(999),
  'docs/load-shedding.md:82': ran(async (program) => {
    expect((await showingDecisions(program).get('/api/search')).body).toMatchObject({ remaining: 29 });
  }),
  async 'docs/metrics.md:53'(run) {
    const { port, release } = await reservePort();
    afterTest(release);
    const { app, values } = await run({ replace: { 9464: port } });
    afterTest(() => values.exporter.shutdown());
    await expectToPass(2, () => supertest(app).get('/'));
    expect((await supertest(`http://127.0.0.1:${port}`).get('/metrics')).text).toMatch(/^headgate_.* 2$/m);
  },
  'docs/middleware.md:5': answers('/hello', '99 left'),
  'docs/middleware.md:62': ran(async ({ app, values: { credits } }) => {
    await signedIn(app).post('/chat').expect(200, { text: 'hi', creditsBefore: 46_000 });
    expect((await credits.balance('u1')).remaining).toBe(50_000 - 120);
  }),
  'docs/migrating.md:13': ran((program) =>
    showingDecisions(program)
      .get('/')
      .expect('RateLimit-Remaining', '99')
      .expect(/"used":1/),
  ),
  'docs/migrating.md:33': ran((program) => {
    const site = showingDecisions(program);
    return expectToPass(5, () => site.get('/'));
  }),
  'docs/migrating.md:63': ran(async ({ printed, values: { api } }) => {
    expect([printed, (await api.limiter.peek('192.0.2.1')).limit]).toEqual([[[[]]], 300]);
  }),
  'docs/migrating.md:133': leaves(99),
  'docs/migrating.md:168': leaves(99),
  'docs/operating.md:33': ran(async ({ values: { trial }, printed }) => {
    expect(await trial.limiter.consume('u1', { cost: 61 })).toMatchObject({ allowed: true });
    expect(printed).toEqual([['Would refuse', 'u1', ['default']]]);
  }),
  'docs/recipes.md:10': leaves(4),
  'docs/recipes.md:47': ran(async ({ app }) => {
    const logIn = (password: string) => supertest(app).post('/login').send({ username: 'Ann', password });
    await logIn('right').expect(204);
    await expectToPass(5, () => logIn('wrong'), 401);
  }),
  'docs/recipes.md:92': ran(
    async ({ app, values: { credits } }) => {
      await signedIn(app).post('/payments').send({ type: 'paid', userId: 'u1', orderId: 'o1' }).expect(204);
      await signedIn(app).post('/render').expect(200);
      expect(await credits.balance('u1')).toMatchObject({ remaining: 519 });
    },
    { declared: { render: DECLARED.createLink } },
  ),
  'docs/recipes.md:202': leaves(1),
  'docs/responses.md:77': ran((program) =>
    showingDecisions(program)
      .get('/')
      .expect('Access-Control-Expose-Headers', /RateLimit/)
      .expect('RateLimit', /r=99/),
  ),
  'docs/tutorial.md:21': answers('/hello', 'Hello. 2 left.'),
  'docs/tutorial.md:51': answers('/hello', 'Hello. 2 left.'),
  'docs/tutorial.md:81': ran(
    async ({ app }) => {
      await expectToPass(2, () => supertest(app).get('/search').set('X-User', 'ann'));
      await supertest(app).get('/search').set('X-User', 'bob').expect('999 left this hour.');
    },
    { after: ['docs/tutorial.md:51'] },
  ),
  'docs/tutorial.md:122': ran(
    async ({ app, values: { credits } }) => {
      const ann = supertest.agent(app).set('X-User', 'ann');
      await ann.get('/render?fail=1').expect(500);
      await until('the credit is back', async () => (await credits.balance('ann')).remaining === 1);
      await expectToPass(1, () => ann.get('/render'));
      await ann.post('/orders/17').expect('Ten credits added.');
      await ann.post('/orders/17').expect('That order is already in.');
      await ann.get('/render').expect('Rendered. 9 credits left.');
    },
    { after: ['docs/tutorial.md:51', 'docs/tutorial.md:81'] },
  ),
  'packages/console/README.md:6': mountsConsole,
  'packages/express/README.md:6': answers('/', '99 left'),
};
