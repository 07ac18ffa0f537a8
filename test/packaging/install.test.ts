import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis } from '../support/redis-server';
import {
  EXPECTED_REPORT,
  packTarballs,
  run,
  scratchFolder,
  snapshotRepository,
  tool,
  writeApp,
} from './project';

jest.setTimeout(300_000);

const NPM = ['npm', 'install', '--no-audit', '--no-fund'];
const PNPM = ['npx', '--yes', 'pnpm@10', 'add'];
const NODE_VERSIONS = [20, 22, 24];

const scratch = scratchFolder();
let redis: Awaited<ReturnType<typeof startRedis>>;
let tarball: (name: string) => string;
let gitUrl: string;

/** The binary of that version of Node, from the npm package `node`. */
const nodeBinary = (version: number) => join(scratch, `node-${version}/node_modules/.bin/node`);

beforeAll(async () => {
  redis = await startRedis();
  tarball = await packTarballs(scratch);
  gitUrl = await snapshotRepository(scratch);
  for (const version of NODE_VERSIONS) {
    await run(scratch, [...NPM, '--prefix', `node-${version}`, `node@${version}`]);
  }
});
afterAll(() => redis.stop());

const routes = {
  'tarballs with npm': (framework: string) => [...NPM, tarball('core'), tarball(framework)],
  'tarballs with pnpm': (framework: string) => [...PNPM, tarball('core'), tarball(framework)],
  'a git URL with npm': () => [...NPM, gitUrl],
};

const toCombinedNames = (source: string) =>
  source.replaceAll('@headgate/core', 'headgate').replaceAll('@headgate/', 'headgate/');

describe.each([
  ['tarballs with npm', 'express', 5],
  ['tarballs with npm', 'koa', 2],
  ['tarballs with pnpm', 'express', 4],
  ['tarballs with pnpm', 'koa', 3],
  ['a git URL with npm', 'express', 5],
  ['a git URL with npm', 'koa', 3],
] as const)('installed from %s, beside %s %i', (route, framework, major) => {
  let project: string;
  const inProject = (...command: string[]) => run(project, command, { REDIS_URL: redis.url });
  const reportOf = async (node: string, file: string) => JSON.parse(await inProject(node, file));
  const compile = (...args: string[]) =>
    inProject(tool('tsc'), '--strict', '--target', 'es2022', '--lib', 'es2022', '--types', 'node', ...args);

  beforeAll(async () => {
    project = mkdtempSync(join(scratch, 'project-'));
    writeFileSync(join(project, 'package.json'), '{}');
    const others = [`${framework}@${major}`, `@types/${framework}@${major}`, '@types/node@20'];
    await inProject(...routes[route](framework), ...others);
    writeApp(project, framework, route === 'a git URL with npm' ? toCombinedNames : undefined);
    await compile('--noCheck', '--module', 'node16', 'cjs/print.ts', 'esm/print.ts');
  });

  test('brings neither the other framework nor OpenTelemetry', () => {
    const installed = readdirSync(join(project, 'node_modules', route.endsWith('pnpm') ? '.pnpm' : ''));
    const named = (pattern: RegExp) => installed.filter((name) => pattern.test(name));
    expect(named(/^(express|koa)(@|$)/)).toEqual([expect.stringContaining(framework)]);
    expect(named(/^@opentelemetry/)).toEqual([]);
  });

  if (framework === 'express') {
    test('runs an express-rate-limit app with only the import changed, from CommonJS and from ESM', async () => {
      const source = readFileSync(join(__dirname, 'app/compat.ts'), 'utf8');
      const files = ['cjs/compat.ts', 'esm/compat.ts'];
      for (const file of files)
        writeFileSync(join(project, file), route === 'a git URL with npm' ? toCombinedNames(source) : source);
      expect(await compile('--skipLibCheck', 'false', '--module', 'node16', ...files)).toBe('');
      for (const file of ['cjs/compat.js', 'esm/compat.js'])
        expect(await reportOf(process.execPath, file)).toEqual(['200 1', '200 0', '429 0']);
    });
  }

  test('has types that compile with skipLibCheck off', async () => {
    const options = ['--noEmit', '--skipLibCheck', 'false', '--module', 'node16'];
    expect(await compile(...options, 'cjs/print.ts', 'esm/print.ts')).toBe('');
  });

  test.each(NODE_VERSIONS)('limits requests on Node %i, from CommonJS and from ESM', async (version) => {
    const node = nodeBinary(version);
    expect(await inProject(node, '--version')).toMatch(`v${version}.`);
    expect(await reportOf(node, 'cjs/print.js')).toEqual(EXPECTED_REPORT);
    expect(await reportOf(node, 'esm/print.js')).toEqual(EXPECTED_REPORT);
  });

  test('limits requests from an esbuild bundle, away from node_modules', async () => {
    const bundle = join(scratch, 'bundle.cjs');
    const options = ['--bundle', '--platform=node', `--outfile=${bundle}`];
    await inProject(tool('esbuild', 'test'), 'esm/print.js', ...options);
    expect(await reportOf(process.execPath, bundle)).toEqual(EXPECTED_REPORT);
  });

  test("limits requests in a user's jest", async () => {
    const check = `expect(await require('./cjs/main.js').report()).toEqual(${JSON.stringify(EXPECTED_REPORT)})`;
    writeFileSync(join(project, 'app.test.js'), `test('app', async () => ${check}, 60_000);`);
    const results = JSON.parse(await inProject(process.execPath, require.resolve('jest/bin/jest'), '--json'));
    expect(results).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
  });
});
