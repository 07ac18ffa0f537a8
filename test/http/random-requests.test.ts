// Random stacks of limiters and decorators meet random requests. The bill must be what the docs' table says.
import { once } from 'node:events';
import { circuitBreaker, concurrency, fixedWindow } from '@headgate/core';
import fc from 'fast-check';
import { seedOf } from '../support/seeds';
import type { Io } from './frameworks';
import { describeSites, rulesOf, until } from './site';

const PLENTY = 100_000;

const BEHAVIOURS = [
  '200',
  '302',
  '404',
  '500',
  'throw',
  'stream',
  'stream, throw',
  'leave',
  'stream, leave',
] as const;

const layerArbitrary = fc.record({
  cost: fc.integer({ min: 1, max: 9 }),
  hasPacks: fc.boolean(),
  hasPermits: fc.boolean(),
  hasBreaker: fc.boolean(),
  keepsFailures: fc.boolean(),
});

/** `stop.at` counts layers. `adjust` is what the handler sets the credits to, before it does anything else. */
const requestArbitrary = fc.record({
  behaviour: fc.constantFrom(...BEHAVIOURS),
  stop: fc.option(fc.record({ at: fc.nat(4), by: fc.constantFrom('refusal', 'leaving') }), { freq: 2 }),
  adjust: fc.option(fc.nat(20), { freq: 2 }),
});

const runArbitrary = fc.record({
  middleware: fc.array(layerArbitrary, { maxLength: 3 }),
  decorators: fc.array(layerArbitrary, { maxLength: 2 }),
  requests: fc.array(requestArbitrary, { minLength: 12, maxLength: 12 }),
});

type Run = typeof runArbitrary extends fc.Arbitrary<infer T> ? T : never;

/** What one request costs under the layer at `index`, by the table. */
function expectedCharge({ middleware, decorators }: Run, index: number, request: Run['requests'][number]) {
  const layers = [...middleware, ...decorators];
  const { cost, keepsFailures } = layers[index];
  const { behaviour, stop, adjust } = request;
  if (stop && stop.at < layers.length) {
    if (stop.by === 'leaving') return { rate: index <= stop.at ? 1 : 0, credits: 0 };
    return { rate: index < Math.min(stop.at, middleware.length) ? 1 : 0, credits: 0 };
  }
  const failed = ['404', '500', 'throw', 'stream, throw'].includes(behaviour);
  return { rate: 1, credits: adjust ?? (failed && !keepsFailures ? 0 : cost) };
}

const runs = fc
  .sample(runArbitrary, { seed: seedOf(20_240_611), numRuns: 12 })
  .filter(({ middleware, decorators }) => middleware.length + decorators.length > 0);

function withoutDecorators(run: Run): Run {
  return { ...run, middleware: [...run.middleware, ...run.decorators], decorators: [] };
}

describeSites((site) => {
  test.each(site.has('decorators') ? runs : runs.map(withoutDecorators))('run %#', async (run) => {
    const layers = [...run.middleware, ...run.decorators];
    const requestOf = ({ query }: Io) => run.requests[Number(query.id)];
    const clients: { hangUp(): Promise<void> }[] = [];
    const finished = new Set<string>();

    async function leave(io: Io) {
      await until(() => clients[Number(io.query.id)]);
      await clients[Number(io.query.id)].hangUp();
    }

    const optionsOf = (
      { cost, hasPacks, hasPermits, hasBreaker, keepsFailures }: Run['middleware'][0],
      index: number,
    ) => ({
      name: `layer${index}`,
      store: site.world.store,
      keyGenerator: () => '127.0.0.1',
      skipFailedRequests: keepsFailures ? false : undefined,
      rules: {
        rate: fixedWindow({ limit: PLENTY, window: '1h' }),
        ...(hasPacks && {
          credits: site.world.packs({ name: `packs${index}`, free: { limit: PLENTY, per: 'total' } }),
        }),
        ...(hasPermits && { slots: concurrency({ limit: 100, lease: '10m' }) }),
        ...(hasBreaker && { db: circuitBreaker({ failures: 1000 }) }),
      },
      async cost(...args: unknown[]) {
        const io = site.kit.io(...args);
        const { stop } = requestOf(io);
        const by = stop?.at === index && stop.by;
        if (by === 'leaving') await leave(io);
        if (by) finished.add(io.query.id);
        return { rate: by === 'refusal' ? PLENTY + 1 : 1, ...(hasPacks && { credits: cost }) };
      },
    });

    async function handle(io: Io) {
      const { behaviour, adjust } = requestOf(io);
      try {
        if (adjust !== null && layers.some(({ hasPacks }) => hasPacks))
          await io.decision.adjust({ credits: adjust });
        if (behaviour.startsWith('stream'))
          await new Promise((resolve) => io.res.writeHead(200).write('chunk', resolve));
        if (behaviour.endsWith('leave')) await leave(io);
        if (behaviour.endsWith('throw') || behaviour.endsWith('leave')) throw new Error('Broken');
        if (behaviour === 'stream') await once(io.res.end(), 'finish');
        else io.reply(Number(behaviour));
      } finally {
        finished.add(io.query.id);
      }
    }

    const { rateLimit, RateLimit } = site.kit.adapter;
    const options = layers.map(optionsOf);
    const middleware = options.slice(0, run.middleware.length).map((each) => rateLimit(each));
    const decorators = options.slice(run.middleware.length).map((each) => RateLimit(each));
    const handler = site.kit.handler(handle);
    site.app.route('get', '/', ...middleware, site.kit.decorated?.(handler, ...decorators) ?? handler);

    await Promise.all(run.requests.map(async (_, id) => (clients[id] = await site.open(`/?id=${id}`))));
    await until(() => finished.size === run.requests.length);

    const expected = layers.map(({ hasPacks }, index) => {
      const charges = run.requests.map((request) => expectedCharge(run, index, request));
      const sum = (rule: 'rate' | 'credits') => charges.reduce((total, charge) => total + charge[rule], 0);
      return { rate: sum('rate'), credits: hasPacks ? sum('credits') : 0, slots: 0 };
    });
    const bills = () =>
      Promise.all(
        [...middleware, ...decorators].map(async (layer) => {
          const rules = await rulesOf(layer);
          const used = (name: string) => (rules[name] ? rules[name].limit - rules[name].remaining : 0);
          return { rate: used('rate'), credits: used('credits'), slots: used('slots') };
        }),
      );
    // The last calls may still be ending. If they never get there, the comparison below shows the difference.
    await until(async () => JSON.stringify(await bills()) === JSON.stringify(expected)).catch(() => {});
    expect(await bills()).toEqual(expected);
  });
});
