import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from '../../../../test/support/ports';

/** While bytes are on their way, the link looks for new ones this often. */
const POLL_MS = 0.05;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/**
 * A relay on loopback that delays all bytes by half a round trip in each direction, and counts round trips. It sleeps with
 * `Atomics.wait`, since a timer takes at least a whole millisecond. So the process that it runs in must do nothing else.
 */
export class Link {
  roundTripMs = 0;
  /** The length of the longest chain so far in which each request was sent after the reply before it had arrived. */
  roundTrips = 0;
  readonly #queue: { dueAt: number; deliver(): void }[] = [];

  /** Starts to relay to a server, and returns the URL to use in its place. The relay ends with the process. */
  async leadTo(url: string): Promise<string> {
    const relay = createServer({ noDelay: true }, (client) =>
      this.#join(client, connect({ host: HOST, port: Number(new URL(url).port), noDelay: true })),
    );
    await once(relay.listen(0, HOST), 'listening');
    return `redis://${HOST}:${(relay.address() as AddressInfo).port}`;
  }

  #join(client: Socket, server: Socket): void {
    let latestRequest = 0;
    client.on('data', (bytes) => {
      const trip = this.roundTrips + 1;
      this.#carry(() => {
        latestRequest = trip;
        server.write(bytes);
      });
    });
    server.on('data', (bytes) => {
      const trip = latestRequest;
      this.#carry(() => {
        this.roundTrips = Math.max(this.roundTrips, trip);
        client.write(bytes);
      });
    });
    for (const socket of [client, server]) socket.on('error', () => {}); // 'close' follows.
    client.on('close', () => server.destroy());
  }

  #carry(deliver: () => void): void {
    if (this.#queue.length === 0) setImmediate(this.#deliverDue);
    this.#queue.push({ dueAt: performance.now() + this.roundTripMs / 2, deliver });
  }

  readonly #deliverDue = (): void => {
    Atomics.wait(neverNotified, 0, 0, Math.min(POLL_MS, this.#queue[0].dueAt - performance.now()));
    while (this.#queue[0]?.dueAt <= performance.now()) this.#queue.shift()!.deliver();
    if (this.#queue.length > 0) setImmediate(this.#deliverDue);
  };
}
