import { request } from 'node:http';
import { createConsole } from '@headgate/console';
import { createLimiter, memoryStore, redisStore } from '@headgate/core';
import { changes } from '../../packages/console/src/server/changes';
import { views } from '../../packages/console/src/server/views/table';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { Client, listen, openConsole } from './support';

let store, api, ops: Client, ban, warn;

beforeEach(async () => {
  warn = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
  store = memoryStore();
  api = createLimiter({ name: 'api', store, by: 'org', limit: 2, window: '1h' });
  await api.consume('acme');
  ops = await openConsole({ store });
  ban = { limiter: await ops.idOf('api'), subject: { org: 'acme' }, effect: { block: true } };
});

afterEach(async () => {
  warn.mockRestore();
  await store.close();
});

describe('authorize', () => {
  const fail = () => {
    throw new Error('bad token');
  };

  test.each<[string, () => any, number]>([
    ['gives nothing', () => undefined, 0],
    ['resolves to false', async () => false, 0],
    ['gives a blank name', () => ' ', 0],
    ['gives true', () => true, 1],
    ['gives a user', () => ({ name: 'ana' }), 1],
    ['throws', fail, 1],
    ['rejects', async () => fail(), 1],
  ])('when it %s, every request gets a 403', async (_name, authorize, warnings) => {
    const refused = await openConsole({ store, authorize });
    for (const query of ['', '?asset=script', '?asset=style', '?asset=icon', '?asset=other'])
      expect((await fetch(refused.url + query)).status).toBe(403);
    for (const name of Object.keys({ ...views, ...changes })) {
      const { status, text } = await refused.send(name, ban);
      expect([status, text]).toEqual([403, expect.not.stringMatching(/bad token|limiters/)]);
    }
    expect(await api.overrides()).toEqual([]);
    expect(warn).toHaveBeenCalledTimes(warnings);
  });

  test('gives the author, which a request cannot choose', async () => {
    ops = await openConsole({ store, authorize: async (req) => req.headers['x-user'] as string });
    const headers = { 'x-user': 'bo' };
    expect((await ops.send('addOverride', { ...ban, author: 'eve' }, headers)).status).toBe(400);
    expect(
      (await ops.send('addOverride', { ...ban, effect: { block: true, author: 'eve' } }, headers)).status,
    ).toBe(400);
    await ops.send('addOverride', ban, headers);
    expect(await api.overrides()).toMatchObject([{ author: 'bo' }]);
  });
});

test('a read-only console shows everything, and refuses every change', async () => {
  ops = await openConsole({ store, readOnly: true });
  for (const name of Object.keys(changes))
    expect(await ops.send(name, ban)).toMatchObject({ status: 403, error: 'This console is read-only.' });
  expect(await ops.send('history')).toMatchObject({ readOnly: true, data: { changes: [] } });
});

test.each<[Record<string, string>, number]>([
  [{ 'content-type': 'text/plain' }, 415],
  [{ 'content-type': 'text/plain; application/json' }, 415],
  [{ 'content-type': 'application/x-www-form-urlencoded' }, 415],
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ origin: 'null' }, 403],
])('a call with %j is refused', async (headers, status) => {
  expect((await ops.send('addOverride', ban, headers)).status).toBe(status);
  expect(await api.overrides()).toEqual([]);
});

test("the page's own calls pass: over plain HTTP, and through a proxy that changes the host", async () => {
  const proxied = { origin: 'https://ops.example', 'sec-fetch-site': 'same-origin' };
  for (const headers of [{ origin: ops.url }, proxied])
    expect((await ops.send('history', {}, headers)).status).toBe(200);
});

test('only a POST makes a call', async () => {
  const url = `${ops.url}?call=addOverride`;
  const body = JSON.stringify(ban);
  const put = await fetch(url, { method: 'PUT', body, headers: { 'content-type': 'application/json' } });
  expect([put.status, put.headers.get('allow')]).toEqual([405, 'GET, HEAD, POST']);
  expect((await fetch(url)).headers.get('content-type')).toMatch('text/html');
  expect(await api.overrides()).toEqual([]);
});

test("no answer can be framed, cached, or opened up by the app's CORS", async () => {
  const handler = createConsole({ store, authorize: () => 'ana' });
  const url = await listen((req, res) => handler(req, res.setHeader('Access-Control-Allow-Origin', '*')));
  const page = await fetch(url);
  for (const { headers } of [
    page,
    await fetch(`${url}?asset=script`),
    await new Client(url).send('history'),
  ]) {
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
    expect(headers.get('cache-control')).toBe('no-store');
    expect(headers.get('access-control-allow-origin')).toBeNull();
  }
  expect(page.headers.get('content-security-policy')).not.toMatch('unsafe');
});

test.each<[object | string, RegExp]>([
  ['{"limiter"', /not JSON/],
  ['null', /Invalid request/],
  [{ subject: undefined }, /Invalid subject/],
  [{ subject: [] }, /Invalid subject/],
  [{ subject: { org: null } }, /Invalid subject/],
  [{ subject: { org: '' } }, /Invalid org/],
  [{ subject: JSON.parse('{"__proto__":"x"}') }, /name in match/],
  [{ subject: { ip: '198.51.100.0/33' } }, /an address, or a range/],
  [{ limiter: 'other' }, /Invalid limiter/],
  [{ effect: { block: true, factor: 2 } }, /exactly one effect/],
  [{ effect: { limits: { other: 1 } } }, /'other'/],
  [{ for: '90' }, /no unit/],
])('bad input changes nothing, and is told why: %j', async (input, error) => {
  const answer = await ops.send('addOverride', typeof input === 'string' ? input : { ...ban, ...input });
  expect(answer).toMatchObject({ status: 400, error: expect.stringMatching(error) });
  expect(await api.overrides()).toEqual([]);
});

test('an attribute with the name of a built-in property does not become everybody', async () => {
  await ops.call('addOverride', { ...ban, subject: { constructor: 'x' } });
  expect((await api.consume('acme')).allowed).toBe(true);
  expect((await ops.send('constructor')).status).toBe(404);
});

test('a body that is too large is refused before its end', async () => {
  const sending = request(`${ops.url}?call=history`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  });
  sending.on('error', () => {}).write(' '.repeat(40_000));
  expect(await new Promise((resolve) => sending.on('response', resolve))).toMatchObject({ statusCode: 413 });
  sending.destroy();
});

test('a client that hangs up halfway leaves no warning and no rejection', async () => {
  const handler = createConsole({ store, authorize: () => 'ana' });
  let handled;
  const url = await listen((req, res) => (handled = [handler(req, res)]));
  const sending = request(`${url}?call=history`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  });
  sending.on('error', () => {}).write('{');
  await until('the request has arrived', () => handled);
  sending.destroy();
  await handled[0];
  expect(warn).not.toHaveBeenCalled();
});

test.each(['kill', 'freeze'])(
  'after a %s of Redis the page still loads, and every call is a 503',
  async (fault) => {
    const redis = await startRedis();
    const shared = redisStore(redis.url, { timeout: '500ms' });
    try {
      await createLimiter({ name: 'api', store: shared, by: 'org', limit: 2, window: '1h' }).consume('acme');
      ops = await openConsole({ store: shared });
      await ops.idOf('api');
      await redis[fault]();
      expect((await ops.send('overrides', { filter: '', offset: 0 })).status).toBe(503);
      expect((await ops.send('addOverride', ban)).status).toBe(503);
      expect((await fetch(ops.url)).status).toBe(200);
    } finally {
      await redis.stop();
      await shared.close({ drain: 0 });
    }
  },
);
