import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(__dirname, '../..');

/** The folders in packages/. */
export const PACKAGES = readdirSync(join(ROOT, 'packages')).filter((name) =>
  existsSync(join(ROOT, 'packages', name, 'package.json')),
);

export const NPM = ['npm', 'install'];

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

/** The project into which setup.ts installs from a git URL. Its file `outcome` is empty if that has gone well. */
export const gitProject = () => join(scratch(), 'from-git');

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
