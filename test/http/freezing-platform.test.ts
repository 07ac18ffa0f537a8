// A real server on a platform that may freeze the process once the client has its response.
import { setTimeout as sleep } from 'node:timers/promises';

// The middleware reads this when it is loaded.
process.env.AWS_LAMBDA_FUNCTION_NAME = 'test';
const { circuitBreaker } = require('@headgate/core') as typeof import('@headgate/core');
const { describeSites } = require('./site') as typeof import('./site');
const { KITS } = require('./frameworks') as typeof import('./frameworks');

// Fastify 4, which NestJS 10 has too, writes the whole body with its length before it ends the response.
const kits = KITS.filter(({ name }) => !name.includes('Fastify') || name === 'Fastify 5');

describeSites(
  (site) => {
    test('the client gets its answer only when the call has ended in the store', async () => {
      const isFailure = () => sleep(30, true);
      const { limiter } = site.guard({ rules: { db: circuitBreaker({ failures: 1 }) }, isFailure });
      const opened = jest.fn();
      limiter.on('circuit', opened);

      expect(await site.get('/?status=201')).toMatchObject({ status: 201, text: 'ok' });
      expect(opened).toHaveBeenCalledTimes(1);
    });
  },
  { kits },
);
