// Runs docs/protocols.md with each protocol's real server and client, over HTTP and on Redis.
import { EventEmitter, on, once } from 'node:events';
import type { Server } from 'node:http';
import { ApolloServer } from '@apollo/server';
import { expressMiddleware } from '@as-integrations/express5';
import * as core from '@headgate/core';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createTRPCUntypedClient, httpBatchLink, httpBatchStreamLink } from '@trpc/client';
import { createExpressMiddleware } from '@trpc/server/adapters/express';
import express from 'express';
import { UNAVAILABLE_REASONS } from '../../packages/core/src/model/decision';
import { Latch, times, until } from '../http/site';
import { refuseWith, runSample, sampleOf } from '../support/manual';
import { useRedis, World } from '../support/stores';

const world = new World(useRedis().backend);
let limiter: any;
let server: Server;

const run = (heading: string, declared: object = {}) =>
  runSample(sampleOf('protocols.md', heading), declared, {
    '@headgate/core': { ...core, redisStore: () => world.store },
  });

beforeEach(() => void ({ limiter } = run('tRPC, GraphQL and MCP')));
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

async function serve(...handlers: express.RequestHandler[]) {
  await once((server = express().use(handlers).listen(0, '127.0.0.1')), 'listening');
  return `http://127.0.0.1:${(server.address() as any).port}`;
}

async function spent() {
  const { rate, credits } = (await limiter.peek('ann')).rules;
  return { rate: 1000 - rate.remaining, credits: 500 - credits.remaining };
}
const leaveRoomFor = (calls: number) => limiter.consume('ann', { cost: { rate: 1000 - calls, credits: 0 } });

describe('tRPC', () => {
  let batch: (...paths: string[]) => Promise<unknown[]>;
  let requests: number;

  beforeEach(async () => {
    const { t, limitedProcedure } = run('tRPC', { limiter });
    const fail = () => {
      throw new Error('Broken');
    };
    const router = t.router({
      works: limitedProcedure.query(() => 'ok'),
      throws: limitedProcedure.query(fail),
      invalid: limitedProcedure.input(fail).query(() => 'ok'),
    });
    requests = 0;
    const createContext = () => (requests++, { user: 'ann' });
    const url = await serve(createExpressMiddleware({ router, createContext }));
    const client = createTRPCUntypedClient({ links: [httpBatchLink({ url })] });
    batch = (...paths) =>
      Promise.all(
        paths.map((path) => client.query(path).catch(({ data }) => [data.code, data.retryAfterMs])),
      );
  });

  test('a batch is billed for the calls that succeed', async () => {
    expect(await batch('works', 'throws', 'invalid', 'works')).toEqual([
      'ok',
      ['INTERNAL_SERVER_ERROR', undefined],
      ['BAD_REQUEST', undefined],
      'ok',
    ]);
    expect([requests, await spent()]).toEqual([1, { rate: 4, credits: 2 }]);
  });

  test('a batch gets no more calls than the limit', async () => {
    await leaveRoomFor(2);
    expect(await batch(...times(4, 'works'))).toEqual([
      'ok',
      'ok',
      ...times(2, ['TOO_MANY_REQUESTS', 60_000]),
    ]);
    expect([requests, (await spent()).credits]).toEqual([1, 2]);
  });

  test.each(UNAVAILABLE_REASONS)('a refusal for %s is a 503', async (reason) => {
    await leaveRoomFor(0);
    refuseWith(limiter, reason);
    expect(await batch('works')).toEqual([['SERVICE_UNAVAILABLE', 60_000]]);
  });
});

