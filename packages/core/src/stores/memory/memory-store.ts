import { type Store, StoreHandle } from '../../model/store';
import { parseClock } from '../../values/clock';
import { parsePositiveCount } from '../../values/count';
import { checkOptions } from '../../values/options';
import { HeapBound } from './heap-bound';
import { MemoryBackend } from './memory-backend';
import { StateTable } from './state-table';

/** The options of {@link memoryStore}. */
export interface MemoryStoreOptions {
  /**
   * The most states to keep, one per rule and subject. Granted packs and held permits are kept beyond it.
   * A full store drops expired states first, then the idlest, and those of subjects being refused last. Above 16,000
   * states that order is approximate. Default: 1,000,000, or as many as fit in a sixth of the heap limit, which the
   * large stores of a process share.
   */
  maxKeys?: number;
  /** Replaces the clock, for tests. Returns epoch milliseconds. */
  now?: () => number;
}

/** Keeps state in this process. It gives the same answers as `redisStore`. */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  checkOptions('memoryStore()', options, ['maxKeys', 'now']);
  const maxKeys = options.maxKeys ?? undefined;
  const bound =
    maxKeys === undefined ? new HeapBound(1_000_000) : { maxKeys: parsePositiveCount('maxKeys', maxKeys) };
  const clock = parseClock(options.now) ?? ((): number => Date.now());
  return new StoreHandle({ backend: new MemoryBackend(new StateTable(bound), clock), shared: false, clock });
}
