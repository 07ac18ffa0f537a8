import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { memoryStore, redisStore, type Store } from '@headgate/core';
import { createApp } from './app';

const HOST = '127.0.0.1';
/** Long enough for a running export to finish and give its permit back. */
const SHUTDOWN_GRACE_MS = 4000;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(
    `Invalid PORT: ${JSON.stringify(text)}. Use a whole number from 0 (any free port) to 65535.`,
  );
}

function connect(url: string): Store {
  const store = redisStore(url, { timeout: process.env.REDIS_TIMEOUT?.trim() || undefined });
  store.on('down', (error) => console.warn(`Redis is unreachable: ${error.message}`));
  store.on('up', () => console.log('Redis is back.'));
  return store;
}

async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${error.code})`;
    throw new Error(`Port ${port} ${cause}. Choose another with PORT, or PORT=0 for any free one.`);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}

async function main(): Promise<void> {
  const port = parsePort(process.env.PORT?.trim() || '3000');
  const redisUrl = process.env.REDIS_URL?.trim();
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const store = redisUrl ? connect(redisUrl) : memoryStore();
  const storeName = redisUrl ? 'Redis' : 'memory';
  try {
    const server = createServer(createApp({ store, storeName }));
    const url = await listen(server, port);
    console.log(`Short links is running at ${url}, with its limits in ${storeName}.

Open that address for the live page, or run into the limit of 10 a minute:

  curl -i "${url}/hello?try=[1-11]"
`);
    await stopped;
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS).unref();
    await once(server.close(), 'close');
  } finally {
    await store.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
