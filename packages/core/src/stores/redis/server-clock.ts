/** An estimate of one server's clock, for the deadlines that travel with its batches. */
export class ServerClock {
  #offset: number | undefined;

  /** The server's time at that reading of `performance.now()`. */
  at(localTime: number): number {
    return Math.floor(localTime + (this.#offset ?? performance.timeOrigin));
  }

  /** The server read `serverNow` at some point since `sentAt`. An estimate that agrees with that is kept. */
  observe(serverNow: number, sentAt: number): void {
    const least = serverNow - performance.now();
    this.#offset = Math.min(Math.max(this.#offset ?? least, least), serverNow + 1 - sentAt);
  }
}
