// Turns the `store` option into a counter, and finds a name in Redis for a limiter that was given none.
import { ConfigError, type Store } from '@headgate/core';
import { invalid, parseStore } from '@headgate/core/internal';
import { HitCounter, MemoryStore } from './hit-counter';
import { keyFormatOf } from './key-format';
import type { PassedOptions } from './types';

/** The default names that limiters on open stores have taken, each with its store's prefix. */
const takenNames = new Set<string>();

/** Call it once the other options have been checked, since it may take a name. */
export function openCounter(
  given: PassedOptions,
  { windowMs, limit }: { windowMs: number; limit: number | object },
): HitCounter {
  const { store, name, secret, logger, passOnStoreError } = given;
  if (store != null && ('increment' in Object(store) || 'incr' in Object(store))) {
    // A subclass's methods would never be called.
    if (store.constructor !== MemoryStore) throw foreignStoreError(store);
    (store as MemoryStore).init({ windowMs, name, secret, logger });
    return store as MemoryStore;
  }
  const counter = new HitCounter({
    limit: typeof limit === 'function' ? undefined : Number(limit),
    keyFormat: keyFormatOf(given),
    store: store as Store | undefined,
    onStoreError: passOnStoreError == null ? 'local' : passOnStoreError ? 'allow' : 'deny',
  });
  counter.init({
    windowMs,
    secret,
    logger,
    name: name ?? (store == null ? undefined : takeDefaultName(store, windowMs)),
  });
  return counter;
}

/**
 * The window is the only option whose change starts the counts afresh anyway, so it alone makes the name. A name
 * made from the limit, the place in the code or the order of creation would lose or swap counts in a deploy.
 * Two stores may lead to one Redis, so only their prefixes tell them apart.
 */
function takeDefaultName(store: unknown, windowMs: number): string | undefined {
  const { prefix, lifetime } = parseStore(store);
  if (prefix === undefined) return undefined;
  const name = `unnamed-${Math.floor(windowMs)}`;
  const entry = `${prefix}:${name}`;
  if (takenNames.has(entry)) {
    throw new ConfigError(
      `Two limiters on Redis have a windowMs of ${windowMs} and no name, so they would share their counts. ` +
        "Give the newer of them a name, as in rateLimit({ name: 'login', ... }).",
    );
  }
  takenNames.add(entry);
  lifetime.onEnd.add(() => takenNames.delete(entry));
  return name;
}

function foreignStoreError(store: object): ConfigError {
  // Only the type is shown, since a store may hold a password.
  return invalid(
    'store',
    `[${store.constructor?.name}]`,
    "Stores that were written for express-rate-limit do not fit. Import redisStore from '@headgate/core' and pass " +
      'store: redisStore(urlOrClient), with "name" in place of the old store\'s prefix. To count in memory, leave it out.',
  );
}
