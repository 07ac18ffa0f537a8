// One process of a fleet. It loads the built package, as an application would.
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

const { url, skew, cluster, timeout } = JSON.parse(process.argv[2]);
const trueNow = Date.now;
Date.now = () => trueNow() + skew;

const headgate = require('@headgate/core');
const { createClient, createCluster } = require('redis');

const clusterClient = cluster ? createCluster({ rootNodes: [{ url }] }) : undefined;
const connecting = clusterClient?.connect();
const store = headgate.redisStore(clusterClient ?? url, { timeout });
store.on('down', () => {});
const decisions = [];
let rules;
let limiter;

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

/** Calls one at a time until `isLast(decision, tally)`. Counts the calls allowed, and those of them that took no round trip. */
async function callUntil(isLast, pauseMs) {
  const tally = { allowed: 0, allotted: 0 };
  const count = ({ allowed, degraded }, _subject, elapsedMs) => {
    tally.allowed += allowed;
    tally.allotted += allowed && !degraded && elapsedMs === 0;
  };
  limiter.on('decision', count);
  while (!isLast(await limiter.consume('a'), tally)) if (pauseMs) await sleep(pauseMs);
  limiter.off('decision', count);
  return tally;
}

const jobs = {
  /** Builds the limiter from `{ ruleName: [factoryName, options] }`, and connects. */
  async configure(name, specs) {
    const build = (factory, options) =>
      headgate[factory](
        factory === 'quotaPacks' ? { name, store, by: 'key', secret: true, ...options } : options,
      );
    rules = Object.fromEntries(Object.entries(specs).map(([rule, spec]) => [rule, build(...spec)]));
    limiter = headgate.createLimiter({ name, store, rules });
    await connecting;
    await limiter.peek('a');
  },

  async consume(options) {
    const decision = await limiter.consume('a', options);
    const { allowed, reason, retryAfterMs, degraded } = decision;
    return { ticket: decisions.push(decision) - 1, allowed, reason, retryAfterMs, degraded, at: trueNow() };
  },

  /** Makes `rounds` times `width` calls, and counts those allowed. */
  async race(rounds, width) {
    let allowed = 0;
    await times(width, async () => {
      for (let round = 0; round < rounds; round++) {
        const decision = await jobs.consume();
        if (decision.degraded) throw new Error('A call was decided without Redis.');
        if (decision.allowed) allowed++;
      }
    });
    return allowed;
  },

  callUntilRefused: () => callUntil(({ allowed }) => !allowed),

  callUntilRedisDecides: () => callUntil(({ degraded }) => !degraded, 5),

  /** Suspends the process as soon as it has answered, before any timer can settle its allotment. */
  async stopWithAllotment() {
    const tally = await callUntil((_decision, { allotted }) => allotted === 5);
    process.nextTick(() => process.kill(process.pid, 'SIGSTOP'));
    return tally;
  },

  /** Makes one call for each subject in turn, and gives what the last leaves under each rule. */
  async visit(subjects) {
    let decision;
    for (const subject of subjects) decision = await limiter.consume(subject);
    return decision.rules;
  },

  async settle(ticket, outcome) {
    const at = trueNow();
    await decisions[ticket].settle(outcome);
    return at;
  },

  settleAll: (outcome) => times(decisions.length, (ticket) => decisions[ticket].settle(outcome)),

  aborted: (ticket) => decisions[ticket].signal.aborted,

  async untilAborted(ticket) {
    const { signal } = decisions[ticket];
    if (!signal.aborted) await once(signal, 'abort');
  },

  /** Runs jobs that keep a gauge in Redis, apart from the limiter, and gives the highest reading. */
  async crowd(rounds, width) {
    const gauge = await createClient({ url }).connect();
    let highest = 0;
    await times(width, async (lane) => {
      const slots = 1 + (lane % 2);
      const work = async () => {
        const reading = await gauge.incrBy('gauge', slots);
        highest = Math.max(highest, reading);
        await sleep(3);
        await gauge.decrBy('gauge', slots);
      };
      for (let round = 0; round < rounds; round++)
        await limiter.run('a', work, { wait: '1m', cost: { slots } });
    });
    gauge.destroy();
    return highest;
  },

  /** Grants the same packs as every other process while spending and refunding, and keeps its own books. */
  async trade(accounts, rounds, width) {
    const books = Object.fromEntries(
      accounts.map((account) => [account, { granted: 0, spent: 0, refused: 0 }]),
    );
    await times(width, async (lane) => {
      const account = accounts[lane % accounts.length];
      const book = books[account];
      for (let round = 0; round < rounds; round++) {
        const pack = { id: `order-${round}`, limit: 20 + round, per: 'total' };
        if (await rules.credits.grant(account, pack)) book.granted += pack.limit;
        const cost = 1 + ((7 * lane + round) % 13);
        const decision = await limiter.consume(account, { cost });
        const finalCost = [cost, 0, cost >> 1][round % 3];
        await Promise.all([decision.adjust(finalCost), decision.adjust(finalCost)]);
        if (decision.allowed) book.spent += finalCost;
        else book.refused++;
      }
    });
    return books;
  },

  balance: (account) => rules.credits.balance(account),

  grant: (account, pack) => rules.credits.grant(account, pack),

  /** Starts requests that never end, and then finishes others. */
  async serve(accounts, { finished, underWay, reserve, cost }) {
    const run = (index, work) => limiter.run(accounts[index % accounts.length], work, { cost: reserve });
    await times(
      underWay,
      (index) => new Promise((started) => run(index, () => new Promise(() => started()))),
    );
    await times(finished, (index) => run(index, (_signal, decision) => decision.adjust(cost)));
    await Promise.all(accounts.map(jobs.balance));
  },

  /** Serves requests, and gives the thresholds that this process announced. */
  async hearThresholds(account, requests) {
    const heard = [];
    rules.credits.on('threshold', ({ threshold }) => heard.push(threshold));
    await times(requests, () => limiter.run(account, () => sleep(1)));
    await store.close();
    await sleep(0);
    return heard;
  },

  /** Closes the store with a permit held, a slow call timed and a call waiting. */
  async closeInUse() {
    await rules.credits.grant('a', { id: 'p', limit: 5, per: 'day' });
    await limiter.run('a', () => undefined);
    await limiter.block('b', '1h');
    await (await limiter.consume('a')).adjust(2);
    const waiter = limiter.consume('a', { wait: '1h' });
    await sleep(50);
    await store.close();
    await Promise.allSettled([waiter]);
  },
};

process.on('message', async ({ id, job, args }) => {
  try {
    process.send({ id, result: await jobs[job](...args) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
