// The shedder's control logic, on a simulated clock. Every bottleneck here serves about 200 requests a second.
import { Cohort } from '../../packages/core/src/rules/load-shedder/cohort';
import { QueueCheck } from '../../packages/core/src/rules/load-shedder/queue-check';
import { seedOf, seeds } from '../support/seeds';
import { type Handler, SimulatedService } from './simulated-service';

const cpu = (service: SimulatedService) => service.cpu(4.8);
const pool = (service: SimulatedService, ms = () => 50, size = () => 10) => service.pool(size, ms);

/** Latencies with a long tail, as real ones have. */
const around =
  ({ process }: SimulatedService, medianMs: number, spread: number) =>
  () =>
    medianMs *
    Math.exp(spread * Math.sqrt(2 * process.exponential(1)) * Math.cos(2 * Math.PI * process.random()));

/** The share that is shed when a dependency with no queue slows down, beside `quick` other calls a second. */
async function shedForSlowingDependency(service: SimulatedService, spread: number, quick: number) {
  const scatter = around(service, 1, spread);
  const progress = () => Math.min(1, Math.max(0, service.process.time - 5000) / 10_000);
  service.send({
    perSecond: 200,
    to: 20,
    handler: service.delay(() => scatter() * (20 + 1480 * progress())),
  });
  service.send({ perSecond: quick, to: 20, handler: service.delay(around(service, 35, 0.3)) });
  await service.run(23);

  return service.outcome(0, 20).shedShare;
}

const SET_UPS: [string, (service: SimulatedService) => Handler, boolean][] = [
  ['CPU, keep-alive', cpu, false],
  ['CPU, new connections', cpu, true],
  ['a pool, keep-alive', pool, false],
  ['a pool, new connections', pool, true],
];

describe.each(SET_UPS)('%s', (_name, bottleneck, newConnections) => {
  function start(seed: number) {
    const service = new SimulatedService(seed);
    const handler = bottleneck(service);
    const send = (perSecond: number, to: number, more = {}) =>
      service.send({ perSecond, to, handler, newConnections, ...more });
    return { service, send };
  }

  test.each(seeds(2))(
    'sheds nothing at 70%% with bursts, pauses, mixed routes and long polls (seed %i)',
    async (seed) => {
      const { service, send } = start(seed);
      send(125, 30);
      for (let at = 2; at < 30; at += 4) {
        send(400, at + 0.15, { from: at });
        service.process.at((at + 2) * 1000, () => service.process.spend(200));
      }
      send(50, 30, { handler: service.cpu(0.1) });
      send(30, 30, { handler: service.delay(around(service, 400, 1)) });
      send(3, 30, { handler: service.delay(() => 20_000) });
      await service.run(120);

      expect(service.outcome(0, 30).shed).toBe(0);
      expect(service.requests.every(({ latencyMs }) => latencyMs)).toBe(true);
    },
  );

  test('serves 85% of capacity at three times capacity for two minutes, with no drift', async () => {
    const { service, send } = start(seedOf(3));
    send(540, 120);
    const critical = send(60, 120, { priority: 'critical' });
    await service.run(121);

    for (let from = 0; from < 120; from += 20)
      expect(service.outcome(from, from + 20).usefulPerSecond).toBeGreaterThan(170);
    expect(service.outcome(0, 120, critical).usefulShare).toBeGreaterThan(0.99);
    expect(service.outcome(0, 120).p99).toBeLessThan(300);
    expect(service.outcome(100, 120).p99).toBeLessThan(1.25 * service.outcome(10, 30).p99);
    expect(service.process.hasWork).toBe(false);
  });

  test('at ten times capacity, uses what the refusals leave of it', async () => {
    const { service, send } = start(seedOf(4));
    send(2000, 15);
    await service.run(16);

    // Reading and refusing a request takes 0.2 ms, and that comes out of a CPU-bound capacity.
    const left = bottleneck === cpu ? (1000 - 2000 * 0.2) / 4.8 : 200;
    expect(service.outcome(0, 15).usefulPerSecond).toBeGreaterThan(0.8 * left);
  });

  test('under overload, other timers of the process are at most a fifth of maxWait and a few calls late', async () => {
    const { service, send } = start(seedOf(4));
    const { process } = service;
    const delays: number[] = [];
    for (let at = 2000; at < 6000; at += 7) process.at(at, () => void delays.push(process.time - at));
    send(2000, 6);
    await service.run(7);

    expect(Math.max(...delays)).toBeLessThan(40);
  });

  test('keeps 95% for the others when one subject sends ten times as much', async () => {
    const { service, send } = start(seedOf(5));
    const others = send(55, 20);
    send(550, 20, { subject: 'flooder' });
    await service.run(21);

    expect(service.outcome(0, 20, others).usefulShare).toBeGreaterThan(0.95);
    expect(service.outcome(0, 20).usefulPerSecond).toBeGreaterThan(170);
  });

  test('sheds the lowest priority first, although its subjects send least', async () => {
    const { service, send } = start(seedOf(6));
    const critical = send(40, 15, { priority: 'critical', subject: 'one' });
    const high = send(60, 15, { priority: 'high', subject: 'two' });
    const normal = send(250, 15, { subject: 'three' });
    const low = send(250, 15, { priority: 'low' });
    await service.run(16);

    const shares = [critical, high, normal, low].map((each) => service.outcome(3, 15, each).usefulShare);
    expect(shares[0]).toBeGreaterThan(0.99);
    expect(shares[1]).toBeGreaterThan(0.95);
    expect(shares[2]).toBeGreaterThan(0.2);
    expect(shares[3]).toBeLessThan(0.05);
  });

  test('notices an overload of only a tenth, which a drifting baseline would take for normal', async () => {
    const { service, send } = start(seedOf(7));
    send(220, 60);
    await service.run(61);

    expect(service.outcome(30, 60).usefulPerSecond).toBeGreaterThan(180);
  });

  test('stops shedding and lifts its limit when the overload is over', async () => {
    const { service, send } = start(seedOf(8));
    send(600, 5);
    send(140, 20, { from: 5 });
    await service.run(4);
    expect(service.shedder.report()).toMatchObject({ shedding: true });
    await service.run(21);

    expect(service.outcome(7, 20).shed).toBe(0);
    expect(service.shedder.report()).toEqual({ limit: Infinity, running: 0, queued: 0, shedding: false });
  });
});

