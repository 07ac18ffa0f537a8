import type { EventEmitter } from 'node:events';
import { type ClientListeners, listen } from './client-listeners';
import type { ExtraConnection, RawCommand } from './transport';

/** A node-redis client with one socket. */
export interface Connection extends EventEmitter {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  readonly options: { readonly socket?: object };
  sendCommand(command: RawCommand): Promise<unknown>;
  duplicate(overrides: object): Connection;
  connect(): Promise<unknown>;
  destroy(): void;
  /** Private, and early versions lack it. Nothing public rejects the commands that await a reply. */
  _getQueue?(): { flushWaitingForReply(error: Error): void };
}

const guarded = new WeakSet<Connection>();

/** It passes no options, because any would cost the client 4 µs a command. */
export function sendOn(
  connection: Connection,
  command: RawCommand,
  listeners: ClientListeners,
): Promise<unknown> {
  if (!guarded.has(connection)) guard(connection, listeners);
  return connection.sendCommand(command);
}

/** The guard lasts until the connection ends or the last store closes. */
function guard(connection: Connection, listeners: ClientListeners): void {
  guarded.add(connection);
  const removers = [
    listen(connection, 'reconnecting', () => rejectLateWrites(connection)),
    listen(connection, 'end', () => unguard()),
  ];
  const unguard = listeners.onRelease(() => {
    guarded.delete(connection);
    for (const remove of removers) remove();
  });
}

/**
 * When a socket fails in the turn of a write, node-redis 5 writes to it all the same. Those commands would take the
 * replies of the next connection, which then never becomes ready. They are rejected, like those written just before.
 * An `abortSignal` would not do, since it misses the user's commands and those that are queued later in that turn.
 */
function rejectLateWrites(connection: Connection): void {
  const stopListening = listen(connection, 'connect', () => {
    stopListening();
    clearImmediate(afterWrite);
  });
  const afterWrite = setImmediate(() => {
    stopListening();
    connection._getQueue?.().flushWaitingForReply(new Error('The connection was lost'));
  });
}

/** The copy gets no client-side cache, since closing it would empty one that it shared. */
export function duplicateOf(connection: Connection): ExtraConnection {
  const socket = { ...connection.options.socket, reconnectStrategy: false };
  const copy = connection.duplicate({ socket, clientSideCache: undefined });
  const connected = copy.on('error', () => {}).connect();
  connected.catch(() => {}); // Each command rejects with the same error.
  return {
    send: (command) => connected.then(() => copy.sendCommand(command)),
    close: () => destroy(copy),
  };
}

/** A socket that is still being set up survives `destroy`, so that is repeated if it connects. */
export function destroy(connection: Connection): void {
  const destroyIfOpen = (): unknown => connection.isOpen && connection.destroy();
  connection.once('connect', destroyIfOpen);
  destroyIfOpen();
}
