import { ErrorWatch } from './error-watch';
import { type ClusterClient, ClusterTopology } from './node-redis-cluster';
import { type Connection, sendOn } from './node-redis-connection';
import type { Transport } from './transport';

type Task = (connection: Connection) => Promise<unknown>;

/** The parts of a node-redis client that the transport uses. */
export interface NodeRedis extends Connection {
  /** How a pool lends a connection. */
  execute?(task: Task): Promise<unknown>;
  /** How Sentinel's client does. It has no public form. */
  _execute(isReadOnly: boolean, task: Task): Promise<unknown>;
  /** Undefined on a pool. */
  readonly isReady?: boolean;
  readonly isOpen?: boolean;
  readonly options?: { socket?: { reconnectStrategy?: unknown } };
  /** It has no public form, and `sendCommand` does not apply it. */
  readonly _keyPrefix?: string | Buffer;
}

const NEVER_SENT = ['ClientClosedError', 'ClientOfflineError', 'TimeoutError'];

export function isNodeRedis(client: object): client is NodeRedis {
  return 'evalSha' in client && 'withTypeMapping' in client;
}

/** A transport over the user's node-redis 5 or 6: single, pool, Cluster or Sentinel. */
export class NodeRedisTransport implements Transport {
  readonly topology: ClusterTopology | undefined;
  /** Only Sentinel's client does. */
  readonly resends: boolean;
  errors: ErrorWatch;
  readonly keyPrefix: string | Buffer;

  constructor(protected client: NodeRedis) {
    this.keyPrefix = client._keyPrefix ?? '';
    this.resends = 'getMasterNode' in client;
    if ('nodeByAddress' in client)
      this.topology = new ClusterTopology(client as unknown as ClusterClient, `${this.keyPrefix}`);
    this.errors = ErrorWatch.start(client);
  }

  get mayBeConnected(): boolean {
    return this.client.isReady !== false && this.client.isOpen !== false;
  }

  run(command: string, script: string, slot: number, keys: string[], args: string[]): Promise<unknown> {
    const words: (string | Buffer)[] = [command, script, `${keys.length}`];
    for (const key of keys) words.push(this.keyPrefix ? withPrefix(this.keyPrefix, key) : key);
    for (const arg of args) words.push(arg);
    return this.topology ? this.topology.send(slot, words) : this.#send(words);
  }

  sendTo(slot: number, words: (string | Buffer)[]): Promise<unknown> {
    return this.topology ? this.topology.sendTo(slot, words) : this.#send(words);
  }

  wasNeverSent(error: Error): boolean {
    return NEVER_SENT.includes(error.constructor.name);
  }

  replaceSilentConnection(): void {}

  /** The server hangs up after answering all that came before, and the client reconnects as it would by itself. */
  leaveReplica(): void {
    const followsFailovers = this.topology !== undefined || this.resends;
    if (!followsFailovers && this.client.options?.socket?.reconnectStrategy !== false)
      this.#send(['QUIT']).catch(() => {});
  }

  close(): void {
    this.errors.stop(this.client);
  }

  #send(words: (string | Buffer)[]): Promise<unknown> {
    const { client } = this;
    if (this.resends) return client._execute(false, (connection) => sendOn(connection, words));
    return client.execute ? client.execute((connection) => sendOn(connection, words)) : sendOn(client, words);
  }
}

function withPrefix(prefix: string | Buffer, key: string): string | Buffer {
  return typeof prefix === 'string' ? prefix + key : Buffer.concat([prefix, Buffer.from(key)]);
}
