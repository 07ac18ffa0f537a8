import { concurrency, createLimiter, DeniedError } from '@headgate/core';
import type { RequestHandler } from 'express';
import { Problem } from '../problem';
import { sendCrowd } from './crowd';
import { startSlowService } from './slow-service';

/** Overloads a slow service of its own, one run at a time, and streams a line of JSON for each slice of the run. */
export function overloadRoute(): RequestHandler {
  const runs = createLimiter({ by: [], rules: { runs: concurrency({ limit: 1 }) } });
  return async (req, res) => {
    const visitorLeft = new AbortController();
    res.on('close', () => visitorLeft.abort());
    async function run(): Promise<void> {
      const service = await startSlowService(req.body.shedder);
      res.type('application/x-ndjson').flushHeaders();
      await sendCrowd(service.port, visitorLeft.signal, (slice) => res.write(`${JSON.stringify(slice)}\n`));
      service.close();
    }
    await runs.run({}, run).catch((error) => {
      throw error instanceof DeniedError
        ? new Problem(409, 'An overload is under way. Wait for its end.')
        : error;
    });
    res.end();
  };
}
