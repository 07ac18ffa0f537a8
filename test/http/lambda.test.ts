// Hosts that imitate Node's request and response, and may freeze the process as soon as the response ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { circuitBreaker, concurrency, redisStore } from '@headgate/core';
import serverless from 'serverless-http';
import { startRedis } from '../support/redis-server';
import { memoryBackend, World } from '../support/stores';
import { EXPRESS_AND_KOA } from './frameworks';
import { describeSites, rulesOf, Site } from './site';

const serverlessExpress = jest.requireActual('@codegenie/serverless-express');
const compression = jest.requireActual('compression');

const ADAPTERS = {
  'serverless-http': (app: any) => serverless(app),
  '@codegenie/serverless-express': (app: any) => serverlessExpress({ app }),
};

/** Makes the function, and calls it as API Gateway does. */
function deploy(site: Site, adapt: (app: unknown) => any) {
  site.app.listener();
  const handler = adapt(site.app.native);
  return (query = '', headers = {}) => {
    const http = { method: 'GET', path: '/', sourceIp: '127.0.0.1' };
    const event = {
      version: '2.0',
      rawPath: '/',
      rawQueryString: query,
      headers,
      requestContext: { http },
    };
    return handler(event, {});
  };
}

async function statuses(invoke: ReturnType<typeof deploy>, ...queries: string[]) {
  const seen = [];
  for (const query of queries) seen.push((await invoke(query)).statusCode);
  return seen;
}

describeSites(
  (site) => {
    describe.each(Object.entries(ADAPTERS))('%s', (_, adapt) => {
      test('calls in turn share one permit', async () => {
        site.guard({ rules: { slots: concurrency({ limit: 1 }) } });
        expect(await statuses(deploy(site, adapt), '', '', '')).toEqual([200, 200, 200]);
      });

      test('a success is refunded under skipSuccessfulRequests', async () => {
        site.guard({ limit: 1, window: '1h', skipSuccessfulRequests: true });
        expect(await statuses(deploy(site, adapt), '', '', 'status=401', '')).toEqual([200, 200, 401, 429]);
      });

      test('the call has ended in the store before the function returns', async () => {
        const credits = site.world.packs({ free: { limit: 10, per: 'day' } });
        const rules = { credits, slots: concurrency({ limit: 1 }), db: circuitBreaker({ failures: 1 }) };
        // This delays the end of the call by more than the adapter takes to return.
        const isFailure = () => new Promise((resolve) => setTimeout(resolve, 20, true));
        const middleware = site.guard({ rules, isFailure }, () => Promise.reject(new Error('Broken')));
        const opened = jest.fn();
        middleware.limiter.on('circuit', opened);

        expect((await deploy(site, adapt)()).statusCode).toBe(500);
        expect(opened).toHaveBeenCalledTimes(1);
        expect(await rulesOf(middleware)).toMatchObject({
          credits: { remaining: 10 },
          slots: { remaining: 1 },
        });
      });

      test('the answer is whole, and its signal never aborts', async () => {
        let signal!: AbortSignal;
        site.guard({ rules: { slots: concurrency({ limit: 1 }) } }, (io) => {
          signal = io.decision.signal;
          io.reply(201, 'made');
        });
        const headers = { ratelimit: '"api.slots";r=0' };
        expect(await deploy(site, adapt)()).toMatchObject({ statusCode: 201, body: 'made', headers });
        expect(signal.aborted).toBe(false);
      });

      test('a status that is set while the call ends does not replace the one that was sent', async () => {
        const isFailure = () => sleep(20, false);
        site.guard({ rules: { db: circuitBreaker({ failures: 1 }) }, isFailure }, (io) => {
          io.reply(201, 'made');
          setTimeout(() => (io.res.statusCode = 500), 5);
        });
        expect(await deploy(site, adapt)()).toMatchObject({ statusCode: 201, body: 'made' });
      });

      if (!site.kit.name.startsWith('Express')) return;
      test.each(['before', 'after'])(
        'with compression %s the limiter, the answer is whole',
        async (place) => {
          const layers = [compression(), site.limit({ rules: { slots: concurrency({ limit: 1 }) } })];
          site.app.use(...(place === 'before' ? layers : layers.reverse()));
          site.app.use(site.kit.handler((io) => io.reply(200, 'x'.repeat(5000))));
          const invoke = deploy(site, adapt);
          for (let count = 0; count < 2; count++) {
            const { body } = await invoke('', { 'accept-encoding': 'gzip' });
            expect(gunzipSync(Buffer.from(body, 'base64')).toString()).toBe('x'.repeat(5000));
          }
        },
      );
    });
  },
  { kits: EXPRESS_AND_KOA },
);

describe('in an outage', () => {
  const site = new Site(EXPRESS_AND_KOA[0], new World(memoryBackend));

  test('a Redis that stops during the handler does not keep the function from returning', async () => {
    const redis = await startRedis();
    const store = redisStore(redis.url).on('down', () => {});
    try {
      const credits = site.world.packs({ store, free: { limit: 10, per: 'day' } });
      const rules = { credits, slots: concurrency({ limit: 1 }) };
      site.guard({ store, rules }, (io) => redis.stop().then(() => io.reply(502)));
      expect(await statuses(deploy(site, serverless as any), '', '')).toEqual([502, 503]);
    } finally {
      await Promise.all([store.close(), redis.stop()]);
    }
  });
});
