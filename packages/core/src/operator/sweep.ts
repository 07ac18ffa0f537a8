// Goes through all that a store holds about subjects, for `erase` and `migrate`.
import { VARIANTS } from '../constants';
import { invalid } from '../errors';
import type { BoundRule } from '../limiter/bound-rule';
import { type Authorship, CHANGE_OPTION_NAMES, parseAuthorship } from '../limiter/overrides/parse';
import type { ChangeOptions } from '../limiter/overrides/types';
import type { StoreHandle } from '../model/store';
import type { Place } from '../model/upkeep';
import { checkCallback, checkOptions } from '../values/options';

/** It bounds the work that Redis is given in one go. */
const AT_ONCE = 50;

/** The options of work that goes through the whole store. */
export interface SweepOptions extends ChangeOptions {
  /** Told from time to time how many keys have been looked at. */
  onProgress?(keys: number): void;
  /** Stops the work at its next step, and rejects with its reason. To finish the work, run it again. */
  signal?: AbortSignal;
}

export function parseSweepOptions(method: string, options: SweepOptions): Authorship {
  checkOptions(method, options, [...CHANGE_OPTION_NAMES, 'onProgress', 'signal']);
  const { onProgress, signal } = options;
  checkCallback('onProgress', onProgress);
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    throw invalid('signal', signal, "Pass an AbortSignal, such as an AbortController's signal.");
  signal?.throwIfAborted();
  return parseAuthorship(options);
}

/** Calls `visit` for every place, with only a page of them in memory. */
export async function sweep(
  { backend }: StoreHandle,
  { onProgress, signal }: SweepOptions,
  visit: (place: Place) => Promise<void>,
): Promise<void> {
  let seen = 0;
  for await (const places of backend.upkeep.places()) {
    await inBatches(places, visit, signal);
    onProgress?.((seen += places.length));
  }
}

export async function inBatches<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<void> {
  for (let at = 0; at < items.length; at += AT_ONCE) {
    signal?.throwIfAborted();
    await Promise.all(items.slice(at, at + AT_ONCE).map(work));
  }
}

/** Whether a state is one of the rule's: its block, or its count under any algorithm and window. */
export function isStateOf({ blockOnly }: BoundRule, id: number): boolean {
  return id - (id % VARIANTS) === blockOnly.block.id;
}

/** The values that a subject's key shows, each as itself or as a hash. None if it is shared, or hashed as a whole. */
export function valuesIn({ subjectKey }: Place): string[] {
  return /^[*|]/.test(subjectKey) ? [] : subjectKey.split('|');
}
