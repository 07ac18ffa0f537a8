import type { Timers } from '../../../values/timers';

/** A node-redis 5 or 6 client (single, pool, Cluster or Sentinel), or an ioredis 5 or 6 client (single, Cluster or Sentinel). */
export interface RedisClient {
  /** Runs a script. */
  eval(...args: never[]): Promise<unknown>;
}

/** A Redis command's name, followed by its arguments. */
export type RawCommand = [name: string, ...args: (string | Buffer)[]];

/** How keys are spread over a Cluster. */
export interface Topology {
  slotOf(subjectKey: string): number;
  /** The address of the slot's primary. It is empty while the client has no slot map. */
  nodeOf(slot: number): string;
  /** Whether the client has a connection to the slot's primary. */
  isConnectedTo(slot: number): boolean;
  /** Has the client reload its slot map, from another node than that one if it can. It never rejects, but may hang. */
  refresh(silentNode: string): Promise<void>;
}

/** All that the store needs from a Redis client. */
export interface Transport {
  /** Undefined unless the client is a Cluster's. */
  readonly topology: Topology | undefined;
  /** What the client puts before every key. */
  readonly keyPrefix: string | Buffer;
  /** Whether the client sends a command again after a disconnect, without saying so. */
  readonly resends: boolean;
  /** False while the client is known to have no connection. */
  readonly mayBeConnected: boolean;
  /** The client's latest error, which may explain a silence or tell of a lost connection. The store clears it when a node answers. */
  readonly errors: { latest: Error | undefined };
  /** Resolves when the client next becomes ready. A pool and node-redis's Sentinel client never say, so poll as well. */
  nextReady(): Promise<void>;
  /** Sends `EVAL` or `EVALSHA` to the node that has `slot`. The keys get the client's own prefix. */
  run(command: string, script: string, slot: number, keys: string[], args: string[]): Promise<unknown>;
  /** Sends a command that has no keys to the primary that has `slot`. */
  sendTo(slot: number, command: RawCommand): Promise<unknown>;
  /** Opens another connection to the server, with the client's settings. Not for a Cluster. */
  openConnection(): Promise<ExtraConnection>;
  /** Whether a rejection from `run` means that the command never left this process. */
  wasNeverSent(error: Error): boolean;
  /** Replaces the connection where that does the user no harm. One whose packets vanish would take minutes to fail. */
  replaceSilentConnection(): void;
  /** Has the client connect anew, because its address may lead to the new primary by now. */
  leaveReplica(): void;
  /** Closes the client if the store owns it, and otherwise removes the store's listeners from it. */
  close(): void;
}

/** A connection that nobody else uses. It queues commands while it connects, and never reconnects. */
export interface ExtraConnection {
  send(command: RawCommand): Promise<unknown>;
  close(): void;
}

/** How a store reaches Redis. All its parts share one. */
export type Link = Readonly<{
  transport: Transport;
  timers: Timers;
  prefix: string;
  timeoutMs: number;
  /** The option of that name. */
  minReplicas?: number;
}>;
