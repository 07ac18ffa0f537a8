// Usage: npm run set-version -- <version> [--dry-run]
// Writes the version into every manifest and over the changelog's "Unreleased". It runs no check and commits nothing.
import { readCommandLine, versionEdits, writeEdits } from './version.mjs';

const { version, isDryRun } = readCommandLine('npm run set-version -- <version> [--dry-run]');
const edits = versionEdits(version);
if (!isDryRun) writeEdits(edits);
console.log(`${isDryRun ? 'Would write' : 'Wrote'} ${version} into ${[...edits.keys()].join(', ')}`);
