// What is particular to fetch handlers. The packaging suite runs them in Next.js, Bun and Deno.
import {
  circuitBreaker,
  concurrency,
  ConfigError,
  createLimiter,
  memoryStore,
  quotaPacks,
  slidingWindow,
} from '@headgate/core';
import { decisionOf, rateLimit } from '@headgate/fetch';
import { Latch, rulesOf, subjectsOf, until } from './site';

const ONE = { limit: 1, window: '1m', trustProxy: 1 } as const;
const ok = () => new Response('ok');
const get = (init?: RequestInit) =>
  new Request('https://app.test/users/7', { headers: { 'X-Forwarded-For': '127.0.0.1' }, ...init });

function billing(options = {}) {
  const store = memoryStore();
  const credits = quotaPacks({ store, by: 'key', secret: false, free: { limit: 10, per: 'day' } });
  const rules = { credits, slots: concurrency({ limit: 1 }), db: circuitBreaker({ failures: 1 }) };
  const limit = rateLimit({ store, rules, trustProxy: 1, ...options });
  async function ended() {
    await until(async () => (await rulesOf(limit)).slots.remaining === 1);
    const { credits, db } = await rulesOf(limit);
    return { billed: 10 - credits.remaining, circuit: db.state };
  }
  return { limit, ended };
}

describe('what a handler throws is passed on, and counts by its status:', () => {
  const error = (fields: object) => Object.assign(new Error('Thrown'), fields);
  test.each<[string, unknown, number, string]>([
    ['an error', error({}), 0, 'open'],
    ['nothing', undefined, 0, 'open'],
    ['an error with a 404', error({ status: 404 }), 0, 'closed'],
    ["an error with another server's 200", error({ statusCode: 200 }), 0, 'open'],
    ['a Response with a 200', ok(), 1, 'closed'],
    ['a Response with a 503', new Response('', { status: 503 }), 0, 'open'],
    ["SvelteKit's redirect", { status: 303, location: '/' }, 1, 'closed'],
    ["Next.js's redirect", error({ digest: 'NEXT_REDIRECT;replace;/a;404;b;307;' }), 1, 'closed'],
    ["Next.js's notFound", error({ digest: 'NEXT_HTTP_ERROR_FALLBACK;404' }), 0, 'closed'],
  ])('%s', async (_, thrown, billed, circuit) => {
    const { limit, ended } = billing();
    await expect(limit(limit(() => Promise.reject(thrown)))(get())).rejects.toBe(thrown);
    expect(await ended()).toEqual({ billed, circuit });
  });
});

test('a redirect, whose headers cannot change, gets ours whether it is returned or thrown', async () => {
  const limit = rateLimit({ ...ONE, limit: 2 });
  const redirect = Response.redirect('https://app.test/next', 303);
  const returned = await limit(() => redirect)(get());
  const thrown = await limit(() => Promise.reject(redirect))(get()).catch((response) => response);
  expect([returned, thrown].map(({ status, headers }) => [status, ...headers.values()])).toEqual([
    [303, 'https://app.test/next', '"default";r=1;t=60', '"default";q=2;w=60'],
    [303, 'https://app.test/next', '"default";r=0;t=60', '"default";q=2;w=60'],
  ]);
});

test('a constant response without content gets the headers of each request, and keeps none', async () => {
  const [accepted, refused] = [202, 429].map((status) => new Response(null, { status }));
  const handler = rateLimit({ ...ONE, limit: 2, handler: () => refused })(() => accepted);
  const responses = [await handler(get()), await handler(get()), await handler(get())];
  expect(responses.map(({ status, headers }) => [status, headers.get('ratelimit')])).toEqual([
    [202, '"default";r=1;t=60'],
    [202, '"default";r=0;t=60'],
    [429, '"default";r=0;t=60'],
  ]);
  expect([...accepted.headers, ...refused.headers]).toEqual([]);
});

