// What clients can do to the shedder by being slow, on a simulated clock.
import { seeds } from '../support/seeds';
import { type Handler, SimulatedService } from './simulated-service';

const cpu = (service: SimulatedService) => service.cpu(4.8);
const pool = (service: SimulatedService) =>
  service.pool(
    () => 10,
    () => 50,
  );
/** Ends 20 waits a second, the oldest first. With 40 a second, their latencies are those of an overloaded pool. */
const twentyPerSecond = (service: SimulatedService) =>
  service.pool(
    () => 1,
    () => 50,
  );
const never: Handler = () => {};

describe.each(seeds(3))('seed %i', (seed) => {
  let service: SimulatedService;
  beforeEach(() => void (service = new SimulatedService(seed)));

  describe.each([
    ['quick', () => service.cpu(2)],
    ['lasting', () => service.delay(() => 30)],
  ])('beside %s requests', (_name, handler) => {
    async function shedBeside(slow: Handler) {
      const others = service.send({ perSecond: 100, to: 15, handler: handler() });
      service.send({ perSecond: 40, from: 2, to: 15, subject: 'slow', handler: slow });
      await service.run(16);
      return { all: service.outcome(0, 15).shed, others: service.outcome(0, 15, others).shed };
    }

    test('uploads that take ever longer have nothing shed', async () => {
      const upload = service.upload(twentyPerSecond(service), service.cpu(0.1));
      expect(await shedBeside(upload)).toEqual({ all: 0, others: 0 });
    });

    test('long polls that are given up ever later have nothing shed', async () => {
      expect(await shedBeside(service.abandoned(twentyPerSecond(service)))).toEqual({ all: 0, others: 0 });
    });

    test('long polls that are answered ever later have next to nobody else shed', async () => {
      expect((await shedBeside(twentyPerSecond(service))).others).toBeLessThan(15);
    });
  });

  /** One subject floods a bottleneck that serves 200 a second. This gives what the others get once that has settled. */
  async function othersBesideFlood(handler: Handler, flood: Handler) {
    const others = service.send({ perSecond: 55, to: 25, handler });
    service.send({ perSecond: 550, from: 2, to: 25, subject: 'flooder', handler: flood });
    await service.run(28);
    return service.outcome(12, 25, others).usefulShare;
  }

  describe.each([cpu, pool])('a flood of %p', (bottleneck) => {
    test.each([
      ['take 300 ms', () => 300],
      ['take 2 s', () => 2000],
      ['are completed together', () => 2000 - (service.process.time % 2000)],
    ])('is shed although its bodies %s', async (_name, bodyMs) => {
      const handler = bottleneck(service);
      const flood = service.upload(service.delay(bodyMs), handler);
      expect(await othersBesideFlood(handler, flood)).toBeGreaterThan(0.8);
    });
  });

  test('a flood is seen in the work that comes before bodies that never arrive', async () => {
    const query = pool(service);
    const flood: Handler = (done, hold) => query(() => service.upload(never, query)(done, hold));
    expect(await othersBesideFlood(query, flood)).toBeGreaterThan(0.99);
  });

  test('an overload is seen among ten times as many requests that are given up', async () => {
    const handler = service.abandoned(service.delay(() => 30));
    service.send({ perSecond: 3000, to: 10, subject: 'slow', handler });
    const queries = service.send({ perSecond: 300, to: 10, handler: pool(service) });
    await service.run(11);

    expect(service.outcome(5, 10, queries).usefulPerSecond).toBeGreaterThan(150);
  });

  test('stalled uploads keep out no other uploads during an overload, and it still ends', async () => {
    const handler = pool(service);
    service.send({ perSecond: 600, to: 8, subject: 'flooder', handler });
    service.send({ perSecond: 40, to: 40, subject: 'slow', handler: service.upload(never, handler) });
    const upload = service.upload(
      service.delay(() => 200),
      handler,
    );
    const others = service.send({ perSecond: 20, to: 40, handler: upload });
    await service.run(40);

    expect(service.outcome(3, 40, others).shed).toBe(0);
    expect(service.shedder.report().shedding).toBe(false);
  });

  test('a shadow shedder names nothing for uploads that take ever longer', async () => {
    service = new SimulatedService(seed, 'shadow');
    service.send({ perSecond: 40, to: 15, handler: service.upload(twentyPerSecond(service), cpu(service)) });
    await service.run(16);

    expect(service.outcome(0, 15).shed).toBe(0);
  });
});
