// A user's app. The tests copy it into an empty project, with express.ts or koa.ts as framework.ts.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { ConfigError, redisStore } from '@headgate/core';
import * as http from '@headgate/core/http';
import { instrument } from '@headgate/core/otel';
import { listen, rateLimit } from './framework.js';

export type Store = ReturnType<typeof redisStore>;

/** Sends three requests at a limit of two, and reports what it saw. */
export async function report() {
  const store = redisStore(process.env.REDIS_URL!, { timeout: '10s' });
  const server = listen(randomUUID(), store);
  await once(server, 'listening');

  const answers = [];
  for (let request = 0; request < 3; request++) {
    const response = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    const body = await response.json();
    answers.push(
      response.ok ? body : { status: response.status, retry: response.headers.has('retry-after') },
    );
  }
  server.close();
  await store.close();

  return {
    answers,
    sharesClassesWithCore: errorFromAdapter() instanceof ConfigError,
    hasSubpaths: typeof instrument === 'function' && Object.keys(http).length > 1,
  };
}

function errorFromAdapter() {
  try {
    return rateLimit({ limit: -1, window: '1m' });
  } catch (error) {
    return error;
  }
}
