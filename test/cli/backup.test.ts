import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type QuotaPacks, quotaPacks, redisStore, type Store } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { headgate, published, start, useServices } from './support';

const service = useServices();
const scratch = mkdtempSync(join(tmpdir(), 'headgate-backup-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const ledger = (store: Store) =>
  quotaPacks({ name: 'credits', store, by: 'user', timeZone: 'Asia/Tokyo', free: { limit: 1, per: 'year' } });
const record = (account: string, endedIds: string[] = ['old']) => ({
  version: 1 as const,
  account,
  owed: 0,
  packs: [],
  free: [],
  endedIds,
});
const line = (account: string) => JSON.stringify(record(account));

async function recordsOf(packs: QuotaPacks) {
  const records = [];
  for await (const one of packs.export()) records.push(one);
  return records.sort((a, b) => a.account!.localeCompare(b.account!));
}

test.concurrent('restores an export, whole, where no limiter has published', async () => {
  const [old, fresh] = [service(), service()];
  const packs = ledger(old.store);
  const accounts = ['ann', 'José\u2028\u202e', 'sk_live_0123456789abcdefghijklmnopqrstuv'];
  for (const account of accounts) await packs.grant(account, { id: 'p', limit: 9, per: 'month', used: 2 });
  await published(old.store, { rules: { packs } }, { user: 'ann' });
  const file = join(scratch, 'whole.jsonl');
  expect(await old.json('packs export --output', file)).toEqual({ ledger: 'credits', exported: 3, file });
  expect(statSync(file).mode & 0o777).toBe(0o600);

  expect(await fresh.json('packs import credits', file)).toMatchObject({ imported: 3, skipped: 0 });
  expect(await recordsOf(ledger(fresh.store))).toEqual(await recordsOf(packs));
  expect(await createOperator(fresh.store).history()).toMatchObject([{ action: 'import', imported: 3 }]);
  const limiter = await published(fresh.store, { rules: { packs: ledger(fresh.store) } });
  expect(await limiter.consume('ann')).toMatchObject({ allowed: true, rules: { packs: { remaining: 6 } } });

  const before = readFileSync(file, 'utf8');
  const misspelt = await Promise.all([
    old.run('packs export credit -o', file),
    old.run('packs import credit', file),
  ]);
  expect(misspelt.map(({ code }) => code)).toEqual([4, 5]);
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test.concurrent(
  'imports from a pipe as Windows saves it, shows progress, and writes nothing from a bad file',
  async () => {
    const { store, where } = service();
    const args = ['packs', 'import', 'credits', ...where];
    const slow = start(args);
    slow.child.stdin.write(`\ufeff${line('ann')}\r\n\r\n`);
    const good = Array.from({ length: 120 }, (_, at) => `${line(`u${at}`)}\n`).join('');
    const cases = [
      [good + line('x').replace('"owed":0', '"owed":-1'), 'Line 121: Invalid owed'],
      [Buffer.from(good + line('José'), 'latin1'), 'not UTF-8'],
      ['', 'no records'],
    ] as const;
    const results = await Promise.all(cases.map(([input]) => headgate(args, { input })));
    expect(results).toEqual(
      cases.map(([, cause]) => ({ code: 2, stdout: '', stderr: expect.stringContaining(cause) })),
    );

    await until('progress is shown', () => slow.output.stderr.includes('Checked 1 account so far'));
    slow.child.stdin.end(line('bo'));
    expect(await slow.ended).toMatchObject({ code: 0, stdout: 'Imported 2 accounts into credits.\n' });
    expect(await recordsOf(ledger(store))).toEqual([record('ann'), record('bo')]);
  },
);

test.concurrent('an export that is cut off fails, and leaves nothing that passes for whole', async () => {
  const redis = await startRedis();
  const store = redisStore(redis.url, { timeout: '10s' });
  try {
    const ids = Array.from({ length: 20 }, (_, at) => `${at}`.padEnd(250, 'x'));
    await ledger(store).import(Array.from({ length: 300 }, (_, at) => record(`u${at}`, ids)));
    const args = ['packs', 'export', 'credits', '--redis', redis.url, '--timeout', '10s'];
    const [killed, unread] = [start(args), start(args)];
    killed.child.stdout.once('data', () => killed.child.kill('SIGKILL'));
    unread.child.stdout.destroy();
    expect(await unread.ended).toMatchObject({ code: 141, stderr: '' });
    const { stdout: input } = await killed.ended;
    const refused = await headgate(['packs', 'import', 'credits', ...service().where], { input });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('cut off') });

    const folder = mkdtempSync(join(scratch, 'failed-'));
    const file = join(folder, 'credits.jsonl');
    writeFileSync(file, 'the backup before');
    await redis.command('ACL', 'SETUSER', 'default', '-hscan');
    expect((await headgate([...args, '--output', file])).code).toBe(3);
    expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([
      ['credits.jsonl'],
      'the backup before',
    ]);
  } finally {
    await store.close();
    await redis.stop();
  }
});
