// An LLM gateway that bills by the token: subscriptions, top-ups, overage, streamed answers, queued jobs and
// a usage page.
import type { AddressInfo } from 'node:net';
import { memoryStore, redisStore } from '@headgate/core';
import { createApp } from './app';
import { openJobs } from './jobs';

const { REDIS_URL, PORT = '3000' } = process.env;
const store = REDIS_URL ? redisStore(REDIS_URL) : memoryStore();
const jobs = REDIS_URL ? openJobs(REDIS_URL) : undefined;
const app = createApp(store, (account, message) => console.log(`To ${account}: ${message}`), jobs);

const server = app.listen(Number(PORT), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});

async function shutDown(): Promise<void> {
  server.close();
  await store.close();
  await jobs?.close();
  server.closeAllConnections();
}

process.once('SIGTERM', shutDown).once('SIGINT', shutDown);
