import slotOfKey from 'cluster-key-slot';
import type { NodeRedis } from './client';

interface ClusterNode {
  readonly address: string;
  readonly client?: { ping(): Promise<unknown> };
}

/** The parts of node-redis's Cluster client that the store uses. Those with an underscore have no public form. */
interface ClusterClient {
  readonly slots: readonly ({ readonly master: ClusterNode } | undefined)[];
  readonly masters: readonly ClusterNode[];
  readonly _keyPrefix?: string | Buffer;
  readonly _slots: { rediscover(startWith: unknown): Promise<void> };
}

/** Which slot a subject is in and which node serves it. Outside Cluster there is one of each. */
export class Topology {
  readonly #cluster: ClusterClient | undefined;
  readonly #keyPrefix: string;
  /** Nodes that have been asked for the slot map and have not answered. */
  readonly #asked = new Set<string>();
  #turn = 0;

  constructor(client: NodeRedis) {
    this.#cluster = 'nodeByAddress' in client ? (client as unknown as ClusterClient) : undefined;
    this.#keyPrefix = String(this.#cluster?._keyPrefix ?? '');
  }

  get isCluster(): boolean {
    return this.#cluster !== undefined;
  }

  slotOf(tag: string): number {
    return this.#cluster ? slotOfKey(`${this.#keyPrefix}{${tag}}`) : 0;
  }

  /** Empty outside Cluster, and while the client has no slot map. */
  nodeOf(slot: number): string {
    return this.#cluster?.slots[slot]?.master.address ?? '';
  }

  /** Has the client reload its slot map. By itself it does so only when redirected, which a dead node never does. */
  refresh(deadNode: string): void {
    const cluster = this.#cluster;
    const others = cluster?.masters.filter(
      ({ address }) => address !== deadNode && !this.#asked.has(address),
    );
    if (!cluster || !others?.length) return;
    const { address, client } = others[this.#turn++ % others.length];
    if (!client) return;
    this.#asked.add(address);
    // The ping comes first because a reload from a frozen node would hold up all later ones.
    client
      .ping()
      .then(() => cluster._slots.rediscover(client))
      .catch(() => undefined)
      .finally(() => this.#asked.delete(address));
  }
}
