// Plays seeded sequences of calls with charge ids on both stores, beside a naive list of what was served.
import fc from 'fast-check';
import { createLimiter, quotaPacks } from '@headgate/core';
import { DAY, FakeClock, HOUR, MINUTE } from '../../support/clock';
import { EFFORT, SEED } from '../../support/seeds';
import { type Backend, memoryBackend, useRedis } from '../../support/stores';
import { exported, restoreAll } from '../packs/support';

const redis = useRedis();
const [LEASE, KEEP_IDS] = [16 * MINUTE, 3 * DAY];
const pick = <const T>(...values: T[]) => fc.noBias(fc.constantFrom(...values));
const upTo = (max: number) => fc.noBias(fc.nat(max));
const [id, packId] = [pick('j', 'k', 'l', 'm', 'n', 'o', undefined), upTo(14)];
const step = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(pick('consume', 'start', 'start'), upTo(6), id) },
  { weight: 3, arbitrary: fc.tuple(pick('serve', 'serve', 'fail'), upTo(3)) },
  { weight: 3, arbitrary: fc.tuple(pick('adjust', 'adjustById'), upTo(3), pick(0, 1, 4, 9, 70)) },
  {
    weight: 3,
    arbitrary: fc.tuple(pick('advance'), pick(MINUTE, MINUTE, 9 * MINUTE, 7 * HOUR, 2 * DAY, 9 * DAY)),
  },
  fc.tuple(pick('revoke', 'chargeBack'), packId),
  { weight: 2, arbitrary: fc.tuple(pick('restore'), pick(0, 0, 0, 7 * HOUR, 9 * DAY)) },
  {
    weight: 2,
    arbitrary: fc.tuple(
      pick('grant'),
      fc.record({
        id: packId,
        limit: upTo(20),
        per: pick('day', 'week', 'month', 'total'),
        priority: upTo(1),
      }),
      fc.record({ replaces: packId, rollover: upTo(9), lasts: pick(HOUR, 3 * DAY) }, { requiredKeys: [] }),
    ),
  },
);
const sum = (rows: any[], field: string) => rows.reduce((total, row) => total + row[field], 0);

/**
 * Returns the account's export after each step, once it has checked that the books add up there. With `keepsAccount`,
 * a restore only lets its time pass.
 */
