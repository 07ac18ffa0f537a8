import { randomInt } from 'node:crypto';
import type { Address, State } from '../../model/algorithm';
import { ownCopy } from '../../values/key-text';

/** A sweep reads one shard, so its size bounds the pause. This stays just under a Map's capacity of 4,096. */
const SHARD_SIZE = 3600;
const MAX_SHARDS = 1024;
const FIRST_SWEEP = 64;
/** Up to this size a table is one shard, which spares each call the hashing. */
const SPLIT_AT = 16_384;

/** The most states that a table may keep. It can change, and the table follows with its next operation. */
export interface Bound {
  readonly maxKeys: number;
  /** Called once, when the table is no longer small. */
  grewLarge?(table: object): void;
}

/** The start of each subject's list of states. */
type Lists = Map<string, State>;

/** Each namespace has lists of its own, so a subject that thousands of limiters share is found as quickly as any. */
class Shard {
  namespaces = new Map<string, Lists>();
  size = 0;
  sweepAt = FIRST_SWEEP;

  listsOf(namespace: string): Lists {
    let lists = this.namespaces.get(namespace);
    if (!lists) this.namespaces.set(namespace, (lists = new Map()));
    return lists;
  }

  forEach(visit: (first: State, subjectKey: string) => void): void {
    for (const lists of this.namespaces.values()) lists.forEach(visit);
  }
}

/** The state with that id in the list that starts at `first`, expired or not. */
export function findInList(first: State | undefined, id: number): State | undefined {
  for (let state = first; state; state = state.next) if (state.address!.id === id) return state;
  return undefined;
}

export function isAt({ address: own }: State, address: Address): boolean {
  return own!.id === address.id && own!.namespace === address.namespace;
}

/** States by subject, bounded in number. It has no timer: expired states are swept out as new ones come in. */
export class StateTable {
  #shards = [new Shard()];
  /** It is secret, so that chosen subjects cannot crowd one shard. */
  readonly #seed = randomInt(2 ** 30);
  #size = 0;
  #uses = 0;
  /** The count of uses when the last operation ended. */
  #earlierUses = 0;
  readonly #grown = new Set<Shard>();

  constructor(private readonly bound: Bound) {}

  /** The start of the list of the subject's states in a namespace. */
  first(subjectKey: string, namespace: string): State | undefined {
    return this.#shardOf(subjectKey).namespaces.get(namespace)?.get(subjectKey);
  }

  /** The subject's state at `address`, expired or not. */
  find(subjectKey: string, { namespace, id }: Address): State | undefined {
    return findInList(this.first(subjectKey, namespace), id);
  }

  /** Every state that passes the test, expired or not, with its subject. */
  *all(test: (state: State) => boolean = () => true): Generator<[subjectKey: string, state: State]> {
    for (const lists of this.#shards.flatMap(({ namespaces }) => [...namespaces.values()])) {
      for (const [subjectKey, first] of lists)
        for (let state: State | undefined = first; state; state = state.next)
          if (test(state)) yield [subjectKey, state];
    }
  }

