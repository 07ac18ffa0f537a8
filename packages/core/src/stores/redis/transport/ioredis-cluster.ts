import slotOfKey from 'cluster-key-slot';
import type { ClientListeners } from './client-listeners';
import { callScript, duplicateOf, type IoRedis, type IoRedisConnection } from './ioredis-connection';
import type { RawCommand, Topology } from './transport';

const MAX_REDIRECTIONS = 4;

type Address = Readonly<{ host: string; port: number }>;

/** What the transport uses of ioredis's Cluster client. */
export interface IoRedisCluster extends IoRedis {
  readonly options: Readonly<{
    keyPrefix?: string;
    natMap?: Record<string, Address | undefined> | ((address: string) => Address | null);
  }>;
  nodes(): IoRedisConnection[];
  /** Typed but undocumented. Nothing else says which node has a slot. */
  readonly slots: readonly (readonly string[] | undefined)[];
  /** Typed but undocumented. Nothing else has the client reload its slot map. */
  refreshSlotsCache(done: () => void): void;
}

/** The slot map of ioredis's Cluster client. */
export class IoRedisTopology implements Topology {
  readonly #keyPrefix: string;

  constructor(private readonly cluster: IoRedisCluster) {
    this.#keyPrefix = cluster.options.keyPrefix ?? '';
  }

  slotOf(subjectKey: string): number {
    return slotOfKey(`${this.#keyPrefix}{${subjectKey}}`);
  }

  nodeOf(slot: number): string {
    return this.cluster.slots[slot]?.[0] ?? '';
  }

  isConnectedTo(slot: number): boolean {
    return this.#nodeAt(this.nodeOf(slot))?.status === 'ready';
  }

  refresh(): Promise<void> {
    return new Promise((resolve) => this.cluster.refreshSlotsCache(() => resolve()));
  }

  /**
   * Goes straight to the slot's node, and follows redirections. The client would hide each `TRYAGAIN` behind retries of
   * its own, so that one moving slot would look like a silent node. It gets only the calls for a node that it has to find.
   */
  async runScript(
    name: string,
    script: string,
    slot: number,
    keys: string[],
    args: string[],
  ): Promise<unknown> {
    let node = this.#nodeAt(this.nodeOf(slot));
    let isImporting = false;
    for (let redirections = 0; node && redirections < MAX_REDIRECTIONS; redirections++) {
      // A node has a prefix only if one was given among `redisOptions`, and the Cluster's own overrules that.
      const { keyPrefix } = node.options;
      if (keyPrefix && keyPrefix !== this.#keyPrefix) break;
      const prefix = keyPrefix ? '' : this.#keyPrefix;
      // If this fails, so does the script.
      if (isImporting) node.call('asking', []).catch(() => {});
      try {
        return await callScript(node, name, script, prefix ? keys.map((key) => prefix + key) : keys, args);
      } catch (error) {
        const [kind, , address] = (error as Error).message.split(' ');
        if (kind === 'MOVED') void this.refresh();
        else if (kind !== 'ASK') throw error;
        isImporting = kind === 'ASK';
        node = this.#nodeAt(this.#applyNatMap(address));
      }
    }
    return callScript(this.cluster, name, script, keys, args);
  }

  /** The client forgets a node whose connection has closed, until it reloads its slot map. */
  async sendTo(slot: number, [name, ...args]: RawCommand): Promise<unknown> {
    // This connects a client that has `lazyConnect`, and waits for one that is reconnecting.
    if (this.cluster.status !== 'ready') await this.cluster.call('ping', []);
    if (!this.#nodeAt(this.nodeOf(slot))) await this.refresh();
    const node = this.#nodeAt(this.nodeOf(slot));
    if (!node) throw new Error(`the client knows no node for slot ${slot}`);
    return node.call(name, args);
  }

  #nodeAt(address: string): IoRedisConnection | undefined {
    return this.cluster.nodes().find(({ options }) => format(options) === address);
  }

  /** The address at which the client reaches a node that announces this one. */
  #applyNatMap(address: string): string {
    const { natMap } = this.cluster.options;
    const mapped = typeof natMap === 'function' ? natMap(address) : natMap?.[address];
    return mapped ? format(mapped) : address;
  }
}

/**
 * The Cluster client keeps access errors out of its `error` event. Those of its nodes have an event of their own. If its
 * ready check is denied it just reconnects, so the check is then repeated on another connection to get the error.
 */
export function listenForAccessErrors(cluster: IoRedisCluster, listeners: ClientListeners): void {
  let nodeBeingChecked: IoRedisConnection | undefined;
  listeners.add('node error', listeners.recordIfAccessDenied);
  listeners.add('connect', () => ([nodeBeingChecked] = cluster.nodes()));
  listeners.add('ready', () => (nodeBeingChecked = undefined));
  listeners.add('reconnecting', () => {
    if (!nodeBeingChecked) return;
    const connection = duplicateOf(nodeBeingChecked, { commandTimeout: 1000 });
    nodeBeingChecked = undefined;
    void connection
      .call('cluster', ['info'])
      .catch(listeners.recordIfAccessDenied)
      .then(() => connection.disconnect());
  });
}

function format({ host, port }: Address): string {
  return `${host}:${port}`;
}
