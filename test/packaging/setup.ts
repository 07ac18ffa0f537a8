// Packs the tarballs once, and fetches each version of Node, for all the files of the suite.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NODE_VERSIONS, NPM, ROOT, run } from './project';

export default async function setUp() {
  const folder = (process.env.PACKAGING_FOLDER = mkdtempSync(join(tmpdir(), 'headgate-packaging-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

  // An incremental build leaves such files, and no tarball may hold one.
  mkdirSync(join(ROOT, 'packages/core/dist'), { recursive: true });
  writeFileSync(join(ROOT, 'packages/core/dist/source-was-deleted.js'), '');
  await Promise.all([
    run(folder, ['npm', '--prefix', ROOT, 'run', 'tarballs', '--', 'vendor']),
    ...NODE_VERSIONS.map((version) =>
      run(folder, [...NPM, '--prefix', `node-${version}`, `node@${version}`]),
    ),
  ]);
}