  #shardOf(subjectKey: string): Shard {
    const shards = this.#shards;
    if (shards.length === 1) return shards[0];
    let hash = this.#seed;
    for (let at = 0; at < subjectKey.length; at++)
      hash = Math.imul(hash ^ subjectKey.charCodeAt(at), 0x01000193);
    return shards[((hash ^ (hash >>> 15)) & 0x3fffffff) % shards.length];
  }

  /** Marks a state as just used, and as one to keep for longest if its subject is being refused. */
  touch(state: State, refused: boolean): void {
    state.lastUse = refused ? -++this.#uses : ++this.#uses;
  }

  /** Stores a new state, in place of any at its address. Call `trim` when the operation is over. */
  insert(subjectKey: string, address: Address, state: State): void {
    const shard = this.#shardOf(subjectKey);
    state.address = address;
    state.next = this.remove(subjectKey, address, shard);
    shard.listsOf(address.namespace).set(state.next ? subjectKey : ownCopy(subjectKey), state);
    this.#size++;
    if (++shard.size >= shard.sweepAt) this.#grown.add(shard);
  }

  /** Takes any state at `address` out of the subject's list, and returns the start of what is left. */
  remove(subjectKey: string, address: Address, shard = this.#shardOf(subjectKey)): State | undefined {
    const lists = shard.namespaces.get(address.namespace);
    const first = lists?.get(subjectKey);
    const old = findInList(first, address.id);
    if (!lists || !old) return first;
    this.#size--;
    shard.size--;
    if (old !== first) {
      for (let state = first; state; state = state.next) if (state.next === old) state.next = old.next;
      return first;
    }
    if (old.next) lists.set(subjectKey, old.next);
    else lists.delete(subjectKey);
    if (lists.size === 0) shard.namespaces.delete(address.namespace);
    return old.next;
  }

  /** Drops expired states from shards that have doubled, and makes room if the table is over its size. */
  trim(now: number): void {
    if (this.#grown.size > 0) {
      for (const shard of this.#grown) this.#sweep(shard, now);
      this.#grown.clear();
      if (this.#shards.length === 1 && this.#shards[0].size >= SPLIT_AT) this.#split();
    }
    while (this.#size > this.bound.maxKeys) {
      const fullest = this.#shards.reduce((a, b) => (b.size > a.size ? b : a));
      this.#sweep(fullest, now);
    }
    this.#earlierUses = this.#uses;
  }

  #split(): void {
    this.bound.grewLarge?.(this);
    const [whole] = this.#shards;
    const count = Math.min(Math.ceil(Math.max(this.bound.maxKeys, SPLIT_AT) / SHARD_SIZE), MAX_SHARDS);
    this.#shards = Array.from({ length: count }, () => new Shard());
    whole.forEach((first, subjectKey) => {
      const shard = this.#shardOf(subjectKey);
      shard.listsOf(first.address!.namespace).set(subjectKey, first);
      for (let state: State | undefined = first; state; state = state.next) shard.size++;
    });
  }

  /** States are evicted in the order of their last use. Those of refused subjects, and of this operation, go last. */
  #rank({ lastUse }: State): number {
    return lastUse < 0 || lastUse > this.#earlierUses ? 2 ** 52 + Math.abs(lastUse) : lastUse;
  }

  #sweep(shard: Shard, now: number): void {
    const ranks = new Float64Array(shard.size);
    let live = 0;
    shard.forEach((first) => {
      for (let state: State | undefined = first; state; state = state.next) {
        if (state.expiresAt > now) ranks[live++] = this.#rank(state);
      }
    });
    // Freeing an eighth at a time spreads the cost of a sweep; a small store frees only what it must.
    const excess = this.#size - this.bound.maxKeys;
    const wanted = excess > 0 ? Math.max(excess, shard.size < 256 ? 0 : shard.size >> 3) : 0;
    const evictions = Math.min(live, wanted - (shard.size - live));
    const lastEvicted = evictions > 0 ? ranks.subarray(0, live).sort()[evictions - 1] : -1;
    this.#keep(shard, (state) => state.expiresAt > now && this.#rank(state) > lastEvicted);
  }

  /** Builds new maps, because one that has had deletions takes twice the memory. */
  #keep(shard: Shard, keeps: (state: State) => boolean): void {
    const rebuilt = new Shard();
    let size = 0;
    shard.forEach((first, subjectKey) => {
      let kept: State | undefined;
      for (let state: State | undefined = first, next; state; state = next) {
        next = state.next;
        if (!keeps(state)) continue;
        state.next = kept;
        kept = state;
        size++;
      }
      if (kept) rebuilt.listsOf(kept.address!.namespace).set(subjectKey, kept);
    });
    this.#size += size - shard.size;
    Object.assign(shard, { namespaces: rebuilt.namespaces, size, sweepAt: Math.max(FIRST_SWEEP, size * 2) });
  }
}
