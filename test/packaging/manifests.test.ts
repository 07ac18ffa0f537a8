import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project';

const manifest = (folder: string) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
const [core, express, koa] = ['core', 'express', 'koa'].map((name) => manifest(`packages/${name}`));
const combined = manifest('.');

test('all packages share a version, and the adapters ask for it', () => {
  for (const { version } of [combined, express, koa]) expect(version).toBe(core.version);
  for (const { peerDependencies } of [express, koa]) {
    expect(peerDependencies['@headgate/core']).toBe(`^${core.version}`);
  }
});

describe('the combined package', () => {
  test('has the runtime dependencies of its parts', () => {
    expect(combined.dependencies).toEqual({
      ...core.dependencies,
      ...express.dependencies,
      ...koa.dependencies,
    });
  });

  test("has the adapters' peers, all optional", () => {
    const peers = { ...express.peerDependencies, ...koa.peerDependencies, '@headgate/core': undefined };
    expect(combined.peerDependencies).toEqual(peers);
    for (const name of Object.keys(combined.peerDependencies)) {
      expect(combined.peerDependenciesMeta[name]).toEqual({ optional: true });
    }
  });

  test('exports all that core does, and the adapters', () => {
    expect(Object.keys(combined.exports).sort()).toEqual(
      [...Object.keys(core.exports), './express', './express/compat', './koa'].sort(),
    );
  });
});

test('the lockfile names no registry, so it installs from any', () => {
  expect(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(
    /\btarball: (?!file:)|\/\/registry\./,
  );
});
