import { isNumber, readReply, UnexpectedReply } from '../protocol/reply';
import probe from '../scripts/probe.generated';
import type { Link } from '../transport/transport';
import type { Layout } from './layout';
import { isFromReplica } from './rejections';
import type { Scheduler } from './scheduler';

const FIRST_INTERVAL_MS = 10;
const MAX_INTERVAL_MS = 200;
/** A silent probe is followed by another, or by a new connection, no sooner than this. */
const PATIENCE_MS = 1000;
/** Further probes are for a pool's other connections. */
const MAX_SILENT_PROBES = 4;
/** A connection that is still being set up gets longer, since that may take a look-up and a handshake. */
const CONNECTING_PATIENCE_MS = 5000;

export interface ProberContext extends Link {
  readonly layout: Layout;
  readonly scheduler: Scheduler;
}

interface ProbeListener {
  /** An answer that takes longer does not count, because the node would only be found down again. */
  allowanceMs(): number;
  answered(serverNow: number, sentAt: number): void;
  /** The slot now belongs to another node. */
  moved(): void;
}

/** Asks a node, until stopped, whether it can take a write. It has the client replace a connection that is of no use. */
export class Prober {
  /** Why the latest probe failed, if it did. */
  error: Error | undefined;
  #unanswered = 0;
  #sentAt = 0;
  /** When the connection last showed life or was replaced, and when it was last left for leading to a replica. */
  #aliveAt: number;
  #leftReplicaAt = -Infinity;
  #rounds = 0;
  #stopped = false;
  #cancelRound: (() => void) | undefined;

  constructor(
    private readonly context: ProberContext,
    /** A subject on that node, in whose slot it is probed. */
    private readonly target: Readonly<{ node: string; slot: number; subjectKey: string }>,
    private readonly listener: ProbeListener,
  ) {
    this.#aliveAt = context.timers.now();
  }

  start(): void {
    const { transport, timers, scheduler } = this.context;
    const intervalMs = Math.min(FIRST_INTERVAL_MS * 2 ** (this.#rounds++ / 2), MAX_INTERVAL_MS);
    this.#cancelRound = scheduler.after(intervalMs, () => this.#nextRound(intervalMs), 'idle');
    const now = timers.now();
    const patienceMs = transport.mayBeConnected ? PATIENCE_MS : CONNECTING_PATIENCE_MS;
    const isWaiting = this.#unanswered > 0 || !transport.mayBeConnected;
    if (!isWaiting) this.#aliveAt = now;
    if (now - this.#aliveAt > Math.max(patienceMs, 2 * this.listener.allowanceMs())) {
      this.#aliveAt = now;
      transport.replaceSilentConnection();
    }
    // The first probe leaves as soon as there is a connection, and not at the next round.
    if (!transport.mayBeConnected && this.#rounds === 1)
      void transport.nextReady().then(() => {
        if (this.#stopped) return;
        this.#cancelRound?.();
        this.#nextRound(intervalMs);
      });
    // A command queued now would follow the handshake even if that fails, and run as the default user.
    if (!transport.mayBeConnected) return;
    if (this.#unanswered === 0 || (this.#unanswered < MAX_SILENT_PROBES && now - this.#sentAt > PATIENCE_MS))
      void this.#send();
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelRound?.();
  }

  #nextRound(intervalMs: number): void {
    const { node, slot } = this.target;
    const { topology } = this.context.transport;
    if (topology && topology.nodeOf(slot) !== node) return this.listener.moved();
    if (intervalMs === MAX_INTERVAL_MS) void topology?.refresh(node);
    this.start();
  }

  async #send(): Promise<void> {
    const { transport, timers, scheduler, prefix, layout } = this.context;
    const { slot, subjectKey } = this.target;
    const sentAt = (this.#sentAt = timers.now());
    const timelyUntil = scheduler.now() + this.listener.allowanceMs();
    this.#unanswered++;
    try {
      const probing = transport
        .run('EVAL', probe.source, slot, [`${prefix}:probe{${subjectKey}}`], [])
        .then((reply) => {
          this.#aliveAt = timers.now();
          return readReply(reply);
        });
      const [[serverNow]] = await Promise.all([probing, layout.learn()]);
      if (!isNumber(serverNow)) throw new UnexpectedReply();
      this.#unanswered--;
      if (this.#stopped) return;
      if (scheduler.now() <= timelyUntil) this.listener.answered(serverNow, sentAt);
      else if (this.#unanswered === 0) void this.#send();
    } catch (error) {
      this.#unanswered--;
      this.error = error as Error;
      if (this.#stopped || !isFromReplica(this.error) || timers.now() - this.#leftReplicaAt < PATIENCE_MS)
        return;
      this.#leftReplicaAt = timers.now();
      transport.leaveReplica();
    }
  }
}
