// The combined package `headgate`, which npm builds when it installs from a git URL.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/until';
import { testContents } from './contents';
import { frameworksIn, testInstalled } from './installed';
import { gitProject, NPM, run, scratchFolder } from './project';

jest.setTimeout(300_000);

const scratch = scratchFolder();
let broughtAlong: Set<string>;

async function install(project: string, _: string[], others: string[]) {
  const outcome = join(project, 'outcome');
  await until('npm has installed from git', () => existsSync(outcome), 290_000);
  expect(readFileSync(outcome, 'utf8')).toBe('');
  broughtAlong = frameworksIn(join(project, 'node_modules'));
  await repack(join(project, 'node_modules/headgate'));
  await run(project, [...NPM, ...others]);
}

/** Makes a tarball of what was installed, which saves building the package again. */
async function repack(installed: string) {
  cpSync(installed, join(scratch, 'package'), { recursive: true });
  const entries = readdirSync(installed, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).replace(installed, 'package'))
    .filter((file) => !file.startsWith('package/node_modules/'));
  await run(scratch, ['tar', '-czf', 'headgate.tgz', ...files]);
}

const rename = (source: string) =>
  source.replaceAll('@headgate/core', 'headgate').replaceAll('@headgate/', 'headgate/');

testInstalled(
  { install, rename, project: gitProject() },
  { express: 5, koa: 3, fastify: 5, hono: 4, nest: 11, fetch: true, console: true },
);
testContents(() => join(scratch, 'headgate.tgz'));

test('by itself, it brings no framework', () => expect(broughtAlong).toEqual(new Set()));
