// Does once what the files of the suite share: it packs the tarballs, builds from git and fetches each version of Node.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gitProject, NODE_VERSIONS, NPM, ROOT, run } from './project';

/** Commits the working tree to a new repository, so that uncommitted work is tested too. Gives its URL. */
async function snapshotRepository(folder: string): Promise<string> {
  const repository = join(folder, 'headgate.git');
  const git = ['git', '--git-dir', repository, '--work-tree', ROOT];
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  await run(folder, ['git', 'init', '--bare', repository]);
  await run(ROOT, [...git, 'add', '--all']);
  await run(ROOT, [...git, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Snapshot']);
  return `git+${pathToFileURL(repository)}`;
}

async function installFromGit(folder: string) {
  mkdirSync(gitProject());
  writeFileSync(join(gitProject(), 'package.json'), '{}');
  await run(gitProject(), [...NPM, await snapshotRepository(folder)]);
  return '';
}

export default async function setUp({ testPathPatterns }: any) {
  const folder = (process.env.PACKAGING_FOLDER = mkdtempSync(join(tmpdir(), 'headgate-packaging-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  Object.assign(process.env, {
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_prefer_offline: 'true',
  });

  // This takes longest, so it starts first and goes on while the other files run.
  if (new RegExp(testPathPatterns.patterns.join('|')).test(join(__dirname, 'git.test.ts')))
    void installFromGit(folder)
      .catch(String)
      .then((outcome) => writeFileSync(join(gitProject(), 'outcome'), outcome));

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