test.each([undefined, { status: 'data' }])(
  'a result of %j is passed on, and counts as served',
  async (result) => {
    const { limit, ended } = billing();
    expect(await limit(() => result)(get())).toBe(result);
    expect(await ended()).toEqual({ billed: 1, circuit: 'closed' });
  },
);

test.each([
  ['Response.error()', () => Response.error()],
  ['a response whose body has been read', (response) => response.text().then(() => response)],
])('%s, which no server can send, counts as a 500', async (_, spoil) => {
  const { limit, ended } = billing();
  const response = await spoil(ok());
  expect(await limit(() => response)(get())).toBe(response);
  expect(await ended()).toEqual({ billed: 0, circuit: 'open' });
});

describe.each([
  ['Bun', (address) => ({ requestIP: () => ({ address }) })],
  ['Deno', (hostname) => ({ remoteAddr: { hostname } })],
])('the address that %s tells', (_, connection) => {
  const forwarded = () => get({ headers: { 'X-Forwarded-For': '192.0.2.7' } });

  test('is that of a direct client, for every wrapper', async () => {
    const [outer, inner] = [0, 1].map((trustProxy) => rateLimit({ ...ONE, trustProxy }));
    const subjects = [outer, inner].map(subjectsOf);
    const handle = outer((request, _connection) => inner((_request) => ok())(request));
    await handle(get({ headers: {} }), connection('192.0.2.1'));
    expect(subjects).toMatchObject([[{ key: '192.0.2.1' }], [{ key: '192.0.2.1' }]]);
  });

  test('gives way to that from a trusted proxy, and shows a forgotten one', async () => {
    const [trusting, forgetful] = [1, 0].map((trustProxy) => rateLimit({ ...ONE, trustProxy }));
    const subjects = subjectsOf(trusting);
    const send = (limit) => limit(ok)(forwarded(), connection('10.0.0.1'));
    await send(trusting);
    expect(subjects).toMatchObject([{ key: '192.0.2.7' }]);
    await expect(send(forgetful)).rejects.toThrow(/counts as 10.0.0.1.*trustProxy: 1/);
  });
});

test("a refusal's handler that returns no response is an error, so that proxy.ts lets nothing in", async () => {
  const limit = rateLimit({ ...ONE, limit: 0, handler: (() => {}) as any });
  await expect(limit(ok)(get())).rejects.toThrow(/result of handler.*Return a Response/);
});

test('a handler keeps its this and arguments, and each limiter gets those that reach it', async () => {
  const [outer, inner] = [1, 2].map(() => rateLimit({ ...ONE, keyGenerator: (_, who) => who }));
  const subjects = [outer, inner].map(subjectsOf);
  const handler = jest.fn(ok);
  const signedIn = inner(handler);
  const [server, request] = [{}, get()];
  await outer(function (this: unknown, request: Request, _: string) {
    return signedIn.call(this, request, 'ann');
  }).call(server, request, 'guest');
  expect(subjects).toEqual([[{ key: 'guest' }], [{ key: 'ann' }]]);
  expect([handler.mock.contexts[0] === server, handler.mock.calls]).toEqual([true, [[request, 'ann']]]);
});

test('stacked wrappers share the headers and the decision, and a later refusal gives credits back', async () => {
  const { limit, ended } = billing();
  const handle = limit(
    rateLimit(ONE)(async (request) => {
      await decisionOf(request)!.adjust({ credits: 4 });
      return Response.json(limit.decision(request)!.rules.credits.remaining);
    }),
  );
  const response = await handle(get());
  expect([await response.json(), response.headers.get('RateLimit')]).toEqual([
    9,
    expect.stringMatching(/"credits".*"default"/),
  ]);
  expect([(await handle(get())).status, (await ended()).billed]).toEqual([429, 4]);
});

