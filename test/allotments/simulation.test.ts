import { seededRandom } from '../faults/programs/seeded-random';
import { EFFORT, SEED, seeds } from '../support/seeds';
import { useRedis } from '../support/stores';
import { allowedExactly, mostUsed, NAIVE_RULES, type NaiveRule, usedAt } from './naive-rules';
import { Fleet, SimulatedProcess, START, TIMEOUT_MS } from './simulated-fleet';

const redis = useRedis();
const ALLOTMENT_MS = 100;

jest.setTimeout(120_000);

function fractions(seed: number) {
  const draw = seededRandom(seed);
  return () => draw(2 ** 30) / 2 ** 30;
}

/** Has each process call at its own rate, which `perSecond` gives for each moment, at random times. */
function offer(
  fleet: Fleet,
  random: () => number,
  perSecond: (process: number, elapsedMs: number) => number,
  costOf = () => 1,
) {
  fleet.processes.forEach((process, number) => {
    const next = () => {
      const rate = perSecond(number, fleet.time - START);
      if (rate > 0) process.call(costOf());
      fleet.at(fleet.time + (rate > 0 ? (-Math.log(1 - random()) * 1000) / rate : 100), next);
    };
    fleet.at(START + random() * 10, next);
  });
}

const unitsOf = (hits: { cost: number }[]) => hits.reduce((sum, { cost }) => sum + cost, 0);
const shareOf = (all: any[], test: (one: any) => boolean) => all.filter(test).length / all.length;

describe.each(NAIVE_RULES)('$name', (naive: NaiveRule) => {
  test.each(seeds(2 * EFFORT))(
    'is never over, and refuses only by what was spent or left behind, with seed %i',
    async (seed) => {
      const random = fractions(seed * 1000 + naive.name.length);
      const pick = <T>(...choices: T[]) => choices[Math.floor(random() * choices.length)];
      const [limit, window, linkMs] = [2500, 30_000, pick(0.2, 2, 10)];
      const fleet = new Fleet(redis, 'faults');
      const rule = naive.make(limit, window, { onStoreError: 'deny' });
      const weights = Array.from({ length: pick(2, 4, 16) }, (_, number) => (number < 3 ? 6 : 1));
      for (let count = 0; count < weights.length; count++)
        new SimulatedProcess(fleet, { rule, delayMs: () => linkMs * random(), rate: 0.99 + 0.02 * random() });
      // Bursts of half a second come every five, so some cross the end of a window, and each meets a fault.
      const loads = Array.from({ length: 16 }, () => pick(400, 800, 2000));
      const total = weights.reduce((sum, weight) => sum + weight);
      const perSecond = (number: number, ms: number) =>
        (ms + 300) % 5000 < 500 ? (loads[Math.round(ms / 5000)] * weights[number]) / total : 0;
      offer(fleet, random, perSecond, () => (random() < 0.9 ? 1 : 4));
      for (let burst = 1; burst < 15; burst++) {
        const process = pick(...fleet.processes.slice(0, 4));
        const lengthMs = pick(5, 60, 150, 600, 7000);
        fleet.at(START + burst * 5000 - 100 + random() * 300, () => {
          if (burst === 5) process.isDead = true;
          else if (burst % 2) process.stalledUntil = fleet.time + lengthMs;
          else process.cut(lengthMs);
        });
      }

      await fleet.runUntil(START + 72_000);

      const allowed = fleet.outcomes.filter((outcome) => outcome.allowed);
      expect(mostUsed(naive.count(limit, window), allowed)).toBeLessThanOrEqual(limit);
      expect(shareOf(allowed, ({ by }) => by === 'allotment')).toBeGreaterThan(0.1);

      // What an allotment has spent is recorded by the time that it lapses. After that it counts in full.
      const lateMs = ALLOTMENT_MS + TIMEOUT_MS;
      const refusals = fleet.outcomes.filter(({ allowed, by }) => !allowed && by === 'redis');
      const unjustified = refusals.filter(({ at: now, cost }, index) => {
        if (index % Math.ceil(refusals.length / 100) !== 0) return false;
        const recorded = allowed
          .filter(({ at }) => at <= now)
          .map(({ at, cost, by }) => ({
            at: by === 'allotment' && naive.name !== 'fixedWindow' ? Math.min(now, at + lateMs) : at,
            cost,
          }));
        const counts = ({ at }) => at <= now + 1 && at > now - 3 * window;
        const lapsed = [...fleet.grants.values()].filter(
          (one) => counts(one) && Math.min(now, one.settledAt) >= one.at + TIMEOUT_MS,
        );
        const leftBehind = [
          ...lapsed.map(({ units }) => units),
          ...fleet.lostCalls.filter(counts).map(({ count }) => count),
        ];
        return (
          usedAt(naive.count(limit, window), recorded, now) +
            leftBehind.reduce((sum, units) => sum + units, cost) <=
          limit
        );
      });
      expect(unjustified).toEqual([]);
    },
  );

  test.each([
    { name: '90% of the limit', load: () => 0.9 },
    { name: 'twice the limit', load: () => 2 },
    { name: 'bursts', load: (ms: number) => (ms % 2700 < 400 ? 8 : 0.1) },
  ])('offered $name, allows 99.5% of what the exact rule does', async ({ load }) => {
    const [limit, window] = [3000, 3000];
    const random = fractions(SEED);
    const fleet = new Fleet(redis, 'load');
    for (let process = 0; process < 4; process++)
      new SimulatedProcess(fleet, { rule: naive.make(limit, window), delayMs: () => 0.5 });
    offer(fleet, random, (_, ms) => (ms < 6500 ? 250 * load(ms) : 0));

    await fleet.runUntil(START + 7000);

    const { outcomes } = fleet;
    const allowed = outcomes.filter((outcome) => outcome.allowed);
    const offered = outcomes.map(({ askedAt, cost }) => ({ at: Math.floor(askedAt), cost }));
    expect(outcomes.filter(({ by }) => by === 'policy')).toEqual([]);
    expect(mostUsed(naive.count(limit, window), allowed)).toBeLessThanOrEqual(limit);
    expect(
      unitsOf(allowed) / allowedExactly(naive.count(limit, window), limit, offered),
    ).toBeGreaterThanOrEqual(0.995);
  });

  test('four processes with 2,000 calls a second each over a 1 ms link wait for 3% of them at most', async () => {
    const fleet = new Fleet(redis, 'busy');
    for (let process = 0; process < 4; process++)
      new SimulatedProcess(fleet, { rule: naive.make(1e6, 60_000), delayMs: () => 0.5 });
    offer(fleet, fractions(SEED), () => 2000);

    await fleet.runUntil(START + 1500);

    const warm = fleet.outcomes.filter(({ askedAt }) => askedAt > START + 300);
    expect(shareOf(warm, ({ hasWaited }) => !hasWaited)).toBeGreaterThan(0.97);
  });

  test.each([
    { name: 'evenly', rates: [500, 500, 500, 500] },
    { name: 'mostly in one', rates: [1700, 100, 100, 100] },
  ])(
    'four processes that share 1,000 a second $name stay within 25% of that while Redis is away',
    async ({ rates }) => {
      const fleet = new Fleet(redis, 'outage');
      for (let count = 0; count < rates.length; count++)
        new SimulatedProcess(fleet, { rule: naive.make(1000, 1000), delayMs: () => 0.5 });
      offer(fleet, fractions(SEED), (number) => rates[number]);
      fleet.at(START + 2000, () => fleet.processes.forEach((process) => process.cut(60_000)));

      await fleet.runUntil(START + 6000);

      const allowed = fleet.outcomes.filter(({ allowed, by }) => allowed && by === 'policy');
      expect(allowed.length / 4).toBeGreaterThan(750);
      expect(allowed.length / 4).toBeLessThan(1250);
    },
  );
});

