// Builds dist/, the content of the root package `headgate`: all the packages in one.
// npm installs only a repository's root package from a git URL, so this is what its users get.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const dist = join(root, 'dist');
rmSync(dist, { recursive: true, force: true });
run(['node', 'scripts/embed-lua.mjs']);
run(['node', 'scripts/embed-page.mjs']);
// Types are checked in the checkout. To check them again would only slow an install.
run(['tsc', '--noCheck', '--project', 'packages/tsconfig.combined.json']);

// @headgate/core becomes headgate, @headgate/core/http headgate/http, and @headgate/koa headgate/koa.
// The adapters thus import their own package by name, and share one copy of core with the app.
for (const file of readdirSync(dist, { recursive: true })) {
  if (!/\.(js|ts)$/.test(file)) continue;
  const path = join(dist, file);
  writeFileSync(path, readFileSync(path, 'utf8').replace(/@headgate(\/core\b|(?=\/))/g, 'headgate'));
}
