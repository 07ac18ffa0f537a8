import { invalid } from '../../errors';
import type { ScriptCall } from './request';

/** A node-redis 5 or 6 client: single, pool, Cluster or Sentinel. */
export interface RedisClient {
  /** Runs a cached script. */
  evalSha(...args: never[]): Promise<unknown>;
  /** Runs a script. */
  eval(...args: never[]): Promise<unknown>;
}

/** The parts of node-redis that the store uses. */
export interface NodeRedis {
  evalSha(sha: string, call: ScriptCall): Promise<unknown>;
  eval(source: string, call: ScriptCall): Promise<unknown>;
  withTypeMapping(mapping: object): NodeRedis;
  on(event: 'error', listener: (error: Error) => void): unknown;
  off(event: 'error', listener: (error: Error) => void): unknown;
  readonly commandOptions?: object;
  /** Undefined on a pool. */
  readonly isReady?: boolean;
}

interface ErrorWatch {
  users: number;
  last: Error | undefined;
  readonly listener: (error: Error) => void;
}

/** One listener per client, however many stores share it. Without one, a disconnect ends the process. */
const errorWatches = new WeakMap<NodeRedis, ErrorWatch>();

/** The store's hold on a client: the user's, or one of its own made from a URL. */
export class Connection {
  readonly client: NodeRedis;
  /** The client, with replies in their default types whatever the user has configured. */
  readonly commands: NodeRedis;
  /** Sentinel's client sends a command again after a disconnect, without saying so. */
  readonly resends: boolean;
  readonly #errors: ErrorWatch;
  readonly #own: OwnClient | undefined;

  constructor(clientOrUrl: unknown) {
    this.#own = typeof clientOrUrl === 'string' ? createOwnClient(clientOrUrl) : undefined;
    const client = (this.client = this.#own ?? parseClient(clientOrUrl));
    this.resends = 'getMasterNode' in client;
    // In version 5, withTypeMapping() on a Sentinel client would change the user's own replies too.
    this.commands = this.resends
      ? Object.create(client, { commandOptions: { value: { ...client.commandOptions, typeMapping: {} } } })
      : client.withTypeMapping({});
    const errors: ErrorWatch = errorWatches.get(client) ?? {
      users: 0,
      last: undefined,
      listener: (error) => (errors.last = error),
    };
    if (errors.users++ === 0) client.on('error', errors.listener);
    errorWatches.set(client, (this.#errors = errors));
    this.#own?.connect().catch(errors.listener);
  }

  /** The client's latest error, which may explain a silence. */
  takeError(): Error | undefined {
    const { last } = this.#errors;
    this.#errors.last = undefined;
    return last;
  }

  /** Replaces the socket of the store's own client. One whose packets vanish would take minutes to fail. */
  reconnect(): void {
    if (!this.#own?.isReady) return;
    this.#own.destroy();
    this.#own.connect().catch(this.#errors.listener);
  }

  close(): void {
    if (this.#own?.isOpen) this.#own.destroy();
    if (!this.#own && --this.#errors.users === 0) this.client.off('error', this.#errors.listener);
  }
}

interface OwnClient extends NodeRedis {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  connect(): Promise<unknown>;
  destroy(): void;
}

function parseClient(value: unknown): NodeRedis {
  const client = value as Partial<NodeRedis> | undefined;
  if (typeof client?.evalSha === 'function' && typeof client.withTypeMapping === 'function')
    return client as NodeRedis;
  // Only the type is shown, since a client or its options may hold a password.
  const shown = typeof value === 'object' && value !== null ? `[${value.constructor?.name}]` : value;
  throw invalid(
    'client',
    shown,
    "Pass a node-redis 5 or 6 client, or a URL such as 'redis://127.0.0.1:6379'.",
  );
}

function createOwnClient(text: string): OwnClient {
  // Loaded here, so that programs with no Redis or their own client do not pay for it.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { createClient } = require('redis') as typeof import('redis');
  const url = text.trim();
  try {
    if (url === '') throw new TypeError('empty');
    const reconnectStrategy = (attempt: number): number =>
      Math.min(25 * 2 ** attempt, 300) + Math.random() * 100;
    return createClient({ url, socket: { reconnectStrategy } }) as unknown as OwnClient;
  } catch {
    throw invalid(
      'Redis URL',
      url.replace(/^([a-z]+:\/\/)?.*@/is, '$1***@'),
      "Use the form 'redis://host:6379', or rediss:// for TLS.",
    );
  }
}
