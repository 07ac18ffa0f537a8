/** An estimate of one server's clock, for the deadlines that travel with its batches and for the ends of overrides. */
export class ServerClock {
  #offset = -Infinity;

  /** The server's time at that local time. Undefined until the server has been observed. */
  at(localTime: number): number | undefined {
    return this.#offset === -Infinity ? undefined : Math.floor(localTime + this.#offset);
  }

  /** The server read `serverNow` at some point between the two local times. An estimate that fits that is kept. */
  observe(serverNow: number, sentAt: number, answeredAt: number): void {
    this.#offset = Math.min(Math.max(this.#offset, serverNow - answeredAt), serverNow + 1 - sentAt);
  }
}
