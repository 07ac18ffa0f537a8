// Bundles the console's page into a TypeScript module, so that it ships wherever the compiled code does: in the
// tarball, in the combined package and in a user's bundle. Its libraries are the root's development dependencies,
// since npm installs only those before it builds from a git URL.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from './run.mjs';

const BUNDLED_LIBRARIES = ['preact', 'uplot'];
const page = join(root, 'packages/console/page');

function bundle(entry) {
  const options = { bundle: true, minify: true, write: false, target: ['es2022', 'safari16'] };
  return buildSync({ ...options, entryPoints: [join(page, entry)] }).outputFiles[0].text;
}

const licences = BUNDLED_LIBRARIES.map(
  (name) => `/*! ${name}\n${readFileSync(join(root, 'node_modules', name, 'LICENSE'), 'utf8')}*/\n`,
);
const assets = {
  script: bundle('main.tsx') + licences.join(''),
  style: bundle('styles/index.css'),
  icon: readFileSync(join(page, 'icon.svg'), 'utf8'),
};
const text = Object.entries(assets)
  .map(([name, content]) => `export const ${name}: string = ${JSON.stringify(content)};\n`)
  .join('');

// An unchanged file keeps its date, so that an incremental build has nothing to do.
const target = join(root, 'packages/console/src/server/page.generated.ts');
if (!existsSync(target) || readFileSync(target, 'utf8') !== text) writeFileSync(target, text);
