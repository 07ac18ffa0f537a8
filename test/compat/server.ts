import { once } from 'node:events';
import { Agent, createServer, type IncomingHttpHeaders, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const EXPRESS_VERSIONS: [string, any][] = [
  ['Express 4', require('express4')],
  ['Express 5', require('express')],
];

export interface Reply {
  status: number | 'cut off';
  headers: IncomingHttpHeaders;
  body: string;
}

/** Runs one server for the enclosing file, which hands each request to the app that it was sent for. */
export function useServer() {
  let current: RequestListener;
  let closed: Promise<unknown>;
  let hangUp: () => void;
  const agent = new Agent({ keepAlive: true });
  const server = createServer({ keepAliveTimeout: 0 }, (req, res) => {
    closed = new Promise((resolve) => res.once('close', resolve));
    current(req, res);
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => {
    agent.destroy();
    server.close();
  });

  /** Resolves when both sides are done with the request. */
  async function send(app: RequestListener, path = '/', headers = {}): Promise<Reply> {
    current = app;
    const { port } = server.address() as AddressInfo;
    const sent = request({ host: '127.0.0.1', port, path, headers, agent }).end();
    hangUp = () => sent.destroy();
    const reply = await once(sent, 'response')
      .then(async ([res]) => ({ status: res.statusCode, headers: res.headers, body: await text(res) }))
      .catch(() => ({ status: 'cut off', headers: {}, body: '' }));
    await closed;
    await new Promise(setImmediate);
    return reply;
  }

  async function statuses(app: RequestListener, count: number, headers = {}) {
    const seen = [];
    while (seen.length < count) seen.push((await send(app, '/', headers)).status);
    return seen;
  }

  return { send, statuses, hangUp: () => hangUp() };
}

/** An app that answers with `req.rateLimit`, or with the error that its middleware passed on. */
export function appWith(...middleware: any[]) {
  const app = require('express')().use(middleware);
  app.use((req: any, res: any) => res.json(req.rateLimit ?? null));
  return app.use((error: Error, _req: any, res: any, _next: any) => res.status(500).send(`${error}`));
}
