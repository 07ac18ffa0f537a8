// Where the version is written, and what a new one has to be.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packageNames, root, stop } from './run.mjs';

const MANIFESTS = ['package.json', ...packageNames.map((name) => `packages/${name}/package.json`)];
const read = (path) => readFileSync(join(root, path), 'utf8');

export const presentVersion = JSON.parse(read('package.json')).version;

/** Reads a version, `--dry-run` and these other flags. */
export function readCommandLine(usage, flags = []) {
  const options = Object.fromEntries(['dry-run', ...flags].map((flag) => [flag, { type: 'boolean' }]));
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const version = positionals.join(' ').replace(/^v/, '');
    if (!/^((0|[1-9]\d*)\.){2}(0|[1-9]\d*)$/.test(version))
      throw new Error('Give one version, such as 1.2.3.');
    // Where no `--` comes before the flag, npm takes it for its own and passes on only this variable.
    const isDryRun = values['dry-run'] || process.env.npm_config_dry_run === 'true';
    return { ...values, version, isDryRun };
  } catch (error) {
    stop(`${error.message}\nUsage: ${usage}`);
  }
}

function manifestAt(version, path) {
  const manifest = { ...JSON.parse(read(path)), version };
  for (const ranges of [manifest.dependencies ?? {}, manifest.peerDependencies ?? {}]) {
    for (const name of Object.keys(ranges)) if (name.startsWith('@headgate/')) ranges[name] = `^${version}`;
  }
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** The new text of each file that names the version. Stops unless it is a later one with changes to its name. */
export function versionEdits(version) {
  if (version.localeCompare(presentVersion, 'en', { numeric: true }) <= 0) {
    stop(`The version is ${presentVersion} already. Give a later one than that.`);
  }
  const changelog = read('CHANGELOG.md');
  const [, newest = ''] = changelog.split(/^## /m);
  if (!newest.startsWith('Unreleased\n') || !/^- \S/m.test(newest)) {
    stop(`CHANGELOG.md has nothing for ${version}. List the changes in a first section "## Unreleased".`);
  }
  return new Map([
    ...MANIFESTS.map((path) => [path, manifestAt(version, path)]),
    ['CHANGELOG.md', changelog.replace(/^## Unreleased$/m, `## ${version}`)],
  ]);
}

export function writeEdits(edits) {
  for (const [path, text] of edits) writeFileSync(join(root, path), text);
}
