import type { EventEmitter } from 'node:events';

type Listener = Parameters<EventEmitter['on']>[1];

const byClient = new WeakMap<EventEmitter, ClientListeners>();

/**
 * The listeners that stores have put on a client and on its connections. Stores on one client share them, and the last
 * one to close removes them all. One listens for errors, without which a disconnect would end the process.
 */
export class ClientListeners {
  /** The error that best explains why the client does not answer. */
  latest: Error | undefined;
  readonly #cleanUps = new Set<() => void>();
  #stores = 0;
  #nextReady: Promise<void> | undefined;

  private constructor(private readonly client: EventEmitter) {}

  /** `addMore` runs only if no other store is using the client. */
  static acquire(client: EventEmitter, addMore?: (listeners: ClientListeners) => void): ClientListeners {
    const listeners = byClient.get(client) ?? new ClientListeners(client);
    if (listeners.#stores++ > 0) return listeners;
    byClient.set(client, listeners);
    listeners.add('error', listeners.recordError);
    addMore?.(listeners);
    return listeners;
  }

  release(): void {
    if (--this.#stores !== 0) return;
    byClient.delete(this.client);
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  /** Adds a listener to the client. */
  add(event: string, listener: Listener): void {
    this.onRelease(listen(this.client, event, listener));
  }

  /** Resolves at the next event by which the client says that it is ready. All who wait share one listener. */
  nextReady(event: string): Promise<void> {
    return (this.#nextReady ??= new Promise((resolve) => {
      const stop = this.onRelease(
        listen(this.client, event, () => {
          this.#nextReady = undefined;
          stop();
          resolve();
        }),
      );
    }));
  }

  /** Runs `cleanUp` when the last store closes, or now if it has. Returns the function that runs it early. */
  onRelease(cleanUp: () => void): () => void {
    const run = (): void => void (this.#cleanUps.delete(run) && cleanUp());
    this.#cleanUps.add(run);
    if (this.#stores === 0) run();
    return run;
  }

  readonly recordError = (error: Error): void => {
    if (!this.latest || rankOf(error) >= rankOf(this.latest)) this.latest = error;
  };

  /** For the errors of single nodes. Any other kind may come from a node that the store does not need. */
  readonly recordIfAccessDenied = (error: Error): void => {
    if (rankOf(error) > 0) this.recordError(error);
  };
}

/** A wrong password is followed by `NOAUTH`, and that by a closed connection. Neither must hide the cause. */
function rankOf({ message }: Error): number {
  if (/\b(WRONGPASS|NOPERM)\b/.test(message)) return 2;
  return /\bNOAUTH\b/.test(message) ? 1 : 0;
}

/**
 * Adds a listener, and returns the function that removes it. A plain `off` would not do, because a node-redis client is
 * an `Object.create` view of the real emitter. When a view's last listener goes, Node gives the view a new, empty table
 * of listeners: ours would stay in the real one, and those that the user adds later would never be called. So the
 * listener is removed through a throwaway view that has two more.
 */
export function listen(emitter: EventEmitter, event: string, listener: Listener): () => void {
  emitter.on(event, listener);
  return () => {
    const padding = [Symbol(), Symbol()];
    const padded: EventEmitter = Object.create(emitter);
    for (const name of padding) padded.on(name, listener);
    for (const name of [event, ...padding]) Object.create(padded).off(name, listener);
  };
}
