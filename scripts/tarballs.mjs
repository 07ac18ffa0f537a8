// Usage: npm run tarballs [-- <folder>]
// Packs every package into the folder, ./tarballs by default, taken from where the command was typed.
import { mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageNames, root, run, stop } from './run.mjs';
import { presentVersion } from './version.mjs';

const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? 'tarballs');
mkdirSync(folder, { recursive: true });

// Given two versions by `headgate-core-*.tgz`, npm keeps the old one and says that it is up to date.
const others = readdirSync(folder).filter((file) => {
  const [, name, version] = file.match(/^headgate-([a-z]+)-(\d.*)\.tgz$/) ?? [];
  return packageNames.includes(name) && version !== presentVersion;
});
if (others.length > 0) {
  stop(`${folder} has tarballs that are not of ${presentVersion}. Delete these first: ${others.join(' ')}`);
}

// Each package's prepack would run this build again.
const packages = packageNames.map((name) => join(root, 'packages', name));
run(['npm', 'run', '--silent', 'build:packages']);
run(['npm', 'pack', '--loglevel=warn', '--ignore-scripts', '--pack-destination', folder, ...packages]);
console.log(`The tarballs are in ${folder}`);
