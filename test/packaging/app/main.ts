// A user's app. The tests copy it into an empty project, with an adapters.ts that exports some of the files here.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { ConfigError, redisStore } from '@headgate/core';
import * as http from '@headgate/core/http';
import { instrument } from '@headgate/core/otel';
import * as adapters from './adapters.js';

export type Store = ReturnType<typeof redisStore>;

interface Adapter {
  rateLimit(options: { limit: number; window: '1m'; store: Store }): unknown;
  listen(name: string, store: Store): Server | Promise<Server>;
}

export async function report() {
  const seen: Record<string, unknown> = {};
  for (const [name, adapter] of Object.entries<Adapter>(adapters)) seen[name] = await reportOn(adapter);
  return seen;
}

/** Sends three requests at a limit of two, and reports what it saw. */
async function reportOn(adapter: Adapter) {
  const store = redisStore(process.env.REDIS_URL!, { timeout: '10s' });
  const server = await adapter.listen(randomUUID(), store);
  if (!server.listening) await once(server, 'listening');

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
    sharesClassesWithCore: errorFrom(adapter, store) instanceof ConfigError,
    hasSubpaths: typeof instrument === 'function' && Object.keys(http).length > 1,
  };
}

function errorFrom({ rateLimit }: Adapter, store: Store) {
  try {
    return rateLimit({ limit: -1, window: '1m', store });
  } catch (error) {
    return error;
  }
}
