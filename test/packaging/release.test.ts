// Runs the release scripts in a scratch repository that has the real manifests, no sources, and a stand-in for the checks.
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { ROOT, run, scratchFolder } from './project';

const scratch = scratchFolder();
const NAMES = ['core', 'console'];
const CHANGELOG = '# Changelog\n\n## Unreleased\n\n- Something new.\n\n## 1.9.0\n\n- Something old.\n';

/** The only registry that npm is told of here. It notes the name of each package that it is sent. */
let published: string[];
const registry = createServer((req, res) => {
  if (req.method === 'PUT') published.push(decodeURIComponent(req.url!.slice(1)));
  req.resume().on('end', () => res.setHeader('Content-Type', 'application/json').end('{"username":"test"}'));
});
let env: Record<string, string | undefined>;
let clone: string;

const inClone = (...command: string[]) => run(clone, command, env);
const release = (...args: string[]) => inClone('node', 'scripts/release.mjs', ...args);
const read = (path: string) => readFileSync(join(clone, path), 'utf8');
const state = () => inClone('sh', '-c', 'git status --short --ignored; git log --format=%s%d');

function write(path: string, text: string) {
  mkdirSync(dirname(join(clone, path)), { recursive: true });
  writeFileSync(join(clone, path), text, { mode: 0o755 });
}

async function commit(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) write(path, text);
  await inClone('sh', '-ec', 'git init -qb main; git add --all; git commit -qm Work');
}

beforeAll(async () => {
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  const address = `//127.0.0.1:${(registry.address() as AddressInfo).port}/`;
  writeFileSync(
    join(scratch, 'npmrc'),
    `registry=http:${address}\n${address}:_authToken=test\nnoproxy=127.0.0.1\n`,
  );
  writeFileSync(join(scratch, 'gitconfig'), '[user]\nname = test\nemail = test@localhost\n');
  const inherited = Object.keys(process.env).filter((name) => /^(npm|git)_/i.test(name));
  env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    npm_config_userconfig: join(scratch, 'npmrc'),
    npm_config_globalconfig: join(scratch, 'none'),
    npm_config_cache: join(scratch, 'cache'),
    npm_config_update_notifier: 'false',
    GIT_CONFIG_GLOBAL: join(scratch, 'gitconfig'),
  };
});
afterAll(() => void registry.close());

beforeEach(async () => {
  published = [];
  clone = mkdtempSync(join(scratch, 'clone-'));
  for (const path of ['scripts', '.gitignore'])
    cpSync(join(ROOT, path), join(clone, path), { recursive: true });
  for (const folder of ['.', ...NAMES.map((name) => `packages/${name}`)]) {
    const manifest = JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
    if (folder === '.') manifest.scripts['build:packages'] = 'true';
    write(`${folder}/package.json`, JSON.stringify({ ...manifest, version: '1.9.0' }));
  }
  await commit({ 'CHANGELOG.md': CHANGELOG, '.ci/run': '#!/bin/sh\ngrep -q 1.10.0 package.json\n' });
});

test('a release sets the version, checks, packs, commits and tags, and publishes nothing', async () => {
  await release('1.10.0');

  expect(await state()).toBe('!! tarballs/\nRelease 1.10.0 (HEAD -> main, tag: v1.10.0)\nWork\n');
  expect(read('CHANGELOG.md')).toBe(CHANGELOG.replace('Unreleased', '1.10.0'));
  const packed = ['tar', '-xzOf', 'tarballs/1.10.0/headgate-console-1.10.0.tgz', 'package/package.json'];
  expect(JSON.parse(await inClone(...packed))).toMatchObject({
    version: '1.10.0',
    peerDependencies: { '@headgate/core': '^1.10.0' },
  });
  expect(published).toEqual([]);
});

test('with --publish it publishes each package, the core first', async () => {
  await release('v1.10.0', '--publish');
  expect(published).toEqual(['@headgate/core', '@headgate/console']);
});

test.each([[['--', '1.10.0', '--dry-run', '--publish']], [['1.10.0', '--dry-run']]])(
  'npm run release %j says what it would do, and changes nothing',
  async (args) => {
    const before = await state();
    expect(await inClone('npm', 'run', 'release', ...args)).toMatch(/Would run: .ci\/run[^]*npm publish/);
    expect([await state(), published]).toEqual([before, []]);
  },
);

test.each<[string, string[], () => unknown, RegExp]>([
  ['a dirty tree', ['1.10.0'], () => write('stray.txt', ''), /clean tree[^]*stray.txt/],
  ['no version', [], () => {}, /Give one version/],
  ['a bad version', ['1.10'], () => {}, /Give one version/],
  ['a misspelt flag', ['1.10.0', '--dryrun'], () => {}, /Unknown option '--dryrun'/],
  ['the same version', ['1.9.0'], () => {}, /1.9.0 already/],
  ['an earlier version', ['0.10.0'], () => {}, /1.9.0 already/],
  ['a version that has a tag', ['1.10.0'], () => inClone('git', 'tag', 'v1.10.0'), /v1.10.0 exists/],
  [
    'a changelog with an empty section',
    ['1.10.0'],
    () => commit({ 'CHANGELOG.md': CHANGELOG.replace('- Something new.', '### HTTP') }),
    /nothing for 1.10.0/,
  ],
  [
    'a changelog with no new section',
    ['1.10.0'],
    () => commit({ 'CHANGELOG.md': CHANGELOG.replace('Unreleased', '1.9.0') }),
    /nothing for 1.10.0/,
  ],
  ['failing checks', ['1.10.0'], () => commit({ '.ci/run': '#!/bin/sh\nexit 1\n' }), /Nothing was released/],
  [
    'Ctrl-C during the checks',
    ['1.10.0'],
    () => commit({ '.ci/run': '#!/bin/sh\nkill -INT $PPID $$\n' }),
    /Nothing was released/,
  ],
])('%s stops the release, and leaves all as it was', async (_name, args, arrange, message) => {
  await arrange();
  const before = await state();
  await expect(release(...args, '--publish')).rejects.toThrow(message);
  expect([await state(), published]).toEqual([before, []]);
});

test('tarballs of another version stop the packing, since npm would go on installing those', async () => {
  const pack = () => inClone('npm', 'run', 'tarballs', '--', 'vendor');
  write('scripts/install.mjs', '');
  write('vendor/headgate-core-1.9.0.tgz', '');
  write('vendor/other-1.8.0.tgz', '');
  await pack();

  write('vendor/headgate-core-1.8.0.tgz', '');
  await expect(pack()).rejects.toThrow(/Delete these[^]*headgate-core-1.8.0.tgz/);
});

test('set-version changes the manifests and the changelog, and commits nothing', async () => {
  await inClone('node', 'scripts/set-version.mjs', '2.0.0');

  const manifests = ['package.json', 'packages/console/package.json', 'packages/core/package.json'];
  expect(manifests.map((path) => JSON.parse(read(path)).version)).toEqual(['2.0.0', '2.0.0', '2.0.0']);
  expect(await inClone('git', 'diff', '--name-only')).toBe(['CHANGELOG.md', ...manifests, ''].join('\n'));
});
