import type { IncomingMessage, Server } from 'node:http';
import { Socket } from 'node:net';
import { callBefore } from './wrap';

const SWITCHING_PROTOCOLS = 'HTTP/1.1 101';

const connections = new WeakMap<Socket, Connection>();

/**
 * An HTTP/1 connection, as all the requests on it see it. A response that is queued behind another, or whose
 * socket was upgraded, hears nothing when the connection closes. So they listen here.
 */
export class Connection {
  readonly onClose = new Set<() => void>();
  readonly onUpgrade = new Set<() => void>();
  /** Whether the socket now carries another protocol, such as WebSocket. */
  isUpgraded = false;
  /** Set if the server closed the socket for being idle. `reading` means that the client had stopped doing so. */
  stalled: 'reading' | 'otherwise' | undefined;
  private expectsUpgrade = false;

  private constructor(private readonly socket: Socket & { server?: Server }) {
    socket.once('close', () => this.onClose.forEach((listener) => listener()));
    socket.on('timeout', () => {
      if (socket.destroyed) this.stalled = socket.writableLength > 0 ? 'reading' : 'otherwise';
    });
  }

  /** Undefined on HTTP/2, and where a host such as a Lambda adapter only imitates a socket. */
  static of(req: IncomingMessage): Connection | undefined {
    const { socket } = req;
    if (req.httpVersionMajor === 2 || !(socket instanceof Socket)) return undefined;
    let connection = connections.get(socket);
    if (!connection) connections.set(socket, (connection = new Connection(socket)));
    if (req.headers.upgrade !== undefined) connection.expectUpgrade(req);
    return connection;
  }

  /** For a closed socket, whether the client closed it, reset it or sent something that is not HTTP. */
  get wasClosedByClient(): boolean {
    const { socket } = this;
    return socket.readableEnded || socket.writableEnded || socket.errored !== null;
  }

  get isServerClosing(): boolean {
    return this.socket.server?.listening === false;
  }

  /** Any client can send `Upgrade`, so only the server's answer shows that the protocol has changed. */
  private expectUpgrade(req: IncomingMessage & { upgrade?: boolean }): void {
    if (this.expectsUpgrade) return;
    this.expectsUpgrade = true;
    // Node hands an upgrade's socket over unread. Some WebSocket libraries answer and read it before any middleware runs.
    this.isUpgraded = req.upgrade === true && this.socket.readableFlowing === true;
    callBefore(this.socket, 'write', (data) => {
      if (this.isUpgraded || typeof data !== 'string' || !data.startsWith(SWITCHING_PROTOCOLS)) return;
      this.isUpgraded = true;
      this.onUpgrade.forEach((listener) => listener());
    });
  }
}
