// What must hold in a project that has installed Headgate, by whichever route.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startRedis } from '../support/redis-server';
import { NODE_VERSIONS, nodeBinary, run, scratchFolder, tool } from './project';

/** What app/main.ts reports for each adapter when all is well. */
export const EXPECTED_REPORT = {
  answers: [
    { remaining: 1, degraded: false },
    { remaining: 0, degraded: false },
    { status: 429, retry: true },
  ],
  sharesClassesWithCore: true,
  hasSubpaths: true,
};

/** What a user installs beside each adapter, for a major version of its framework. */
const FRAMEWORKS: Record<string, (major: number) => string[]> = {
  express: (major) => [`express@${major}`, `@types/express@${major}`],
  koa: (major) => [`koa@${major}`, `@types/koa@${major}`],
  fastify: (major) => [`fastify@${major}`],
  fetch: () => [],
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

const FORMATS = { cjs: 'commonjs', esm: 'module' };

export interface Route {
  /** Installs Headgate's `packages` and the `others` into the project. */
  install(project: string, packages: string[], others: string[]): Promise<unknown>;
  /** A project that has been begun. Default: an empty one. */
  project?: string;
  /** The folder in the project that lists all that is installed. */
  listing?: string;
  /** Gives a program the names by which this route's packages are imported. */
  rename?(source: string): string;
}

function emptyProject() {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  return project;
}

/** The frameworks in a folder of installed packages, with OpenTelemetry counted as one. */
export function frameworksIn(folder: string) {
  const names = readdirSync(folder).map(
    (name) => /^@?(express|koa|fastify|hono|nest|opentelemetry)(js)?([@+]|$)/.exec(name)?.[1],
  );
  return new Set(names.filter((name) => name !== undefined));
}

/**
 * Declares the tests of one project. `wanted` has the major version of each adapter's framework, or `true` for a
 * package that needs none.
 */
export function testInstalled(route: Route, wanted: Record<string, number | true>) {
  const { install, project = emptyProject(), listing = 'node_modules', rename = (source) => source } = route;
  const adapters = Object.keys(wanted).filter((name) => name !== 'console');
  const expected = Object.fromEntries(adapters.map((name) => [name, EXPECTED_REPORT]));
  const needsEsm = adapters.some((name) => wanted[name] === ESM_ONLY[name]);
  let redis: Awaited<ReturnType<typeof startRedis>>;
  let typeErrors: string;
  const inProject = (...command: string[]) => run(project, command, { REDIS_URL: redis.url });
  const reportOf = async (node: string, file: string) => JSON.parse(await inProject(node, file));
  const reportsOf = (node: string, name: string) =>
    Promise.all(Object.keys(FORMATS).map((format) => reportOf(node, `${format}/${name}.js`)));

  /** Writes the programs in app/ to a folder for each format, and gives their paths. */
  function writePrograms() {
    const copy = (name: string, path: string) => {
      writeFileSync(join(project, path), rename(readFileSync(join(__dirname, 'app', `${name}.ts`), 'utf8')));
      return path;
    };
    const paths = wanted.console ? [copy('console', 'console.mts')] : [];
    for (const [format, type] of Object.entries(FORMATS)) {
      const write = (name: string, text: string) => writeFileSync(join(project, format, name), text);
      mkdirSync(join(project, format));
      write('package.json', JSON.stringify({ type }));
      write('adapters.ts', adapters.map((name) => `export * as ${name} from './${name}.js';\n`).join(''));
      for (const name of ['main', 'print', ...adapters, ...(wanted.express ? ['compat'] : [])])
        paths.push(copy(name, `${format}/${name}.ts`));
    }
    return paths;
  }

  beforeAll(async () => {
    redis = await startRedis();
    const others = adapters.flatMap((name) => FRAMEWORKS[name](wanted[name] as number));
    await install(project, ['core', ...Object.keys(wanted)], [...others, '@types/node@20']);
    const options = [
      ...['--strict', '--skipLibCheck', 'false', '--experimentalDecorators', '--types', 'node'],
      ...['--target', 'es2022', '--lib', wanted.hono ? 'es2022,dom' : 'es2022'],
      ...['--module', needsEsm ? 'node20' : 'node16'],
    ];
    // The compiler writes its output even if it finds errors.
    typeErrors = await inProject(tool('tsc'), ...options, ...writePrograms()).catch(String);
  });
  afterAll(() => redis.stop());

  test('brings neither another framework nor OpenTelemetry', () => {
    const asked = [...adapters.filter((name) => wanted[name] !== true), ...(wanted.nest ? ['express'] : [])];
    expect(frameworksIn(join(project, listing))).toEqual(new Set(asked));
  });

  test('has types that compile with skipLibCheck off', () => expect(typeErrors).toBe(''));

  if (wanted.express)
    test('runs an express-rate-limit app with only the import changed, from CommonJS and from ESM', async () => {
      const answers = ['200 1', '200 0', '429 0'];
      expect(await reportsOf(process.execPath, 'compat')).toEqual([answers, answers]);
    });

  if (wanted.console)
    test('runs the console and the command', async () => {
      expect(await reportOf(process.execPath, 'console.mjs')).toEqual({
        assets: { icon: true, style: true, script: true },
        before: 'refused',
        allowed: true,
      });
    });

  test.each(NODE_VERSIONS.filter((version) => version > 20 || wanted.hono !== 5))(
    'limits requests on Node %i, from CommonJS and from ESM',
    async (version) => {
      const node = nodeBinary(version);
      expect(await inProject(node, '--version')).toMatch(`v${version}.`);
      expect(await reportsOf(node, 'print')).toEqual([expected, expected]);
    },
  );

  test('limits requests from an esbuild bundle, away from node_modules', async () => {
    const bundle = join(scratchFolder(), 'bundle.cjs');
    const options = ['--bundle', '--platform=node', ...NEST_OPTIONAL.map((name) => `--external:${name}`)];
    await inProject(tool('esbuild', 'test'), 'esm/print.js', ...options, `--outfile=${bundle}`);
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
}
