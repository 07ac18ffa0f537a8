import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const ROOT = resolve(__dirname, '../..');

/** The folders in packages/. */
export const PACKAGES = readdirSync(join(ROOT, 'packages')).filter((name) =>
  existsSync(join(ROOT, 'packages', name, 'package.json')),
);

/** What app/main.ts reports for each adapter when all is well. */
export const EXPECTED_REPORT = {
  answers: [
    { remaining: 1, degraded: false },
    { remaining: 0, degraded: false },
    { status: 429, retry: true },
  ],
  sharesClassesWithCore: true,
  hasSubpaths: true,
};

/** One of this repository's own tools. */
export const tool = (name: string, workspace = '.') => join(ROOT, workspace, 'node_modules/.bin', name);

/** Resolves to a command's standard output, or rejects with all it printed. */
export function run(cwd: string, [command, ...args]: string[], env = {}): Promise<string> {
  // pnpm's shims set NODE_PATH, through which a project would find packages that it never installed.
  const options = { cwd, env: { ...process.env, NODE_PATH: '', ...env }, timeout: 280_000 };
  return new Promise((succeed, fail) => {
    execFile(command, args, options, (error, stdout) =>
      error ? fail(new Error(`${error.message}\n${stdout}`)) : succeed(stdout),
    );
  });
}

/** A folder outside the checkout, removed after the calling file's tests. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'headgate-packaging-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the documented pack command. Gives a look-up of the tarballs by package, as in `tarball('core')`. */
export async function packTarballs(folder: string) {
  await run(folder, ['npm', '--prefix', ROOT, 'run', 'tarballs', '--', 'vendor']);
  const files = readdirSync(join(folder, 'vendor'));
  return (name: string) =>
    join(
      folder,
      'vendor',
      files.find((file) => file.startsWith(`headgate-${name}-`))!,
    );
}

/** Commits the working tree to a new repository, so that uncommitted work is tested too. Gives its URL. */
export async function snapshotRepository(folder: string): Promise<string> {
  const repository = join(folder, 'headgate.git');
  const git = ['git', '--git-dir', repository, '--work-tree', ROOT];
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'];
  await run(folder, ['git', 'init', '--bare', repository]);
  await run(ROOT, [...git, 'add', '--all']);
  await run(ROOT, [...git, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Snapshot']);
  return `git+${pathToFileURL(repository)}`;
}

/** Writes the app in app/ to `<project>/cjs` and `<project>/esm` for these adapters, passing its text through `rename`. */
export function writeApp(project: string, adapters: readonly string[], rename = (source: string) => source) {
  for (const [format, type] of Object.entries({ cjs: 'commonjs', esm: 'module' })) {
    const write = (name: string, text: string) => writeFileSync(join(project, format, name), text);
    mkdirSync(join(project, format));
    write('package.json', JSON.stringify({ type }));
    write('adapters.ts', adapters.map((name) => `export * as ${name} from './${name}.js';\n`).join(''));
    for (const name of ['main', 'print', ...adapters])
      write(`${name}.ts`, rename(readFileSync(join(__dirname, 'app', `${name}.ts`), 'utf8')));
  }
}