describe('a tRPC stream', () => {
  const timeouts: (() => void)[] = [];
  let job: Latch;
  let url: string;
  let router: any;

  beforeEach(async () => {
    job = new Latch();
    const credits = world.packs({ free: { limit: 5, per: 'day' } });
    const rules = { credits, slots: core.concurrency({ limit: 1, lease: '10m' }) };
    limiter = core.createLimiter({ name: 'streams', store: world.store, rules });
    const setTimeout = (callback: () => void) => void timeouts.push(callback);
    const { t, limitedProcedure } = run('tRPC', { limiter, setTimeout });
    async function* generate({ input, signal }: any) {
      yield 'first';
      await job.wait();
      if (input === 'fails') throw new Error('Broken');
      if (input === 'listens') yield* on(new EventEmitter(), 'news', { signal });
      yield 'last';
    }
    const procedure = limitedProcedure.input((input: unknown) => input);
    router = t.router({
      query: procedure.query(generate),
      subscription: procedure.subscription(generate),
      plain: procedure.query(({ signal }: any) => job.wait().then(() => signal.throwIfAborted())),
    });
    url = await serve(createExpressMiddleware({ router, createContext: () => ({ user: 'ann' }) }));
  });

  const rules = async () => (await limiter.peek('ann')).rules;
  async function billed() {
    await until(async () => (await rules()).slots.remaining === 1);
    return 5 - (await rules()).credits.remaining;
  }

  /** Each gives all that its client receives, as text. */
  const clients = {
    async query(input: string, signal?: AbortSignal) {
      const client = createTRPCUntypedClient({ links: [httpBatchStreamLink({ url })] });
      let text = '';
      try {
        for await (const part of (await client.query('query', input, { signal })) as any) text += part;
        return text;
      } catch (error: any) {
        return text + error.message;
      }
    },
    subscription: (input: string, signal?: AbortSignal) =>
      fetch(`${url}/subscription?input="${input}"`, { signal })
        .then((body) => body.text())
        .catch(String),
  };

  describe.each(Object.entries(clients))('from a %s', (_, receive) => {
    test.each([
      ['ends', /first.*last/s, 1],
      ['fails', /first.*Broken/s, 0],
    ])('holds its permit until it %s', async (input, text, cost) => {
      const received = receive(input);
      await until(() => job.arrived === 1);
      expect(await receive(input)).toMatch('Refused by slots');
      job.release();
      expect([await received, await billed()]).toEqual([expect.stringMatching(text), cost]);
    });

    test.each(['works on', 'listens'])('that %s after a hang-up is billed when it stops', async (input) => {
      const leaving = new AbortController();
      const closed = once(server, 'request').then(([, response]) => once(response, 'close'));
      void receive(input, leaving.signal);
      await until(() => job.arrived === 1);
      leaving.abort();
      await closed;
      expect((await rules()).slots.remaining).toBe(0);
      job.release();
      expect(await billed()).toBe(1);
    });
  });

  test('or a plain query that throws because its client has left is billed', async () => {
    const leaving = new AbortController();
    const closed = once(server, 'request').then(([, response]) => once(response, 'close'));
    void fetch(`${url}/plain`, { signal: leaving.signal }).catch(String);
    await until(() => job.arrived === 1);
    leaving.abort();
    await closed;
    job.release();
    expect(await billed()).toBe(1);
  });

  test('that tRPC drops, since the link cannot carry it, is free', async () => {
    expect((await fetch(`${url}/query`)).status).toBe(415);
    timeouts.pop()!();
    expect(await billed()).toBe(0);
  });

  test('that is first read after it was given up does not run', async () => {
    const stream = await router.createCaller({ user: 'ann' }).query();
    timeouts.pop()!();
    await expect(stream.next()).rejects.toThrow('not read');
  });
});

describe('GraphQL', () => {
  const typeDefs = `type Query { books(first: Int = 10): [Book], throws: Int, returnsError: Int }
    type Book { title: String, similar(first: Int = 10): [Book] }`;
  const books = jest.fn((_parent, { first }) => times(Math.max(0, Math.min(first, 4)), { title: 'Emma' }));
  const resolvers = {
    Query: {
      books,
      throws: () => Promise.reject(new Error('Broken')),
      returnsError: () => new Error('Broken'),
    },
    Book: { similar: books },
  };
  let apollo: ApolloServer;
  let post: (body: object) => Promise<{ status: number; body: any }>;

  beforeEach(async () => {
    books.mockClear();
    const plugins = [run('GraphQL', { limiter }).limitByCost];
    await (apollo = new ApolloServer({
      typeDefs,
      resolvers,
      plugins,
      allowBatchedHttpRequests: true,
    })).start();
    const url = await serve(
      express.json(),
      expressMiddleware(apollo, { context: async () => ({ user: 'ann' }) }),
    );
    post = async (body) => {
      const headers = { 'Content-Type': 'application/json' };
      const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
      return { status: response.status, body: await response.json() };
    };
  });
  afterEach(() => apollo.stop());

  test.each([
    ['a default size', '{ books { title } }', 11, 5],
    ['nested lists', '{ books(first: 2) { similar(first: 3) { title } } }', 9, 9],
    ['aliases', '{ a: books(first: 2) { title } b: books(first: 3) { title } }', 7, 7],
    [
      'a variable and a fragment',
      'query ($n: Int) { books(first: $n) { ...F } } fragment F on Book { title }',
      21,
      5,
    ],
    ['failures', '{ throws returnsError }', 2, 0],
    ['a failure beside a success', '{ throws books(first: 2) { title } }', 4, 3],
  ])('a query with %s', async (_, query, rate, credits) => {
    expect((await post({ query, variables: { n: 20 } })).status).toBe(200);
    expect(await spent()).toEqual({ rate, credits });
  });

  test.each(['many', -1, null])('a size of %j is a 400, and is not billed', async (n) => {
    const query = 'query ($n: Int) { books(first: $n) { title } }';
    const { status, body } = await post({ query, variables: { n } });
    expect([status, body.errors[0].extensions.code, (await spent()).credits]).toEqual([
      400,
      'BAD_USER_INPUT',
      0,
    ]);
  });

  test('a query that could never fit is refused before it runs', async () => {
    const { status, body } = await post({
      query: '{ books(first: 2000000000) { similar(first: 2000000000) { title } } }',
    });
    expect([status, body.errors[0].extensions]).toMatchObject([429, { reason: 'cost', retryAfterMs: null }]);
    expect(books).not.toHaveBeenCalled();
  });

  test('a query frees its permit', async () => {
    const rules = {
      credits: world.packs({ free: { limit: 50, per: 'day' } }),
      slots: core.concurrency({ limit: 1 }),
    };
    const withSlot = core.createLimiter({ name: 'slot', store: world.store, rules });
    limiter.consume = withSlot.consume.bind(withSlot);
    for (const query of ['{ throws }', '{ books { title } }']) {
      expect((await post({ query })).status).toBe(200);
      expect((await withSlot.peek('ann')).rules.slots.remaining).toBe(1);
    }
  });

  test('each operation of a batch is decided', async () => {
    await leaveRoomFor(15);
    const { body } = await post(times(2, { query: '{ books { title } }' }));
    expect(body[0].data.books).toHaveLength(4);
    expect(body[1].errors[0].extensions).toMatchObject({ code: 'RATE_LIMITED', retryAfterMs: 60_000 });
  });

  test.each(UNAVAILABLE_REASONS)('a refusal for %s is a 503', async (reason) => {
    await leaveRoomFor(0);
    refuseWith(limiter, reason);
    const { status, body } = await post({ query: '{ books { title } }' });
    expect([status, body.errors[0].extensions.code]).toEqual([503, 'SERVICE_UNAVAILABLE']);
  });
});

