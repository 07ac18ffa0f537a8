import type { EventEmitter } from 'node:events';
import { ClientListeners } from './client-listeners';
import { type NodeRedisCluster, NodeRedisTopology } from './node-redis-cluster';
import { type Connection, duplicateOf, sendOn } from './node-redis-connection';
import type { ExtraConnection, RawCommand, Transport } from './transport';

type Task<Result> = (connection: Connection) => Promise<Result>;

/** What the transport uses of a node-redis client of any kind. */
export interface NodeRedis extends EventEmitter {
  /** Undefined on a pool, and on the Cluster client of version 5. */
  readonly isReady?: boolean;
  readonly isOpen?: boolean;
  /** A Cluster's primaries. There are none until it has connected. */
  readonly masters?: readonly unknown[];
  readonly options?: { readonly socket?: { readonly reconnectStrategy?: unknown } };
  /** Private, since 6.1. Only a single client shows its options, and `sendCommand` does not apply the prefix. */
  readonly _keyPrefix?: string | Buffer;
}

interface Pool extends NodeRedis {
  execute<Result>(task: Task<Result>): Promise<Result>;
}

interface Sentinel extends NodeRedis {
  sendCommand(isReadOnly: boolean, command: RawCommand): Promise<unknown>;
  /** Private. Nothing public gives the connection to the primary, or its settings. */
  _execute<Result>(isReadOnly: boolean, task: Task<Result>): Promise<Result>;
}

const NEVER_SENT = ['ClientClosedError', 'ClientOfflineError', 'TimeoutError'];

export function isNodeRedis(client: object): client is NodeRedis {
  return 'evalSha' in client && 'withTypeMapping' in client;
}

export const isNodeRedisCluster = (client: object): client is NodeRedisCluster => 'nodeByAddress' in client;
const isSentinel = (client: object): client is Sentinel => 'getMasterNode' in client;
const isPool = (client: object): client is Pool => 'execute' in client;

/** A transport over the user's node-redis 5 or 6: single, pool, Cluster or Sentinel. */
export class NodeRedisTransport implements Transport {
  readonly topology: NodeRedisTopology | undefined;
  /** Only Sentinel's client does. */
  readonly resends: boolean;
  errors: ClientListeners;
  readonly keyPrefix: string | Buffer;

  constructor(protected client: NodeRedis) {
    this.keyPrefix = client._keyPrefix ?? '';
    this.resends = isSentinel(client);
    this.errors = ClientListeners.acquire(client, (listeners) => {
      if (isNodeRedisCluster(client)) listeners.add('node-error', listeners.recordIfAccessDenied);
      if (isSentinel(client))
        listeners.add('client-error', ({ type, error }) =>
          type === 'MASTER' ? listeners.recordError(error) : listeners.recordIfAccessDenied(error),
        );
    });
    if (isNodeRedisCluster(client))
      this.topology = new NodeRedisTopology(client, `${this.keyPrefix}`, this.errors);
  }

  get mayBeConnected(): boolean {
    const { isReady, isOpen, masters } = this.client;
    return isReady !== false && isOpen !== false && masters?.length !== 0;
  }

  nextReady(): Promise<void> {
    return this.errors.nextReady(this.topology ? 'connect' : 'ready');
  }

  run(name: string, script: string, slot: number, keys: string[], args: string[]): Promise<unknown> {
    const command: RawCommand = [name, script, `${keys.length}`];
    for (const key of keys) command.push(this.keyPrefix ? withPrefix(this.keyPrefix, key) : key);
    for (const arg of args) command.push(arg);
    return this.topology ? this.topology.runScript(slot, command) : this.#send(command);
  }

  sendTo(slot: number, command: RawCommand): Promise<unknown> {
    return this.topology ? this.topology.sendTo(slot, command) : this.#send(command);
  }

  async openConnection(): Promise<ExtraConnection> {
    const { client } = this;
    const duplicate: Task<ExtraConnection> = async (connection) => duplicateOf(connection);
    if (isSentinel(client)) return client._execute(false, duplicate);
    return isPool(client) ? client.execute(duplicate) : duplicate(client as Connection);
  }

  wasNeverSent(error: Error): boolean {
    return NEVER_SENT.includes(error.constructor.name);
  }

  replaceSilentConnection(): void {}

  /** The server hangs up after answering all that came before, and the client reconnects as it would by itself. */
  leaveReplica(): void {
    const followsFailovers = this.topology !== undefined || isSentinel(this.client);
    if (!followsFailovers && this.client.options?.socket?.reconnectStrategy !== false)
      this.#send(['QUIT']).catch(() => {});
  }

  close(): void {
    this.errors.release();
  }

  #send(command: RawCommand): Promise<unknown> {
    const { client } = this;
    if (isSentinel(client)) return client.sendCommand(false, command);
    if (isPool(client)) return client.execute((connection) => sendOn(connection, command, this.errors));
    return sendOn(client as Connection, command, this.errors);
  }
}

function withPrefix(prefix: string | Buffer, key: string): string | Buffer {
  return typeof prefix === 'string' ? prefix + key : Buffer.concat([prefix, Buffer.from(key)]);
}
