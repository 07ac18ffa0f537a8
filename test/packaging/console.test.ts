import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis } from '../support/redis-server';
import { packTarballs, run, scratchFolder, snapshotRepository, tool } from './project';

jest.setTimeout(300_000);

const NPM = ['npm', 'install', '--no-audit', '--no-fund'];
const scratch = scratchFolder();
let tarballs: string[];
beforeAll(async () => void (tarballs = ['core', 'console'].map(await packTarballs(scratch))));

test.each([
  ['tarballs with npm', async () => [...NPM, ...tarballs]],
  ['tarballs with pnpm', async () => ['npx', '--yes', 'pnpm@10', 'add', ...tarballs]],
  ['a git URL with npm', async () => [...NPM, await snapshotRepository(scratch)]],
])('the console and the command work from %s', async (route, install) => {
  const project = mkdtempSync(join(scratch, 'project-'));
  const source = readFileSync(join(__dirname, 'app/console.ts'), 'utf8');
  const combined = source.replace('@headgate/core', 'headgate').replace('@headgate/', 'headgate/');
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(project, 'app.mts'), route.includes('git') ? combined : source);
  await run(project, [...(await install()), '@types/node@20']);
  await run(project, [tool('tsc'), '--strict', '--module', 'node16', '--types', 'node', 'app.mts']);

  const redis = await startRedis();
  const report = await run(project, [process.execPath, 'app.mjs'], { REDIS_URL: redis.url }).finally(() =>
    redis.stop(),
  );
  expect(JSON.parse(report)).toEqual({
    assets: { icon: true, style: true, script: true },
    before: 'refused',
    allowed: true,
  });
});
