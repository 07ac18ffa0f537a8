import { endClient } from '../programs/end-client';
import { afterTest } from './cleanup';

/** How to make a node-redis client, in a form that can be sent to another process. */
export interface ClientRecipe {
  library: string;
  factory: 'createClient' | 'createClientPool' | 'createCluster' | 'createSentinel';
  options: object;
}

export const VERSIONS = [
  { version: 5, library: 'redis5' },
  { version: 6, library: 'redis' },
];

/** A client that is not connected yet, has no `error` listener, and is closed when the test ends. */
export function makeClient({ library, factory, options }: ClientRecipe) {
  const client = require(library)[factory](options);
  afterTest(() => client.isOpen && endClient(client, factory));
  return client;
}
