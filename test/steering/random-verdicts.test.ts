import { createLimiter, fixedWindow, quotaPacks, slidingWindow, tokenBucket } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import fc from 'fast-check';
import { FakeClock, MINUTE, SECOND } from '../support/clock';
import { seedOf } from '../support/seeds';
import { memoryBackend, useRedis } from '../support/stores';

const CUSTOMERS = [
  { user: 'ann', org: 'acme', plan: 'free', ip: '10.0.0.1' },
  { user: 'bob', org: 'acme', plan: 'pro', ip: '10.0.1.1' },
  { user: 'cat', org: 'zeta', plan: 'free', ip: '10.9.9.9' },
];
const COSTS = [1, 3, 7];

const who = fc.nat(CUSTOMERS.length - 1);
const rule = fc.record({
  kind: fc.constantFrom('fixed', 'sliding', 'bucket'),
  by: fc.constantFrom(['user'], ['user'], ['org'], ['user', 'ip'], []),
  limit: fc.integer({ min: 4, max: 20 }),
  isByPlan: fc.boolean(),
  blockFor: fc.constantFrom(undefined, '8m'),
});
const match = fc.constantFrom<object>(
  {},
  { user: 'ann' },
  { user: 'bob' },
  { org: 'acme' },
  { plan: 'free' },
  { ip: '10.0.0.0/16' },
  { ip: '10.0.0.1' },
);
const effect = fc.constantFrom<object>(
  { factor: 0.5 },
  { factor: 3 },
  { limits: { r0: 6 } },
  { exempt: true, rules: ['r0'] },
  { exempt: true, overBans: true },
  { enforce: false },
  { block: true },
);
const step = fc.oneof(
  { weight: 10, arbitrary: fc.record({ who, isBare: fc.boolean() }) },
  fc.record({ match, effect }),
  fc.record({ ms: fc.constantFrom(SECOND, MINUTE, 6 * MINUTE) }),
);
const scenario = fc.record({
  specs: fc.array(rule, { minLength: 1, maxLength: 3 }),
  credits: fc.constantFrom(undefined, 20),
  steps: fc.array(step, { minLength: 25, maxLength: 25 }),
});

function ruleOf({ kind, limit: base, isByPlan, ...options }: any) {
  const limit = isByPlan ? ({ plan }: any) => (plan === 'pro' ? 2 * base : base) : base;
  if (kind === 'bucket') return tokenBucket({ capacity: limit, refill: base, per: '10m', ...options });
  return (kind === 'fixed' ? fixedWindow : slidingWindow)({ limit, window: '10m', ...options });
}

/** Checks all that a look-up claims against the call that follows it, and names the claim. */
function check(found: any, call: any, cost: number): string {
  const read = found.rules.filter(({ missing, isGuess }: any) => missing.length === 0 && !isGuess);
  const isWhole = found.rules.every(({ missing }: any) => missing.length === 0);
  if (found.unchecked.length > 0 && !found.ban) return 'qualified';
  if (found.ban) {
    // An exemption by an attribute that was not given may lift it.
    if (found.unchecked.length === 0)
      expect(call).toMatchObject({
        reason: 'blocked',
        override: found.ban.id,
        retryAfterMs: found.retryAfterMs,
      });
    return 'banned';
  }
  // A bare value that nothing knows may be taken for another attribute, whose rules then say nothing of this call.
  if (!found.isKnown && found.takenAs === 'org') return found.verdict;
  const roomUnder = ({ isEnforced, blockedMs, readings }: any) =>
    isEnforced ? (blockedMs ? 0 : (readings[0]?.remaining ?? Infinity)) : Infinity;
  for (const one of read)
    expect([one.rule, call.deniedBy.includes(one.rule)]).toEqual([one.rule, cost > roomUnder(one)]);
  // Of the limits that were tried, the one that the call turns out to have must foretell it.
  for (const one of found.rules.filter(({ isGuess }: any) => isGuess)) {
    const readings = one.readings.filter(({ limit }: any) => limit === call.rules[one.rule]?.limit);
    if (readings.length === 1)
      expect(call.deniedBy.includes(one.rule)).toBe(cost > roomUnder({ ...one, readings }));
  }
  if (found.verdict === 'refused') expect(call.allowed).toBe(false);
  const isCostKnown = read.every(({ costs }: any) => costs.most >= cost);
  if (found.verdict === 'allowed' && isCostKnown && isWhole) expect(call.allowed).toBe(true);
  if (!found.isKnown) expect(found.recent).toMatchObject({ allowed: 0, refused: 0 });
  return found.verdict;
}

test.each([
  ['memory', memoryBackend],
  ['Redis', useRedis().backend],
])(
  'each verdict is what the next call gets, in %s',
  async (_name, backend) => {
    const claims = new Set<string>();
    const property = fc.asyncProperty(scenario, async ({ specs, credits, steps }) => {
      const clock = new FakeClock();
      const store = backend(clock.now)();
      const rules: any = Object.fromEntries(specs.map((spec, at) => [`r${at}`, ruleOf(spec)]));
      if (credits)
        rules.credits = quotaPacks({
          name: 'credits',
          store,
          by: 'user',
          free: { limit: credits, per: 'day' },
        });
      const limiter = createLimiter({ name: 'api', store, rules });
      const operator = createOperator(store);
      try {
        for (const { who, isBare, match, effect, ms } of steps as any[]) {
          if (ms) clock.advance(ms);
          else if (match)
            await limiter
              .override(match, { ...effect, for: '7m' })
              .catch((error) => expect(error.message).toContain('cover no rule'));
          else {
            const found = await operator.inspect('1:api', isBare ? CUSTOMERS[who].user : CUSTOMERS[who]);
            claims.add(check(found, await limiter.consume(CUSTOMERS[who], { cost: COSTS[who] }), COSTS[who]));
          }
        }
      } finally {
        await store.close();
      }
    });
    await fc.assert(property, {
      seed: seedOf(22),
      numRuns: 30,
      includeErrorInReport: true,
      endOnFailure: true,
    });
    expect([...claims].sort()).toEqual(['allowed', 'banned', 'depends', 'qualified', 'refused', 'unknown']);
  },
  60_000,
);
