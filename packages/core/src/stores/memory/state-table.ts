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

/** A subject's states form a list, which starts at the map's value. */
class Shard {
  subjects = new Map<string, State>();
  size = 0;
  sweepAt = FIRST_SWEEP;
}

/** The state at `address` in the list that starts at `first`, expired or not. */
export function find(first: State | undefined, address: Address): State | undefined {
  for (let state = first; state; state = state.next) if (isAt(state, address)) return state;
  return undefined;
}

export function isAt({ address: own }: State, address: Address): boolean {
  return own === address || (own!.id === address.id && own!.namespace === address.namespace);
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

  /** The start of the subject's list of states. */
  first(subjectKey: string): State | undefined {
    return this.#shardOf(subjectKey).subjects.get(subjectKey);
  }

  /** Every state that passes the test, expired or not, with its subject. */
  *all(test: (state: State) => boolean): Generator<[subjectKey: string, state: State]> {
    for (const { subjects } of this.#shards) {
      for (const [subjectKey, first] of subjects)
        for (let state: State | undefined = first; state; state = state.next)
          if (test(state)) yield [subjectKey, state];
    }
  }

  *entries(): Generator<[subjectKey: string, State]> {
    for (const { subjects } of this.#shards)
      for (const [subjectKey, first] of subjects)
        for (let state: State | undefined = first; state; state = state.next) yield [subjectKey, state];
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
    shard.subjects.set(state.next ? subjectKey : ownCopy(subjectKey), state);
    this.#size++;
    if (++shard.size >= shard.sweepAt) this.#grown.add(shard);
  }

  /** Takes any state at `address` out of the subject's list, and returns the start of what is left. */
  remove(subjectKey: string, address: Address, shard = this.#shardOf(subjectKey)): State | undefined {
    const first = shard.subjects.get(subjectKey);
    const old = find(first, address);
    if (!old) return first;
    this.#size--;
    shard.size--;
    if (old !== first) {
      for (let state = first; state; state = state.next) if (state.next === old) state.next = old.next;
      return first;
    }
    if (old.next) shard.subjects.set(subjectKey, old.next);
    else shard.subjects.delete(subjectKey);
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
    whole.subjects.forEach((first, subjectKey) => {
      const shard = this.#shardOf(subjectKey);
      shard.subjects.set(subjectKey, first);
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
    for (const first of shard.subjects.values()) {
      for (let state: State | undefined = first; state; state = state.next) {
        if (state.expiresAt > now) ranks[live++] = this.#rank(state);
      }
    }
    // Freeing an eighth at a time spreads the cost of a sweep; a small store frees only what it must.
    const excess = this.#size - this.bound.maxKeys;
    const wanted = excess > 0 ? Math.max(excess, shard.size < 256 ? 0 : shard.size >> 3) : 0;
    const evictions = Math.min(live, wanted - (shard.size - live));
    const lastEvicted = evictions > 0 ? ranks.subarray(0, live).sort()[evictions - 1] : -1;
    this.#keep(shard, (state) => state.expiresAt > now && this.#rank(state) > lastEvicted);
  }

  /** Builds a new map, because one that has had deletions takes twice the memory. */
  #keep(shard: Shard, keeps: (state: State) => boolean): void {
    const subjects = new Map<string, State>();
    let size = 0;
    shard.subjects.forEach((first, subjectKey) => {
      let kept: State | undefined;
      for (let state: State | undefined = first, next; state; state = next) {
        next = state.next;
        if (!keeps(state)) continue;
        state.next = kept;
        kept = state;
        size++;
      }
      if (kept) subjects.set(subjectKey, kept);
    });
    this.#size += size - shard.size;
    Object.assign(shard, { subjects, size, sweepAt: Math.max(FIRST_SWEEP, size * 2) });
  }
}
