import { invalid } from '../../../errors';
import { ClientListeners } from './client-listeners';
import { NodeRedisTransport } from './node-redis';
import { type Connection, destroy } from './node-redis-connection';

const CONNECT_TIMEOUT_MS = 2000;

/**
 * With these the client sends nothing of its own, but for the `AUTH` and `SELECT` that the URL asks for, which travel
 * together. That saves a round trip, and a proxy may hang up on `HELLO` or `CLIENT`.
 */
const NO_HANDSHAKE = { RESP: 2, disableClientInfo: true, maintNotifications: 'disabled' } as const;

/** A transport over a node-redis client that the store has made from a URL, and is free to replace. */
export class OwnClientTransport extends NodeRedisTransport {
  declare protected client: Connection;

  constructor(private readonly url: string) {
    super(createClient(url));
    this.client.connect().catch(this.errors.recordError);
  }

  override replaceSilentConnection(): void {
    const { latest } = this.errors;
    this.close();
    this.client = createClient(this.url);
    this.errors = Object.assign(ClientListeners.acquire(this.client), { latest });
    this.client.connect().catch(this.errors.recordError);
  }

  override leaveReplica(): void {
    this.replaceSilentConnection();
  }

  /** The error listener stays, since a socket that is being set up can still fail. */
  override close(): void {
    destroy(this.client);
  }
}

function createClient(text: string): Connection {
  // It is loaded here, so that programs with no Redis or with their own client do not pay for it.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const redis = require('redis') as typeof import('redis');
  const url = text.trim();
  try {
    if (url === '') throw new TypeError('empty');
    const reconnectStrategy = (attempt: number): number =>
      Math.min(25 * 2 ** attempt, 300) + Math.random() * 100;
    const socket = { reconnectStrategy, connectTimeout: CONNECT_TIMEOUT_MS };
    return redis.createClient({ url, socket, ...NO_HANDSHAKE }) as unknown as Connection;
  } catch {
    const shown = url.replace(/^([a-z]+:\/\/)?.*@/is, '$1***@');
    throw invalid('Redis URL', shown, "Use the form 'redis://host:6379', or rediss:// for TLS.");
  }
}
