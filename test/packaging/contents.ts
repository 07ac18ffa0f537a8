import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, scratchFolder, tool } from './project';

const EXPECTED_FILES =
  /^package\/(package\.json|LICENSE|README\.md|CHANGELOG\.md|bin\/headgate\.js|dist\/.*\.(js|d\.ts))$/;

/** Declares the tests of what a tarball holds. */
export function testContents(tarball: () => string) {
  const folder = scratchFolder();

  test('passes publint', async () => {
    expect(await run(folder, [tool('publint'), 'run', tarball(), '--strict'])).toContain('All good');
  });

  test('passes arethetypeswrong', async () => {
    expect(await run(folder, [tool('attw'), tarball()])).toContain('No problems found');
  });

  test('holds a README, the licence and current compiled code, and nothing else', async () => {
    const files = (await run(folder, ['tar', '-tzf', tarball()])).trim().split('\n');
    expect(files).toContain('package/README.md');
    expect(
      files.filter((file) => !EXPECTED_FILES.test(file) || /\.test\.|source-was-deleted/.test(file)),
    ).toEqual([]);

    const licence = await run(folder, ['tar', '-xzOf', tarball(), 'package/LICENSE']);
    expect(licence).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
  });
}
