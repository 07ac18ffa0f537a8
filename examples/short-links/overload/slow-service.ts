import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadShedder } from '@headgate/core';
import { rateLimit } from '@headgate/express';
import express from 'express';
import pLimit from 'p-limit';

const CONNECTIONS = 10;
const QUERY_MS = 50;

export interface SlowService {
  port: number;
  close(): void;
}

/** Serves one slow route on loopback: a report from a database that manages 200 a second. */
export async function startSlowService(hasShedder: boolean): Promise<SlowService> {
  const database = pLimit(CONNECTIONS);
  const app = express();
  if (hasShedder) {
    app.use(
      rateLimit({
        attributes: (req) => ({ plan: req.query.plan }),
        rules: { shed: loadShedder({ priority: ({ plan }) => (plan === 'paying' ? 'high' : 'normal') }) },
      }),
    );
  }
  app.get('/report', async (_req, res) => {
    await database(() => sleep(QUERY_MS));
    res.json({ clicks: 0 });
  });

  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      database.clearQueue();
      server.close().closeAllConnections();
    },
  };
}
