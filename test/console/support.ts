import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type ConsoleOptions, createConsole } from '@headgate/console';
import { until } from '../support/until';

const servers: Server[] = [];

afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** Serves on loopback until the test ends, and gives the address. */
export async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as any).port}`;
}

/** Makes the calls that the page makes. */
export class Client {
  constructor(
    readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  async send(name: string, input: unknown = {}, headers: Record<string, string> = {}) {
    const response = await fetch(`${this.url}?call=${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...this.headers, ...headers },
      body: typeof input === 'string' ? input : JSON.stringify(input),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, ...JSON.parse(text) };
  }

  /** The data of a call that must succeed. */
  async call(name: string, input?: unknown): Promise<any> {
    const { status, error, data } = await this.send(name, input);
    if (status !== 200) throw new Error(`${name} answered ${status}: ${error}`);
    return data;
  }

  /** A limiter's id, once it has published. */
  idOf(name: string): Promise<string> {
    return until(`${name} has published`, async () => {
      const { limiters } = await this.send('processes');
      return limiters.find((limiter) => limiter.name === name)?.id;
    });
  }

  /** The subject that the limiter refuses most, as the page would send it back. */
  async mostRefused(limiter: string) {
    const { subject } = await until('a refusal is published', async () => {
      return (await this.call('limiter', { limiter, span: '5m' })).refused[0];
    });
    return { subject };
  }
}

/** A console on plain node:http, whose operator is ana. */
export async function openConsole(options: Pick<ConsoleOptions, 'store'> & Partial<ConsoleOptions>) {
  return new Client(await listen(createConsole({ authorize: () => 'ana', ...options })));
}
