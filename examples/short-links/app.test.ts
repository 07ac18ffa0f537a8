import { once } from 'node:events';
import { createServer } from 'node:http';
import { memoryStore } from '@headgate/core';
import request from 'supertest';
import { until } from '../../test/support/until';
import { createApp } from './app';

const DAY = 86_400_000;
const SAMPLE = { url: 'https://example.com/' };
let now, store, server, url, finishExports;

beforeEach(async () => {
  // The start of today, so that no test crosses midnight by accident.
  now = Date.now() - (Date.now() % DAY);
  store = memoryStore({ now: () => now });
  const prepared = new Promise<void>((resolve) => (finishExports = resolve));
  server = createServer(createApp({ store, storeName: 'memory', prepareExport: () => prepared }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
});

afterEach(async () => {
  finishExports();
  server.close().closeAllConnections();
  await store.close();
});

const login = (username, password = 'headgate') => request(url).post('/login').send({ username, password });

async function signIn(username = 'demo-free') {
  const { token } = (await login(username).expect(200)).body;
  const agent = request.agent(url).auth(token, { type: 'bearer' });
  return {
    agent,
    status: async () => (await agent.get('/demo/status').expect(200)).body,
    createLink: (body: object = SAMPLE) => agent.post('/links').send(body),
    startExport: (signal?) =>
      fetch(`${url}/exports`, { method: 'POST', headers: { Authorization: `Bearer ${token}` }, signal }),
  };
}

/** How many of `count` simultaneous requests got each status. */
async function tally(count, send) {
  const seen = {};
  for (const { status } of await Promise.all(Array.from({ length: count }, () => send()))) {
    seen[status] = (seen[status] ?? 0) + 1;
  }
  return seen;
}

test('an overload runs one at a time, and stops when its visitor leaves', async () => {
  const overload = (shedder, signal?) =>
    fetch(`${url}/demo/overload`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ shedder }),
      signal,
    });
  const [first, second] = [new AbortController(), new AbortController()];
  expect((await overload('yes')).status).toBe(400);
  expect((await overload(false, first.signal)).status).toBe(200);
  expect((await overload(true)).status).toBe(409);
  first.abort();
  // A run that went on to its end would take seven seconds.
  await until('another run starts', async () => (await overload(true, second.signal)).ok, 5000);
  second.abort();
});

test('/hello allows ten a minute, and Retry-After is enough to wait', async () => {
  expect(await tally(12, () => request(url).get('/hello'))).toEqual({ 200: 10, 429: 2 });
  now += 58_600;
  await request(url).get('/hello').expect(429).expect('Retry-After', '2');
  now += 2000;
  await request(url).get('/hello').expect(200, { hello: 'world', remaining: 9 });
});

describe('login', () => {
  test('five guesses get through, however the name is spelled, and other accounts are unaffected', async () => {
    expect(await tally(20, () => login('demo-pro', 'guess'))).toEqual({ 401: 5, 429: 15 });
    await login(' Demo-PRO ').expect(429);
    await login('demo-free').expect(200);
    now += 60_000;
    await login(' Demo-PRO ').expect(200);
  });

  test('successes do not count', async () => {
    for (let attempt = 0; attempt < 8; attempt++) await login('demo-free').expect(200);
  });

  test('one address cannot guess across many accounts', async () => {
    let account = 0;
    expect(await tally(55, () => login(`account-${account++}`, 'guess'))).toEqual({ 401: 50, 429: 5 });
  });

  test("an account's API key works while its login is blocked", async () => {
    await tally(6, () => login('demo-pro', 'guess'));
    await login('demo-pro').expect(429);
    const created = await request(url)
      .post('/links')
      .auth('key-of-demo-pro', { type: 'bearer' })
      .send(SAMPLE);
    expect(created.body.owner).toBe('demo-pro');
  });

  test.each(['/links', '/packs', '/exports'])('POST %s needs a session', async (path) => {
    await request(url).post(path).auth('made-up', { type: 'bearer' }).send(SAMPLE).expect(401);
  });
});

