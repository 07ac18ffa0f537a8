import { createLimiter, redisStore } from '@headgate/core';
import request from 'supertest';
import { startRedis } from '../../test/support/redis-server';
import { until } from '../../test/support/until';
import { run, serve, stopAll } from '../support/run';
import { applyPayment, openLedger } from './billing';

const AUTHORIZATION = { Authorization: 'Bearer ann' };
const words = (count: number) => 'word '.repeat(count);

let redis;
beforeAll(async () => void (redis = await startRedis()));
afterEach(() => stopAll().then(() => redis.command('FLUSHALL')));
afterAll(() => redis.stop());

async function startGateway(env = { REDIS_URL: redis.url }) {
  const gateway = await serve('llm-gateway/main', env);
  const { url } = gateway;
  const balance = async () => (await request(url).get('/balance').set(AUTHORIZATION)).body;
  return {
    ...gateway,
    balance,
    pay: (event) =>
      request(url)
        .post('/payments')
        .send({ account: 'ann', ...event }),
    usage: async () => Object.fromEntries((await balance()).packs.map(({ id, used }) => [id, used])),
    page: async () => (await request(url).get('/usage').auth('ann', '').expect(200)).text,
    queue: (prompt, key) =>
      request(url).post('/jobs').set(AUTHORIZATION).set('Idempotency-Key', key).send({ prompt }),
    chat: (prompt, signal?) =>
      fetch(`${url}/chat`, {
        method: 'POST',
        headers: { ...AUTHORIZATION, 'Content-Type': 'application/json' },
        body: JSON.stringify({ prompt }),
        signal,
      }),
  };
}

const STARTER = { type: 'subscribed', id: 'sub-1', plan: 'starter' };

test('in memory: the plan is spent first, then a top-up, then overage, with one notice for each', async () => {
  const { pay, chat, usage, balance, stop } = await startGateway({ REDIS_URL: '' });
  expect((await chat('hello')).status).toBe(429);
  const start = Math.floor(Date.now() / 1000) - 60;
  await pay({ type: 'overage-enabled', id: 'overage', start });
  await pay({ ...STARTER, start, timeZone: 'Europe/Berlin' }).expect({ applied: true });
  await pay({ type: 'topped-up', id: 'order-1' }).expect({ applied: true });
  await pay({ type: 'topped-up', id: 'order-1' }).expect({ applied: false });

  expect(await (await chat('hello there')).text()).toMatch(
    /^data: "hello"\n\ndata: "there"[^]*done\ndata: {"tokens":12}/,
  );
  expect((await balance()).packs[0].resetsAt).toBeGreaterThan(Date.now() + 27 * 86_400_000);
  await (await chat(words(1400))).text();
  expect(await usage()).toEqual({ 'sub-1': 1000, 'order-1': 500, overage: 112 });

  await pay({ type: 'subscribed', id: 'sub-2', plan: 'pro', previous: 'sub-1' });
  await pay({ type: 'cancelled', id: 'overage' });
  expect(await usage()).toEqual({ 'sub-2': 1000, 'order-1': 500 });
  await pay({ ...STARTER, id: 'sub-3', timeZone: 'BST' }).expect(400, /ambiguous/);
  const { code, stdout } = await stop('SIGTERM');
  expect([code, stdout.match(/^To .*/gm)!.sort()]).toEqual([
    0,
    ['To ann: You have used 80% of order-1.', 'To ann: You have used 80% of sub-1.'],
  ]);
});

test('an answer that breaks costs nothing, and one that the client leaves costs what was delivered', async () => {
  const { pay, chat, usage } = await startGateway();
  await pay(STARTER);
  expect((await chat('crash')).status).toBe(500);
  await expect((await chat('it will crash')).text()).rejects.toThrow();
  await until('both are refunded', async () => (await usage())['sub-1'] === 0);

  const leaving = new AbortController();
  await chat(words(50), leaving.signal);
  leaving.abort();
  await until('the cost is set', async () => (await usage())['sub-1'] < 250);
  expect((await usage())['sub-1']).toBeGreaterThan(50);
});

