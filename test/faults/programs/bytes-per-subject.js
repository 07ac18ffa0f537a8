// Prints the heap that a memory store keeps for each of many subjects that came once, under the rule that is named.
const headgate = require('@headgate/core');

const SUBJECTS = 200_000;

function liveHeap() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

async function main() {
  const name = process.argv[2];
  const options = name === 'tokenBucket' ? { capacity: 9, refill: 1, per: '1h' } : { limit: 9, window: '1h' };
  const limiter = headgate.createLimiter({ rules: { rule: headgate[name](options) } });
  const before = liveHeap();
  for (let subject = 0; subject < SUBJECTS; subject++) await limiter.consume(`user-${subject}`);
  const bytes = (liveHeap() - before) / SUBJECTS;
  console.log(JSON.stringify({ bytes, remaining: (await limiter.peek('user-0')).remaining }));
}
main();
