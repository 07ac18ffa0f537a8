// Usage: [SEED=<seed>] npm run seeds [-- <jest options>]
// Runs every test that takes its seeds from test/support/seeds.ts, on a fresh seed unless one is given.
import { randomInt } from 'node:crypto';
import { run } from './run.mjs';

const SEED = process.env.SEED || String(randomInt(2, 10_000_000));
const printSeed = () => console.log(`The seed is ${SEED}. To replay it: SEED=${SEED} npm run seeds`);
printSeed();
process.on('exit', printSeed);

// These projects only run the same files again on other hosts.
const repeats = ['--ignoreProjects', 'hosts', 'nest10', 'node24'];
const seeded = ['--findRelatedTests', 'test/support/seeds.ts'];
run(['jest', '--no-watchman', ...repeats, ...seeded, ...process.argv.slice(2)], {
  env: { ...process.env, SEED },
});
