// Sends a month's overage to the payment provider: node close-month.js 2027-01
import { redisStore } from '@headgate/core';
import { openLedger } from './billing';
import { closeMonth, parseMonth } from './meter-events';

async function main(): Promise<void> {
  const { REDIS_URL, METER_URL, METER_KEY = 'none' } = process.env;
  if (!REDIS_URL || !METER_URL)
    throw new Error("Set REDIS_URL to the gateway's Redis, and METER_URL to the provider.");
  const month = parseMonth(process.argv[2]);
  const store = redisStore(REDIS_URL);
  try {
    const sent = await closeMonth(openLedger(store), month, { url: METER_URL, key: METER_KEY });
    console.log(`Meter events sent: ${sent}`);
  } finally {
    await store.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
