// Makes one call for each of many new subjects on a Redis store, and counts how they were decided.
const { setImmediate: nextTurn } = require('node:timers/promises');
const { createLimiter, redisStore } = require('@headgate/core');

const [url, subjects, timeout] = process.argv.slice(2);
const AT_ONCE = 250;

async function main() {
  const store = redisStore(url, { timeout });
  store.on('down', () => {});
  const limiter = createLimiter({ name: 'api', store, limit: 10, window: '1h' });
  const counts = { allowed: 0, degraded: 0 };
  for (let first = 0; first < Number(subjects); first += AT_ONCE) {
    const calls = Array.from({ length: AT_ONCE }, (_, i) => limiter.consume(`subject-number-${first + i}`));
    for (const { allowed, degraded } of await Promise.all(calls)) {
      counts.allowed += allowed;
      counts.degraded += degraded;
    }
    await nextTurn();
  }
  console.log(JSON.stringify(counts));
  await store.close({ drain: 0 });
}
main();
