// Plays seeded sequences twice: under 0.2.0 alone, and with each step given at random to 0.2.0 or to the present code.
// Any difference in what the two versions store shows as a difference in the answers.
import fc from 'fast-check';
import { exported } from '../conformance/packs/support';
import { DAY, FakeClock, HOUR, MINUTE, SECOND } from '../support/clock';
import { seedOf } from '../support/seeds';
import { useRedis } from '../support/stores';
import { PRESENT, RELEASED } from './versions';

const redis = useRedis();

function openProcess(core: any, prefix: string, clock: FakeClock) {
  const store = core.redisStore(redis.client(), { prefix, timeout: '20s', now: clock.now });
  const free = { limit: 5, per: 'week' };
  const credits = core.quotaPacks({
    name: 'credits',
    store,
    by: 'key',
    ...core.NOT_SECRET,
    free,
    thresholds: [0.5, 1],
  });
  const rules = {
    fixed: core.fixedWindow({ limit: 30, window: '1h', blockFor: ['1m', '1h'] }),
    counter: core.slidingCounter({ limit: 40, window: '1d' }),
    log: core.slidingWindow({ limit: 20, window: '1m' }),
    bucket: core.tokenBucket({ capacity: 25, refill: 7, per: '1m' }),
    up: core.circuitBreaker({ by: 'key', failures: 2, window: '1h' }),
  };
  return {
    store,
    credits,
    rates: core.createLimiter({ name: 'rates', store, rules }),
    billing: core.createLimiter({ name: 'billing', store, rules: { credits } }),
  };
}

const units = fc.integer({ min: 0, max: 15 });
const packId = fc.constantFrom('p', 'q', 'r', 's', 't');
const step = fc.record({
  isPresent: fc.boolean(),
  // Each step is later than any refusal that a process may repeat from memory.
  afterMs: fc.constantFrom(SECOND, SECOND, SECOND, 20 * SECOND, 5 * MINUTE, 7 * HOUR, 9 * DAY),
  action: fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constant('consume'), fc.constantFrom('rates', 'billing'), units) },
    { weight: 3, arbitrary: fc.tuple(fc.constant('adjust'), fc.nat(3), units) },
    {
      weight: 2,
      arbitrary: fc.tuple(fc.constant('settle'), fc.nat(3), fc.constantFrom('success', 'failure')),
    },
    fc.tuple(fc.constantFrom('reset', 'block', 'revoke'), packId),
    {
      weight: 3,
      arbitrary: fc.tuple(
        fc.constant('grant'),
        fc.record(
          {
            id: packId,
            limit: units,
            per: fc.constantFrom('day', 'week', 'month', 'year', 'total'),
            startsAt: fc.constant(Date.parse('2023-12-20')),
            priority: fc.integer({ min: -1, max: 1 }),
            timeZone: fc.constant('Asia/Tokyo'),
            replaces: packId,
          },
          { requiredKeys: ['id', 'limit', 'per'] },
        ),
      ),
    },
  ),
});

/** Returns all that could be seen after each step. */
async function play(steps: any[], prefix: string, secondCore: any) {
  const clock = new FakeClock();
  const processes = [RELEASED, secondCore].map((core) => openProcess(core, prefix, clock));
  const seen = [];
  const decisions = [];
  const revoked = new Set<string>();
  for (const { credits } of processes)
    credits.on('threshold', ({ id, threshold }) => seen.push([id, threshold]));
  try {
    for (const { isPresent, afterMs, action } of steps) {
      clock.advance(afterMs);
      const side = processes[Number(isPresent)];
      const actions = {
        async consume(limiter: string, cost: number) {
          decisions.unshift(await side[limiter].consume('a', { cost }));
          const { reason, remaining, retryAfterMs, degraded } = decisions[0];
          return { reason, remaining, retryAfterMs, degraded };
        },
        adjust: async (which: number, cost: number) => void (await decisions[which]?.adjust(cost)),
        settle: async (which: number, outcome: string) => void (await decisions[which]?.settle(outcome)),
        reset: () => side.rates.reset('a'),
        block: () => side.rates.block('a', '1m'),
        // The versions differ on purpose over a successor without a priority, and over one that was revoked first.
        grant(pack: any) {
          const replaces = revoked.has(pack.id) ? undefined : pack.replaces;
          return side.credits.grant('a', { priority: 0, ...pack, replaces }).catch((error) => error.name);
        },
        revoke: (id: string) => (revoked.add(id), side.credits.revoke('a', id)),
      };
      seen.push(await actions[action[0]](...action.slice(1)));
      const [{ rates, credits }] = processes;
      seen.push((await rates.peek('a')).rules, await credits.balance('a'));
    }
    return [...seen, await exported(processes[0].credits)];
  } finally {
    await Promise.all(processes.map(({ store }) => store.close({ drain: 0 })));
  }
}

test('a mixed fleet answers as 0.2.0 does alone', async () => {
  let run = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) => {
    expect(await play(steps, `mixed${++run}`, PRESENT)).toEqual(await play(steps, `alone${run}`, RELEASED));
  });
  await fc.assert(property, { seed: seedOf(20), numRuns: 20, endOnFailure: true });
});