describe.each(seeds(3))('seed %i', (seed) => {
  let service: SimulatedService;
  const between = (from: number, to: number) =>
    service.process.time > from * 1000 && service.process.time < to * 1000;
  beforeEach(() => void (service = new SimulatedService(seed)));

  test.each([140, 600])(
    'follows a pool that gets five times slower and back, at %i a second',
    async (perSecond) => {
      service.send({ perSecond, to: 35, handler: pool(service, () => (between(5, 25) ? 250 : 50)) });
      await service.run(36);

      expect(service.outcome(10, 15).usefulPerSecond).toBeGreaterThan(0.85 * 40);
      expect(service.outcome(15, 25).usefulPerSecond).toBeGreaterThan(0.85 * 40);
      expect(service.outcome(28, 35).usefulPerSecond).toBeGreaterThan(0.85 * Math.min(200, perSecond));
    },
  );

  test('follows a pool that loses four fifths of its connections and gets them back', async () => {
    const size = () => (between(3, 13) ? 10 : 50);
    service.send({ perSecond: 1500, to: 22, handler: pool(service, () => 50, size) });
    await service.run(23);

    expect(service.outcome(8, 13).usefulPerSecond).toBeGreaterThan(170);
    expect(service.outcome(18, 22).usefulPerSecond).toBeGreaterThan(850);
  });

  test('sheds critical requests too if they alone are too many', async () => {
    service.send({ perSecond: 600, to: 15, handler: pool(service), priority: 'critical' });
    await service.run(16);

    expect(service.outcome(5, 15).usefulPerSecond).toBeGreaterThan(170);
    expect(service.outcome(5, 15).p99).toBeLessThan(300);
  });

  test('finds the limit of a pool whose queries vary widely', async () => {
    service.send({ perSecond: 600, to: 30, handler: pool(service, () => service.process.exponential(50)) });
    await service.run(31);

    expect(service.outcome(0, 30).usefulPerSecond).toBeGreaterThan(170);
  });

  test.each([false, true])('holds up if the CPU work follows an await (new: %s)', async (newConnections) => {
    const handler: Handler = (done) => service.delay(() => 1)(() => cpu(service)(done));
    service.send({ perSecond: 600, to: 20, handler, newConnections });
    await service.run(21);

    expect(service.outcome(5, 20).usefulPerSecond).toBeGreaterThan(160);
  });

  test.each([
    ['always 2 s', () => () => 2000],
    ['up to 3 s', () => () => service.process.random() * 3000],
    ['long-tailed', () => around(service, 2000, 0.8)],
  ])('takes no surge on a route that is slow by nature for an overload: %s', async (_name, latency) => {
    service.send({ perSecond: 100, to: 25, handler: service.delay(around(service, 30, 0.5)) });
    service.send({ perSecond: 300, from: 5, to: 12, handler: service.delay(latency()) });
    service.send({ perSecond: 30, from: 18, to: 25, handler: service.delay(latency()) });
    await service.run(26);

    expect(service.outcome(0, 25).shed).toBe(0);
  });

  test.each([
    ['alone', 0, 0],
    ['with scattered latencies', 0.15, 0],
    ['beside a quick route', 0, 200],
  ])(
    'sheds for one short check when a dependency with no queue slows down: %s',
    async (_name, spread, quick) => {
      expect(await shedForSlowingDependency(service, spread, quick)).toBeLessThan(0.02);
    },
  );

  test.each([
    ['a pool', () => pool(service)],
    ['a dependency that shares its time', () => service.timeShared(10, 50)],
  ])('still limits a mild overload of %s, which starts as gradually', async (_name, bottleneck) => {
    service.send({ perSecond: 230, to: 20, handler: bottleneck() });
    await service.run(21);

    expect(service.outcome(0, 20).usefulPerSecond).toBeGreaterThan(175);
    expect(service.outcome(0, 20).p99).toBeLessThan(600);
  });

  test('guards a pool whose calls take seconds by nature', async () => {
    const handler = pool(service, around(service, 1900, 0.3), () => 100);
    service.send({ perSecond: 150, to: 90, handler });
    await service.run(100);

    const { shedShare, p99 } = service.outcome(40, 90);
    expect(150 * (1 - shedShare)).toBeGreaterThan(0.85 * 50);
    expect(p99).toBeLessThan(7000);
  });

  test.each([
    ['mostly instant routes', 1000, () => service.cpu(0.01)],
    ['as many quick routes', 600, () => service.delay(around(service, 35, 0.3))],
    ['long polls', 30, () => service.delay(() => 15_000)],
  ])('sees an overloaded pool among %s', async (_name, perSecond, other) => {
    service.send({ perSecond, to: 20, handler: other() });
    const queries = service.send({ perSecond: 600, from: 3, to: 20, handler: pool(service) });
    await service.run(21);

    expect(service.outcome(8, 20, queries).usefulPerSecond).toBeGreaterThan(170);
  });

  test('recovers from a pool that stood still for three seconds under overload', async () => {
    const ms = () => (between(5, 5.1) ? 3000 : 50);
    service.send({ perSecond: 600, to: 30, handler: pool(service, ms) });
    await service.run(31);

    expect(service.outcome(10, 30).usefulPerSecond).toBeGreaterThan(170);
  });
});

