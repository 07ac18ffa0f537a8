import type { EventEmitter } from 'node:events';
import slotOfKey from 'cluster-key-slot';
import { type ClientListeners, listen } from './client-listeners';
import { type Connection, sendOn } from './node-redis-connection';
import type { RawCommand, Topology } from './transport';

type NodeOptions = Connection['options'];

interface ClusterNode {
  readonly address: string;
  readonly client?: Connection;
}

/** What the transport uses of node-redis's Cluster client. */
export interface NodeRedisCluster extends EventEmitter {
  readonly isOpen: boolean;
  readonly slots: readonly ({ readonly master: ClusterNode } | undefined)[];
  readonly masters: readonly ClusterNode[];
  sendCommand(key: string | Buffer, isReadOnly: boolean, command: RawCommand): Promise<unknown>;
  nodeClient(node: ClusterNode): Connection | Promise<Connection>;
  destroy(): void;
  /** Private. Nothing public has the client reload its slot map. */
  readonly _slots: { rediscover(startWith: { options: NodeOptions }): Promise<void> };
  /** Private. When the only primary has failed, these are the only other addresses that the client knows. */
  readonly _options: { readonly rootNodes: readonly NodeOptions[] };
}

/** In `EVAL script count key …`. */
const FIRST_KEY = 3;

/** The slot map of node-redis's Cluster client. */
export class NodeRedisTopology implements Topology {
  /** Nodes that have been asked for the slot map and have not answered. */
  readonly #asked = new Set<string>();
  /** Counts reloads, so that each asks another node. */
  #attempts = 0;
  #reloading: Promise<void> | undefined;

  constructor(
    private readonly cluster: NodeRedisCluster,
    private readonly keyPrefix: string,
    private readonly listeners: ClientListeners,
  ) {}

  slotOf(subjectKey: string): number {
    return slotOfKey(`${this.keyPrefix}{${subjectKey}}`);
  }

  nodeOf(slot: number): string {
    return this.cluster.slots[slot]?.master.address ?? '';
  }

  isConnectedTo(slot: number): boolean {
    return this.cluster.slots[slot]?.master.client?.isReady === true;
  }

  /** Goes straight to the slot's node, which halves the client's work, and leaves it to follow any redirection. */
  runScript(slot: number, command: RawCommand): Promise<unknown> {
    const node = this.cluster.slots[slot]?.master.client;
    const route = (): Promise<unknown> => this.cluster.sendCommand(command[FIRST_KEY], false, command);
    if (!node?.isReady) return route();
    return sendOn(node, command, this.listeners).catch((error) =>
      /^(MOVED|ASK) /.test(error.message) ? route() : Promise.reject(error),
    );
  }

  async sendTo(slot: number, command: RawCommand): Promise<unknown> {
    const node = this.cluster.slots[slot]?.master;
    if (!node) throw new Error(`the client knows no node for slot ${slot}`);
    return sendOn(await this.cluster.nodeClient(node), command, this.listeners);
  }

  /** By itself the client reloads its map when it is redirected, which a dead or frozen node never does. */
  async refresh(silentNode: string): Promise<void> {
    const { masters, _options } = this.cluster;
    const others = masters.filter(
      ({ address, client }) =>
        address !== silentNode && !this.#asked.has(address) && client?.isReady !== false,
    );
    try {
      if (others.length > 0) await this.#reloadFromNode(this.#nextOf(others));
      else if (masters.length === 1) await this.#reload(this.#nextOf(_options.rootNodes));
    } catch {
      // The map stays as it was, and the caller asks again if it still needs a new one.
    }
  }

  #nextOf<Item>(items: readonly Item[]): Item {
    return items[this.#attempts++ % items.length];
  }

  async #reloadFromNode(node: ClusterNode): Promise<void> {
    this.#asked.add(node.address);
    try {
      const connection = await this.cluster.nodeClient(node);
      // The ping comes first because a reload from a frozen node would hold up all later ones.
      await sendOn(connection, ['PING'], this.listeners);
      await this.#reload(connection.options);
    } finally {
      this.#asked.delete(node.address);
    }
  }

  /**
   * A reload cannot be cancelled, so it has listeners of its own, which go when it ends. It may emit an error after the
   * store has closed. In node-redis 5 it also connects to the nodes after the client has closed, which would keep the
   * process alive.
   */
  #reload(options: NodeOptions): Promise<void> {
    if (this.#reloading) return this.#reloading;
    const { cluster } = this;
    // A copy, since the reload turns off reconnecting in the options that it gets, and `socket` may be the user's object.
    const startWith = { options: { ...options, socket: { ...options.socket } } };
    const destroyIfClosed = (): unknown => cluster.isOpen || cluster.destroy();
    const removers = [
      listen(cluster, 'error', () => {}),
      listen(cluster, 'node-ready', destroyIfClosed),
      listen(cluster, 'node-error', destroyIfClosed),
    ];
    return (this.#reloading = cluster._slots.rediscover(startWith).finally(() => {
      for (const remove of removers) remove();
      this.#reloading = undefined;
    }));
  }
}
