// Plays the same traffic to express-rate-limit and to the compat entry. Whatever is left out of the comparison, or
// changed for it, is a difference that docs/migrating.md or the comments on the compat types describe.
import { redisStore, type Store } from '@headgate/core';
import rateLimit from '@headgate/express/compat';
import fc from 'fast-check';
import { START } from '../support/clock';
import { EFFORT, SEED } from '../support/seeds';
import { useRedis } from '../support/stores';
import { CALLBACKS, type Scenario, scenarios } from './scenarios';
import { EXPRESS_VERSIONS, useServer } from './server';

jest.setTimeout(60_000 * EFFORT);

const REAL = { 7: require('express-rate-limit7').rateLimit, 8: require('express-rate-limit').rateLimit };
const NEW_IN_8 = ['key', 'ipv6Subnet', 'retryAfter', 'logger'];

const redis = useRedis();
const server = useServer();
let runs = 0;

// The real store also forgets counts on an interval, which must not fire while the clock stands still.
beforeAll(() => {
  const real = ['nextTick', 'queueMicrotask', 'performance', 'hrtime'] as const;
  jest.useFakeTimers({
    doNotFake: [...real, 'setTimeout', 'clearTimeout', 'setImmediate', 'clearImmediate'],
  });
});
afterAll(() => jest.useRealTimers());

/** Everything that the app and its clients see of a scenario. */
async function play(
  { limiters, steps }: Scenario,
  express: any,
  version: 7 | 8,
  create: (options: any) => any,
) {
  const hidden = ['store', 'validate', 'name', ...(version === 7 ? NEW_IN_8 : ['logger'])];
  const show = (value: unknown) =>
    JSON.stringify(value, (name, field) => {
      if (hidden.includes(name)) return undefined;
      if (field?.constructor?.name === 'Object') return Object.fromEntries(Object.entries(field).sort());
      return typeof field === 'function' || field === Infinity ? typeof field : field;
    });
  const infoOn = (req: any) => show({ rateLimit: req.rateLimit, quota: req.quota });

  let calls: string[] = [];
  let callsAfterResponse = new Set<string>();
  const withCallbacks = (options: Scenario['limiters'][0], position: number) =>
    Object.entries(options).map(([name, value]) => {
      if (!value?.callback) return [name, value];
      const recording = (...args: any[]) => {
        const [req, res, next, used] = args;
        const call = `${position} ${name} ${args.length} ${req.res === res} ${typeof next} ${show(used)}`;
        // With both skip options, the real one asks twice.
        if (name === 'requestWasSuccessful') callsAfterResponse.add(`${call} ${res.statusCode}`);
        else calls.push(`${call} ${res.statusCode} ${infoOn(req)}`);
        return (CALLBACKS as any)[value.callback](...args);
      };
      return [name, recording];
    });

  jest.setSystemTime(START + 250);
  const middleware = limiters.map((options, position) =>
    create({ ...Object.fromEntries(withCallbacks(options, position)), validate: false }),
  );
  const app = express().set('trust proxy', 1).set('env', 'test').use(middleware);
  app.get('/status/:code', (req: any, res: any) => res.status(Number(req.params.code)).send(infoOn(req)));
  app.get('/throws', (_req: any, _res: any, next: any) => next(new Error('The route failed')));
  app.get('/breaks', (_req: any, res: any) => res.write('part', () => res.destroy()));
  app.get('/hangs', () => server.hangUp());
  app.use((error: Error, _req: any, res: any, _next: any) => res.status(500).send(error.message));

  const seen = [];
  for (const { request, waitMs, waitWindowAnd, method, key } of steps) {
    if (request) {
      const headers = Object.entries({ 'x-forwarded-for': request.address, 'x-user': request.user });
      const reply = await server.send(app, request.path, Object.fromEntries(headers.filter(([, v]) => v)));
      // Unless a limiter has set it, the date is Node's own, from the real clock.
      if (!reply.headers['x-ratelimit-reset']) delete reply.headers.date;
      seen.push({ ...reply, calls, callsAfterResponse: [...callsAfterResponse].sort() });
      [calls, callsAfterResponse] = [[], new Set()];
    } else if (method) {
      const count = await middleware[0][method](key);
      // The real one also gives a count of 0 and, in version 7, one whose window has ended.
      const isVoid = create === REAL[version] && !(count?.totalHits > 0 && count.resetTime > Date.now());
      seen.push(isVoid ? undefined : show(count));
    } else {
      jest.setSystemTime(Date.now() + (waitMs ?? (limiters[0].windowMs ?? 60_000) + waitWindowAnd));
    }
  }
  return seen;
}

describe.each([7, 8] as const)('beside express-rate-limit %i', (version) => {
  // Version 7 counts each IPv6 address by itself.
  const asVersion = version === 7 ? { ipv6Subnet: false } : {};

  test.each(EXPRESS_VERSIONS)('on %s, in memory and on Redis, nothing differs', async (name, express) => {
    const statuses = new Set();
    const property = fc.asyncProperty(scenarios(version), async (scenario) => {
      const expected = await play(scenario, express, version, REAL[version]);
      for (const reply of expected) statuses.add((reply as any)?.status);
      const playOn = (store?: Store) => {
        let position = 0;
        const create = (options: any) =>
          rateLimit({ ...options, ...asVersion, store, name: position++ > 0 ? 'second' : undefined });
        return play(scenario, express, version, create);
      };
      expect(await playOn(undefined)).toEqual(expected);
      const store = redisStore(redis.client(), { prefix: `run${runs++}`, now: Date.now, timeout: '20s' });
      expect(await playOn(store).finally(() => store.close())).toEqual(expected);
    });
    const seed = 100 * SEED + 10 * version + Number(name.at(-1));
    await fc.assert(property, { seed, numRuns: 25 * EFFORT, endOnFailure: true });
    expect([...statuses]).toEqual(expect.arrayContaining([200, 302, 404, 429, 500, 'cut off']));
  });
});

test('ipKeyGenerator gives the keys that the real one gives', () => {
  const real = require('express-rate-limit').ipKeyGenerator;
  const global = fc.tuple(...Array(6).fill(fc.constantFrom('0', '1', 'ff', 'abcd')));
  const addresses = fc.oneof(
    fc.ipV4(),
    fc.ipV4().map((address) => `::ffff:${address}`),
    global.map((groups) => `2a00:1450:${groups.join(':')}`),
    fc.constantFrom('::1', 'fe80::1', 'not an address', '192.0.2.1:80', '', undefined),
  );
  const property = fc.property(addresses, fc.constantFrom(undefined, 32, 50, 64, 128), (address, subnet) => {
    expect(rateLimit.ipKeyGenerator(address!, subnet)).toBe(real(address, subnet));
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});
