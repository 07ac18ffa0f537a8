// Usage: npm run tarballs [-- <folder>]
// Packs every package into the folder, ./tarballs by default, taken from where the command was typed.
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageNames, root, run } from './run.mjs';

const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? 'tarballs');
mkdirSync(folder, { recursive: true });

for (const name of packageNames) {
  const cwd = join(root, 'packages', name);
  // The flag keeps prepack, the build, on for users who have turned install scripts off.
  run(['npm', 'pack', '--loglevel=warn', '--ignore-scripts=false', '--pack-destination', folder], { cwd });
}
console.log(`The tarballs are in ${folder}`);
