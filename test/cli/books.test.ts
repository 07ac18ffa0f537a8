import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quotaPacks, redisStore } from '@headgate/core';
import { published, useServices } from './support';

const service = useServices();
const scratch = mkdtempSync(join(tmpdir(), 'headgate-books-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const OPTIONS = { name: 'credits', by: 'user', timeZone: 'Asia/Tokyo' } as const;
const inTokyo = (time: number) => new Date(time + 9 * 3_600_000);
const TODAY = inTokyo(Date.now());
/** When the month that lies so many back began in Tokyo. */
const startOf = (monthsAgo: number) =>
  Date.UTC(TODAY.getUTCFullYear(), TODAY.getUTCMonth() - monthsAgo) - 9 * 3_600_000;
const nameOf = (monthsAgo: number) => inTokyo(startOf(monthsAgo)).toISOString().slice(0, 7);

/** A service whose accounts used 30 units two months ago, and 70 last month, of a pack with no ceiling. */
async function withPast(accounts: string[], books = {}) {
  const opened = service();
  let now = startOf(2);
  const [, url, , prefix] = opened.where;
  const store = redisStore(url, { prefix, timeout: '10s', now: () => now });
  const past = quotaPacks({ ...OPTIONS, ...books, store });
  const limiter = await published(store, { rules: { past } });
  for (const user of accounts) await past.grant(user, { id: 'overage', limit: Infinity, per: 'month' });
  for (const cost of [30, 70]) {
    for (const user of accounts) await limiter.consume({ user, route: 'old' }, { cost });
    now = startOf(1);
  }
  await store.close();
  const credits = quotaPacks({ ...OPTIONS, ...books, store: opened.store });
  return { ...opened, credits, limiter: await published(opened.store, { rules: { credits } }) };
}

test.concurrent("shows an account's packs, statements, usage and history", async () => {
  const { run, json, limiter } = await withPast(['ann'], { labels: ['route'], history: 10 });
  await json('packs grant credits ann --id plan --limit 1,000 --per month --rollover 500 --priority -1');
  await limiter.consume({ user: 'ann', route: 'POST /chat\u001b[2J' }, { cost: 1200, chargeId: 'req-1' });
  const { stdout } = await run('packs show credits user=ann --days 2');
  const renewal = new Date(startOf(-1)).toISOString().slice(0, 10);
  for (const line of [
    `plan +0 left of 1,000 per month +renews on ${renewal} 15:00; carries over up to 500`,
    'overage +200 used this month, with no ceiling',
    'overage .* 70 +unlimited\n +overage .* 30 +unlimited',
    '\\d{4}-\\d\\d-\\d\\d +1,200 +#{30}',
    'POST /chat\\\\u001b\\[2J +1,200',
    'Charged 1,200: 1,000 from plan and 200 from overage +id req-1',
    'Granted overage, with unlimited units',
  ])
    expect(stdout).toMatch(new RegExp(line));
  expect(await json('packs show credits ann -n 1')).toMatchObject({
    balance: { remaining: null, packs: [{ id: 'plan', priority: -1 }, { limit: null }] },
    statements: [{ used: 70, to: startOf(0) }],
    history: [{ amount: 1200 }],
  });
  expect(await run('packs show credits ann --by plan')).toMatchObject({ code: 2, stdout: '' });
});

test.concurrent('says which books are off, grants a pack with no ceiling, and reclaims one', async () => {
  const { run, credits, limiter } = await withPast([]);
  expect((await run('packs grant credits bo --id m --limit unlimited --per day --yes')).stdout).toMatch(
    /unlimited per day/,
  );
  expect((await run('packs show credits bo')).stdout).toMatch(
    /no ceiling[^]*option labels[^]*option history/,
  );
  await limiter.consume('bo');
  await credits.grant('bo', { id: 'order', limit: 9, per: 'total', used: 4 });
  await run('packs revoke credits bo order --reclaim');
  expect((await credits.balance('bo')).packs).toMatchObject([{ used: 5 }]);
  expect((await run('history')).stdout).toMatch(/Reclaimed the pack order[^]*unlimited per day/);
});

test.concurrent("writes a month's statements, by the ledger's zone, with names that stay text", async () => {
  const names = {
    '=1+1': `"'=1+1"`,
    '@a,"b"': `"'@a,""b"""`,
    '00123': `"'00123"`,
    '1e5': `"'1e5"`,
    'mar-1': `"'mar-1"`,
    "'quoted": `"''quoted"`,
    'a;=1': '"a;=1"',
    'two\nlines': '"two\\u000alines"',
    'José Müller': '"José Müller"',
  };
  const { run, json } = await withPast(Object.keys(names));
  const { stdout } = await run(`packs statements --month ${nameOf(2)}`);
  expect(stdout).toMatch(/^[ -~\n]+$/);
  const lines = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map(({ account }) => account).sort()).toEqual(Object.keys(names).sort());
  for (const line of lines) expect(line).toMatchObject({ id: 'overage', limit: null, used: 30, revision: 1 });

  const file = join(scratch, 'month.csv');
  expect(await json(`packs statements credits --month ${nameOf(1)} -o`, file)).toMatchObject({ written: 9 });
  const [heading, ...rows] = readFileSync(file, 'utf8').trimEnd().split('\r\n');
  expect(heading).toBe('\ufeff"account","id","from","to","limit","used","key","revision"');
  const period = [1, 0].map((monthsAgo) => new Date(startOf(monthsAgo)).toISOString());
  expect(rows.map((row) => row.replace(/,"'?\w+",1$/, '')).sort()).toEqual(
    Object.values(names)
      .map((name) => `${name},"overage",${period},,70`)
      .sort(),
  );

  expect((await run(`packs statements --month ${nameOf(0)}`)).stderr).toMatch(/0 statements[^]*not over/);
  expect((await run('packs statements --month 01/02')).code).toBe(2);
  expect((await run(`packs statements credit --month ${nameOf(1)}`)).code).toBe(4);
});