describe('MCP', () => {
  const text = (text: string) => ({ content: [{ type: 'text', text }] });
  const search = jest.fn(async (query, _signal?: AbortSignal) => {
    if (query === 'throw') throw new Error('Broken');
    return { ...text('Found'), isError: query === 'fail' };
  });
  const authInfo = { token: 't', clientId: 'app', scopes: [], extra: { userId: 'ann' } };
  let client: Client;
  const call = (query: unknown) => client.callTool({ name: 'search', arguments: { query } });

  beforeEach(async () => {
    search.mockClear();
    const url = await serve(async (req, res) => {
      const server = new McpServer({ name: 'library', version: '1' });
      run('MCP', { limiter, server, search });
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await server.connect(transport);
      await transport.handleRequest(Object.assign(req, { auth: authInfo }), res);
    });
    await (client = new Client({ name: 'reader', version: '1' })).connect(
      new StreamableHTTPClientTransport(new URL(url)),
    );
  });
  afterEach(() => client.close());

  test('only a call that succeeds is billed', async () => {
    const results = await Promise.all(['emma', 'fail', 'throw', 7].map(call));
    expect(results.map(({ isError }) => isError)).toEqual([false, true, true, true]);
    expect(await spent()).toEqual({ rate: 3, credits: 1 });
  });

  test.each([
    ['throws', () => Promise.reject(new Error('Stopped'))],
    ['reports an error', async () => ({ ...text('Stopped'), isError: true })],
  ])('a tool that %s because its call was cancelled is billed', async (_, stop) => {
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const server = new McpServer({ name: 'library', version: '1' });
    const runs = jest.spyOn(limiter, 'run');
    run('MCP', { limiter, server, search });
    const send = ours.send.bind(ours);
    ours.send = (message) => send(message, { authInfo });
    const session = new Client({ name: 'reader', version: '1' });
    await Promise.all([server.connect(theirs), session.connect(ours)]);
    const leaving = new AbortController();
    search.mockImplementationOnce((_query, signal) => (leaving.abort(), once(signal!, 'abort').then(stop)));

    const params = { name: 'search', arguments: { query: 'emma' } };
    await expect(session.callTool(params, undefined, { signal: leaving.signal })).rejects.toThrow();

    await runs.mock.results[0].value.catch(String);
    expect(await spent()).toEqual({ rate: 1, credits: 1 });
  });

  test('a refusal is a tool error that says how long to wait', async () => {
    await leaveRoomFor(0);
    expect(await call('emma')).toEqual({
      ...text('The user is over a limit. Retry in 60 seconds.'),
      isError: true,
    });
    expect(search).not.toHaveBeenCalled();
  });

  test.each(UNAVAILABLE_REASONS)('a refusal for %s does not blame the user', async (reason) => {
    await leaveRoomFor(0);
    refuseWith(limiter, reason);
    expect(await call('emma')).toMatchObject(text('The service is unavailable. Retry in 60 seconds.'));
  });
});
