import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGES, ROOT } from './project';

const manifest = (folder: string) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
const parts = PACKAGES.map((name) => manifest(`packages/${name}`));
const core = manifest('packages/core');
const combined = manifest('.');
const merged = (field: string) => Object.assign({}, ...parts.map((part) => part[field]));

test('all packages share a version, and the others ask for that of the core', () => {
  for (const { version } of [combined, ...parts]) expect(version).toBe(core.version);
  for (const { name, peerDependencies } of parts) {
    if (name !== core.name) expect(peerDependencies[core.name]).toBe(`^${core.version}`);
  }
});

test.each(
  Object.entries({ express: /express/, koa: /koa/, fastify: /fastify/, hono: /hono/, nest: /nestjs/ }),
)('only @headgate/%s asks for its framework', (adapter, framework) => {
  const asking = parts.filter(({ dependencies, peerDependencies }) =>
    Object.keys({ ...dependencies, ...peerDependencies }).some((name) => framework.test(name)),
  );
  expect(asking.map(({ name }) => name)).toEqual([`@headgate/${adapter}`]);
});

describe('the combined package', () => {
  test('has the runtime dependencies of its parts', () => {
    expect(combined.dependencies).toEqual(merged('dependencies'));
  });

  test('has their peers, all optional', () => {
    expect(combined.peerDependencies).toEqual({ ...merged('peerDependencies'), [core.name]: undefined });
    for (const name of Object.keys(combined.peerDependencies)) {
      expect(combined.peerDependenciesMeta[name]).toEqual({ optional: true });
    }
  });

  test('exports all that they do', () => {
    const paths = parts.flatMap(({ name, exports }) =>
      Object.keys(exports)
        .filter((path) => name === core.name || path !== './package.json')
        .map((path) => (name === core.name ? path : name.replace('@headgate', '.') + path.slice(1))),
    );
    expect(Object.keys(combined.exports).sort()).toEqual(paths.sort());
  });
});

test('the lockfile names no registry, so it installs from any', () => {
  expect(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(
    /\btarball: (?!file:)|\/\/registry\./,
  );
});