test('checks a gradual rise first, although few calls happened to run when its last cohort started', async () => {
  expect(await shedForSlowingDependency(new SimulatedService(seedOf(19)), 0.15, 0)).toBeLessThan(0.02);
});

test.each([
  ['counts the whole backlog while it checks for a queue', 153, 600, 600, 20],
  ['keeps its limit from running away', 22, 1000, 400, 40],
])('beside a busy quick route, %s', async (_name, seed, quick, perSecond, to) => {
  const service = new SimulatedService(seed);
  service.send({ perSecond: quick, to, handler: service.delay(around(service, 35, 0.3)) });
  const queries = service.send({ perSecond, from: 3, to, handler: pool(service) });
  await service.run(to + 1);

  expect(service.outcome(8, to, queries).usefulPerSecond).toBeGreaterThan(170);
});

test('the check for a queue counts unfinished calls as slow ones, and so holds back no more than it must', () => {
  // Three of eight calls were on a quick route, so 100 of the 160 that 500 ms bring are slow.
  const cohort = new Cohort(1, 8, 1 / 2, 0, 110);
  for (const latencyMs of [30, 30, 30, 500]) cohort.finish(latencyMs);
  const figures = { running: 120, baselineRunning: 10, servedPerMs: 0.32, expectedMs: 550 };

  expect(new QueueCheck({ ...figures, cohort, isGradual: true }).limit).toBe(60);
});

test.each([cpu, pool])(
  'sheds nothing from 50 clients that keep the service full but wait for it',
  async (kind) => {
    const service = new SimulatedService(seedOf(1));
    service.keepSending(50, { perSecond: 0, to: 10, handler: kind(service) });
    await service.run(11);

    expect(service.outcome(0, 10).shed).toBe(0);
    expect(service.outcome(0, 10).usefulPerSecond).toBeGreaterThan(0.97 * 200);
  },
);

test.each([1, 10, 50])(
  'sheds nothing because a background job fills the loop in steps of %i ms',
  async (ms) => {
    const service = new SimulatedService(seedOf(1));
    const step = () => {
      service.process.spend(ms);
      service.process.nextTurn(step);
    };
    step();
    service.send({ perSecond: 1000, to: 10, handler: service.cpu(0.1) });
    await service.run(11);

    expect(service.outcome(0, 10)).toMatchObject({ shed: 0, usefulShare: 1 });
  },
);

describe('in shadow mode', () => {
  test.each([cpu, pool])('names about the excess, and spares critical requests', async (kind) => {
    const service = new SimulatedService(seedOf(1), 'shadow');
    const handler = kind(service);
    const normal = service.send({ perSecond: 540, to: 8, handler });
    const critical = service.send({ perSecond: 60, to: 8, handler, priority: 'critical' });
    service.send({ perSecond: 100, from: 30, to: 35, handler });
    await service.run(36);

    expect(service.outcome(2, 8, normal).shedShare).toBeGreaterThan(0.6);
    expect(service.outcome(2, 8, normal).shedShare).toBeLessThan(0.85);
    expect(service.outcome(0, 8, critical).shedShare).toBeLessThan(0.02);
    expect(service.outcome(30, 35).shed).toBe(0);
    expect(service.requests.every(({ latencyMs }) => latencyMs)).toBe(true);
  });

  test.each([cpu, pool])('names nothing at 70% of capacity', async (kind) => {
    const service = new SimulatedService(seedOf(2), 'shadow');
    service.send({ perSecond: 140, to: 30, handler: kind(service) });
    await service.run(31);

    expect(service.outcome(0, 30).shed).toBe(0);
  });
});
