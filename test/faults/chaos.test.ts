// The seed fixes the order, the lengths and the victims of the faults, and what each caller asks for.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { SEED } from '../support/seeds';
import { until } from '../support/until';
import { seededRandom } from './programs/seeded-random';
import { cluster, oneAddress } from './support/chaos';
import { startProgram } from './support/program';

const ROUNDS = 2;
const ACCOUNTS = Array.from({ length: 12 }, (_, i) => `account-${i}`);

jest.setTimeout(120_000);

test.each([
  { name: 'one address', startArena: oneAddress },
  { name: 'a Cluster', startArena: cluster },
])(
  `three processes on $name end with the ledger right to the unit (seed ${SEED})`,
  async ({ startArena }) => {
    const random = seededRandom(SEED);
    const { targets, faults } = await startArena(random);
    const traders = targets.map((target, i) =>
      startProgram('trader.js', JSON.stringify({ target, accounts: ACCOUNTS, seed: `${SEED}-${i}` })),
    );
    const askAll = (command: string) =>
      Promise.all(traders.map(async (trader) => (await trader.ask(command)).result));
    await askAll('start');

    const suffered: string[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const names = Object.keys(faults);
      while (names.length > 0) {
        const before = await askAll('counts');
        await until('every process is served', async () =>
          (await askAll('counts')).every(({ allowed }, i) => allowed > before[i].allowed + 20),
        ).catch(async ({ message }) => {
          throw new Error(`${message} ${JSON.stringify({ suffered, before, now: await askAll('counts') })}`);
        });
        await sleep(random(200));
        const [name] = names.splice(random(names.length), 1);
        suffered.push(name);
        await faults[name]();
      }
    }

    const ledgers = await askAll('stop');
    const unitsOf = (account: string) => ledgers.reduce((units, ledger) => units + ledger[account], 0);
    const standings = Object.fromEntries(
      ACCOUNTS.map((account) => [account, { units: unitsOf(account), permitsHeld: 0 }]),
    );
    const expected = traders.map(() => standings);
    // What an outage has postponed arrives a moment after it. If it never does, `expect` shows the difference.
    await until(
      'all is put right',
      async () => isDeepStrictEqual(structuredClone(await askAll('standings')), structuredClone(expected)),
      10_000,
    ).catch(() => {});
    expect(await askAll('standings')).toEqual(expected);

    for (const { adjusted, granted, outages } of await askAll('counts')) {
      expect(adjusted).toBeGreaterThan(100);
      expect(granted).toBeGreaterThan(ACCOUNTS.length + 10);
      expect(outages).toBeGreaterThan(2);
    }
    await askAll('close');
    for (const trader of traders) await trader.expectToExitByItself();
  },
);

test.each([
  { name: 'one address', startArena: oneAddress },
  { name: 'a Cluster', startArena: cluster },
])(`the books on $name add up, and bill no id twice (seed ${SEED})`, async ({ startArena }) => {
  const random = seededRandom(SEED);
  const { targets, faults } = await startArena(random);
  const accounts = ACCOUNTS.slice(0, 4);
  async function startBiller(at: number) {
    const biller = startProgram(
      'biller.js',
      JSON.stringify({ target: targets[at], accounts, seed: `${SEED}-${at}` }),
    );
    await biller.ask('start');
    return biller;
  }
  const billers = await Promise.all(targets.map((_, at) => startBiller(at)));
  const askAll = (command: string) =>
    Promise.all(billers.map(async (biller) => (await biller.ask(command)).result));
  async function untilServed() {
    const before = await askAll('counts');
    await until('every process is served', async () =>
      (await askAll('counts')).every(({ allowed }, at) => allowed > before[at].allowed + 5),
    );
  }

  for (const [round, fault] of Object.values(faults).entries()) {
    await untilServed();
    await fault();
    if (round % 3 > 0) continue;
    await untilServed();
    const victim = random(billers.length);
    await expect(billers[victim].ask('die')).rejects.toThrow('crashed');
    billers[victim] = await startBiller(victim);
  }
  await untilServed();
  await askAll('stop');

  // The reservations of killed processes lapse, and what an outage has postponed arrives.
  const addsUp = ({ totals }) => new Set(totals).size === 1;
  let books;
  await until(
    'the books add up',
    async () => Array.isArray((books = (await billers[0].ask('books')).result)) && books.every(addsUp),
    10_000,
  ).catch(() => {});
  for (const { costsOfJobs, hasStatements, totals } of books)
    expect([costsOfJobs, hasStatements, totals]).toEqual([[3], true, totals.map(() => totals[0])]);
  for (const { duplicates } of await askAll('counts')) expect(duplicates).toBeGreaterThan(0);
  await askAll('close');
});
