// Every seeded test takes its seeds from here, which is also how `npm run seeds` finds those tests.

function setting(name: string): number {
  const text = process.env[name] || '1';
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new Error(`${name} must be from 1 to 9999999, not "${text}".`);
  return Number(text);
}

/** The seed of this run of the tests. Set the variable SEED to replay another. */
export const SEED = setting('SEED');

/** How many times as many cases the long sequences play. Set the variable EFFORT for a longer search. */
export const EFFORT = setting('EFFORT');

/** A test's own seed, which is `usual` unless SEED is set. */
export const seedOf = (usual: number) => usual + SEED - 1;

/** That many seeds in a row. */
export const seeds = (count: number) => Array.from({ length: count }, (_, index) => SEED + index);
