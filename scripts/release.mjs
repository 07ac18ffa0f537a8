// Sets the version, runs every check, packs, commits and tags. It publishes only with --publish, and never pushes.
import { execFileSync } from 'node:child_process';
import { packageNames, root, run, stop } from './run.mjs';
import { readCommandLine, versionEdits, writeEdits } from './version.mjs';

const USAGE = 'npm run release -- <version> [--dry-run] [--publish]';
const { version, isDryRun, publish } = readCommandLine(USAGE, ['publish']);
const tag = `v${version}`;
const folder = `tarballs/${version}`;
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' });

const changes = git('status', '--porcelain', '--untracked-files=normal');
if (changes) stop(`A release is made from a clean tree. Commit or stash these first:\n${changes}`);
if (git('tag', '--list', tag)) stop(`The tag ${tag} exists already. Give a later version.`);
const edits = versionEdits(version);
const files = [...edits.keys()];

const asTyped = (command) => command.map((word) => (word.includes(' ') ? `'${word}'` : word)).join(' ');

function step(...command) {
  console.log(`${isDryRun ? 'Would run' : 'Running'}: ${asTyped(command)}`);
  // The tarballs' folder is taken from INIT_CWD.
  if (!isDryRun) run(command, { env: { ...process.env, INIT_CWD: root } });
}

// These two fail for somebody whom git or npm does not know, which is better learned before the checks than after.
step('git', 'var', 'GIT_COMMITTER_IDENT');
if (publish) step('npm', 'whoami');

console.log(`${isDryRun ? 'Would write' : 'Writing'} ${version} into ${files.join(', ')}`);
function undoEdits() {
  git('checkout', 'HEAD', '--', ...files);
  console.error('Nothing was released, and the version is as it was.');
}
if (!isDryRun) {
  // Ctrl-C then ends only the running step, whose failure undoes the edits.
  process.on('SIGINT', () => {}).on('exit', undoEdits);
  writeEdits(edits);
}
step('.ci/run');
step('node', 'scripts/tarballs.mjs', folder);
step('git', 'commit', '--quiet', '--message', `Release ${version}`, '--', ...files);
process.off('exit', undoEdits);
step('git', 'tag', '--annotate', '--message', `Release ${version}`, tag);

// The core goes first, since the others cannot be installed without it.
const publishing = [...new Set(['core', ...packageNames])].map((name) => [
  'npm',
  'publish',
  `./${folder}/headgate-${name}-${version}.tgz`,
]);
if (publish) for (const command of publishing) step(...command);
else console.log(`Without --publish, these are left to you:\n  ${publishing.map(asTyped).join('\n  ')}`);
console.log(isDryRun ? 'This was a dry run. Nothing was changed.' : 'To push it: git push --follow-tags');
