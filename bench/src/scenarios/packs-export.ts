import assert from 'node:assert/strict';
import { type AccountRecord, quotaPacks, type QuotaPacks } from '@headgate/core';
import { openStore } from '../contenders/headgate';
import type { Figures } from '../harness/figures';
import { liveHeapMb } from '../harness/heap';
import { Meter } from '../harness/meter';
import type { Contender, Scenario, Turn } from '../harness/scenario';
import { address } from '../harness/traffic';

const HEAP_READINGS = 10;
/** The first account is as large as accounts get. */
const LARGE = { packs: 1000, endedIds: 100_000 };

async function openLedger(turn: Turn): Promise<QuotaPacks> {
  return quotaPacks({ name: 'packs', store: await openStore(turn), by: 'key', secret: false });
}

function recordOf(index: number): AccountRecord {
  const size = index === 0 ? LARGE : { packs: 1, endedIds: 1 };
  const packs = Array.from({ length: size.packs }, (_, id) => ({
    id: `live-${id}`,
    limit: 100,
    per: 'total' as const,
    used: 1,
    priority: id,
  }));
  const endedIds = Array.from({ length: size.endedIds }, (_, id) => `ended-${id}`);
  return { version: 1, account: address(index), owed: 0, packs, free: [], endedIds };
}

function* records(count: number): Generator<AccountRecord> {
  for (let index = 0; index < count; index++) yield recordOf(index);
}

async function measureExport(turn: Turn, count: number): Promise<Figures> {
  const packs = await openLedger(turn);
  const [redis] = new Meter(turn).clients;
  await redis.config('SET', 'slowlog-log-slower-than', 500, 'slowlog-max-len', 100_000);
  await redis.slowlog('RESET');
  const baselineMb = liveHeapMb();
  const start = performance.now();
  let [accounts, ids, liveMb] = [0, 0, 0];
  for await (const record of packs.export()) {
    ids += record.packs.length + record.endedIds.length;
    if (++accounts % (count / HEAP_READINGS) === 0) liveMb = Math.max(liveMb, liveHeapMb() - baselineMb);
  }
  const seconds = (performance.now() - start) / 1000;
  assert.deepEqual(
    [accounts, ids],
    [count, 2 * (count - 1) + LARGE.packs + LARGE.endedIds],
    'The export is not whole',
  );
  const slowCommands = (await redis.slowlog('GET', 100_000)) as [id: number, at: number, us: number][];
  const holdMs = slowCommands.reduce((longest, [, , us]) => Math.max(longest, us), 0) / 1000;
  return { holdMs, liveHeapMb: liveMb, accountsPerSecond: count / seconds };
}

function withAccounts(count: number): Contender {
  return {
    name: `Headgate, ${count.toLocaleString('en')} accounts`,
    async fill(turn) {
      assert.deepEqual(await (await openLedger(turn)).import(records(count)), {
        imported: count,
        skipped: 0,
      });
    },
    measure: (turn) => measureExport(turn, count),
  };
}

export const packsExport: Scenario = {
  name: 'packs-export',
  title: 'Export',
  redis: 'single',
  once: true,
  columns: ['holdMs', 'liveHeapMb', 'accountsPerSecond'],
  contenders: [withAccounts(10_000), withAccounts(1_000_000)],
};
