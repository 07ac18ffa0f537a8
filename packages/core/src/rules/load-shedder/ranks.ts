import { LRUCache } from 'lru-cache';
import { ownCopy } from '../../values/key-text';
import { PRIORITIES } from './priorities';

/** Within a priority, each rank is for subjects that send twice as much as those of the rank before. */
const RANKS_PER_PRIORITY = 12;
/** How many ranks there are. Rank 0 is served first and shed last. */
export const RANKS = PRIORITIES.length * RANKS_PER_PRIORITY;

/** Chance alone puts subjects that send alike up to this many ranks apart. */
const PEER_RANKS = 2;

/** The time constant with which a subject's count of calls decays. */
const DECAY_MS = 1500;
const MAX_SUBJECTS = 10_000;

/** The best rank that a priority has. */
export function firstRankOf(priority: number): number {
  return priority * RANKS_PER_PRIORITY;
}

export function lastRankOf(priority: number): number {
  return firstRankOf(priority + 1) - 1;
}

export function priorityOf(rank: number): number {
  return Math.floor(rank / RANKS_PER_PRIORITY);
}

/** The worst rank that competes with this one as an equal. */
export function lastPeerOf(rank: number): number {
  return Math.min(rank + PEER_RANKS, lastRankOf(priorityOf(rank)));
}

/** How many calls there are of each rank. */
export class RankCounts {
  readonly #counts = new Int32Array(RANKS);

  add(rank: number, change: number): void {
    this.#counts[rank] += change;
  }

  /** How many have this rank or a better one. */
  upTo(rank: number): number {
    let sum = 0;
    for (let each = 0; each <= rank; each++) sum += this.#counts[each];
    return sum;
  }
}

/** Ranks calls by priority, and within one by what their subject has sent in the last second or two. */
export class Ranking {
  readonly #sent = new LRUCache<string, { calls: number; at: number }>({ max: MAX_SUBJECTS });

  count(subjectKey: string, now: number): void {
    const sent = this.#sent.get(subjectKey);
    if (!sent) return void this.#sent.set(ownCopy(subjectKey), { calls: 1, at: now });
    sent.calls = sent.calls * Math.exp((sent.at - now) / DECAY_MS) + 1;
    sent.at = now;
  }

  /** The rank of a call that has just been counted. */
  rankOf(priority: number, subjectKey: string): number {
    const calls = this.#sent.peek(subjectKey)?.calls ?? 1;
    return firstRankOf(priority) + Math.min(RANKS_PER_PRIORITY - 1, Math.floor(Math.log2(calls)));
  }
}
