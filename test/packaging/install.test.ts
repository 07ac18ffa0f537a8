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
  'tarballs with npm': (adapters: string[]) => [...NPM, ...['core', ...adapters].map(tarball)],
  'tarballs with pnpm': (adapters: string[]) => [...PNPM, ...['core', ...adapters].map(tarball)],
  'a git URL with npm': () => [...NPM, gitUrl],
};

/** What a user installs beside each adapter, for a major version of its framework. */
const FRAMEWORKS: Record<string, (major: number) => string[]> = {
  express: (major) => [`express@${major}`, `@types/express@${major}`],
  koa: (major) => [`koa@${major}`, `@types/koa@${major}`],
  fastify: (major) => [`fastify@${major}`],
  hono: (major) => [`hono@${major}`, `@hono/node-server@${major === 4 ? 1 : 2}`],
  nest: (major) => [
    ...['common', 'core', 'platform-express'].map((name) => `@nestjs/${name}@${major}`),
    ...['reflect-metadata', 'rxjs'],
  ],
};

/** These are ES modules, which neither a CommonJS jest nor TypeScript's `node16` can require. */
const ESM_ONLY: Record<string, number> = { hono: 5, nest: 12 };

/** What NestJS loads only if it is installed, and a bundler must therefore leave alone. */
const NEST_OPTIONAL = ['@nestjs/microservices', '@nestjs/websockets', 'class-transformer', 'class-validator'];

const toCombinedNames = (source: string) =>
  source.replaceAll('@headgate/core', 'headgate').replaceAll('@headgate/', 'headgate/');

describe.each<[keyof typeof routes, Record<string, number>]>([
  ['tarballs with npm', { koa: 2, fastify: 5, hono: 4 }],
  ['tarballs with npm', { express: 5, nest: 11 }],
  ['tarballs with pnpm', { express: 4, fastify: 4, nest: 10 }],
  ['tarballs with pnpm', { koa: 3, hono: 5, nest: 12 }],
  ['a git URL with npm', { express: 5, koa: 3, fastify: 5, hono: 4, nest: 11 }],
])('installed from %s, beside %j', (route, majors) => {
  const adapters = Object.keys(majors);
  const expected = Object.fromEntries(adapters.map((name) => [name, EXPECTED_REPORT]));
  const needsEsm = adapters.some((name) => majors[name] === ESM_ONLY[name]);
  const module = ['--module', needsEsm ? 'node20' : 'node16', '--experimentalDecorators'];
  let project: string;
  let broughtAlong: string[] = [];
  const inProject = (...command: string[]) => run(project, command, { REDIS_URL: redis.url });
  const reportOf = async (node: string, file: string) => JSON.parse(await inProject(node, file));
  const compile = (...args: string[]) =>
    inProject(
      tool('tsc'),
      '--strict',
      '--target',
      'es2022',
      '--lib',
      'hono' in majors ? 'es2022,dom' : 'es2022',
      '--types',
      'node',
      ...module,
      ...args,
    );

  beforeAll(async () => {
    project = mkdtempSync(join(scratch, 'project-'));
    writeFileSync(join(project, 'package.json'), '{}');
    const others = adapters.flatMap((name) => FRAMEWORKS[name](majors[name]));
    if (route === 'a git URL with npm') {
      await inProject(...routes[route]());
      broughtAlong = frameworksInProject();
    }
    const command = route === 'a git URL with npm' ? NPM : routes[route](adapters);
    await inProject(...command, ...others, '@types/node@20');
    writeApp(project, adapters, route === 'a git URL with npm' ? toCombinedNames : undefined);
    await compile('--noCheck', 'cjs/print.ts', 'esm/print.ts');
  });

  function frameworksInProject() {
    const installed = readdirSync(join(project, 'node_modules', route.endsWith('pnpm') ? '.pnpm' : ''));
    const names = installed.map(
      (name) => /^@?(express|koa|fastify|hono|nest|opentelemetry)(js)?([@+]|$)/.exec(name)?.[1],
    );
    return names.filter((name) => name !== undefined);
  }

  test('brings neither another framework nor OpenTelemetry', () => {
    const asked = 'nest' in majors ? [...adapters, 'express'] : adapters;
    expect([new Set(frameworksInProject()), broughtAlong]).toEqual([new Set(asked), []]);
  });

  if ('express' in majors) {
    test('runs an express-rate-limit app with only the import changed, from CommonJS and from ESM', async () => {
      const source = readFileSync(join(__dirname, 'app/compat.ts'), 'utf8');
      const files = ['cjs/compat.ts', 'esm/compat.ts'];
      for (const file of files)
        writeFileSync(join(project, file), route === 'a git URL with npm' ? toCombinedNames(source) : source);
      expect(await compile('--skipLibCheck', 'false', ...files)).toBe('');
      for (const file of ['cjs/compat.js', 'esm/compat.js'])
        expect(await reportOf(process.execPath, file)).toEqual(['200 1', '200 0', '429 0']);
    });
  }

  test('has types that compile with skipLibCheck off', async () => {
    const options = ['--noEmit', '--skipLibCheck', 'false'];
    expect(await compile(...options, 'cjs/print.ts', 'esm/print.ts')).toBe('');
  });

  test.each(NODE_VERSIONS.filter((version) => version > 20 || majors.hono !== 5))(
    'limits requests on Node %i, from CommonJS and from ESM',
    async (version) => {
      const node = nodeBinary(version);
      expect(await inProject(node, '--version')).toMatch(`v${version}.`);
      expect(await reportOf(node, 'cjs/print.js')).toEqual(expected);
      expect(await reportOf(node, 'esm/print.js')).toEqual(expected);
    },
  );

  test('limits requests from an esbuild bundle, away from node_modules', async () => {
    const bundle = join(scratch, 'bundle.cjs');
    const options = [
      '--bundle',
      '--platform=node',
      ...NEST_OPTIONAL.map((name) => `--external:${name}`),
      `--outfile=${bundle}`,
    ];
    await inProject(tool('esbuild', 'test'), 'esm/print.js', ...options);
    expect(await reportOf(process.execPath, bundle)).toEqual(expected);
  });

  if (!needsEsm)
    test("limits requests in a user's jest", async () => {
      const check = `expect(await require('./cjs/main.js').report()).toEqual(${JSON.stringify(expected)})`;
      writeFileSync(join(project, 'app.test.js'), `test('app', async () => ${check}, 60_000);`);
      const results = JSON.parse(
        await inProject(process.execPath, require.resolve('jest/bin/jest'), '--json'),
      );
      expect(results).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
    });
});
