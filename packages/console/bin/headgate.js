#!/usr/bin/env node
// A workspace links its commands before anything is built, so the link cannot point into dist/.
import('../dist/cli/main.js');
