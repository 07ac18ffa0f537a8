// Removes compiled files whose source is gone, which an incremental build leaves.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageNames, root } from './run.mjs';

const COMPILED = /\.(js|d\.ts)$/;

for (const name of packageNames) {
  const [dist, src] = ['dist', 'src'].map((folder) => join(root, 'packages', name, folder));
  for (const file of readdirSync(dist, { recursive: true })) {
    if (COMPILED.test(file) && !existsSync(join(src, file.replace(COMPILED, '.ts'))))
      rmSync(join(dist, file), { force: true });
  }
}