async function play(backend: Backend, steps: any[][], keepsAccount = false) {
  const clock = new FakeClock(Date.parse('2027-01-31T04:50Z'));
  const store = backend(clock.now)();
  const options = { labels: ['route'], history: 1000, lease: LEASE, keepIds: KEEP_IDS };
  const credits = quotaPacks({ name: 'credits', store, by: 'user', timeZone: 'America/Havana', ...options });
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules: { credits } });
  const [events, calls, open, records]: any[][] = [[], [], [], []];
  credits.on('charge', (event) => events.push(event));

  // Time stops short of any lease's end, and only a call that is less than a day old is changed.
  const holder = (chargeId: string) =>
    calls.find(
      (call) =>
        chargeId && call.chargeId === chargeId && !call.isFreed && call.changedAt + KEEP_IDS > clock.now(),
    );
  const recent = (ago: number) => calls.filter(({ at }) => at + DAY > clock.now()).at(-1 - ago);
  function setCost(call, cost: number) {
    if (call.isOverruled || (call.isFreed && holder(call.chargeId))) return;
    const isFreed = cost === 0 && !open.includes(call);
    if (cost !== call.cost || isFreed !== call.isFreed) call.changedAt = clock.now();
    Object.assign(call, { cost, isSet: true, isFreed });
  }
  async function end(call, isServed: boolean) {
    open.splice(open.indexOf(call), 1);
    if (!call.isOverruled) call.changedAt = clock.now();
    if (call.isSet || !isServed) setCost(call, call.isSet ? call.cost : 0);
    await call.end(isServed);
  }
  async function begin(isRun: boolean, cost: number, chargeId: string) {
    const subject = { user: 'a', route: `r${cost % 2}` };
    const call: any = { chargeId, cost, at: clock.now(), changedAt: clock.now(), isFreed: false };
    call.decision = await new Promise((decided) => {
      if (!isRun) return decided(limiter.consume(subject, { cost, chargeId }));
      const work = (_signal, decision) =>
        new Promise((resolve, reject) => {
          call.end = (isServed: boolean) => ((isServed ? resolve : reject)(new Error()), ended);
          decided(decision);
        });
      const ended = limiter.run(subject, work, { cost, chargeId }).catch((error) => decided(error.decision));
    });
    expect(call.decision.reason === 'duplicate').toBe(holder(chargeId) !== undefined);
    if (call.decision.allowed) calls.push(call);
    if (call.decision.allowed && isRun) open.push(call);
  }
  const actions = {
    consume: (cost, chargeId) => begin(false, cost, chargeId),
    start: (cost, chargeId) => begin(true, cost, chargeId),
    serve: (at) => open[at] && end(open[at], true),
    fail: (at) => open[at] && end(open[at], false),
    async adjust(ago, cost) {
      const call = recent(ago);
      if (!call || call.isFreed) return;
      setCost(call, cost);
      await call.decision.adjust(cost);
    },
    async adjustById(ago, cost) {
      const chargeId = recent(ago)?.chargeId;
      const call = holder(chargeId);
      if (chargeId) expect(await credits.adjust('a', chargeId, cost)).toBe(call !== undefined);
      if (call && !(call.isOverruled && call.cost === cost))
        Object.assign(call, { cost, isOverruled: true, changedAt: clock.now() });
    },
    async advance(ms) {
      for (const call of open.filter(({ at }) => clock.now() + ms > at + LEASE - 3 * MINUTE))
        await end(call, true);
      clock.advance(ms);
    },
    async restore(ms) {
      for (const call of [...open]) await end(call, true);
      const wait = () => clock.advance(ms);
      await (keepsAccount ? exported(credits).then(wait) : restoreAll(credits, wait));
    },
    revoke: (pack) => credits.revoke('a', pack),
    chargeBack: (pack) =>
      credits.revoke('a', pack, { reclaim: true }).catch(({ name }) => expect(name).toBe('ConfigError')),
    grant: (pack, { lasts, ...more }) =>
      credits
        .grant('a', { ...pack, ...more, expiresAt: lasts && clock.now() + lasts })
        .catch(({ name }) => expect(name).toBe('ConfigError')),
  };

  for (const [action, ...args] of steps) {
    await actions[action](...args);
    const served = sum(
      calls.filter((call) => call.isOverruled || !open.includes(call)),
      'cost',
    );
    const [{ packs = [], statements = [], usage = [], history = [], owed = 0, ...rest } = {}] =
      await exported(credits);
    const live = packs.filter(({ resetsAt = Infinity }) => resetsAt > clock.now());
    const totals = [
      sum(
        usage.filter(({ label }) => !label),
        'used',
      ),
      sum(
        usage.filter(({ label }) => label),
        'used',
      ),
      sum(statements, 'used') + sum(live, 'used') + owed,
      sum(
        history.filter(({ type }) => type === 'charge' || type === 'refund'),
        'amount',
      ),
      sum(events, 'amount'),
    ];
    // Usage by label is kept for 35 days.
    if (clock.now() - calls[0]?.at > 34 * DAY) totals.splice(1, 1);
    expect([action, ...totals]).toEqual([action, ...totals.map(() => served)]);
    // A charge's owner is random.
    for (const charge of rest.charges ?? []) delete charge.owner;
    records.push({ packs, statements, usage, history, owed, ...rest });
  }
  await store.close({ drain: 0 });
  return records;
}

test('the books add up to what was served, no id is billed twice, and both stores agree, restored or not', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 60 }), async (steps) => {
    const original = await play(memoryBackend, steps, true);
    for (const backend of [memoryBackend, redis.backend])
      expect(await play(backend, steps)).toEqual(original);
  });
  await fc.assert(property, {
    seed: SEED,
    numRuns: 12 * EFFORT,
    endOnFailure: true,
    includeErrorInReport: true,
  });
}, 120_000);
