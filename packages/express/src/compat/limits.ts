// The app's limit as the engine takes it.
import { invalid, MAX_COUNT } from '@headgate/core/internal';

/** The engine's limit that lets the same requests through as the app's, which may be text, negative or a fraction. */
export function wholeLimit(limit: number): number {
  return limit > MAX_COUNT ? Infinity : Math.max(0, Math.floor(limit));
}

/** The rule's limit function, where each request brings its limit as an attribute. */
export function limitAmong({ limit }: Record<string, unknown>): number {
  if (typeof limit === 'number') return limit;
  throw invalid('attribute "limit"', limit, 'Each request brings its own, so pass one: { key, limit: 100 }.');
}
