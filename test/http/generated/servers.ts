// The ways in which a request reaches an app. Each gives what its client got.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Agent, createServer, type IncomingMessage, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gunzipSync } from 'node:zlib';
import { type GeneratedApp, useStandardClasses } from './apps';
import type { Play } from './play';

export interface Server {
  send(play: Play): Promise<unknown>;
  close?(): unknown;
}

const LOST = 'no whole response';

export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}

function headersOf({ script }: Play): Record<string, string> {
  return script.compression === 'none' ? {} : { 'accept-encoding': 'gzip' };
}

/** All of a response but its date and the limiter's own headers. Where gzip cuts its blocks depends on timing. */
function summarize(status: unknown, headers: [string, unknown][], body: Buffer) {
  const isZipped = body[0] === 0x1f && body[1] === 0x8b;
  const content = isZipped ? gunzipSync(body) : body;
  return {
    status,
    headers: headers
      .filter(([name]) => !/^(date|ratelimit(-policy)?)$/i.test(name))
      .map(([name, value]) => `${name}: ${value}`)
      .sort(),
    isZipped,
    body: content.length < 100 ? String(content) : createHash('sha1').update(content).digest('hex'),
  };
}

async function onSocket({ listener }: GeneratedApp, current: () => Play): Promise<Server> {
  const { url, close } = await listen((req, res) => {
    current().arrive(res);
    listener(req, res);
  });
  async function send(play: Play) {
    const { method, keepAlive } = play.script;
    const agent = new Agent({ keepAlive });
    const outgoing = request(url, { method, headers: headersOf(play), agent }).on('error', () => {});
    play.hangUp = () => void outgoing.destroy();
    try {
      const [response] = (await once(outgoing.end(), 'response')) as [IncomingMessage];
      const body = Buffer.concat(await response.toArray());
      const { rawHeaders: raw } = response;
      const headers = raw.flatMap((name, at): [string, string][] => (at % 2 ? [] : [[name, raw[at + 1]]]));
      return summarize(response.statusCode, headers, body);
    } catch {
      return LOST;
    }
  }
  return { send, close };
}

async function underServerlessHttp({ native }: GeneratedApp): Promise<Server> {
  const handler = jest.requireActual('serverless-http')(native, { binary: true });
  async function send(play: Play) {
    const headers = { host: 'app.test', ...headersOf(play) };
    const requestContext = { identity: { sourceIp: '127.0.0.1' } };
    const answer = await handler({ httpMethod: play.script.method, path: '/', headers, requestContext }, {});
    const all = Object.entries({ ...answer.headers, ...answer.multiValueHeaders });
    // Left to itself, serverless-http may report the status of a second answer with the body of the first.
    return summarize(play.statusAtFinish ?? answer.statusCode, all, Buffer.from(answer.body, 'base64'));
  }
  return { send: (play) => send(play).catch((error) => `rejected: ${error}`) };
}

async function throughFetch({ fetch }: GeneratedApp): Promise<Server> {
  useStandardClasses();
  async function send(play: Play) {
    const response = await fetch!('/', { method: play.script.method, headers: headersOf(play) });
    return summarize(response.status, [...response.headers], Buffer.from(await response.arrayBuffer()));
  }
  return { send: (play) => send(play).catch((error) => `rejected: ${error}`) };
}

export const SERVERS = { 'a socket': onSocket, 'serverless-http': underServerlessHttp, fetch: throughFetch };
