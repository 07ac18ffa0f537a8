import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

export const ROOT = resolve(__dirname, '../..');

/** The folders in packages/. */
export const PACKAGES = readdirSync(join(ROOT, 'packages')).filter((name) =>
  existsSync(join(ROOT, 'packages', name, 'package.json')),
);

export const NPM = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];

/** The folder outside the checkout that setup.ts has made for this run. */
const scratch = () => process.env.PACKAGING_FOLDER!;

export const vendorFolder = () => join(scratch(), 'vendor');

/** The tarball of a package, as in `tarball('core')`. */
export function tarball(name: string): string {
  return join(
    vendorFolder(),
    readdirSync(vendorFolder()).find((file) => file.startsWith(`headgate-${name}-`))!,
  );
}

export const NODE_VERSIONS = [20, 22, 24];

/** The binary of that version of Node, from the npm package `node`. */
export const nodeBinary = (version: number) => join(scratch(), `node-${version}/node_modules/.bin/node`);

/** An empty folder, which goes when the run ends. */
export const scratchFolder = () => mkdtempSync(join(scratch(), 'project-'));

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
