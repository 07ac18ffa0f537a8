import type { Connection } from './client';
import probe from './lua/probe.generated';
import type { Topology } from './topology';
import { Watchdog } from './watchdog';

const FIRST_INTERVAL_MS = 10;
const MAX_INTERVAL_MS = 200;
/** A silent probe is followed by another only this often and this many times, for a pool's other connections. */
const PATIENCE_MS = 1000;
const MAX_SILENT_PROBES = 4;
const RECONNECT_AFTER_MS = 10_000;

/** Where a node is probed. */
export interface ProbeTarget {
  readonly node: string;
  readonly slot: number;
  readonly key: string;
}

export interface ProbeListener {
  /** An answer that takes longer does not count: the node would only be found down again. */
  allowanceMs(): number;
  answered(serverNow: number, sentAt: number): void;
  failed(error: Error): void;
  /** The slot now belongs to another node. */
  moved(): void;
}

/** Asks a node, until stopped, whether it can take a write. */
export class Prober {
  #silent = 0;
  #sentAt = 0;
  #rounds = 0;
  #stopped = false;
  #timer: NodeJS.Timeout | undefined;
  /** When the probe that can still count was sent. */
  #timely: number | undefined;
  readonly #watchdog = new Watchdog(() => (this.#timely = undefined));

  constructor(
    private readonly connection: Connection,
    private readonly topology: Topology,
    private readonly target: ProbeTarget,
    private readonly listener: ProbeListener,
  ) {
    this.#round();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#watchdog.close();
  }

  #round(): void {
    const intervalMs = Math.min(FIRST_INTERVAL_MS * 2 ** (this.#rounds++ / 2), MAX_INTERVAL_MS);
    this.#timer = setTimeout(() => this.#next(intervalMs), intervalMs).unref();
    // A command queued now would follow the handshake even if that fails, and run as the default user.
    if (this.connection.client.isReady === false) return;
    const silentMs = performance.now() - this.#sentAt;
    if (this.#silent === 0 || (this.#silent < MAX_SILENT_PROBES && silentMs > PATIENCE_MS)) this.#send();
    else if (silentMs > RECONNECT_AFTER_MS) this.connection.reconnect();
  }

  #next(intervalMs: number): void {
    const { node, slot } = this.target;
    if (this.topology.nodeOf(slot) !== node) return this.listener.moved();
    if (intervalMs === MAX_INTERVAL_MS) this.topology.refresh(node);
    this.#round();
  }

  #send(): void {
    const sentAt = (this.#sentAt = this.#timely = performance.now());
    this.#silent++;
    this.#watchdog.restart(this.listener.allowanceMs());
    this.connection.commands.eval(probe.source, { keys: [this.target.key], arguments: [] }).then(
      (serverNow) => {
        this.#silent--;
        if (this.#stopped) return;
        if (this.#timely === sentAt) this.listener.answered(serverNow as number, sentAt);
        else if (this.#silent === 0) this.#send();
      },
      (error: Error) => {
        if (--this.#silent === 0) this.#watchdog.stop();
        if (!this.#stopped) this.listener.failed(error);
      },
    );
  }
}
