import assert from 'node:assert/strict';
import * as present from '@headgate/core';
import { createLimiter, quotaPacks, type QuotaPacks, redisStore, type Store } from '@headgate/core';
import * as released from 'headgate-core-0.2.0';
import { nodeRedis } from '../contenders/clients';
import { type Gate, HOUR_MS, REFUSED } from '../contenders/gate';
import { consuming, left, NAME, openStore, PATIENT } from '../contenders/headgate';
import { listenTo } from '../contenders/listener';
import type { Figures } from '../harness/figures';
import type { Contender, Scenario, Turn } from '../harness/scenario';
import { IN_FLIGHT, measureThroughput } from '../harness/throughput';
import { address, addresses, Traffic } from '../harness/traffic';
import { ALL_BOOKS, agedAccount, ROUTE } from './books';
import { growth } from './growth';

const PACK = { limit: 1e9, per: 'total' } as const;
const ACCOUNT = address(0);
const ENDED_AT_ONCE = 100;
const MAX_ACTIVE_ACCOUNTS = 50_000;

/** A prime, to pick accounts from all over the order in which they were stored. */
const STRIDE = 7919;

function ledger(store: Store): QuotaPacks {
  return quotaPacks({ name: 'packs', store, by: 'key', secret: false });
}

async function spend(turn: Turn, keys: string[], inFlight: number): Promise<Figures> {
  const store = await openStore(turn);
  const limiter = createLimiter({ name: NAME, store, rules: { default: ledger(store) } });
  return measureThroughput(consuming(limiter), { keys, inFlight, limit: PACK.limit, expect: 'counts' }, turn);
}

function withAccounts(count: number): Contender {
  return {
    name: `Headgate, ${count.toLocaleString('en')} accounts`,
    async fill(turn) {
      const packs = ledger(redisStore(await nodeRedis(turn), PATIENT));
      const granting: Gate<boolean> = {
        call: (account) => packs.grant(account, { id: 'bought', ...PACK }),
        left: (isNew) => (isNew ? 0 : REFUSED),
      };
      const traffic = new Traffic(granting, { keys: addresses(count), inFlight: IN_FLIGHT });
      await traffic.run(0, count);
      assert.equal(traffic.allowed, count, 'Wrong number of packs granted');
    },
    measure(turn) {
      const length = Math.min(count, MAX_ACTIVE_ACCOUNTS);
      const keys = Array.from({ length }, (_, index) => address((index * STRIDE) % count));
      return spend(turn, keys, IN_FLIGHT);
    },
  };
}

function withPacks(name: string, { live = 1, ended = 0, inFlight = 1 }): Contender {
  return {
    name: `Headgate, ${name}`,
    async fill(turn) {
      let now = Date.now() - (ended / ENDED_AT_ONCE) * HOUR_MS;
      const packs = ledger(redisStore(await nodeRedis(turn), { ...PATIENT, now: () => now }));
      for (let index = 1; index <= ended; index++) {
        assert(await packs.grant(ACCOUNT, { id: `ended-${index}`, ...PACK, expiresAt: now + 1000 }));
        if (index % ENDED_AT_ONCE === 0) now += HOUR_MS;
      }
      for (let index = 1; index <= live; index++)
        await packs.grant(ACCOUNT, { id: `live-${index}`, ...PACK });
      assert.equal((await packs.balance(ACCOUNT)).packs.length, live, 'Wrong number of live packs');
    },
    measure: (turn) => spend(turn, [ACCOUNT], inFlight),
  };
}

/** Each call lasts as long as its work, as a request under the middleware does. `open` others never end. */
function running(
  name: string,
  { inFlight = 1, accounts = 1, open = 0, core = present, hasBooks = false, hasIds = true, isAged = false },
): Contender {
  return {
    name: `Headgate${core === present ? '' : ' 0.2.0'}, ${name}`,
    async fill(turn) {
      if (!isAged) return;
      const packs = quotaPacks({
        name: 'packs',
        store: redisStore(await nodeRedis(turn), PATIENT),
        by: 'user',
      });
      await packs.import(addresses(accounts).map((account) => agedAccount(account, hasBooks)));
    },
    async measure(turn) {
      const store = core.redisStore(await nodeRedis(turn));
      const packs = core.quotaPacks({ name: 'packs', store, by: 'user', ...(hasBooks && ALL_BOOKS) });
      const keys = addresses(accounts);
      for (const account of keys) await packs.grant(account, { id: 'bought', ...PACK });

      const limiter = core.createLimiter({ name: NAME, store, by: 'user', rules: { default: packs } });
      const reported = listenTo(limiter);
      const startForGood = (): Promise<void> =>
        new Promise((started) => limiter.run(keys[0], () => new Promise(() => started())));
      await Promise.all(Array.from({ length: open }, startForGood));
      // Aged accounts are not flushed between turns, so they have the usage and the charge ids of earlier ones.
      const leftInAll = async (): Promise<number> => {
        let sum = 0;
        for (const account of keys) sum += left(await limiter.peek(account));
        return sum;
      };
      const leftBefore = await leftInAll();
      // A refusal rejects, so every answer is that of an allowed call.
      let requests = 0;
      const call = (user: string): Promise<void> =>
        hasBooks
          ? limiter.run({ user, route: ROUTE }, async () => {}, {
              chargeId: hasIds ? `request-${process.pid}-${++requests}` : undefined,
            })
          : limiter.run(user, async () => {});
      const gate: Gate<void> = { call, left: () => 0, reported };
      const figures = await measureThroughput(
        gate,
        { keys, inFlight, limit: PACK.limit, expect: 'allows' },
        turn,
      );

      const spent = leftBefore - (await leftInAll());
      assert.equal(spent, reported.allowed - open, 'The packs were not charged once for each request');
      return figures;
    },
  };
}

export const packsRequests: Scenario = {
  name: 'packs-requests',
  title: 'Requests under packs',
  redis: 'single',
  columns: ['redisCpuUs', 'nodeCpuUs', 'scriptCalls', 'perSecond', 'p99Ms'],
  contenders: [1, IN_FLIGHT].flatMap((inFlight) => {
    const [name, load] = [`${inFlight} in flight`, { inFlight, accounts: 1000 }];
    return [
      running(name, { ...load, core: released as never }),
      running(name, load),
      running(`${name}, a year old`, { ...load, isAged: true }),
      running(`${name}, usage and history`, { ...load, hasBooks: true, hasIds: false }),
      running(`${name}, all books`, { ...load, hasBooks: true }),
      running(`${name}, all books, a year old`, { ...load, hasBooks: true, isAged: true }),
    ];
  }),
};

export const packsReserved = growth('packs-reserved', 'Reservations on the account', [
  running('10 open', { open: 10 }),
  running('10,000 open', { open: 10_000 }),
]);

export const growthAccounts = growth('growth-accounts', 'Accounts with a pack', [
  withAccounts(1000),
  withAccounts(1_000_000),
]);

export const growthPacks = growth('growth-packs', 'Packs of one account', [
  withPacks('1 live pack', {}),
  withPacks('1 live and 10,000 ended', { ended: 10_000 }),
  withPacks('1,000 live', { live: 1000 }),
  withPacks('1,000 live, 256 in flight', { live: 1000, inFlight: IN_FLIGHT }),
]);
