import { LRUCache } from 'lru-cache';

export type Cache<Key extends string | number, Value extends object | number> = LRUCache<Key, Value>;

/**
 * Makes a map that drops its least recently used entries once it has more than `most`. An empty one takes next to no
 * memory, which is why the bound is given as a size: `max` would reserve room for all entries at once.
 */
export function createCache<Key extends string | number, Value extends object | number>(
  most: number,
  dropped?: (value: Value) => void,
): Cache<Key, Value> {
  return new LRUCache({ maxSize: most, sizeCalculation: () => 1, dispose: dropped });
}
