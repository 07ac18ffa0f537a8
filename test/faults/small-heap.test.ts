import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startRedis } from '../support/redis-server';
import { forTest } from './support/cleanup';

test.each([1, 8])(
  '%i memory stores with default settings take 1.5 million subjects in a 128 MB heap',
  async (stores) => {
    const program = join(__dirname, 'programs/many-subjects.js');

    const { stdout } = await promisify(execFile)(process.execPath, [
      '--max-old-space-size=128',
      program,
      `${stores}`,
    ]);

    expect(JSON.parse(stdout)).toEqual({ allowed: 1_500_000, offenderAllowed: 1 });
  },
  120_000,
);

// SUBJECTS=10000000 tries the same at length.
const SUBJECTS = Number(process.env.SUBJECTS ?? 500_000);

test.each([
  ['up', '20s', 0],
  ['away', '250ms', SUBJECTS],
])(
  'a Redis store takes any number of subjects in a 64 MB heap, with Redis %s',
  async (state, timeout, degraded) => {
    const program = join(__dirname, 'programs/many-subjects-on-redis.js');
    const redis = await forTest(startRedis());
    if (state === 'away') await redis.kill();

    const args = ['--max-old-space-size=64', program, redis.url, `${SUBJECTS}`, timeout];
    const { stdout } = await promisify(execFile)(process.execPath, args);

    expect(JSON.parse(stdout)).toEqual({ allowed: SUBJECTS, degraded });
  },
  SUBJECTS / 4,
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
