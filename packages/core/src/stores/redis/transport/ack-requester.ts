import type { ExtraConnection, Link } from './transport';

/** After this long, replicas have reported by themselves. */
const CONNECTION_LIFE_MS = 1000;
/** A `WAIT` that is already satisfied would ask nobody. */
const MORE_THAN_THERE_ARE = '1000000';

/**
 * Has the replicas report their offsets now, and not up to a second later. Only `WAIT` does that. It blocks its
 * connection, and twemproxy hangs up on it, so it gets a connection of its own. A failure only makes the report later.
 */
export class AckRequester {
  #connection: Promise<ExtraConnection> | undefined;
  #cancelClose: (() => void) | undefined;
  #lastOffset: number | undefined;

  constructor(private readonly link: Link) {}

  /** `offset` is the primary's. Callers that wait for the same one share a request. */
  request(offset: number): void {
    if (offset === this.#lastOffset) return;
    this.#lastOffset = offset;
    if (!this.#connection) {
      this.#connection = this.link.transport.openConnection();
      this.#cancelClose = this.link.timers.after(CONNECTION_LIFE_MS, () => this.close(), 'idle');
    }
    this.#connection
      .then((connection) => connection.send(['WAIT', MORE_THAN_THERE_ARE, '1']))
      .catch(() => {});
  }

  close(): void {
    this.#cancelClose?.();
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = undefined;
  }
}