describe('links', () => {
  test('a short link redirects to its target, which the service never fetches', async () => {
    const { createLink, status } = await signIn();
    const { body } = await createLink({ url: ` ${url.toUpperCase()}/hello?q=a b ` }).expect(201);
    await request(url).get(`/s/${body.code}`).expect(302).expect('Location', `${url}/hello?q=a%20b`);
    await request(url).post('/scans').send({ url: body.url }).expect(200);
    await request(url).get('/hello').expect(200, { hello: 'world', remaining: 9 });
    await request(url).get('/s/unknown').expect(404);
    expect((await status()).calls).toEqual({ allowed: 4, refused: 0 });
  });

  test.each([
    'javascript:alert(1)',
    'data:text/html,hello',
    'ftp://example.com/',
    'example.com',
    'https://',
    '',
    `https://example.com/${'a'.repeat(2000)}`,
    ['https://example.com/'],
    null,
  ])('bad address %# is a 400 that names the field and costs nothing', async (address) => {
    const { createLink, status } = await signIn();
    const { body } = await createLink({ url: address }).expect(400);
    expect(body.detail).toContain('"url" must be');
    expect((await status()).credits.free).toBe(20);
  });

  test('a body that is not JSON is a 400', async () => {
    const { agent } = await signIn();
    await agent
      .post('/links')
      .type('json')
      .send('{')
      .expect(400)
      .expect('Content-Type', /problem\+json/);
    await agent
      .post('/links')
      .type('form')
      .send(SAMPLE)
      .expect(400, /Send a JSON body/);
  });

  test.each([
    ['demo-free', { 201: 5, 429: 7 }, 15],
    ['demo-pro', { 201: 12 }, 8],
  ])('%s bursts as its plan allows, and pays only for what passed', async (account, answers, left) => {
    const { createLink, status } = await signIn(account);
    expect(await tally(12, createLink)).toEqual(answers);
    expect((await status()).credits).toEqual({ free: left, purchased: 0 });
  });

  test('a purchased pack takes over from the free one, which is back the next day', async () => {
    const { agent, createLink, status } = await signIn('demo-pro');
    expect(await tally(20, createLink)).toEqual({ 201: 20 });
    now += 1000;
    const refusal = await createLink().expect(429);
    expect(refusal.body['violated-policies']).toEqual(['create-link.credits']);

    await agent.post('/packs').send({ orderId: 'free' }).expect(201, { granted: true });
    await agent.post('/packs').send({ orderId: 'free' }).expect(200, { granted: false });
    await createLink().expect(201);
    expect((await status()).credits).toEqual({ free: 0, purchased: 24 });
    now += DAY;
    expect((await status()).credits).toEqual({ free: 20, purchased: 24 });
  });
});

describe('exports', () => {
  test("three stream at once, each with its owner's links", async () => {
    const [free, pro] = [await signIn(), await signIn('demo-pro')];
    const { body: link } = await free.createLink();
    await pro.createLink();
    const running = await Promise.all([free.startExport(), free.startExport(), free.startExport()]);
    expect((await pro.startExport()).status).toBe(429);
    expect((await free.status()).permits).toEqual({ held: 3, limit: 3 });

    finishExports();
    for (const response of running) expect(JSON.parse(await response.text())).toEqual(link);
    expect((await free.status()).permits.held).toBe(0);
  });

  test('a hang-up frees the permit only when the work is over', async () => {
    const { createLink, startExport, status } = await signIn();
    await createLink().expect(201);
    const client = new AbortController();
    const closed = once(server, 'request').then(([, res]) => once(res, 'close'));
    await startExport(client.signal);
    client.abort();
    await closed;
    expect((await status()).permits.held).toBe(1);
    finishExports();
    expect((await status()).permits.held).toBe(0);
  });
});

test('the circuit opens on a broken scanner, and closes after a good probe', async () => {
  const { status } = await signIn();
  const scan = () => request(url).post('/scans').send(SAMPLE);
  await request(url).put('/demo/scanner').send({ broken: true }).expect(204);
  for (let failure = 0; failure < 3; failure++) await scan().expect(502);
  await scan().expect(503).expect('Retry-After', '5');
  expect(await status()).toMatchObject({ circuit: 'open', scannerBroken: true });

  await request(url).put('/demo/scanner').send({ broken: false }).expect(204);
  await scan().expect(503);
  now += 5000;
  await scan().expect(200, { ...SAMPLE, encrypted: true });
  expect((await status()).circuit).toBe('closed');
});

test('the four algorithms differ on one burst across the edge', async () => {
  const { seconds, algorithms } = (await request(url).get('/demo/algorithms').expect(200)).body;
  const span = (from, to) => seconds.filter((second) => second >= from && second <= to);
  const passed = algorithms.map(({ name, allowed }) => [name, seconds.filter((_, index) => allowed[index])]);
  expect(Object.fromEntries(passed)).toEqual({
    fixedWindow: [...span(45, 54), ...span(60, 69)],
    slidingWindow: span(45, 54),
    slidingCounter: [...span(45, 54), 66, 72, 78, 84],
    tokenBucket: [...span(45, 55), 57, 63, 69, 75, 81],
  });
});

test('the console answers only this machine', async () => {
  await request(url).get('/hello');
  const { body } = await request(url).post('/console?call=history').send({}).expect(200);
  expect(body.limiters).toContainEqual(expect.objectContaining({ name: 'hello' }));
  await request(url).get('/console').set('Host', 'rebound.example').expect(403);
  await request(url).get('/console').set('X-Forwarded-For', '198.51.100.7').expect(403);
});
