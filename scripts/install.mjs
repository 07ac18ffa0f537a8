// Installs the workspace's dependencies with only Node and npm at hand. Does nothing when they are current.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const wanted = join(root, 'pnpm-lock.yaml');
// pnpm's own record of what it last installed.
const installed = join(root, 'node_modules/.pnpm/lock.yaml');

if (!existsSync(installed) || !readFileSync(installed).equals(readFileSync(wanted))) {
  console.log('Installing dependencies with pnpm, through npx.');
  run(['npx', '--yes', 'pnpm@10', 'install', '--frozen-lockfile', '--config.confirm-modules-purge=false']);
}
