// The root's `prepare`: the one script that npm runs when a project installs Headgate from a git URL.
// It also runs after every install within the checkout, where nothing needs the combined package.
import { relative } from 'node:path';
import { root } from './run.mjs';

const startedOutside = relative(root, process.env.INIT_CWD ?? '.').startsWith('..');
if (startedOutside) await import('./build-combined.mjs');
