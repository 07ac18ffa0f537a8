import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from './ports';

/** Relays on loopback that put servers far away. */
export interface SlowLink {
  /** The way to each server, in their order. */
  readonly urls: string[];
  /** The options with which `createCluster` reaches every node over the link. */
  readonly clusterOptions: {
    rootNodes: { url: string }[];
    nodeAddressMap: Record<string, { host: string; port: number }>;
  };
  /** The length of the longest chain so far in which each command was sent after the reply to the one before. */
  roundTrips(): number;
  stop(): Promise<void>;
}

/** Starts a relay to each server. It delays all bytes by half of `roundTripMs` in each direction, in order. */
export async function startSlowLink(
  servers: readonly { url: string }[],
  roundTripMs: number,
): Promise<SlowLink> {
  const sockets = new Set<Socket>();

  let roundTrips = 0;

  /** `departed` is told of each chunk, and gives the function to call when that arrives. */
  function carry(from: Socket, to: Socket, departed: () => () => unknown): void {
    sockets.add(from);
    from.on('data', (chunk) => {
      const arrived = departed();
      setTimeout(() => (arrived(), to.write(chunk)), roundTripMs / 2);
    });
    from.on('error', () => {}); // 'close' follows.
    from.on('close', () => {
      sockets.delete(from);
      setTimeout(() => to.end(), roundTripMs / 2);
    });
  }

  const targets = servers.map(({ url }) => Number(new URL(url).port));
  const relays = targets.map((port) =>
    createServer({ noDelay: true }, (client) => {
      const upstream = connect({ host: HOST, port, noDelay: true });
      let beingAnswered = 0;
      carry(
        client,
        upstream,
        (trip = roundTrips + 1) =>
          () =>
            (beingAnswered = trip),
      );
      carry(
        upstream,
        client,
        (trip = beingAnswered) =>
          () =>
            (roundTrips = Math.max(roundTrips, trip)),
      );
    }),
  );
  await Promise.all(relays.map((relay) => once(relay.listen(0, HOST), 'listening')));
  const ports = relays.map((relay) => (relay.address() as AddressInfo).port);
  const urls = ports.map((port) => `redis://${HOST}:${port}`);

  return {
    urls,
    roundTrips: () => roundTrips,
    clusterOptions: {
      rootNodes: urls.map((url) => ({ url })),
      nodeAddressMap: Object.fromEntries(
        targets.map((target, index) => [`${HOST}:${target}`, { host: HOST, port: ports[index] }]),
      ),
    },
    async stop(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      await Promise.all(relays.map((relay) => once(relay.close(), 'close')));
    },
  };
}
