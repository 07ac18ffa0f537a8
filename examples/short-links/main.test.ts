import request from 'supertest';
import { startRedis } from '../../test/support/redis-server';
import { run, serve, stopAll } from '../support/run';

const MAIN = 'short-links/main';

afterEach(stopAll);

async function signIn(url) {
  const { body } = await request(url).post('/login').send({ username: 'demo-free', password: 'headgate' });
  return { Authorization: `Bearer ${body.token}` };
}

test.each(['SIGINT', 'SIGTERM'] as const)(
  'prints a command to try, and ends cleanly on %s',
  async (signal) => {
    const { url, stop } = await serve(MAIN, { PORT: ' 0 ' });
    expect((await fetch(`${url}/hello`)).status).toBe(200);
    await request(url)
      .get('/')
      .expect(200, /<h1>Headgate/);
    expect(await stop(signal)).toEqual({
      code: 0,
      stdout: expect.stringContaining(`curl -i "${url}/hello`),
      stderr: '',
    });
  },
);

test.each(['http', '-1', '65536', '80.5'])('PORT=%s is refused in one line', async (PORT) => {
  expect(await run(MAIN, { PORT }).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: `Invalid PORT: "${PORT}". Use a whole number from 0 (any free port) to 65535.\n`,
  });
});

test('a busy port is named', async () => {
  const { port } = new URL((await serve(MAIN)).url);
  expect(await run(MAIN, { PORT: port }).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  });
});

describe('with REDIS_URL', () => {
  let redis;
  beforeEach(async () => {
    redis = await startRedis();
  });
  afterEach(() => redis.stop());

  const serveTwo = () =>
    Promise.all([1, 2].map(() => serve(MAIN, { REDIS_URL: redis.url, REDIS_TIMEOUT: '10s' })));

  test('two processes share one limit, and the refusal says how long to wait', async () => {
    const services = await serveTwo();
    const start = Date.now();
    for (let call = 0; call < 10; call++) {
      const response = await fetch(`${services[call % 2].url}/hello`);
      expect(await response.json()).toEqual({ hello: 'world', remaining: 9 - call });
    }
    for (const { url } of services) {
      const refusal = await fetch(`${url}/hello`);
      const waitMs = Number(refusal.headers.get('Retry-After')) * 1000;
      expect(refusal.status).toBe(429);
      expect(Date.now() + waitMs).toBeGreaterThanOrEqual(start + 60_000);
      expect(waitMs).toBeLessThanOrEqual(60_000);
    }
  });

  test('a process that is told to stop finishes its export and gives the permit back', async () => {
    const [leaving, staying] = await serveTwo();
    const headers = await signIn(staying.url);
    const held = async () => (await request(staying.url).get('/demo/status').set(headers)).body.permits.held;
    const download = await fetch(`${leaving.url}/exports`, {
      method: 'POST',
      headers: await signIn(leaving.url),
    });
    expect(await held()).toBe(1);

    const ended = leaving.stop('SIGTERM');
    await expect(download.text()).resolves.toBe('');
    expect(await ended).toMatchObject({ code: 0, stderr: '' });
    expect(await held()).toBe(0);
  });

  test('without Redis, /hello is limited locally and credits are not given away', async () => {
    const { url, stop } = await serve(MAIN, { REDIS_URL: redis.url });
    const headers = await signIn(url);
    await redis.stop();
    for (let call = 0; call < 10; call++) await request(url).get('/hello').expect(200);
    await request(url).get('/hello').expect(429);
    await request(url).post('/links').set(headers).send({ url: 'https://example.com/' }).expect(503);
    await request(url)
      .get('/demo/status')
      .set(headers)
      .expect(200, {
        storeName: 'Redis',
        calls: { allowed: 11, refused: 2 },
        links: [],
        scannerBroken: false,
      });
    expect(await stop('SIGTERM')).toMatchObject({ code: 0, stderr: expect.stringContaining('unreachable') });
  });
});
