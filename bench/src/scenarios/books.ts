import assert from 'node:assert/strict';
import { type AccountRecord, quotaPacks, type QuotaPacks, redisStore } from '@headgate/core';
import { nodeRedis } from '../contenders/clients';
import { HOUR_MS } from '../contenders/gate';
import { PATIENT } from '../contenders/headgate';
import { liveHeapMb } from '../harness/heap';
import type { Contender, Scenario, Turn } from '../harness/scenario';
import { address } from '../harness/traffic';

export const ALL_BOOKS = { labels: ['route'], history: 100 };
export const ROUTE = 'POST /chat';

const DAY_MS = 24 * HOUR_MS;
const MONTH_MS = 30 * DAY_MS;
const HEAP_READINGS = 10;

function list<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** An account whose monthly pack has been used every day for a year, and has just been revoked. */
export function agedAccount(account: string, hasBooks: boolean, now = Date.now()): AccountRecord {
  const statements = list(12, (month) => {
    const to = now - month * MONTH_MS;
    return { id: 'plan', from: to - MONTH_MS, to, resetsAt: to, limit: 100_000, used: 30_000, revision: 1 };
  });
  const record: AccountRecord = {
    version: 1,
    account,
    owed: 0,
    packs: [],
    free: [],
    endedIds: ['plan'],
    statements,
  };
  if (!hasBooks) return record;
  const days = list(365, (ago) => ({
    day: new Date(now - ago * DAY_MS).toISOString().slice(0, 10),
    used: 1000,
  }));
  const byRoute = days.slice(0, 35).map((day) => ({ ...day, label: 'route', value: ROUTE }));
  const entry = { at: now, type: 'charge', amount: 1, packs: { plan: 1 }, labels: { route: ROUTE } } as const;
  const history = list(ALL_BOOKS.history, (ago) => ({
    ...entry,
    seq: 365_000 - ago,
    chargeId: `earlier-${ago}`,
  }));
  return { ...record, usage: [...days, ...byRoute], history };
}

async function openLedger(turn: Turn): Promise<QuotaPacks> {
  return quotaPacks({ name: 'packs', store: redisStore(await nodeRedis(turn), PATIENT), by: 'user' });
}

function withAccounts(count: number): Contender {
  function* records(): Generator<AccountRecord> {
    for (let index = 0; index < count; index++) yield agedAccount(address(index), false);
  }
  return {
    name: `Headgate, ${count.toLocaleString('en')} accounts`,
    async fill(turn) {
      assert.deepEqual(await (await openLedger(turn)).import(records()), { imported: count, skipped: 0 });
    },
    async measure(turn) {
      const packs = await openLedger(turn);
      const baselineMb = liveHeapMb();
      let [lines, liveMb] = [0, 0];
      for await (const { used } of packs.allStatements({ from: Date.now() - MONTH_MS })) {
        assert.equal(used, 30_000, 'A statement is wrong');
        if (++lines % (count / HEAP_READINGS) === 0) liveMb = Math.max(liveMb, liveHeapMb() - baselineMb);
      }
      assert.equal(lines, count, 'The statements are not whole');
      return { liveHeapMb: liveMb };
    },
  };
}

export const packsStatements: Scenario = {
  name: 'packs-statements',
  title: 'All statements',
  redis: 'single',
  once: true,
  columns: ['liveHeapMb'],
  contenders: [withAccounts(10_000), withAccounts(1_000_000)],
};
