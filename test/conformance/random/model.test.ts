import { memoryBackend, useRedis } from '../../support/stores';
import { longLogs, RATE_KINDS, type Recipe, scenarios } from './arbitraries';
import { model } from './model';
import { agree, forAll } from './play';
import { on } from './systems';

const systems = [model, on(memoryBackend), on(useRedis().backend)];
const COUNTING = { consume: 20, peek: 4, adjust: 8, reset: 1 };
const LEDGER = { grant: 6, revoke: 1, balance: 3 };
const STEERED = {
  calls: { ...COUNTING, override: 4, removeOverride: 1 },
  plans: 'finite',
  blockFor: true,
} as const;

describe('both stores agree with the naive model', () => {
  test.each<[string, number, Recipe]>([
    ...RATE_KINDS.map((kind): [string, number, Recipe] => [kind, 60, { kinds: [kind], calls: COUNTING }]),
    [
      'limits by plan',
      60,
      {
        kinds: RATE_KINDS,
        calls: COUNTING,
        plans: true,
        maxRules: 2,
      },
    ],
    ['blocks', 100, { kinds: RATE_KINDS, calls: { ...COUNTING, block: 1 }, blockFor: true, maxRules: 2 }],
    ['overrides in combination', 80, { ...STEERED, kinds: RATE_KINDS, maxRules: 3 }],
    ['callers with different numbers on one bucket', 80, { ...STEERED, kinds: ['tokenBucket'], subjects: 1 }],
    ['packs', 60, { kinds: ['packs'], calls: { ...COUNTING, ...LEDGER, restore: 2, forget: 1 } }],
    [
      'reserved packs',
      60,
      { kinds: ['packs'], subjects: 1, calls: { ...LEDGER, consume: 4, start: 12, finish: 8, adjust: 10 } },
    ],
    [
      'packs that roll over, replace each other and are charged back',
      60,
      {
        kinds: ['packs'],
        subjects: 1,
        packIds: 6,
        rollover: true,
        calls: { ...LEDGER, revoke: 3, consume: 6, start: 6, finish: 5, adjust: 6, restore: 1 },
      },
    ],
    [
      'several rules',
      60,
      {
        kinds: [...RATE_KINDS, 'packs'],
        calls: { ...COUNTING, ...LEDGER, start: 4, finish: 4 },
        maxRules: 4,
      },
    ],
    ['many subjects', 6, { kinds: RATE_KINDS, calls: COUNTING, maxRules: 3, subjects: 150, steps: 1500 }],
  ])('%s', (_name, runs, recipe) => forAll(scenarios(recipe), runs, systems, agree));

  test.each([
    [40, 6],
    [300, 2],
    [2000, 1],
  ])('an exact window with about %i hits in it', (hits, runs) =>
    forAll(longLogs(hits), runs, systems, agree),
  );
});
