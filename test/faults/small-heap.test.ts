import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

test.each([1, 8])(
  '%i memory stores with default settings take 3 million subjects in a 128 MB heap',
  async (stores) => {
    const program = join(__dirname, 'programs/many-subjects.js');

    const { stdout } = await promisify(execFile)(process.execPath, [
      '--max-old-space-size=128',
      program,
      `${stores}`,
    ]);

    expect(JSON.parse(stdout)).toEqual({ allowed: 3_000_000, offenderAllowed: 1 });
  },
  120_000,
);

test.each(['fixedWindow', 'slidingWindow', 'slidingCounter', 'tokenBucket'])(
  'a subject that came once takes under 200 bytes under %s, so a full store stays under 200 MB',
  async (rule) => {
    const program = join(__dirname, 'programs/bytes-per-subject.js');

    const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', program, rule]);

    const { bytes, remaining } = JSON.parse(stdout);
    expect(remaining).toBe(8);
    expect(bytes).toBeLessThan(200);
  },
);
