import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGES, packTarballs, ROOT, run, scratchFolder, tool } from './project';

jest.setTimeout(300_000);

const scratch = scratchFolder();
const leftover = join(ROOT, 'packages/core/dist/source-was-deleted.js');
let tarballs: Record<string, string>;

beforeAll(async () => {
  await run(ROOT, ['npm', 'run', 'build:packages']);
  writeFileSync(leftover, '');
  const tarball = await packTarballs(scratch);
  const combined = await run(ROOT, ['npm', 'pack', '--silent', '--pack-destination', scratch]);
  tarballs = {
    ...Object.fromEntries(PACKAGES.map((name) => [`@headgate/${name}`, tarball(name)])),
    headgate: join(scratch, combined.trim().split('\n').at(-1)!),
  };
});
afterAll(() => rmSync(leftover, { force: true }));

describe.each([...PACKAGES.map((name) => `@headgate/${name}`), 'headgate'])('%s', (name) => {
  test('passes publint', async () => {
    expect(await run(scratch, [tool('publint'), 'run', tarballs[name], '--strict'])).toContain('All good');
  });

  test('passes arethetypeswrong', async () => {
    expect(await run(scratch, [tool('attw'), tarballs[name]])).toContain('No problems found');
  });

  test('holds a README, the licence and current compiled code, and nothing else', async () => {
    const files = (await run(scratch, ['tar', '-tzf', tarballs[name]])).trim().split('\n');
    const expected =
      /^package\/(package\.json|LICENSE|README\.md|CHANGELOG\.md|bin\/headgate\.js|dist\/.*\.(js|d\.ts))$/;
    expect(files).toContain('package/README.md');
    expect(files.filter((file) => !expected.test(file) || /\.test\.|source-was-deleted/.test(file))).toEqual(
      [],
    );

    const licence = await run(scratch, ['tar', '-xzOf', tarballs[name], 'package/LICENSE']);
    expect(licence).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
  });
});