test('a limiter behind a copy of the request counts it too, and its refusal is free', async () => {
  const { limit, ended } = billing();
  const inner = rateLimit(ONE)(ok);
  const handle = limit((request) => inner(request.clone()));
  expect([(await handle(get())).status, (await handle(get())).status]).toEqual([200, 429]);
  expect((await ended()).billed).toBe(1);
});

test('one Request that is sent again counts again, in turn or at once', async () => {
  const request = get();
  const handle = rateLimit({ ...ONE, limit: 4 })(rateLimit({ ...ONE, limit: 3 })(ok));
  const responses = [await handle(request), ...(await Promise.all([1, 2, 3, 4].map(() => handle(request))))];
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429]);
});

test('the callbacks that judge a response get it, or the status of what was thrown', async () => {
  const seen: unknown[] = [];
  const { limit, ended } = billing({
    requestWasSuccessful: (_, { headers }) => !headers.has('X-Failed'),
    isFailure: (_, { status }) => (seen.push(status), false),
  });
  await limit(() => new Response('', { headers: { 'X-Failed': 'yes' } }))(get());
  expect((await ended()).billed).toBe(0);
  await limit(() => Promise.reject(new Error('Broken')))(get()).catch(() => {});
  expect([(await ended()).circuit, seen]).toEqual(['closed', [200, 500]]);
});

test('a client that leaves pays, and its permit is free once the handler has returned', async () => {
  const { limit, ended } = billing();
  const [job, leaving, cancel] = [new Latch(), new AbortController(), jest.fn()];
  const answered = limit(() => job.wait().then(() => new Response(new ReadableStream({ cancel }))))(
    get({ signal: leaving.signal }),
  );
  await until(() => job.arrived === 1);
  leaving.abort();
  expect((await rulesOf(limit)).slots.remaining).toBe(0);
  job.release();
  await answered;
  expect([await ended(), cancel.mock.calls.length]).toEqual([{ billed: 1, circuit: 'closed' }, 1]);
});

test('routes gives the template', async () => {
  const limit = rateLimit({ ...ONE, by: 'route', routes: ['GET /users/:id'] });
  const subjects = subjectsOf(limit);
  await limit(ok)(get());
  expect(subjects).toEqual([{ route: 'GET /users/:id' }]);
});

test.each<[string, () => unknown, RegExp]>([
  ['no trustProxy', () => rateLimit({ ...ONE, trustProxy: 0 })(ok)(get()), /no address\..*trustProxy.*"ip"/],
  ['no proxy', () => rateLimit(ONE)(ok)(get({ headers: {} })), /none in X-Forwarded-For/],
  ['no routes', () => rateLimit({ ...ONE, by: 'route' })(ok)(get()), /routes: \[/],
  ['a handler for options', () => rateLimit(ok as any), /rateLimit\(options\)\(handler\)/],
  ['a wrapper as the handler', () => rateLimit(ONE)(get() as any), /handler to wrap/],
  ['an event for a request', () => rateLimit(ONE)(ok)({ request: get() } as any), /needs a fetch Request/],
])('%s is an error that names the fix', async (_, misuse, message) => {
  const error = await (async () => misuse())().catch((error) => error);
  expect([error instanceof ConfigError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

test('what another copy of the core has made is an error that names the setting', () => {
  let other: any;
  jest.isolateModules(() => (other = require('@headgate/core')));
  const rate = { limit: 1, window: '1m' } as const;
  const misuses = [
    () => rateLimit({ ...rate, store: other.memoryStore() }),
    () => rateLimit({ limiter: other.createLimiter(rate) }),
    () => createLimiter({ rules: { own: slidingWindow(rate), rate: other.slidingWindow(rate) } }),
    () => createLimiter({ rules: { credits: other.quotaPacks({ store: other.memoryStore(), by: 'user' }) } }),
    () => quotaPacks({ store: other.memoryStore(), by: 'user' }),
  ];
  for (const misuse of misuses) expect(misuse).toThrow(/another copy.*serverExternalPackages/);
});