test('`remaining` leaves out what quieter processes use during an allotment, and is exact again once they stop', async () => {
  const limit = 100_000;
  const fleet = new Fleet(redis, 'remaining');
  for (let process = 0; process < 4; process++)
    new SimulatedProcess(fleet, { rule: NAIVE_RULES[0].make(limit, 3_600_000), delayMs: () => 0.5 });
  offer(fleet, fractions(1), (number, ms) => (number === 0 ? 200 : ms < 2500 ? 40 : 0));

  await fleet.runUntil(START + 7000);

  const excesses = (fromMs: number, toMs: number) =>
    fleet.outcomes.flatMap(({ process, by, at, remaining }, earlierCalls) =>
      process === 0 && by === 'allotment' && at > START + fromMs && at < START + toMs
        ? [remaining - (limit - earlierCalls - 1)]
        : [],
    );
  const shared = excesses(500, 2500);
  expect(shared.length).toBeGreaterThan(300);
  expect(Math.max(...shared)).toBeLessThanOrEqual(0);
  expect(Math.min(...shared)).toBeGreaterThan(-100);
  expect(new Set(excesses(6500, 7000))).toEqual(new Set([0]));
});

test('a process that goes over its share in an outage, but not over the limit, starts no block', async () => {
  const fleet = new Fleet(redis, 'share');
  const rule = NAIVE_RULES[0].make(100, 1000, { blockFor: '1h' });
  for (let process = 0; process < 2; process++) new SimulatedProcess(fleet, { rule, delayMs: () => 0.5 });
  const every = (process: number, gapMs: number, fromMs: number, toMs: number) => {
    for (let ms = fromMs; ms < toMs; ms += gapMs)
      fleet.at(START + ms, () => fleet.processes[process].call(1));
  };
  every(0, 20, 0, 2000);
  every(1, 50, 0, 2000);
  fleet.at(START + 2000, () => fleet.processes[0].cut(60_000));
  every(0, 11, 2000, 6000);

  await fleet.runUntil(START + 6000);

  const lastSecond = fleet.outcomes.filter(({ at }) => at >= START + 5000);
  expect(shareOf(lastSecond, ({ allowed }) => allowed)).toBeGreaterThan(0.6);
  expect(shareOf(lastSecond, ({ allowed }) => allowed)).toBeLessThan(0.9);
});
