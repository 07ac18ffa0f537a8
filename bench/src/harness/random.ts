import { createHash } from 'node:crypto';

/** A number from 0 to below 1 that looks random, and depends only on the seed. */
export function randomShare(seed: string): number {
  return createHash('sha1').update(seed).digest().readUInt32BE() / 2 ** 32;
}
