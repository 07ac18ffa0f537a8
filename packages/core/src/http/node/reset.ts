import type { Socket } from 'node:net';

/** A TCP socket without a peer was reset, although Node may have yet to notice. */
export function wasReset(socket: Pick<Socket, 'remoteAddress' | 'localAddress'>): boolean {
  return !socket.remoteAddress && socket.localAddress !== undefined;
}
