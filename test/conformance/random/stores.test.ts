import { memoryBackend, useRedis } from '../../support/stores';
import { RATE_KINDS, type Recipe, scenarios } from './arbitraries';
import { agree, forAll } from './play';
import { on } from './systems';

const systems = [on(memoryBackend), on(useRedis().backend)];
const EVERYTHING: Recipe = {
  kinds: [...RATE_KINDS, 'packs', 'concurrency', 'breaker'],
  calls: {
    consume: 24,
    peek: 4,
    adjust: 6,
    settle: 14,
    reset: 1,
    block: 1,
    grant: 5,
    revoke: 1,
    balance: 2,
    start: 4,
    finish: 5,
    restore: 1,
  },
  plans: true,
  rollover: true,
  blockFor: true,
  shadow: true,
};

describe('the memory store and the Redis store give the same answers', () => {
  test.each<[string, number, Partial<Recipe>]>([
    ['buckets with limits by plan', 60, { kinds: ['tokenBucket'] }],
    ['dozens of packs', 10, { kinds: ['packs'], subjects: 1, packIds: 60, steps: 600 }],
    ['permits', 60, { kinds: ['concurrency'] }],
    [
      'breakers',
      100,
      { kinds: ['breaker'], subjects: 1, calls: { consume: 20, settle: 30, peek: 2, reset: 1, block: 1 } },
    ],
    ['every rule and operation', 150, { maxRules: 4 }],
    [
      'overrides on every rule',
      60,
      { maxRules: 4, calls: { ...EVERYTHING.calls, override: 8, removeOverride: 2 } },
    ],
    ['many subjects', 6, { maxRules: 4, subjects: 150, steps: 1500 }],
    // Whether ended state returns depends on when a write cleaned it up, so only decisions write here.
    [
      'one rate rule on a clock that steps back',
      60,
      { kinds: RATE_KINDS, calls: { consume: 5, peek: 1 }, blockFor: false, clockStepsBack: true },
    ],
  ])('%s', (_name, runs, recipe) => forAll(scenarios({ ...EVERYTHING, ...recipe }), runs, systems, agree));
});
