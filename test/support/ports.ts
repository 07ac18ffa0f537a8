import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const HOST = '127.0.0.1';

/** Below the range that systems hand out, so that nothing takes the port of a server while it restarts. */
const FIRST_PORT = 12_000;
const LAST_PORT = 21_999;
const CLUSTER_BUS_OFFSET = 10_000;

/** A TCP port that no other test process will choose until `release` is called. */
export interface ReservedPort {
  readonly port: number;
  release(): void;
}

/** Finds a free port whose Cluster bus port is free too. The UDP port of the same number is the lock. */
export async function reservePort(): Promise<ReservedPort> {
  for (;;) {
    const port = randomInt(FIRST_PORT, LAST_PORT + 1);
    const lock = createSocket('udp4').unref();
    try {
      await once(lock.bind(port, HOST), 'listening');
      await listenOnce(port);
      await listenOnce(port + CLUSTER_BUS_OFFSET);
      return { port, release: () => void lock.close() };
    } catch (error) {
      lock.close();
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

async function listenOnce(port: number): Promise<void> {
  const server = createServer();
  await once(server.listen(port, HOST), 'listening');
  await once(server.close(), 'close');
}