test('a shutdown bills the tokens that were delivered', async () => {
  const [leaving, staying] = await Promise.all([startGateway(), startGateway()]);
  await leaving.pay(STARTER);
  const response = await leaving.chat(words(50));
  const [text, { code }] = await Promise.all([response.text(), leaving.stop('SIGTERM')]);
  expect([code, text]).toEqual([0, expect.stringContaining('event: interrupted')]);
  expect(await staying.usage()).toEqual({ 'sub-1': 50 + text.match(/"word"/g)!.length });
});

test('a worker settles queued jobs, a retry is refused, and the usage page shows it all', async () => {
  const { url, pay, queue, usage, page } = await startGateway();
  await pay({ ...STARTER, id: '<b>plan' });
  const done = (await queue('hello there', 'job-1').expect(202)).headers.location;
  const failed = (await queue('it will crash', 'job-2').expect(202)).headers.location;
  await queue('hello there', 'job-1').expect(409);
  await queue('hello there', 'x'.repeat(300)).expect(400);
  expect(await usage()).toEqual({ '<b>plan': 202 + 203 });

  const worker = run('llm-gateway/worker', { REDIS_URL: redis.url });
  const ended = (path) =>
    until(`${path} has ended`, async () => {
      const { body } = await request(url).get(path).set(AUTHORIZATION);
      return /completed|failed/.test(body.state) && body;
    });
  expect(await ended(done)).toEqual({ state: 'completed', answer: 'hello there '.repeat(5).trim() });
  expect(await ended(failed)).toEqual({ state: 'failed', error: 'The model is overloaded' });
  await request(url).get(done).set('Authorization', 'Bearer bob').expect(404);
  expect(await usage()).toEqual({ '<b>plan': 12 });

  const html = await page();
  expect(html).toContain('<td>&lt;b&gt;plan</td><td>12</td><td>988</td>');
  expect(html).toContain('<td>refund</td><td>-203</td><td>job-2</td>');
  expect(html).toMatch(/<td>POST \/jobs<\/td><td>12<\/td>/);
  expect((await worker.stop('SIGTERM')).code).toBe(0);
});

test('a month is closed into meter events, which a second run repeats and a late refund corrects', async () => {
  const today = new Date();
  const end = Date.UTC(today.getUTCFullYear(), today.getUTCMonth());
  const month = new Date(end - 1).toISOString().slice(0, 7);
  let now = end - 60_000;
  const store = redisStore(redis.url, { timeout: '10s', now: () => now });
  try {
    const tokens = openLedger(store);
    const limiter = createLimiter({ name: 'chat', store, by: 'user', rules: { tokens } });
    const use = (user, cost, chargeId?) => limiter.consume({ user, route: 'POST /jobs' }, { cost, chargeId });
    for (const account of ['ann', 'bob', 'cy']) {
      await applyPayment(tokens, { ...STARTER, account });
      await applyPayment(tokens, { type: 'overage-enabled', id: 'overage', account });
    }
    await Promise.all([use('ann', 1300, 'job-1'), use('bob', 1005), use('cy', 900)]);
    await applyPayment(tokens, { type: 'cancelled', id: 'overage', account: 'bob' });
    await applyPayment(tokens, { type: 'overage-enabled', id: 'overage-2', account: 'bob' });
    await use('bob', 20);
    now = end;
    await use('ann', 5000);

    const provider = await serve('llm-gateway/provider');
    const close = (which = month) =>
      run('llm-gateway/close-month', { REDIS_URL: redis.url, METER_URL: provider.url }, [which]).ended;
    const received = async () => (await request(provider.url).get('/')).body;
    for (let time = 0; time < 2; time++) {
      expect(await close()).toEqual({ code: 0, stdout: 'Meter events sent: 2\n', stderr: '' });
      expect(await received()).toMatchObject({ events: { length: 2 }, billed: { ann: 300, bob: 25 } });
    }
    expect((await received()).events).toContainEqual({
      event_name: 'overage_tokens',
      identifier: expect.stringMatching(/^\w{1,100}$/),
      timestamp: end / 1000 - 60,
      payload: { stripe_customer_id: 'ann', value: '300' },
    });

    await tokens.adjust('ann', 'job-1', 1100);
    await close();
    expect(await received()).toMatchObject({ events: { length: 3 }, billed: { ann: 100, bob: 25 } });
    expect(await close('2999-01')).toMatchObject({ code: 1, stderr: '2999-01 is not over yet.\n' });
  } finally {
    await store.close();
  }
});
