// Makes a limiter with a new name for each call while Redis is down, and prints the live heap after each round.
const { setTimeout: sleep } = require('node:timers/promises');
const { createLimiter, redisStore } = require('@headgate/core');

const ROUNDS = 4;
const CALLS_PER_ROUND = 3000;

async function main() {
  const store = redisStore(process.argv[2]).on('down', () => {});
  const heapsMb = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (let call = 0; call < CALLS_PER_ROUND; call++)
      await createLimiter({ name: `tenant-${round}-${call}`, store, limit: 5, window: 1 }).consume('ann');
    // A limiter is let go of in the second round of publishing after its last call.
    for (let tick = 0; tick < 2; tick++) {
      await createLimiter({ name: 'steady', store, limit: 5, window: 1 }).consume('ann');
      await sleep(1050);
    }
    global.gc();
    heapsMb.push(process.memoryUsage().heapUsed / 1e6);
  }
  await store.close();
  console.log(JSON.stringify(heapsMb));
}
main();
