import { ClientListeners } from './client-listeners';
import { type IoRedisCluster, IoRedisTopology, listenForAccessErrors } from './ioredis-cluster';
import { callScript, duplicateOf, type IoRedisConnection } from './ioredis-connection';
import type { ExtraConnection, RawCommand, Transport } from './transport';

export function isIoRedis(client: object): client is IoRedisConnection | IoRedisCluster {
  return 'defineCommand' in client && 'status' in client;
}

export const isIoRedisCluster = (client: object): client is IoRedisCluster => 'nodes' in client;

/** A transport over the user's ioredis 5 or 6: single, Cluster or Sentinel. */
export class IoRedisTransport implements Transport {
  readonly topology: IoRedisTopology | undefined;
  readonly resends = true;
  readonly errors: ClientListeners;
  readonly keyPrefix: string;
  /** A second client, which lives only until the sentinels have led it to the primary. */
  #primaryLookup: IoRedisConnection | undefined;

  constructor(private readonly client: IoRedisConnection | IoRedisCluster) {
    this.keyPrefix = client.options.keyPrefix ?? '';
    this.errors = ClientListeners.acquire(client, (listeners) => {
      if (isIoRedisCluster(client)) listenForAccessErrors(client, listeners);
    });
    if (isIoRedisCluster(client)) this.topology = new IoRedisTopology(client);
  }

  /** A client with `lazyConnect` has the status `wait`, and connects on its first command. */
  get mayBeConnected(): boolean {
    return this.client.status === 'ready' || this.client.status === 'wait';
  }

  nextReady(): Promise<void> {
    return this.errors.nextReady('ready');
  }

  run(name: string, script: string, slot: number, keys: string[], args: string[]): Promise<unknown> {
    return (
      this.topology?.runScript(name, script, slot, keys, args) ??
      callScript(this.client, name, script, keys, args)
    );
  }

  sendTo(slot: number, command: RawCommand): Promise<unknown> {
    return this.topology?.sendTo(slot, command) ?? this.client.call(command[0], command.slice(1));
  }

  async openConnection(): Promise<ExtraConnection> {
    const connection = duplicateOf(this.client as IoRedisConnection);
    return { send: ([name, ...args]) => connection.call(name, args), close: () => connection.disconnect() };
  }

  /** Its errors are the same whether or not an earlier attempt got through. */
  wasNeverSent(): boolean {
    return false;
  }

  /**
   * By default ioredis asks the sentinels only when its connection closes, which one to a frozen primary never does.
   * The connection carries the user's commands too, so it is dropped only once the sentinels name another server.
   */
  replaceSilentConnection(): void {
    const { client } = this;
    if (this.#primaryLookup || !canReconnect(client) || !client.options.sentinels || !client.stream) return;
    const { stream } = client;
    const lookup = (this.#primaryLookup = duplicateOf(client));
    lookup.once('end', () => lookup === this.#primaryLookup && (this.#primaryLookup = undefined));
    lookup.once('connect', () => {
      if (addressOf(lookup.stream) !== addressOf(stream)) stream.destroy();
      this.#endLookup();
    });
  }

  leaveReplica(): void {
    if (canReconnect(this.client)) this.client.disconnect(true);
  }

  close(): void {
    this.#endLookup();
    this.errors.release();
  }

  #endLookup(): void {
    this.#primaryLookup?.disconnect();
    this.#primaryLookup = undefined;
  }
}

/** Whether the client has one connection, and makes a new one when that is dropped. */
function canReconnect(client: IoRedisConnection | IoRedisCluster): client is IoRedisConnection {
  return !isIoRedisCluster(client) && typeof client.options.retryStrategy === 'function';
}

function addressOf(socket: IoRedisConnection['stream']): string {
  return `${socket?.remoteAddress}:${socket?.remotePort}`;
}
