// Usage: node scripts/need.mjs <program>...
// Gets each program that is not on PATH from the system's packages, or stops with the command that would.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, stop } from './run.mjs';

const PROGRAMS = {
  'redis-server': {
    // Debian's redis-server package is only a service plus a link to this binary, which acts by the name it
    // is called by. Making that link ourselves gives a server and no service.
    apt: 'redis-tools',
    aptBinary: '/usr/bin/redis-check-rdb',
    brew: ['redis'],
    dnf: 'redis',
  },
  nutcracker: {
    // This is twemproxy. Debian puts it in a folder that only root has on PATH.
    apt: 'nutcracker',
    aptBinary: '/usr/sbin/nutcracker',
    brew: ['nutcracker'],
    dnf: 'nutcracker',
  },
  curl: { apt: 'curl', brew: ['curl'], dnf: 'curl' },
  chromium: {
    // The browser test takes any of these too.
    alternatives: ['chromium-browser', 'google-chrome', process.env.CHROMIUM_PATH].filter(Boolean),
    apt: 'chromium',
    brew: ['--cask', 'chromium'],
    dnf: 'chromium',
  },
};

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: 'ignore' }).status === 0;
const exists = (program) => succeeds('sh', '-c', 'command -v "$0"', program);

function announceAndRun(program, command) {
  console.log(`${program} is not on PATH. Running: ${command.join(' ')}`);
  run(command);
}

function installWithApt(program, aptPackage) {
  const update = ['apt-get', 'update', '-qq'];
  const install = ['apt-get', 'install', '-qq', '-y', '--no-install-recommends', aptPackage];
  const sudo = process.getuid() === 0 ? [] : ['sudo', '-n'];
  if (!succeeds(...sudo, 'true')) {
    stop(
      `${program} is not on PATH, and installing it needs root. Run this, then try again:\n` +
        `  sudo ${update.join(' ')} && sudo ${install.join(' ')}`,
    );
  }
  announceAndRun(program, [...sudo, ...update]);
  announceAndRun(program, [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', ...install]);
}

/** Puts `binary` on the PATH of this checkout's npm scripts, under the name `program`. */
function link(program, binary) {
  const folder = join(root, 'node_modules/.bin');
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, program), { force: true });
  symlinkSync(binary, join(folder, program));
  console.log(`Linked node_modules/.bin/${program} to ${binary}.`);
}

for (const program of process.argv.slice(2)) {
  const { alternatives = [], apt, aptBinary, brew, dnf } = PROGRAMS[program];
  if ([program, ...alternatives].some(exists)) continue;
  if (exists('apt-get')) {
    if (!aptBinary || !exists(aptBinary)) installWithApt(program, apt);
    if (aptBinary) link(program, aptBinary);
  } else if (exists('brew')) {
    announceAndRun(program, ['brew', 'install', ...brew]);
  } else {
    stop(
      `${program} is not on PATH, and neither apt nor Homebrew is here. Install it with your system's ` +
        `package manager, then try again. On Fedora, for example:\n  sudo dnf install ${dnf}`,
    );
  }
}
