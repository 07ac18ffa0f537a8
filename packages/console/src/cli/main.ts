#!/usr/bin/env node
import { run } from './program';

// Output is awaited as it is written, so only a socket to a silent Redis could still hold the process.
void run(process.argv.slice(2)).then((code) => process.exit(code));
