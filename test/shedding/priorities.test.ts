// Who pays for the search for a limit, on a simulated clock. Each pool gets half its capacity, and then three times.
import { PRIORITIES } from '../../packages/core/src/rules/load-shedder/priorities';
import { SEED, seeds } from '../support/seeds';
import { SimulatedService } from './simulated-service';

const OVERLOAD = { from: 3, to: 13 };

/** `shares` divide the traffic among the priorities, from critical to low. */
async function overload(seed: number, size: number, shares: number[]) {
  const service = new SimulatedService(seed);
  const capacity = size * 20;
  const handler = service.pool(
    () => size,
    () => 49 + 2 * service.process.random(),
  );
  const [critical, high] = PRIORITIES.map((priority, index) => {
    service.send({ perSecond: 0.5 * capacity * shares[index], to: OVERLOAD.from, handler, priority });
    return service.send({ perSecond: 3 * capacity * shares[index], ...OVERLOAD, handler, priority });
  });
  await service.run(OVERLOAD.to + 3);

  const answeredIn = (second: number) =>
    service.requests.filter(({ sentAt, latencyMs }) => Math.floor((sentAt + latencyMs!) / 1000) === second);
  const seconds = Array.from({ length: 8 }, (_, index) => OVERLOAD.to - 1 - index);
  return {
    critical: service.outcome(OVERLOAD.from, OVERLOAD.to, critical),
    high: service.outcome(OVERLOAD.from, OVERLOAD.to, high),
    worstSecondShare: Math.min(...seconds.map((second) => answeredIn(second).length)) / capacity,
    settled: service.outcome(OVERLOAD.to - 3, OVERLOAD.to),
  };
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

describe.each([
  { size: 2, count: 60 },
  { size: 5, count: 10 },
  { size: 10, count: 5 },
  { size: 50, count: 1 },
])('a pool of $size', ({ size, count }) => {
  test('serves critical and high calls that need half of it, and stays in use', async () => {
    const runs = [];
    for (const seed of seeds(count)) runs.push(await overload(seed, size, [0.07, 0.1, 0.53, 0.3]));

    expect(mean(runs.map(({ critical }) => critical.shed))).toBe(0);
    expect(mean(runs.map(({ high }) => high.shedShare))).toBeLessThan(0.01 / size);
    expect(mean(runs.map(({ worstSecondShare }) => worstSecondShare))).toBeGreaterThan(0.8);
  });

  test.each([
    ['all critical', [1, 0, 0, 0]],
    ['all high', [0, 1, 0, 0]],
    ['high but for a trickle', [0, 0.95, 0, 0.05]],
  ])('finds its limit when the traffic is %s', async (_name, shares) => {
    const { settled } = await overload(SEED, size, shares);

    expect(settled.usefulPerSecond).toBeGreaterThan(0.75 * size * 20);
    expect(settled.p99).toBeLessThan(300);
  });
});

test('a pool of two keeps two thirds of its answers in every second while its limit is tested', async () => {
  const service = new SimulatedService(SEED);
  const handler = service.pool(
    () => 2,
    () => 49 + 2 * service.process.random(),
  );
  service.send({ perSecond: 120, to: 40, handler });
  await service.run(41);

  for (let from = 15; from < 39; from += 0.25)
    expect(service.outcome(from, from + 1).usefulPerSecond).toBeGreaterThan((2 / 3) * 40);
});
