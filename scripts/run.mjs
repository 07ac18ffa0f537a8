import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout's top folder. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** The names of the folders in packages/, each of which is the package `@headgate/<name>`. */
export const packageNames = readdirSync(join(root, 'packages')).filter((name) =>
  existsSync(join(root, 'packages', name, 'package.json')),
);

/** Runs a command in the checkout, showing its output. If it fails, so does this process. */
export function run([command, ...args], options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Ends this process as a failure, and says why. */
export function stop(message) {
  console.error(message);
  process.exit(1);
}
