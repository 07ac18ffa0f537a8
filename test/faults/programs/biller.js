// Serves numbered jobs under their charge ids. Every process tries the same ones, as clients that retry would have it.
const { setTimeout: sleep } = require('node:timers/promises');
const { createLimiter, DeniedError, quotaPacks, redisStore, StoreError } = require('@headgate/core');
const { endClient, newClient } = require('../../support/clients');
const { seededRandom } = require('./seeded-random');

const { target, accounts, seed } = JSON.parse(process.argv[2]);
const client = target.factory && newClient(target);
const store = redisStore(client ?? target.url);
const books = { labels: ['route'], history: 10_000, lease: '2s' };
const credits = quotaPacks({ name: 'books', store, by: 'user', ...books });
const limiter = createLimiter({ name: 'jobs', store, by: 'user', rules: { credits } });

const startedAt = Date.now();
const random = seededRandom(seed);
const counts = { allowed: 0, duplicates: 0 };
const failure = new Error('The job failed');
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
let running = [];
let stopping = false;

store.on('down', () => {});

function rethrowUnlessExpected(error) {
  if (error instanceof DeniedError) counts.duplicates += Number(error.decision.reason === 'duplicate');
  else if (error !== failure && !(error instanceof StoreError)) throw error;
}

/** Each job costs 3 in the end, whatever it has reserved and whoever sets its cost. */
async function serve() {
  while (!stopping) {
    const job = Math.floor(Date.now() / 20) - random(10);
    const [user, chargeId] = [accounts[job % accounts.length], `job-${job}`];
    const work = async (_signal, decision) => {
      counts.allowed++;
      await sleep(random(30));
      if (random(4) === 0) throw failure;
      if (random(4) > 0) return decision.adjust(3);
      await credits.adjust(user, chargeId, 3).catch(() => decision.adjust(3));
    };
    await limiter
      .run({ user, route: `r${job % 3}` }, work, { cost: 1 + random(5), chargeId })
      .catch(rethrowUnlessExpected);
    await sleep(random(20));
  }
}

/** Packs that soon expire make statements. */
async function sell() {
  for (let order = 0; !stopping; order++) {
    const pack = { id: `${startedAt}-${seed}-${order}`, limit: 5, per: 'total', expiresAt: Date.now() + 400 };
    await credits.grant(accounts[random(accounts.length)], pack).catch(rethrowUnlessExpected);
    await sleep(random(100));
  }
}

async function totalsOf(account) {
  const [{ packs, owed }, statements, days, byRoute, history] = await Promise.all([
    credits.balance(account),
    credits.statements(account),
    credits.usage(account),
    credits.usage(account, { by: 'route' }),
    credits.history(account),
  ]);
  const jobs = new Map();
  for (const { chargeId, amount } of history)
    if (chargeId) jobs.set(chargeId, (jobs.get(chargeId) ?? 0) + amount);
  return {
    costsOfJobs: [...new Set(jobs.values())],
    hasStatements: statements.length > 0,
    totals: [
      3 * jobs.size,
      sum(days, 'used'),
      sum(byRoute, 'used'),
      sum(statements, 'used') + sum(packs, 'used') + owed,
    ],
  };
}

const commands = {
  async start() {
    await client?.connect();
    await Promise.all(
      accounts.map((account) => credits.grant(account, { id: 'metered', limit: Infinity, per: 'total' })),
    );
    running = [sell(), serve(), serve(), serve(), serve()];
  },
  counts: () => counts,
  async stop() {
    stopping = true;
    await Promise.all(running);
  },
  /** What Redis holds, or why it cannot be asked. */
  books: () => Promise.all(accounts.map(totalsOf)).catch(String),
  die: () => process.kill(process.pid, 'SIGKILL'),
  async close() {
    await store.close();
    if (client) await endClient(client, target);
  },
};

process.on('message', async (command) => process.send({ result: await commands[command]() }));
