// The gateway's second process. It answers queued prompts, and settles what they cost.
import { redisStore } from '@headgate/core';
import { openLedger } from './billing';
import { startWorker } from './jobs';

const { REDIS_URL } = process.env;
if (!REDIS_URL) throw new Error("Set REDIS_URL to the gateway's Redis.");
const store = redisStore(REDIS_URL);
const worker = startWorker(
  REDIS_URL,
  openLedger(store, (account, message) => console.log(`To ${account}: ${message}`)),
);

async function shutDown(): Promise<void> {
  await worker.close();
  await store.close();
}

process.once('SIGTERM', shutDown).once('SIGINT', shutDown);
